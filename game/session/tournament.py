"""Many matches between two bots."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.formats.level import Level
from game.formats.replay import CLASSIC
from game.play.match import AnyMatch, Pair, Side
from game.session.bot import match_with
from game.session.session import Session
from game.session.workers import outcomes


class Fixture(NamedTuple):
    mode: str
    level: Level
    seed: int
    bots: tuple[str, str]
    """Red's name, then blue's."""
    scoring: str = CLASSIC

    def session(self) -> Session[AnyMatch]:
        bots = dict(zip(Side, self.bots, strict=True))
        return match_with(bots, self.mode, self.level, self.seed, self.scoring)


def schedule(
    mode: str,
    maps: Sequence[Level],
    bots: tuple[str, str],
    seeds: range,
    *,
    alternate: bool,
    scoring: str = CLASSIC,
) -> Iterator[Fixture]:
    """Four matches on each map in turn: the seed changes who is first, `alternate` who is red."""
    for number, seed in enumerate(seeds):
        swapped = alternate and number % 4 in (1, 2)
        level = maps[number // 4 % len(maps)]
        yield Fixture(mode, level, seed, bots[::-1] if swapped else bots, scoring)


class Outcome(NamedTuple):
    bots: tuple[str, str]
    score: Pair
    course: tuple[Pair, ...]


def played(fixtures: Iterable[Fixture], jobs: int) -> Iterator[Outcome]:
    """In order, however many processes play them."""
    return outcomes(_outcome, fixtures, jobs)


def _outcome(fixture: Fixture) -> Outcome:
    match = fixture.session().finish()
    return Outcome(fixture.bots, match.score, match.course)
