"""The window: the launch, every screen's frames at 1920 x 1080, input at top speed, and rest.

    python benchmarks/frames.py

Exits with 1 if a target is missed. Set SDL_VIDEODRIVER (to x11, say) to time a real window.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import perf_counter, process_time

from rig import private_home  # isort: skip

import numpy as np
import pygame
from driver import Driver
from routes import ROUTES, visit
from verdicts import race, report

from game.engine import Box, Edge
from game.formats.level import Level
from game.plugins.teams import Teams
from game.rules.sandbox import Sandbox
from game.session.clock import FLAT_OUT

SCREEN = 1920, 1080
FRAME_RATE = 60
FRAME = 1 / FRAME_RATE
TRIES = 3
ZOOMS = 1 / 256, 1 / 16, 1 / 4, 1 / 2, 1, 2, 3, 4, 8, 16, 64
BARE_WINDOW = """
import numpy, pygame
pygame.display.init()
pygame.display.set_mode((1280, 800))
pygame.display.flip()
"""


def launch(home: Path) -> bool:
    """Both with their bytecode cached, as it is after a first start."""
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(home), "PYTHONDONTWRITEBYTECODE": ""}
    commands = ["-m", "game", "--frames", "1"], ["-c", BARE_WINDOW]
    run = partial(subprocess.run, env=environment, check=True)
    game, bare = race(*(partial(run, [sys.executable, *command]) for command in commands))
    what = f"launch to the first frame over a bare window ({game:.2f} s against {bare:.2f} s)"
    return report(what, game / bare, "times", most=2)


def frames(game: Driver, count: int) -> list[float]:
    """In milliseconds. The pointer keeps moving, so that every frame is drawn."""
    times = []
    for number in range(count):
        game.post(pygame.MOUSEMOTION, pos=(500 + 3 * number, 300 + number))
        start = perf_counter()
        game.app.frame(FRAME)
        times.append(1e3 * (perf_counter() - start))
    return times


def tail(game: Driver, prepare: Callable[[], object]) -> float:
    """The 99th percentile of 300 frames, in the middle one of three tries."""
    tails = []
    for _ in range(TRIES):
        prepare()
        tails.append(np.percentile(frames(game, 300), 99))
    return float(np.median(tails))


def slowest(what: str, tails: dict[str, float]) -> bool:
    print("      ", ", ".join(f"{name} {tail:.1f}" for name, tail in tails.items()))
    worst = max(tails, key=tails.__getitem__)
    return report(f"{what}, 99th percentile ({worst})", tails[worst], "ms", most=1e3 * FRAME)


def screens(game: Driver) -> bool:
    tails = {name: tail(game, partial(visit, game, name)) for name in ROUTES}
    return slowest("the slowest screen", tails)


def running_soup(game: Driver, side: int, edge: Edge, speed: int, zoom: float = 1) -> None:
    level = Level({}, Box(0, 0, side, side), edge, plugins=(Teams(),))
    game.director.open(Level.of(Sandbox.of(level).filled(0.3, seed=1).board))
    lens = game.scene.lens_controls  # The tour of the screens leaves both switched on.
    game.keys(" ".join(key for key, on in (("l", lens.tinting), ("u", lens.counting)) if on))
    game.session.speed, game.session.running = speed, True
    game.scene.view.camera.zoom = zoom


def zooms(game: Driver) -> Iterator[bool]:
    for edge in (Edge.WRAP, Edge.INFINITE):
        soup = partial(running_soup, game, 1024, edge, FRAME_RATE)
        tails = {f"x{zoom:g}": tail(game, partial(soup, zoom)) for zoom in ZOOMS}
        yield slowest(f"a two-team 1024 soup, {edge} edge, the slowest zoom", tails)


def far_view(game: Driver) -> bool:
    """The same window onto a board and onto one with 64 times the cells."""

    def drawn(side: int) -> float:
        running_soup(game, side, Edge.DEAD, FRAME_RATE, 512 / side)
        frames(game, 3)
        game.session.running = False
        return float(np.median(frames(game, 100)))

    small, large = drawn(1024), drawn(8192)
    what = f"zoomed out and paused, an 8192 soup over a 1024 one ({large:.1f} ms, {small:.1f} ms)"
    return report(what, large / small, "times", most=1.5)


def top_speed(game: Driver) -> Iterator[bool]:
    """Input that just misses a frame waits for it to end, and shows at the end of the next."""
    for side, edge in ((100, Edge.WRAP), (1024, Edge.WRAP), (1024, Edge.INFINITE)):
        waits = []
        for _ in range(TRIES):
            running_soup(game, side, edge, FLAT_OUT)
            times = np.maximum(frames(game, 300), 1e3 * FRAME)
            waits.append((times[1:] + times[:-1]).max())
        what = f"top speed on a {side} soup, {edge} edge, the longest wait for an answer"
        yield report(what, float(np.median(waits)), "ms", most=50)


def at_rest(game: Driver, seconds: int = 3) -> Iterator[bool]:
    for name in ("Sandbox", "Puzzle", "Editor", "Duel", "Menu", "Help"):
        visit(game, name)
        game.wait(20, frames=200)
        clock, start, busy = pygame.time.Clock(), perf_counter(), process_time()
        for _ in range(seconds * FRAME_RATE):
            game.app.frame(clock.tick(FRAME_RATE) / 1000)
        share = 100 * (process_time() - busy) / (perf_counter() - start)
        yield report(f"{name}, paused and untouched", share, "% of a core", most=5)


if __name__ == "__main__":
    with private_home() as folder:
        met = [launch(folder)]
        player = Driver()
        player.patient = False
        player.resize(SCREEN)
        met += [screens(player), *at_rest(player), *zooms(player), far_view(player)]
        met += top_speed(player)
    sys.exit(not all(met))
