"""Dogfight's balance, as its bots find it.

    python benchmarks/dogfight.py [ladder] [equals] [tricks]

Each pairing plays 100 matches over the eight maps, and the bots change colour in half of them.
It exits with 1 if a target is missed. The game was tuned on seeds below 5,000, and these are above.
"""

import os
import sys
from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from verdicts import report

from game.flight.geometry import SECOND, SQUARE
from game.modes.dogfight.content import CURRENT_RULES
from game.modes.dogfight.contract import GAME
from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.rules.state import Downed
from game.rules.match import ahead
from game.session.bot import BOTS
from game.session.tournament import BotGame, outcomes, schedule
from game.storage import library

SEEDS = range(5000, 5100)
TRICKS = "painter", "hunter", "gunner", "turret"
JOBS = os.cpu_count() or 1


class Played(NamedTuple):
    bots: tuple[str, str]
    points: tuple[tuple[int, int], ...]
    score: tuple[int, int]
    lead_changes: int
    downs: int
    by_cells: int
    unannounced: int

    def won_by(self, bot: str) -> bool:
        return ahead(self.score) == self.bots.index(bot)


def is_shown(fight: Dogfight, at: tuple[int, int], team: int) -> bool:
    """Whether a square is beside one of a team's cells, or in reach of a charged one.

    It looks at the cells themselves, and not at what the rules have noted of them.
    """
    terrain, cells = fight.field.terrain, fight.field.find(team)
    square = tuple(part // SQUARE * SQUARE + SQUARE // 2 for part in at)
    reach = CURRENT_RULES.ship.stats.charge_reach
    return any(
        max(map(abs, terrain.offset(square, terrain.position(cell))))
        <= SQUARE * (reach if fight.field.charged[cell] else 1)
        for cell in cells[terrain.squared_distances(at, cells) <= 2 * reach**2]
    )


def play(game: BotGame) -> Played:
    session, past, unannounced = game.session(), deque(maxlen=SECOND // 3), 0
    while not session.state.over:
        past.append(session.state)
        session.advance()
        for event in session.state.events:
            if isinstance(event, Downed) and event.by_cells:
                rival = session.state.ships[event.seat].rival
                unannounced += not all(is_shown(one, event.at, rival) for one in past)
    end = session.state
    leaders = [side for side in map(ahead, end.course) if side is not None]
    changes = sum(one is not other for one, other in pairwise(leaders))
    downs = sum(end.downs), sum(end.downs_by_cells)
    return Played(game.bots, end.points, end.score, changes, *downs, unannounced)


def matches(first: str, second: str, seeds: range = SEEDS) -> list[Played]:
    maps = library.maps(GAME.id)
    games = schedule(GAME, CURRENT_RULES, maps, (first, second), seeds, alternate=True)
    return [*outcomes(play, games, JOBS)]


def beats(strong: str, weak: str) -> bool:
    wins = 100 * fmean(one.won_by(strong) for one in matches(strong, weak))
    return report(f"{strong} beats {weak}", wins, "%", least=70)


def ladder() -> Iterator[bool]:
    for weak, strong in pairwise(BOTS):
        yield beats(strong, weak)


def tricks() -> Iterator[bool]:
    for trick in TRICKS:
        yield beats("master", trick)


def equals() -> Iterator[bool]:
    every = []
    for bot in BOTS:
        every += (played := matches(bot, bot))
        routs = fmean(4 * min(one.score) < sum(one.score) for one in played)
        yield report(f"{bot}: routs", 100 * routs, "%", most=9.9)
        changes = median(one.lead_changes for one in played)
        yield report(f"{bot}: lead changes in the median match", changes, "", least=2)
        firsts = [(ahead(one.points[0]), ahead(one.score)) for one in played]
        comebacks = fmean(end is first.rival for first, end in firsts if first is not None)
        yield report(f"{bot}: the first round's loser wins", 100 * comebacks, "%", least=30)
        downs, by_cells, unannounced = map(sum, zip(*(one[-3:] for one in played), strict=True))
        print(f"       {bot}: {downs / len(played):.1f} downs a match")
        yield report(f"{bot}: downs by cells", 100 * by_cells / downs, "%", least=30)
        yield report(f"{bot}: of those, unannounced", 100 * unannounced / by_cells, "%", most=4.9)
    share = fmean(one.score[0] / sum(one.score) for one in every)
    print(f"       red has {share:.1%} of the points")
    winners = [side for one in every if (side := ahead(one.score)) is not None]
    yield report("red wins", 100 * (1 - fmean(winners)), "%", least=45, most=55)


if __name__ == "__main__":
    by_name = {part.__name__: part for part in (ladder, equals, tricks)}
    met = [result for name in sys.argv[1:] or by_name for result in by_name[name]()]
    sys.exit(not all(met))
