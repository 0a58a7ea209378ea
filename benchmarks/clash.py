"""The strength of Clash's bots, against each other and against a player who drops nothing.

    python benchmarks/clash.py [--games N] [--seed S] [--jobs N] [--no-refill]

Exits with 1 if a target is missed. The seeds are fixed, so every machine prints the same figures.
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from itertools import pairwise

from verdicts import report

from game.modes.clash.bots import match_with
from game.modes.clash.rules import Terms
from game.session.bot import BOTS
from game.session.workers import outcomes
from game.storage import library

IDLE = "idle"


def wins(fixture: tuple[str, str, Terms, int]) -> bool:
    """The bot is red and blue by turns, and a draw is no win."""
    bot, rival, terms, seed = fixture
    seat = seed // 2 % 2
    match = match_with((rival, bot) if seat else (bot, rival), terms, seed).finish()
    return match.leader == match.teams[seat]


def share(bot: str, rival: str, options: Namespace) -> float:
    maps = [Terms(level, refill=not options.no_refill) for level in library.maps("clash")]
    games = options.games * (4 if rival == IDLE else 1)  # Those are quick.
    seeds = range(options.seed, options.seed + games)
    fixtures = [(bot, rival, maps[seed // 4 % len(maps)], seed) for seed in seeds]
    return 100 * sum(outcomes(wins, fixtures, options.jobs)) / games


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("--games", type=int, default=48)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--no-refill", action="store_true")
    options = parser.parse_args()
    met = [
        report(f"{bot} beats {rival}", share(bot, rival, options), "%", 90 if rival == IDLE else 75)
        for rival, bot in pairwise((IDLE, *BOTS))
    ]
    sys.exit(not all(met))
