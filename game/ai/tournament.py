"""Many matches between two bots."""

import signal
from collections.abc import Iterator, Sequence
from multiprocessing import Pool
from typing import NamedTuple

from game.ai.bot import match_with
from game.formats.level import Level, Mode
from game.play.contest import AnyContest, Side
from game.play.match import Match


class Fixture(NamedTuple):
    mode: Mode
    level: Level
    seed: int
    bots: tuple[str, str]
    """Red's name, then blue's."""

    def match(self) -> Match[AnyContest]:
        return match_with(dict(zip(Side, self.bots, strict=True)), self.mode, self.level, self.seed)


def schedule(
    mode: Mode, maps: Sequence[Level], bots: tuple[str, str], seeds: range, *, alternate: bool
) -> Iterator[Fixture]:
    """Four matches on each map in turn: the seed changes who is first, `alternate` who is red."""
    for number, seed in enumerate(seeds):
        swapped = alternate and number % 4 in (1, 2)
        yield Fixture(mode, maps[number // 4 % len(maps)], seed, bots[::-1] if swapped else bots)


def winners(fixtures: Iterator[Fixture], jobs: int) -> Iterator[tuple[Side | None, str]]:
    """The side and the bot that won each match, in order, however many processes play them."""
    if jobs == 1:
        yield from map(_winner, fixtures)
        return
    # Only this process hears Ctrl+C, and ends the others.
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(_winner, fixtures)


def _winner(fixture: Fixture) -> tuple[Side | None, str]:
    side = fixture.match().finish().leader
    return side, "" if side is None else fixture.bots[side]
