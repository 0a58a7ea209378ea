"""Rules: which neighbours give birth, which keep a cell alive, and what a dead cell becomes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import ClassVar

from game.engine import kernel, notation, states, wide
from game.engine.circuit import Circuit, compiled
from game.engine.errors import BadInput
from game.engine.kernel import Kernel
from game.engine.neighbourhood import CENTRE, Neighbourhood, letter_of
from game.engine.plane import Plane, Tally
from game.engine.squares import Mask
from game.engine.states import Bits

_BLOCKS = 1 << 9


@dataclass(frozen=True)
class Rule:
    births: frozenset[int]
    survivals: frozenset[int]
    neighbourhood: Neighbourhood = Neighbourhood.MOORE
    exceptions: frozenset[str] = frozenset()
    """The arrangements that do not work although their count does, such as `B2a`."""
    states: int = 2
    """State 1 is a live cell. One that dies passes through each of the higher ones."""
    wired: bool = False
    """Whether the last state stays, and is the only one on which cells are born."""
    radius: int = 1
    """How far away a neighbour may be."""
    fades: ClassVar[bool] = True
    """Whether a cell that dies goes to state 2, if there is one."""

    @staticmethod
    def parse(text: str) -> Rule:
        """Read it as Golly spells it, or by its name, in any letter case."""
        text = notation.notation_of(text) or text
        if larger := notation.parse_wide(text):
            return LargerThanLife.of(larger)
        return WIREWORLD if text == notation.WIREWORLD else Rule(*notation.parse(text))

    def __str__(self) -> str:
        if self.wired:
            return notation.WIREWORLD
        births = notation.format_counts("B", self.births, self.exceptions)
        survivals = notation.format_counts("S", self.survivals, self.exceptions)
        counts = f"{survivals}/{births}/{self.states}" if self.digits else f"B{births}/S{survivals}"
        return counts + self.neighbourhood.value

    @property
    def game_error(self) -> str:
        """Why the games, unlike the sandbox, cannot be played under it; empty if they can."""
        error = f"{self} is not a Life-like rule, so only the sandbox runs it"
        return "" if self.life_like else error

    @property
    def hexagonal(self) -> bool:
        return self.neighbourhood is Neighbourhood.HEXAGONAL

    @property
    def life_like(self) -> bool:
        return self.totalistic and not self.digits

    @property
    def distinct_states(self) -> bool:
        """Whether each state has a meaning of its own, and is not a stage of dying."""
        return self.wired or not self.fades

    @cached_property
    def digits(self) -> tuple[str, ...]:
        """The names of the planes in which a board keeps the states above 1."""
        return tuple(f"state digit {place}" for place in range((self.states - 2).bit_length()))

    @cached_property
    def phases(self) -> tuple[Rule, ...]:
        """The rules that really run, in turn from generation 0. Usually that is just this one.

        B0 would light up the whole background. As in Golly, a generation with a lit background is
        kept inverted, which takes one other rule, or two if the background would blink.
        """
        if 0 not in self.births:
            return (self,)
        if len(self.neighbourhood.places) in self.survivals:
            return (_inverted(self, before=True, after=True),)
        return _inverted(self, before=False, after=True), _inverted(self, before=True, after=False)

    def at(self, generation: int) -> Rule:
        """The one of its `phases` that makes the generation after that one."""
        return self.phases[generation % len(self.phases)]

    @property
    def circuit(self) -> Circuit:
        """Its inputs are those of `kernel.by_count` if it is totalistic, or else nine squares."""
        return _circuit(self)

    @property
    def kernel(self) -> Kernel:
        """It gives the cells that the counts alone would leave."""
        if self._is_life:
            return kernel.life
        return partial(kernel.by_count if self.totalistic else kernel.through, self.circuit)

    @cached_property
    def _is_life(self) -> bool:
        return self == LIFE

    def description(self) -> str:
        """Of a Life-like one."""
        births, survivals = (
            " or ".join(map(str, sorted(n))) for n in (self.births, self.survivals)
        )
        born = f"Born with {births} neighbours" if births else "Nothing is born"
        survives = f"survives with {survivals}" if survivals else "nothing survives"
        return f"{born}; {survives}."

    def counting(self, births: frozenset[int], survivals: frozenset[int]) -> Rule:
        """With those counts. The ones that it has already keep their letters."""
        if self.wired:
            raise BadInput("WireWorld's counts cannot be changed")
        kept = {f"B{n}" for n in births} | {f"S{n}" for n in survivals}
        exceptions = frozenset(one for one in self.exceptions if one[:2] in kept)
        rule = replace(self, births=births, survivals=survivals, exceptions=exceptions)
        return Rule.parse(str(rule))  # Which refuses a count that is too high.

    def neighbours(self, plane: Plane, *, at_most: int = 8) -> Tally:
        """`Plane.neighbours`, in this rule's neighbourhood."""
        if self.neighbourhood is Neighbourhood.MOORE:
            return plane.neighbours(at_most=at_most)
        return Tally(plane.filtered(partial(kernel.count_at, self.neighbourhood.places), 3))

    def apply(self, alive: Plane, digits: Sequence[Plane] = ()) -> tuple[Plane, list[Plane]]:
        """The cells and the higher states a generation later, under the rule alone.

        The cells that fade are not among those states, since plugins have a say in which die.
        """
        (ruled,) = alive.filtered(self.kernel, with_edge=True)
        return self.with_states(ruled, digits)

    def with_states(self, ruled: Bits, digits: Sequence[Bits]) -> tuple[Bits, list[Bits]]:
        """The result of `apply`, from the cells that the counts alone would give."""
        if not digits:
            return ruled, []
        if self.wired:
            tails, wires = digits
            heads = ruled & wires
            return heads, [tails ^ tails, tails | wires ^ heads]
        return ruled ^ (ruled & states.union(digits)), states.incremented(digits, self.states)

    def lives(self, block: int) -> bool:
        """Whether the middle of a 3 x 3 block, given as nine bits, is alive a generation later."""
        live = frozenset(place for place in self.neighbourhood.places if block >> place & 1)
        part, counts = ("S", self.survivals) if block >> CENTRE & 1 else ("B", self.births)
        return len(live) in counts and f"{part}{len(live)}{letter_of(live)}" not in self.exceptions

    @cached_property
    def totalistic(self) -> bool:
        """Whether all eight neighbours count, and it does not matter where they are."""
        return self.neighbourhood is Neighbourhood.MOORE and not self.exceptions


