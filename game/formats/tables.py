"""What every stored TOML file has in common: a format version, and values of known types."""

import json
import re
import tomllib
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import msgspec

from game.engine import BadInput
from game.formats.source import explain_syntax_error

_TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    dict: "a table",
    list: "a list",
}

_UNPRINTABLE = 10**4300
"""Python refuses to write a number of more digits, though TOML can give it one in hex."""
_LINES = re.compile(r"(?:[^\0-\x1f\x7f]++\n++)++")
"""Whole lines with no control code, which TOML can hold just as they are."""
_DEEPEST = 16
_LARGEST_COUNT = 999_999_999

_EXPECTED = {
    "`str`": "text in quotes",
    "`int`": "a whole number",
    "`bool`": "true or false",
    "`object`": "a table",
    "`array`": "a list",
    "`int` >=": "at least",
    "`int` <=": "at most",
}

T = TypeVar("T")
Count = Annotated[int, msgspec.Meta(ge=0, le=_LARGEST_COUNT)]


class Newer(BadInput):
    """The file is not damaged: a later release wrote it."""


def parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"not valid TOML: {explain_syntax_error(text, str(error))}") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"not valid TOML: {error}") from None


def dumps(table: Mapping[str, Any]) -> str:
    import tomlkit  # Here and wherever a file is written, so that the game starts sooner.

    def readable(value: Any) -> Any:
        if type(value) is dict:
            return {key: readable(inner) for key, inner in value.items()}
        if type(value) is list:
            return [*map(readable, value)]
        if isinstance(value, str) and "\x1b" in value:
            # Some versions of tomlkit write it as \e, which Python's own reader refuses.
            return tomlkit.value(json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f"))
        in_lines = isinstance(value, str) and _LINES.fullmatch(value) and "'''" not in value
        return tomlkit.string(value, literal=True, multiline=True) if in_lines else value

    return tomlkit.dumps(readable(dict(table)))


def convert(value: object, kind: type[T], key: str = "") -> T:
    """The value as that type, which may be a whole structure. `key` is its name in messages."""
    check_printable(value)
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise BadInput(_explained(str(error), key)) from None


def field(table: Mapping[str, Any], key: str, kind: Any) -> Any:
    if key not in table:
        raise BadInput(f"{key!r} is missing")
    return convert(table[key], kind, key)


def plain(structure: object) -> Any:
    """A structure as the tables, lists and values that a TOML file gives back."""
    return msgspec.json.decode(msgspec.json.encode(structure))


def _explained(message: str, key: str) -> str:
    """One of msgspec's messages, in the words of a person who types TOML."""
    problem, _, path = message.partition(" - at `$")
    where = (key + path.rstrip("`")).lstrip(".")
    if missing := re.fullmatch(r"Object missing required field `(.+)`", problem):
        return f"{f'{where}.{missing[1]}'.lstrip('.')!r} is missing"
    if found := re.match(r"Expected (`\w+`(?: [<>]=)?)( \d+)?", problem):
        problem = f"should be {_EXPECTED.get(found[1], found[1])}{found[2] or ''}"
    return f"{where!r} {problem:.80}" if where else f"it {problem:.80}"


def typed(value: object, kind: type[T]) -> T:
    check_printable(value)
    if type(value) is not kind:
        raise BadInput(f"should be {_TYPE_NAMES[kind]}, not {value!r:.40}")
    return value


def required(table: object, key: str, kind: type[T]) -> T:
    if not isinstance(table, dict) or key not in table:
        raise BadInput(f"{key!r} is missing")
    try:
        return typed(table[key], kind)
    except BadInput as error:
        raise BadInput(f"{key!r} {error}") from None


def check_printable(value: object, depth: int = 0) -> None:
    """Refuse a value that could be neither quoted in a message nor written back."""
    if isinstance(value, int) and abs(value) >= _UNPRINTABLE:
        raise BadInput("has a number that is far too large")
    if isinstance(value, dict | list):
        if depth > _DEEPEST:
            raise BadInput("is nested too deeply")
        for inner in value.values() if isinstance(value, dict) else value:
            check_printable(inner, depth + 1)


def check_format(version: int, latest: int, thing: str) -> None:
    if version > latest:
        raise Newer(f"this {thing} is in format {version}, from a newer Cellfront")
    if version < 1:
        raise BadInput("formats start at 1")
