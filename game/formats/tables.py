"""What every stored TOML file has in common: a format version, and values of known types."""

import tomllib
from collections.abc import Mapping
from typing import Any, TypeVar

from game.engine import BadInput

_TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    dict: "a table",
    list: "a list",
}

T = TypeVar("T")


class Newer(BadInput):
    """The file is not damaged: a later release wrote it."""


def parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"not valid TOML: {error}") from None


def dumps(table: Mapping[str, Any]) -> str:
    import tomlkit  # Here and wherever a file is written, so that the game starts sooner.

    return tomlkit.dumps(table)


def typed(value: object, kind: type[T]) -> T:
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


def check_format(version: int, latest: int, thing: str) -> None:
    if version > latest:
        raise Newer(f"this {thing} is in format {version}, from a newer Cellfront")
    if version < 1:
        raise BadInput("formats start at 1")