@dataclass(frozen=True, kw_only=True)
class LargerThanLife(Rule):
    """It has a range of counts for births and one for survivals, in place of the sets."""

    counts_itself: bool
    born: tuple[int, int]
    survives: tuple[int, int]

    @staticmethod
    def of(parsed: notation.ParsedWideRule) -> LargerThanLife:
        rule = LargerThanLife(frozenset(), frozenset(), **parsed._asdict())
        size = wide.size(rule.neighbourhood, rule.radius)
        if (most := max(*rule.born, *rule.survives)) > size:
            raise BadInput(f"{rule} counts {most:,} cells; its neighbourhood has only {size:,}")
        return rule

    def __str__(self) -> str:
        letter = next(k for k, v in notation.WIDE_NEIGHBOURHOODS.items() if v is self.neighbourhood)
        counts = "S{}..{},B{}..{}".format(*self.survives, *self.born)
        states = self.states if self.digits else 0
        return f"R{self.radius},C{states},M{self.counts_itself:d},{counts},N{letter}"

    @property
    def life_like(self) -> bool:
        return False

    def neighbours(self, plane: Plane, *, at_most: int = 8) -> Tally:
        """It is right only for squares that are not in the plane, which is where births are."""
        places = range(wide.size(self.neighbourhood, self.radius).bit_length())
        tests = [partial(_has_digit, place) for place in places]
        return Tally(wide.by_counts(plane, self.neighbourhood, self.radius, tests))

    def apply(self, alive: Plane, digits: Sequence[Plane] = ()) -> tuple[Plane, list[Plane]]:
        least, most = (count + (not self.counts_itself) for count in self.survives)
        tests = partial(_within, *self.born), partial(_within, least, most)
        around = self.neighbourhood, self.radius
        born, survives = wide.by_counts(alive, *around, tests, with_edge=True)
        return self.with_states((born - alive) | (survives & alive), digits)


def _within(least: int, most: int, counts: wide.Counts) -> Mask:
    return (counts >= least) & (counts <= most)


def _has_digit(place: int, counts: wide.Counts) -> Mask:
    return counts & 1 << place > 0


@lru_cache(maxsize=16)
def _circuit(rule: Rule) -> Circuit:
    if not rule.totalistic:
        return compiled([rule.lives(block) for block in range(_BLOCKS)])
    # No count is above 8, so those entries can be whatever makes the fewest gates.
    halves = rule.births, rule.survivals
    return compiled(
        [
            (n % 8 if (0 in counts) == (8 in counts) else min(n, 8)) in counts
            for counts in halves
            for n in range(16)
        ]
    )


@lru_cache(maxsize=16)
def _inverted(rule: Rule, *, before: bool, after: bool) -> Rule:
    """The rule for a board that is kept inverted before a step, after it, or both."""
    outcomes: dict[tuple[str, int], dict[str, bool]] = defaultdict(dict)
    for block in range(_BLOCKS):
        live = frozenset(place for place in rule.neighbourhood.places if block >> place & 1)
        lives = rule.lives(block ^ (_BLOCKS - 1) * before) != after
        outcomes["BS"[block >> CENTRE & 1], len(live)][letter_of(live)] = lives
    working = {key: letters for key, letters in outcomes.items() if any(letters.values())}
    births, survivals = (frozenset(n for part, n in working if part == one) for one in "BS")
    exceptions = frozenset(
        f"{part}{count}{letter}"
        for (part, count), letters in working.items()
        for letter, lives in letters.items()
        if not lives
    )
    return replace(rule, births=births, survivals=survivals, exceptions=exceptions)


LIFE = Rule(frozenset({3}), frozenset({2, 3}))
WIREWORLD = Rule(frozenset({1, 2}), frozenset(), states=4, wired=True)
