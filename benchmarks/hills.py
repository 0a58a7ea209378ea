"""Whether the Arena's hills are a contest, as the bots find it.

    python benchmarks/hills.py [ladder] [equals] [stopping] [racks]

Exits with 1 if a target is missed. The game was tuned on seeds below 1,000, and these are above.
"""

import os
import sys
from collections.abc import Iterator
from itertools import combinations, pairwise
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from verdicts import report

from game.modes.arena import GAME
from game.modes.arena.rules.rule_sets import HILLS
from game.rules.match import Pair, Side, ahead
from game.session.bot import BOTS
from game.session.tournament import BotGame, schedule
from game.session.tournament import outcomes as played
from game.storage import library

GAMES, FIRST_SEED = 200, 1000
JOBS = os.cpu_count() or 1
RACKS = {
    "standard": "block+glider+spaceship+bomb",
    "ships": "glider+spaceship+cruiser+puffer",
    "blasts": "flare+bomb+burst+acorn",
    "cheap": "block+glider+flare+picket",
    "heavy": "cruiser+burst+acorn+puffer",
    "mixed": "flare+picket+spaceship+burst",
}
HOLDER = "tactician"
"""Of the racks: the cheapest bot that looks ahead."""


class Outcome(NamedTuple):
    bots: tuple[str, ...]
    score: Pair
    course: tuple[Pair, ...]


def play(fixture: BotGame) -> Outcome:
    match = fixture.session().finish()
    return Outcome(fixture.bots, match.score, match.course)


def matches(bot: str, rival: str, games: int = 0, skipped: int = 0) -> list[Outcome]:
    seeds = range(FIRST_SEED + skipped, FIRST_SEED + skipped + (games or GAMES))
    maps = library.maps("arena")
    fixtures = schedule(GAME, HILLS, maps, (bot, rival), seeds, alternate=True)
    return list(played(play, fixtures, JOBS))


def share_won(bot: str, outcomes: list[Outcome]) -> float:
    """A draw is not a win."""
    own = [one for one in outcomes if bot in one.bots]
    return 100 * fmean(ahead(one.score) is Side(one.bots.index(bot)) for one in own)


def ladder() -> Iterator[bool]:
    for weaker, bot in pairwise(BOTS):
        yield report(f"{bot} beats {weaker}", share_won(bot, matches(bot, weaker)), "%", least=70)


def equals() -> Iterator[bool]:
    winners = []
    for number, bot in enumerate(BOTS):
        outcomes = matches(bot, bot, skipped=number * GAMES)
        routs = fmean(4 * min(one.score) < max(one.score) for one in outcomes)
        yield report(f"routs between {bot}s", 100 * routs, "%", most=10)
        leads = [
            (ahead(one.course[HILLS.seconds * 3 // 4 - 1]), ahead(one.score)) for one in outcomes
        ]
        turned = fmean(last is early.rival for early, last in leads if early is not None)
        yield report(f"the {bot} behind at three quarters wins", 100 * turned, "%", least=20)
        winners += [last for _, last in leads if last is not None]
    margin = round(1.96 * 50 / sqrt(len(winners)), 1)
    reds = 100 * fmean(winner is Side.RED for winner in winners)
    yield report(f"red's share of {len(winners)} decided", reds, "%", 50 - margin, 50 + margin)


def stopping() -> Iterator[bool]:
    won = share_won("scout", matches("scout", "master:until30s"))
    yield report("scout beats a master that stops after 30 seconds", won, "%", least=90)


def racks() -> Iterator[bool]:
    """Each meets all the others, and then the best of them meets each stamp by itself."""
    bots, each = (
        {name: f"{HOLDER}:{rack}" for name, rack in RACKS.items()},
        GAMES // (len(RACKS) - 1),
    )
    pairs = enumerate(combinations(bots.values(), 2))
    outcomes = [one for n, pair in pairs for one in matches(*pair, each, n * each)]
    shares = {name: share_won(bot, outcomes) for name, bot in bots.items()}
    for name, share in shares.items():
        yield report(f"the {name} rack beats the others", share, "%", most=70)
    best = max(shares, key=shares.__getitem__)
    for stamp in HILLS.prices:
        bot = f"{HOLDER}:{stamp}"
        won = share_won(bot, matches(bot, bots[best]))
        yield report(f"the {stamp} alone beats the {best} rack", won, "%", most=50)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (ladder, equals, stopping, racks)}
    met = [result for name in sys.argv[1:] or parts for result in parts[name]()]
    sys.exit(not all(met))
