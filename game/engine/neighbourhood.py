"""Which squares count as neighbours, and the names of the ways in which live ones can lie."""

from enum import Enum
from functools import cache
from itertools import product

CENTRE = 4
"""The nine squares of a 3 x 3 block are numbered in reading order."""

_RING = (1, 2, 5, 8, 7, 6, 3, 0)
"""Clockwise from the north."""
_LETTERS = {
    1: {"c": "1", "e": "0"},
    2: {"a": "01", "c": "13", "e": "02", "i": "04", "k": "03", "n": "15"},
    3: {"a": "012", "c": "135", "e": "024", "i": "017", "j": "016"}
    | {"k": "025", "n": "013", "q": "015", "r": "014", "y": "035"},
    4: {"a": "0123", "c": "1357", "e": "0246", "i": "0134", "j": "0146", "k": "0136", "n": "0137"}
    | {"q": "0125", "r": "0124", "t": "0345", "w": "0156", "y": "0135", "z": "0145"},
}
"""Alan Hensel's notation, with one arrangement for each letter, as places on the ring."""


class Neighbourhood(Enum):
    """Each has the letter that ends the names of its rules."""

    MOORE = ""
    HEXAGONAL = "H"
    VON_NEUMANN = "V"
    CIRCULAR = "C"
    """Only in Larger than Life, where `places` does not apply."""

    @property
    def places(self) -> tuple[int, ...]:
        return {"": _RING, "H": (0, 1, 3, 5, 7, 8), "V": (1, 3, 5, 7)}[self.value]


def letters_for(count: int) -> frozenset[str]:
    return frozenset(_LETTERS.get(min(count, len(_RING) - count), ()))


def letter_of(live: frozenset[int]) -> str:
    """For those live neighbours. More than four have the letter of the dead ones."""
    fewer = live if len(live) <= len(_RING) // 2 else frozenset(_RING) - live
    return _arrangements().get(fewer, "")


@cache
def _arrangements() -> dict[frozenset[int], str]:
    return {
        frozenset(_RING[(sign * int(place) + turn) % len(_RING)] for place in places): letter
        for letters in _LETTERS.values()
        for letter, places in letters.items()
        for sign, turn in product((1, -1), range(0, len(_RING), 2))
    }
