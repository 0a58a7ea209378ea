"""The strength of Clash's bots, against each other and against a player who drops nothing.

    python benchmarks/clash.py [--games N] [--seed S] [--jobs N] [--no-refill]

Exits with 1 if a target is missed. The seeds are fixed, so every machine prints the same figures.
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from itertools import pairwise

from verdicts import report

from game.modes.clash import GAME
from game.modes.clash.rules import ClashSettings
from game.session.bot import BOTS
from game.session.tournament import BotGame, outcomes
from game.storage import library


def share(bot: str, rival: str | None, options: Namespace) -> float:
    """The bot is red and blue by turns, and a draw is no win."""
    maps = library.maps("clash")
    games = options.games * (1 if rival else 4)  # Those against nobody are quick.
    fixtures = [
        BotGame(
            GAME,
            ClashSettings(maps[seed // 4 % len(maps)], refill=not options.no_refill, seed=seed),
            (rival, bot) if seed // 2 % 2 else (bot, rival),
        )
        for seed in range(options.seed, options.seed + games)
    ]
    played = outcomes(BotGame.play, fixtures, options.jobs)
    return 100 * sum(result.leader == bots.index(bot) for bots, result in played) / games


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("--games", type=int, default=48)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--no-refill", action="store_true")
    options = parser.parse_args()
    met = [
        report(
            f"{bot} beats {rival or 'idle'}", share(bot, rival, options), "%", 75 if rival else 90
        )
        for rival, bot in pairwise((None, *BOTS))
    ]
    sys.exit(not all(met))
