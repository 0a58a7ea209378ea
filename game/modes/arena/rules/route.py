"""The arcade run: a route of Arena matches, with a choice at each leg and one last opponent."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, TypeVar

from game.engine import Chance
from game.rules.match import AnyMatch, Side
from game.session.bot import BOTS

T = TypeVar("T")
LIVES = 3
HEAD_START = 15
"""The seconds for which one bonus makes the final's opponent wait."""
POINT, WIN, SPARE_LIFE = 10, 1000, 12_000
"""A life is worth more than any defeat can earn, so losing on purpose never pays."""
_LEGS = (0, 1), (0, 1, 2), (1, 2, 3), (2, 3, 3), (4,)
"""The opponents to choose from, by their place in `BOTS`."""
LEGS = len(_LEGS)


class Bonus(StrEnum):
    NONE = ""
    LIFE = "An extra life"
    HEAD_START = f"{HEAD_START} s start in the final"


class RouteStop(NamedTuple):
    leg: int
    row: int
    bot: str
    map: int
    """An index into the list of maps, whose last map is kept for the final."""
    bonus: Bonus

    @property
    def multiplier(self) -> int:
        return BOTS.index(self.bot) + 1

    @property
    def final(self) -> bool:
        return self.leg == LEGS - 1

    @property
    def height(self) -> float:
        """In rows, from the middle of the route."""
        return self.row - (len(_LEGS[self.leg]) - 1) / 2

    def leads_to(self, other: RouteStop) -> bool:
        return other.leg == self.leg + 1 and abs(other.height - self.height) <= 1


def route(seed: int, maps: int) -> list[list[RouteStop]]:
    """The weakest opponent of a leg has no bonus to give, and the others each have one."""
    chance = Chance(seed, "route")
    places = chance.numbers(maps - 1).argsort(kind="stable").tolist() * sum(map(len, _LEGS))
    legs = []
    for leg, ranks in enumerate(_LEGS[:-1]):
        bonuses = [Bonus.LIFE, Bonus.HEAD_START][:: 1 if chance.numbers(1)[0] % 2 else -1]
        offers = list(zip(ranks, (Bonus.NONE, *bonuses), strict=False))
        shuffled = (offers[n] for n in chance.numbers(len(offers)).argsort(kind="stable"))
        legs.append(
            [
                RouteStop(leg, row, BOTS[rank], places.pop(), bonus)
                for row, (rank, bonus) in enumerate(shuffled)
            ]
        )
    return [*legs, [RouteStop(LEGS - 1, 0, BOTS[-1], maps - 1, Bonus.NONE)]]


class Run(NamedTuple):
    seed: int
    path: tuple[int, ...] = ()
    """The row that the player took in each finished leg."""
    played: int = 0
    won: int = 0
    lives: int = LIVES
    score: int = 0
    head_start: int = 0
    missed: tuple[int, ...] = ()
    """The legs that were passed without a win."""
    side: Side = Side.BLUE
    """The player's. It is red in a run that an earlier release began."""

    @property
    def cleared(self) -> bool:
        return len(self.path) == LEGS

    @property
    def over(self) -> bool:
        return self.cleared or not self.lives

    @property
    def match_seed(self) -> int:
        return self.seed + self.played

    def choices(self, legs: list[list[RouteStop]]) -> list[RouteStop]:
        if self.over or not self.path:
            return [] if self.over else legs[0]
        last = legs[len(self.path) - 1][self.path[-1]]
        return [stop for stop in legs[last.leg + 1] if last.leads_to(stop)]

    def opponent(self, stop: RouteStop) -> str:
        return f"{stop.bot}:{self.head_start}s" if stop.final and self.head_start else stop.bot

    def seated(self, player: T, opponent: T) -> tuple[T, T]:
        """Red's, and then blue's."""
        return (player, opponent) if self.side is Side.RED else (opponent, player)

    def score_in(self, stop: RouteStop, scores: Sequence[int]) -> int:
        """The run's score, with the points that its present match has earned so far."""
        return self.score + stop.multiplier * POINT * scores[self.side]

    def after(self, stop: RouteStop, match: AnyMatch) -> Run:
        """The route goes on after a defeat, which costs a life. Only the final must be won."""
        won, lost = match.leader is self.side, match.leader is self.side.rival
        bonus = stop.bonus if won else Bonus.NONE
        lives = self.lives - lost + (bonus is Bonus.LIFE)
        earned = won * (stop.multiplier * WIN + stop.final * lives * SPARE_LIFE)
        return self._replace(
            path=self.path if stop.final and not won else (*self.path, stop.row),
            missed=self.missed if won or stop.final else (*self.missed, stop.leg),
            played=self.played + 1,
            won=self.won + won,
            lives=lives,
            score=self.score_in(stop, match.score) + earned,
            head_start=self.head_start + HEAD_START * (bonus is Bonus.HEAD_START),
        )
