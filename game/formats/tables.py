"""What every stored TOML file has in common: a format version, and values of known types."""

import tomllib
from collections.abc import Mapping
from typing import Any, TypeVar

from game.engine import BadInput
from game.formats import slips

_TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    dict: "a table",
    list: "a list",
}

_UNPRINTABLE = 10**4300
"""Python refuses to write a number of more digits, though TOML can give it one in hex."""
_DEEPEST = 16
_LARGEST_COUNT = 999_999_999

T = TypeVar("T")


class Newer(BadInput):
    """The file is not damaged: a later release wrote it."""


def parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"not valid TOML: {slips.explained(text, str(error))}") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"not valid TOML: {error}") from None


def dumps(table: Mapping[str, Any]) -> str:
    import tomlkit  # Here and wherever a file is written, so that the game starts sooner.

    return tomlkit.dumps(table)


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


def required_count(table: object, key: str) -> int:
    if not 0 <= (count := required(table, key, int)) <= _LARGEST_COUNT:
        raise BadInput(f"{key!r} should be from 0 to {_LARGEST_COUNT:,}")
    return count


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
