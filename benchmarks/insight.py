"""What the lens and the history cost, in the real game.

    python benchmarks/insight.py

Exits with 1 if a target is missed.
"""

import sys
import tracemalloc
from collections.abc import Iterator
from functools import cache, partial
from time import perf_counter

from rig import private_home  # isort: skip

import numpy as np
from verdicts import race, report

from game.engine import Box, Edge
from game.formats.level import Level
from game.rules.sandbox import Sandbox
from game.screens import controls
from game.shell.app import App
from game.storage.settings import Settings

HERTZ = 60


@cache
def soup(side: int) -> Sandbox:
    state = Sandbox.of(Level({}, Box(0, 0, side, side), Edge.WRAP)).filled(0.3, seed=1)
    return state.recorded(state, 0)


def frames(app: App, side: int, count: int, *, lens: bool) -> tuple[list[float], float]:
    """The time of each frame, at a generation a frame, and how many the lens lags by."""
    app.director.open(Level.of(soup(side).board))
    scene = app.director.screen
    if scene.lens_controls.tinting != lens:
        scene.perform(controls.LENS)
    scene.session.speed, scene.session.running = HERTZ, True
    times, lags = [], []
    for _ in range(count):
        start = perf_counter()
        app.frame(1 / HERTZ + 1e-9)
        times.append(perf_counter() - start)
        if lens and (survey := scene.lens_controls.lens.survey):
            lags.append(abs(scene.state.tick - survey.board.generation))
    return times, float(np.median(lags or [0]))


def lens_cost(app: App) -> Iterator[bool]:
    rounds = [[frames(app, 256, 600, lens=lens) for lens in (False, True)] for _ in range(3)]
    # Each frame's best of the three, which leaves out what else the machine was doing.
    plain, tinted = np.min([[times for times, _ in pair] for pair in rounds], axis=0)
    lag = np.median([pair[1][1] for pair in rounds])
    each = f"{1e3 * np.mean(tinted):.1f} ms against {1e3 * np.mean(plain):.1f} ms"
    what = f"256 soup, a frame with the lens over one without ({each}; {lag:g} frames behind)"
    yield report(what, np.mean(tinted) / np.mean(plain), "times", most=2)
    yield report("the same, 99th percentile", 1e3 * np.percentile(tinted, 99), "ms", most=1e3 / 60)
    plain, tinted = (frames(app, 2048, 300, lens=lens)[0] for lens in (False, True))
    what = (
        f"2048 soup, 99th percentile with the lens ({1e3 * np.percentile(plain, 99):.0f} without)"
    )
    yield report(what, 1e3 * np.percentile(tinted, 99), "ms", most=50)


def run(app: App, side: int, generations: int, **settings: object) -> None:
    vars(app.director.settings).update(settings)
    scene = app.director.screen
    scene.update(0)
    scene.session.edit(soup(side))
    for _ in range(generations):
        scene.session.advance()


def history_cost(app: App) -> Iterator[bool]:
    app.director.screen.perform(controls.LENS)
    cap = Settings().history
    options = [(0, "ignore"), (cap, "ignore"), (0, "say")]
    for side, generations in ((100, 1500), (1024, 1000)):
        runs = (partial(run, app, side, generations, history=h, endings=e) for h, e in options)
        plain, kept, watched = race(*runs)
        what = f"{side} soup, a step with history over one without"
        yield report(what, kept / plain, "times", most=1.25)
        print(f"       watching for the end instead: {watched / plain:.3g} times")
    tracemalloc.start()
    run(app, 512, 3600 * HERTZ, history=cap, endings="say")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    yield report("512 soup, an hour at 60 generations a second", peak / 1e6, "MB", most=cap)


if __name__ == "__main__":
    with private_home():
        game = App()
        met = [*lens_cost(game), *history_cost(game)]
    sys.exit(not all(met))
