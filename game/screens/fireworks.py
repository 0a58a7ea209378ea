"""Fireworks for a win. Each is a pattern that bursts under the rules of Life."""

import random
from functools import cache

import numpy as np
from pygame import Rect

from game.engine import Colour, Mask
from game.formats.picture import from_picture
from game.screens.board.tools import draw_cells
from game.ui import theme
from game.ui.canvas import Canvas
from game.view.look import mix

_SEEDS = ("ooo\no.o\no.o", "ooo\n.o.", "ooo\no.o\nooo\n.o.", "o.o.o\no...o\no...o\no...o\no.o.o")
_GENERATIONS, _SPEED = 26, 20
_SECONDS_APART, _SECONDS = 0.11, 6.0


class Fireworks:
    def __init__(self, colour: Colour, *, calm: bool) -> None:
        """With reduced motion there are none."""
        chance, colours = random.Random(), (colour, theme.FOCUS, theme.TEXT, colour)
        self._bursts = [
            (start, chance.choice(_SEEDS), chance.choice(colours), chance.random(), chance.random())
            for start in np.arange(0, 0 if calm else _SECONDS, _SECONDS_APART).tolist()
        ]
        self._age = 0.0

    def update(self, elapsed: float) -> bool:
        """Say whether any is still in the air."""
        flying = bool(self._bursts) and self._age < _SECONDS + _GENERATIONS / _SPEED
        self._age += elapsed
        return flying

    def draw(self, canvas: Canvas, area: Rect) -> None:
        for start, seed, colour, x, y in self._bursts:
            if 0 <= (generation := int((self._age - start) * _SPEED // 1)) < _GENERATIONS:
                place = Rect(0, 0, 400, 400)
                place.center = area.left + int(x * area.width), area.top + int(y * area.height)
                faded = mix(colour, theme.PAGE, (generation / _GENERATIONS) ** 3)
                draw_cells(canvas, place, _run(seed)[generation], faded, 9, "")


@cache
def _run(seed: str) -> list[Mask]:
    board = from_picture(seed, edge="infinite")
    box = board.box.grown(12)
    return [board.after(n).cells.window(box) for n in range(_GENERATIONS)]
