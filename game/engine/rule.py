"""Life-like rules: which neighbour counts give birth, and which keep a cell alive."""

from __future__ import annotations

import re
from dataclasses import dataclass

from game.engine.errors import BadInput
from game.engine.plane import Plane

NAMED_RULES = {
    "Life": "B3/S23",
    "Birth on four too": "B34/S23",
    "HighLife": "B36/S23",
    "Day and Night": "B3678/S34678",
    "Seeds": "B2/S",
    "Maze": "B3/S12345",
    "Coral": "B3/S45678",
    "Life without death": "B3/S012345678",
    "Diamoeba": "B35678/S5678",
    "Morley": "B368/S245",
    "Two by two": "B36/S125",
    "Replicator": "B1357/S1357",
}
"""The presets in the sandbox's rule list, in order."""
_OTHER_NAMES = {
    "Life": ("Conway", "Conway's Life", "Game of Life", "Conway's Game of Life"),
    "Day and Night": ("Day & Night",),
    "Morley": ("Move",),
    "Two by two": ("2x2",),
}

_BIRTHS, _SURVIVALS = "(?P<births>[0-9]*)", "(?P<survivals>[0-9]*)"
_SPELLINGS = (f"b{_BIRTHS}/?s{_SURVIVALS}", f"s{_SURVIVALS}/?b{_BIRTHS}", f"{_SURVIVALS}/{_BIRTHS}")
_FAMILIES = {
    r"[bs]?\d*/?[bs]?\d*h": "a hexagonal rule",
    r"[bs]?\d*/?[bs]?\d*v": "a von Neumann rule",
    r"[^/]*/[^/]*/[cg]?\d+[hv]?|g\d+b.*": "a Generations rule",
    r"(?=.*\d-?[aceijknqrtwyz])[bs\d][-\dbs/_aceijknqrtwyz]*": "an isotropic rule",
    r"r\d+,c\d+,.*|\d+(,\d+){4}": "a Larger than Life rule",
    r"map[\w+/=]{6,}": "a non-isotropic (MAP) rule",
    r"w\d+": "a one-dimensional rule",
}
"""The kinds of rule that other programs run, by their notation."""


@dataclass(frozen=True)
class Rule:
    births: frozenset[int]
    survivals: frozenset[int]

    @staticmethod
    def parse(text: str) -> Rule:
        """Read `B3/S23`, `S23/B3`, `23/3` (survival first) or a name, in any letter case."""
        spelling = "".join((notation_of(text) or text).lower().split())
        for pattern in _SPELLINGS:
            if match := re.fullmatch(pattern, spelling):
                if "9" in spelling:
                    raise BadInput(f"{text[:40]!r} counts 9 neighbours; a square has only 8")
                births, survivals = match["births"], match["survivals"]
                return Rule(frozenset(map(int, births)), frozenset(map(int, survivals)))
        families = (
            name for shape, name in _FAMILIES.items() if re.fullmatch(shape, spelling[:200])
        )
        if family := next(families, None):
            raise BadInput(f"{text[:40]!r} is {family}, not a Life-like rule such as B3/S23")
        raise BadInput(f"{text[:40]!r} is not a Life-like rule; write one like B3/S23")

    def __str__(self) -> str:
        births, survivals = ("".join(map(str, sorted(n))) for n in (self.births, self.survivals))
        return f"B{births}/S{survivals}"

    def description(self) -> str:
        births, survivals = (
            " or ".join(map(str, sorted(n))) for n in (self.births, self.survivals)
        )
        if births and survivals:
            return f"Born with {births} neighbours; survives with {survivals}."
        if births:
            return f"Born with {births} neighbours; nothing survives."
        if survivals:
            return f"Nothing is born; survives with {survivals}."
        return "Nothing is born; nothing survives."

    def apply(self, alive: Plane) -> Plane:
        """The squares that the rule alone would have alive a generation later."""
        if self == LIFE:
            return alive.after_life()
        tally = alive.neighbours(with_edge=True)
        return (tally.among(self.births) - alive) | (tally.among(self.survivals) & alive)


def notation_of(name: str) -> str | None:
    """The rule of that name, whatever its letter case, spaces and punctuation."""
    for usual, notation in NAMED_RULES.items():
        if _letters(name) in map(_letters, (usual, *_OTHER_NAMES.get(usual, ()))):
            return notation
    return None


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


LIFE = Rule(frozenset({3}), frozenset({2, 3}))
