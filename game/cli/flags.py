"""Readers for the values of command-line flags, and the flags that commands share."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterable
from glob import glob
from typing import TypeVar

T = TypeVar("T")


def at_least(least: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,18}", text) or int(text) < least:
            raise ArgumentTypeError(f"{text!r} is not a whole number of at least {least}")
        return int(text)

    return read


def add_series(parser: ArgumentParser, game: str) -> None:
    """The flags of a command that plays one game after another."""
    add, cores = parser.add_argument, os.cpu_count() or 1
    add("--games", metavar="N", type=at_least(1), default=1, help="default 1")
    add("--seed", metavar="S", type=int, default=0, help=f"of the first {game}; default 0")
    add("--jobs", metavar="N", type=at_least(1), default=cores, help="default: one a core")


def port(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text) or int(text) >= 1 << 16:
        raise ArgumentTypeError(f"{text!r} is not a port, from 0 to 65535")
    return int(text)


def size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([1-9][0-9]{0,17})[xX]([1-9][0-9]{0,17})", text)):
        raise ArgumentTypeError(f"{text!r} is not a size like 64x48")
    return int(match[1]), int(match[2])


def expanded(names: Iterable[str]) -> list[str]:
    """Windows' shells leave `*` and `?` to the program. One that matches nothing stays as it is."""

    def matches(name: str) -> list[str]:
        wild = not os.path.lexists(name) and re.search("[*?]", name)
        return sorted(glob(name.replace("[", "[[]"))) if wild else []  # noqa: PTH207

    return [found for name in names for found in matches(name) or [name]]


def explained(read: Callable[[str], T]) -> Callable[[str], T]:
    """`read`, with its own message in place of argparse's "invalid value"."""

    def reader(text: str) -> T:
        try:
            return read(text)
        except ValueError as error:
            raise ArgumentTypeError(str(error)) from None

    return reader
