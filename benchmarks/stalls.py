"""The longest frame that follows each command on a very large board.

    python benchmarks/stalls.py

A frame's time is the processor time of all threads, so it includes any wait for Python's lock.
Where the clock shows less, because a thread ran on another core, that counts instead.
Exits with 1 if a frame is longer than a quarter of a second.
"""

import sys
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from time import perf_counter, process_time

from rig import private_home  # isort: skip

import numpy as np
import pygame
from driver import Driver
from verdicts import report

from game import from_array
from game.engine import Board, Edge
from game.storage import assets

LONGEST = 250
SIDE = 4800


class Stopwatch(Driver):
    patient = False
    longest = 0.0

    def wait(self, seconds: float = 0.0, frames: int = 1) -> None:
        clock, processor = perf_counter(), process_time()
        self.app.frame(seconds)
        self.longest = max(self.longest, min(perf_counter() - clock, process_time() - processor))

    def timed(self, what: str, command: Callable[[], object]) -> bool:
        """Until any progress bar has gone, and the autosave has begun."""
        self.longest, start = 0, perf_counter()
        command()
        while self.screen == "Waiting":
            self.wait(1 / 60)
        assert self.screen == "Sandbox", f"{what} led to {self.screen}"
        text = f"{what}, done in {perf_counter() - start:.1f} s"
        for _ in range(4):
            self.wait(0.25)
        return report(text, 1000 * self.longest, "ms", most=LONGEST)

    def click_board(self) -> None:
        self.drag(self.scene.view.camera.viewport.move(90, -90).center)


def commands(game: Stopwatch) -> dict[str, Callable[[], object]]:
    def keys(line: str) -> Callable[[], object]:
        return partial(game.keys, line)

    return {
        "a click": game.click_board,
        "undo": keys("ctrl+z"),
        "redo": keys("ctrl+y"),
        "a step": keys("n"),
        "another click": game.click_board,
        "a new rule": partial(game.enter, "rule", "B36/S23"),
        "the lens": keys("l"),
        "the census": keys("l u"),
        "closing it": keys("u"),
        "save": keys("ctrl+s enter"),
        "export": keys("ctrl+e enter"),
        "select all": keys("ctrl+a"),
        "turn it": keys("r"),
        "copy it": keys("ctrl+c"),
        "paste": keys("ctrl+v"),
        "flip the stamp": keys("f"),
        "place it": game.click_board,
        "quit": keys("ctrl+q"),
    }


def measure(name: str, board: Board) -> bool:
    with private_home() as home, chdir(home):
        board.save(path := home / ("a pattern.mc" if board.vast else "a pattern.rle"))
        game = Stopwatch()
        game.post(pygame.DROPFILE, file=str(path))
        met = [game.timed(f"{name}: open", game.wait)]
        met += [game.timed(f"{name}: {what}", act) for what, act in commands(game).items()]
        game.app.close()
        game = Stopwatch()
        for what, key in (("recover it", "enter"), ("fill", "g"), ("clear", "c")):
            met.append(game.timed(f"{name}: {what}", partial(game.keys, key)))
        game.app.close()
    return all(met)


def main() -> int:
    gun = next(one for one in assets.classics() if "Gosper" in one.name).level.board()
    soup = np.random.default_rng(1).random((SIDE, SIDE)) < 0.5
    boards = {
        "a gun at 2^26": lambda: gun.after(2**26),
        f"a {SIDE} soup": lambda: from_array(soup),
        f"a {SIDE} torus": lambda: from_array(soup, edge=Edge.WRAP),
    }
    met = [measure(name, board()) for name, board in boards.items()]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
