"""Speed and memory against their targets, as ratios within one run.

    python benchmarks/speed.py

Exits with 1 if a target is missed. The comparison with Golly needs `bgolly` on the path.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
from verdicts import race, report

from game.engine import Board, Box, Chance, Edge, Squares
from game.formats import rle
from game.formats.level import Level
from game.play.sandbox import Sandbox
from game.plugins.mutants import Mutants
from game.plugins.teams import Teams
from game.view import painter
from game.view.camera import Camera
from game.view.look import Look
from game.view.tracks import Tracks

DENSITY = 0.3
SCREEN = (1920, 1080)

# Plays a 4096 x 4096 board in the real game, and prints the process's peak memory in bytes.
# The keys add four teams and a wall, fill the board three times, and run; closing saves it.
LARGE_GAME = """
import resource, sys, pygame
from game.app import App
from game.engine import Box, Edge
from game.formats.level import Level
app = App(Level({}, Box(0, 0, 4096, 4096), Edge.DEAD))
for key in "5\\r6\\rggg ":
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=ord(key)))
    app.frame(0)
for _ in range(60):
    app.frame(0.1)
board = app.director.scene.board
assert board.generation > 50 and board.population > 1_000_000 and board["yellow"]
app.close()
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak if sys.platform == "darwin" else peak * 1024)
"""


def soup(width: int, height: int, level: Level | None = None) -> Board:
    level = level or Level({}, Box(0, 0, 1, 1))
    level = replace(level, box=Box(0, 0, width, height), edge=Edge.DEAD)
    return Sandbox.of(level).filled(DENSITY, seed=1).board


def against_golly(generations: int = 500) -> bool:
    if not shutil.which("bgolly"):
        print("skip   against bgolly, which is not installed")
        return True
    board = soup(1024, 1024)
    with tempfile.TemporaryDirectory() as folder:
        start, end = Path(folder, "soup.rle"), Path(folder, "end.rle")
        start.write_text(rle.write(Level.of(board), board))

        def golly(count: int, *flags: str) -> None:
            command = ["bgolly", "-q", "-q", "-m", str(count), *flags, str(start)]
            subprocess.run(command, check=True, capture_output=True)

        golly(generations, "-o", str(end))
        if rle.read(end.read_text()).board().population != board.after(generations).population:
            sys.exit("bgolly and Cellfront disagree about the soup")
        ours, theirs, loading = race(
            lambda: board.after(generations), lambda: golly(generations), lambda: golly(0)
        )
    theirs -= loading
    each = f"{1e3 * ours / generations:.2f} ms against {1e3 * theirs / generations:.2f} ms"
    return report(f"1024 soup, speed over bgolly's ({each})", theirs / ours, "times", least=4)


def with_plugins(rate: float, generations: int = 200) -> bool:
    plain = soup(1024, 1024)
    busy = soup(
        1024, 1024, Level({"#": _walls(1024)}, plain.box, plugins=(Teams(), Mutants(rate=rate)))
    )
    base, loaded = race(lambda: plain.after(generations), lambda: busy.after(generations))
    what = f"two teams, walls and {rate:g} mutants a generation, cost over the plain step"
    return report(what, loaded / base, "times", most=5)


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
    with tempfile.TemporaryDirectory() as home:
        private = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), home)
        command = [sys.executable, "-c", LARGE_GAME]
        peak = int(subprocess.check_output(command, env=os.environ | private))
    return report(
        "the whole game on a four-team 4096 soup, peak memory", peak / 1e6, "MB", most=300
    )


if __name__ == "__main__":
    # Memory first: a child's peak starts from its parent's.
    results = [
        large_board_memory(),
        against_golly(),
        with_plugins(0.1),
        with_plugins(1),
        whole_frame(),
    ]
    sys.exit(not all(results))
