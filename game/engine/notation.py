"""How rules and numbers of generations are spelt, and what rules are called."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from game.engine.errors import BadInput
from game.engine.neighbourhood import Neighbourhood, letters_for

WIREWORLD = "WireWorld"
MOST_STATES = 256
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
    "Just Friends": "B2-a/S12",
    "tlife": "B3/S2-i34q",
    "Hexagonal Life": "B2/S34H",
    "Snowflakes on hexagons": "B1/S0123456H",
    "Four neighbours": "B2/S013V",
    "Fredkin": "B13/S13V",
    "Brian's Brain": "/2/3",
    "Star Wars": "345/2/4",
    "Fireworks": "2/13/21",
    WIREWORLD: WIREWORLD,
    "Bosco's Rule": "R5,C0,M1,S34..58,B34..45,NM",
    "Majority": "R4,C0,M1,S41..81,B41..81,NM",
}
"""The presets in the sandbox's rule list, in order."""
_OTHER_NAMES = {
    **dict.fromkeys(("Conway", "Conway's Life", "Game of Life", "Conway's Game of Life"), "B3/S23"),
    "Day & Night": "B3678/S34678",
    "Move": "B368/S245",
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Amoeba": "B357/S1358",
    "Anneal": "B4678/S35678",
    "AntiLife": "B0123478/S01234678",
    "Assimilation": "B345/S4567",
    "Coagulations": "B378/S235678",
    "DotLife": "B3/S023",
    "DryLife": "B37/S23",
    "EightLife": "B3/S238",
    "Flock": "B3/S12",
    "Gnarl": "B1/S1",
    "HoneyLife": "B38/S238",
    "Long Life": "B345/S5",
    "LowDeath": "B368/S238",
    "Mazectric": "B3/S1234",
    "Pedestrian Life": "B38/S23",
    "Pseudo Life": "B357/S238",
    "Serviettes": "B234/S",
    "Stains": "B3678/S235678",
    "Walled Cities": "B45678/S2345",
}
"""Well-known names that are not in that list."""

COUNTS = "(?:[0-9]-?[aceijknqrtwyz]*+)*+"
_BIRTHS, _SURVIVALS = f"(?P<births>{COUNTS})", f"(?P<survivals>{COUNTS})"
_STATES = "(?P<states>[0-9]{1,9})"
_ENDING = f"(?:[/_][cg]?{_STATES})?(?P<neighbourhood>[hv]?)"
_SPELLINGS = (
    f"b{_BIRTHS}[/_]?s{_SURVIVALS}{_ENDING}",
    f"s{_SURVIVALS}[/_]?b{_BIRTHS}{_ENDING}",
    f"{_SURVIVALS}/{_BIRTHS}{_ENDING}",
    f"g{_STATES}/?b{_BIRTHS}/?s{_SURVIVALS}(?P<neighbourhood>[hv]?)",
)
_OTHER_FAMILIES = {
    r"r\d+,c\d+,.*": "a Larger than Life rule with several ranges or another neighbourhood",
    r"map[\w+/=]{6,}": "a non-isotropic (MAP) rule",
    r"w\d+": "a one-dimensional rule",
    r"[bs][-\dbs/_]*[omp][-\dbs/_omp]*h": "an isotropic hexagonal rule",
}
"""The kinds of rule that other programs run, by their notation."""


_N = "[0-9]{1,7}"
_WIDE_SPELLINGS = (
    rf"r(?P<r>{_N}),c(?P<c>{_N}),(?:m(?P<m>[01]),)?s(?P<s>{_N})(?:(?:\.\.|-)(?P<s2>{_N}))?"
    rf",b(?P<b>{_N})(?:(?:\.\.|-)(?P<b2>{_N}))?(?:,n(?P<n>[mnc]))?",
    rf"(?P<r>{_N}),(?P<b>{_N}),(?P<b2>{_N}),(?P<s>{_N}),(?P<s2>{_N})",
)
"""Larger than Life. In the second, which is Kellie Evans's, a cell always counts itself."""
WIDE_NEIGHBOURHOODS = {
    "M": Neighbourhood.MOORE,
    "N": Neighbourhood.VON_NEUMANN,
    "C": Neighbourhood.CIRCULAR,
}
_LARGEST_RADIUS = 500


class UnknownRule(BadInput):
    """The text is in no notation that the game knows, so it may be the name of a rule file."""


class ParsedWideRule(NamedTuple):
    """The fields of a `LargerThanLife`."""

    neighbourhood: Neighbourhood
    states: int
    radius: int
    counts_itself: bool
    born: tuple[int, int]
    survives: tuple[int, int]


