"""Speed and memory against their targets, as ratios within one run.

    python benchmarks/speed.py

Exits with 1 if a target is missed. The comparison with Golly needs `bgolly` on the path.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from rig import private_home  # isort: skip

import numpy as np
import pygame
from verdicts import peak, race, report

from game.engine import Board, Box, Chance, Edge, Squares
from game.formats import rle
from game.formats.level import Level
from game.formats.picture import from_picture
from game.plugins.mutants import Mutants
from game.plugins.teams import Teams
from game.rules.sandbox import Sandbox
from game.view import painter
from game.view.camera import Camera
from game.view.look import Look
from game.view.tracks import Tracks

DENSITY = 0.3
ACORN = ".o.....\n...o...\noo..ooo"
SCREEN = (1920, 1080)

# Plays a 4096 x 4096 board in the real game, and prints the process's peak memory in bytes.
# The keys add four teams and a wall, fill the board three times, and run; closing saves it.
LARGE_GAME = """
import resource, sys, pygame
from game.shell.app import App
from game.engine import Box, Edge
from game.formats.level import Level
app = App(Level({}, Box(0, 0, 4096, 4096), Edge.DEAD))
depth = len(app.director.stack)
for key in "5\\r6\\rggg ":
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=ord(key)))
    app.frame(0)
    while len(app.director.stack) > depth:  # A progress bar is showing.
        app.frame(0)
for _ in range(60):
    app.frame(0.1)
board = app.director.screen.state.board
assert board.generation > 50 and board.population > 1_000_000 and board["yellow"]
app.close()
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak if sys.platform == "darwin" else peak * 1024)
"""


def soup(width: int, height: int, level: Level | None = None) -> Board:
    level = level or Level({}, Box(0, 0, 1, 1))
    level = replace(level, box=Box(0, 0, width, height), edge=Edge.DEAD)
    return Sandbox.of(level).filled(DENSITY, seed=1).board


def unbounded(board: Board) -> Board:
    return replace(Level.of(board), edge=Edge.INFINITE).board()


def against_golly(what: str, board: Board, generations: int, least: float, rounds: int = 9) -> bool:
    if not shutil.which("bgolly"):
        print(f"skip   {what}: bgolly is not installed")
        return True
    with tempfile.TemporaryDirectory() as folder:
        start, end = Path(folder, "start.rle"), Path(folder, "end.rle")
        start.write_text(rle.write(Level.of(board), board))

        def golly(count: int, *flags: str) -> None:
            command = ["bgolly", "-q", "-q", "-m", str(count), *flags, str(start)]
            subprocess.run(command, check=True, capture_output=True)

        golly(generations, "-o", str(end))
        if rle.read(end.read_text()).board().population != board.after(generations).population:
            sys.exit(f"bgolly and Cellfront disagree: {what}")
        runners = partial(board.after, generations), partial(golly, generations), partial(golly, 0)
        ours, theirs, loading = race(*runners, rounds=rounds)
    theirs -= loading
    what += f", speed over bgolly's ({ours:.3f} s against {theirs:.3f} s)"
    return report(what, theirs / ours, "times", least=least)


def with_plugins(side: int, rate: float, generations: int, most: float) -> bool:
    plain = soup(side, side)
    plugins = Teams(), *[Mutants(rate=rate)] * bool(rate)
    busy = soup(side, side, Level({"#": _walls(side)}, plain.box, plugins=plugins))
    base, loaded = race(partial(plain.after, generations), partial(busy.after, generations))
    what = f"{side} soup, two teams, walls and {rate:g} mutants a generation, over the plain step"
    return report(what, loaded / base, "times", most=most)


def scaling() -> Iterator[bool]:
    for edge, shaped in (("dead", lambda board: board), ("infinite", unbounded)):
        small, large = (shaped(soup(side, side)) for side in (1024, 3238))
        runs = partial(small.after, 200), partial(large.after, 200), partial(small.after, 2000)
        one, cells, generations = race(*runs, rounds=5)
        yield report(f"{edge} edge, ten times the cells", cells / one, "times", most=12)
        yield report(f"{edge} edge, ten times the generations", generations / one, "times", most=12)
        one, cells, generations = map(peak, runs)
        yield report("the same, memory for the cells", cells / one, "times", most=12)
        yield report("the same, memory for the generations", generations / one, "times", most=2)


def _walls(side: int) -> Squares:
    return Squares.of_mask(Chance("walls").mask(side, side, 0.02))


def whole_frame(frames: int = 20) -> bool:
    pygame.display.init()
    screen = pygame.display.set_mode(SCREEN)
    board, tracks, camera = soup(*SCREEN), Tracks(), Camera()
    camera.viewport = screen.get_rect()
    camera.fit(board.box)
    cells = board.cells.window(board.box).T.astype(np.uint8)
    heat = np.zeros_like(cells)
    colours = np.linspace((13, 17, 31), (214, 226, 244), 256).astype(np.uint8)

    def ours() -> None:
        nonlocal board
        for _ in range(frames):
            tracks.record(board)
            board = board.step()
            painter.paint(screen, camera, board, Look(), tracks)

    def usual() -> None:
        nonlocal cells, heat
        shifts = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
        for _ in range(frames):
            count = sum(np.roll(cells, shift, (0, 1)) for shift in shifts)
            cells = ((count == 3) | ((count == 2) & (cells == 1))).astype(np.uint8)
            heat = np.maximum(np.maximum(heat, 8) - 8, cells * 255)
            screen.blit(pygame.surfarray.make_surface(colours[heat]), (0, 0))

    fast, slow = race(ours, usual)
    what = "1920 x 1080 frame"
    return report(f"{what}, speed over np.roll and make_surface", slow / fast, "times", least=5) & (
        report(what, 1e3 * fast / frames, "ms", most=1000 / 60)
    )


def large_board_memory() -> bool:
    if sys.platform == "win32":
        print("skip   memory, which is measured through getrusage")
        return True
    with private_home():
        most = int(subprocess.check_output([sys.executable, "-c", LARGE_GAME]))
    return report(
        "the whole game on a four-team 4096 soup, peak memory", most / 1e6, "MB", most=300
    )


if __name__ == "__main__":
    # Memory first: a child's peak starts from its parent's.
    results = [
        large_board_memory(),
        against_golly("1024 soup", soup(1024, 1024), 500, least=4),
        against_golly("4096 soup", soup(4096, 4096), 500, least=4, rounds=3),
        against_golly("1024 soup, infinite", unbounded(soup(1024, 1024)), 2000, least=1),
        against_golly("acorn", from_picture(ACORN), 5206, least=1 / 20),
        with_plugins(1024, 0, 200, most=4),
        with_plugins(4096, 0, 20, most=4),
        with_plugins(1024, 0.1, 200, most=5),
        with_plugins(1024, 1, 200, most=5),
        *scaling(),
        whole_frame(),
    ]
    sys.exit(not all(results))
