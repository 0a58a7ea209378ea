"""How fast an Arena match between masters runs, without a window and with one.

    python benchmarks/arena_speed.py

Exits with 1 if a target is missed. Set SDL_VIDEODRIVER (to x11, say) to time a real window.
"""

import sys
from time import perf_counter

from rig import private_home  # isort: skip

import numpy as np
import pygame
from verdicts import report

from game.modes.arena import GAME
from game.modes.arena.match_screen import ArenaScreen
from game.modes.arena.rules.rule_sets import CLASSIC, SECOND
from game.rules.match import MatchSettings
from game.screens.match.labels import MatchLabels
from game.session.replay import new_session
from game.shell.app import App
from game.storage import library

MASTERS = ("master", "master")
MAPS = library.maps("arena")


def without_a_window() -> bool:
    ratios = []
    for seed, level in enumerate(MAPS):
        start = perf_counter()
        arena = new_session(GAME, MatchSettings(level, seed, CLASSIC), MASTERS).finish()
        ratios.append(arena.generation / SECOND / (perf_counter() - start))
    print(f"       the median map: {np.median(ratios):.3g} times real time")
    return report("masters, the slowest map", min(ratios), "times real time", least=20)


def in_a_window(players: tuple[str, str]) -> bool:
    """A whole match. A human only sweeps the mouse about, which is what costs most."""
    app = App()
    app.director.settings.modes["arena"].lesson = False
    bots = [None if player == "human" else player for player in players]
    match = new_session(GAME, MatchSettings(MAPS[1], 1, CLASSIC), bots)
    app.director.push(ArenaScreen(app.director, match, MatchLabels.of(players)))
    times = []
    while not match.state.over:
        pygame.event.post(pygame.event.Event(pygame.MOUSEMOTION, pos=(300, 150 + len(times) % 500)))
        start = perf_counter()
        app.frame(1 / 60)
        times.append(1e3 * (perf_counter() - start))
    app.close()
    what = " against ".join(players)
    frames = len(times) / match.state.generation
    print(f"       {what}: median frame {np.median(times):.3g} ms, {frames:.3g} a generation")
    slow = float(np.percentile(times, 99))
    return report(f"{what}, 99th-percentile frame", slow, "ms", most=1e3 / 60)


if __name__ == "__main__":
    with private_home():
        results = [without_a_window(), in_a_window(MASTERS), in_a_window(("human", "master"))]
    sys.exit(not all(results))
