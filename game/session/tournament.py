"""Many matches between two bots."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.formats.level import Level
from game.play.match import AnyMatch, Side
from game.session.bot import match_with
from game.session.session import Session
from game.session.workers import outcomes


class Fixture(NamedTuple):
    mode: str
    level: Level
    seed: int
    bots: tuple[str, str]
    """Red's name, then blue's."""

    def session(self) -> Session[AnyMatch]:
        return match_with(dict(zip(Side, self.bots, strict=True)), self.mode, self.level, self.seed)


def schedule(
    mode: str, maps: Sequence[Level], bots: tuple[str, str], seeds: range, *, alternate: bool
) -> Iterator[Fixture]:
    """Four matches on each map in turn: the seed changes who is first, `alternate` who is red."""
    for number, seed in enumerate(seeds):
        swapped = alternate and number % 4 in (1, 2)
        yield Fixture(mode, maps[number // 4 % len(maps)], seed, bots[::-1] if swapped else bots)


def winners(fixtures: Iterator[Fixture], jobs: int) -> Iterator[tuple[Side | None, str]]:
    """The side and the bot that won each match, in order, however many processes play them."""
    return outcomes(_winner, fixtures, jobs)


def _winner(fixture: Fixture) -> tuple[Side | None, str]:
    side = fixture.session().finish().leader
    return side, "" if side is None else fixture.bots[side]
