"""From one screen to the next: the old picture dies away in blocks, from the left to the right."""

import numpy as np
from pygame import Rect, Surface

SECONDS = 0.22
_COLUMNS, _ROWS = 24, 15
_LIVES = np.linspace(0, 0.6, _COLUMNS) + np.random.default_rng(0).uniform(0, 0.4, (_ROWS, _COLUMNS))
"""For each block, the share of the time for which it stays."""


class Transition:
    """The new screen runs and takes input from its first frame."""

    def __init__(self) -> None:
        self._old: Surface | None = None
        self._age = 0.0

    def begin(self, window: Surface) -> None:
        self._old, self._age = window.copy() if SECONDS else None, 0

    def update(self, elapsed: float) -> bool:
        moving, self._age = self._old is not None, self._age + elapsed
        if self._age >= SECONDS:
            self._old = None
        return moving

    def draw(self, window: Surface) -> None:
        if old := self._old:
            width, height = -(-old.get_width() // _COLUMNS), -(-old.get_height() // _ROWS)
            left = np.argwhere(self._age / SECONDS < _LIVES).tolist()
            blocks = (Rect(x * width, y * height, width, height) for y, x in left)
            window.blits([(old, block, block) for block in blocks], False)