class ParsedRule(NamedTuple):
    """The fields of a `Rule`."""

    births: frozenset[int]
    survivals: frozenset[int]
    neighbourhood: Neighbourhood
    exceptions: frozenset[str]
    states: int


def parse(text: str) -> ParsedRule:
    spelling, quoted = "".join(text.lower().split()), repr(text[:40])
    match = next(filter(None, (re.fullmatch(form, spelling) for form in _SPELLINGS)), None)
    if not match:
        for shape, family in _OTHER_FAMILIES.items():
            if re.fullmatch(shape, spelling[:200]):
                raise BadInput(f"{quoted} is {family}, which the game does not run")
        raise UnknownRule(f"{quoted} is not a rule that the game runs; write one like B3/S23")
    around = Neighbourhood(match["neighbourhood"].upper())
    states = int(match.groupdict().get("states") or 2)
    if not 2 <= states <= MOST_STATES:
        raise BadInput(f"{quoted} has {states} states; a rule has from 2 to {MOST_STATES}")
    births, survivals = (
        _excluded_letters(match[part], around, quoted) for part in ("births", "survivals")
    )
    exceptions = frozenset(
        f"{part}{count}{letter}"
        for part, counts in (("B", births), ("S", survivals))
        for count, letters in counts.items()
        for letter in letters
    )
    return ParsedRule(frozenset(births), frozenset(survivals), around, exceptions, states)


def parse_wide(text: str) -> ParsedWideRule | None:
    spelling, quoted = "".join(text.lower().split()), repr(text[:60])
    match = next(filter(None, (re.fullmatch(form, spelling) for form in _WIDE_SPELLINGS)), None)
    if not match:
        return None
    given = {"c": "0", "m": "1", "n": None} | match.groupdict()
    born, survives = ((int(match[n]), int(match[f"{n}2"] or match[n])) for n in "bs")
    radius, states = int(match["r"]), max(2, int(given["c"] or 0))
    if not 1 <= radius <= _LARGEST_RADIUS:
        raise BadInput(f"{quoted} has the range {radius}; it may be from 1 to {_LARGEST_RADIUS}")
    if states > MOST_STATES:
        raise BadInput(f"{quoted} has {states} states; a rule has from 2 to {MOST_STATES}")
    if not born[0]:
        raise BadInput(f"{quoted} fills empty space with cells, which the game does not run")
    around = WIDE_NEIGHBOURHOODS[(given["n"] or "m").upper()]
    return ParsedWideRule(around, states, radius, given["m"] == "1", born, survives)


def format_counts(part: str, counts: Collection[int], exceptions: Collection[str]) -> str:
    """The counts of part B or S, each with its letters in the shortest way."""
    text = ""
    for count in sorted(counts):
        letters = sorted(letters_for(count))
        wanted = "".join(one for one in letters if f"{part}{count}{one}" not in exceptions)
        unwanted = "".join(one for one in letters if one not in wanted)
        text += str(count) + (unwanted and min(wanted, "-" + unwanted, key=len))
    return text


def notation_of(name: str) -> str | None:
    """The rule of that name, whatever its letter case, spaces and punctuation."""
    known = (NAMED_RULES | _OTHER_NAMES).items()
    return next((notation for one, notation in known if _letters(one) == _letters(name)), None)


def generations_in(text: str) -> int:
    """A number of generations as a person types it: `1,000`, `1e6` or `2^30`."""
    if typed := re.fullmatch(
        r"([0-9]{1,19})(?:([e^])([0-9]{1,2}))?", re.sub(r"[,_\s]", "", text.lower())
    ):
        base, power = int(typed[1]), int(typed[3] or 0)
        number: int = base**power if typed[2] == "^" else base * 10**power
        if number <= 10**18:
            return number
    raise BadInput("type a number of generations, such as 1000, 1e6 or 2^30, up to 10^18")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _excluded_letters(text: str, around: Neighbourhood, quoted: str) -> dict[int, frozenset[str]]:
    """Each count in the text, with the letters that do not go with it.

    As in Golly, a count that is given twice has all its letters, and any minus applies to them all.
    """
    given: dict[int, set[str]] = defaultdict(set)
    for digit, signs in re.findall("([0-9])([-a-z]*)", text):
        given[int(digit)].update(signs)
    counts, most = {}, len(around.places)
    for count, signs in given.items():
        if count > most:
            raise BadInput(f"{quoted} counts {count} neighbours; a square has only {most}")
        known = letters_for(count) if around is Neighbourhood.MOORE else frozenset()
        letters = frozenset(signs - {"-"})
        if strays := letters - known:
            raise BadInput(f"{quoted} has {count}{min(strays)}, which names no arrangement")
        counts[count] = letters if "-" in signs or not letters else known - letters
    return {n: letters for n, letters in counts.items() if not letters or letters != letters_for(n)}
