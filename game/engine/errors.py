"""The one error that is the player's to fix."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TypeVar

Name = TypeVar("Name", bound=str)


class BadInput(ValueError):
    """A value, file or move that cannot be used. The message names the cause."""


def cause(error: BadInput | MemoryError) -> str:
    return "there is not enough memory for that" if isinstance(error, MemoryError) else str(error)


def unknown(kind: str, name: str, known: Iterable[str]) -> BadInput:
    """The error for a name that is not among `known`, pointing to the nearest one."""
    choices = list(known)
    if nearest := get_close_matches(name.lower(), choices, n=1):
        advice = f"did you mean {nearest[0]!r}?"
    else:
        advice = f"choose from {', '.join(choices)}" if choices else "there are none"
    return BadInput(f"unknown {kind} {name[:40]!r}; {advice}")


def one_of(known: Iterable[Name], kind: str, name: str) -> Name:
    """The known name that `name` spells, in any letter case."""
    choices = {str(choice).lower(): choice for choice in known}
    if name.strip().lower() not in choices:
        raise unknown(kind, name, map(str, choices.values()))
    return choices[name.strip().lower()]
