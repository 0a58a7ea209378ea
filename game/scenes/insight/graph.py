"""The population over the run, for each team or for all cells."""

from bisect import bisect_left

import numpy as np
import pygame
from pygame import Rect

from game.engine import Board, Layer
from game.plugins.teams import team_layers
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import cut_bottom, cut_top

_MOST_SAMPLES = 600


class Graph:
    """Sampled once a frame at most, and ever more thinly as the run gets longer."""

    def __init__(self) -> None:
        self.generations: list[int] = []
        self.samples: list[dict[Layer | None, int]] = []
        self._spacing = 1
        self._board: Board | None = None

    def note(self, board: Board) -> None:
        if board is self._board:
            return
        self._board = board
        generations = self.generations
        if generations and board.generation <= generations[-1]:
            return
        if len(generations) > 1 and generations[-1] - generations[-2] < self._spacing:
            del generations[-1], self.samples[-1]  # It only stood for the present.
        generations.append(board.generation)
        teams: dict[Layer | None, int] = {t: len(board[t.name]) for t in team_layers(board)}
        self.samples.append(teams or {None: board.population})
        if len(generations) > _MOST_SAMPLES:
            self.generations, self.samples = generations[::2], self.samples[::2]
            self._spacing = 2 * (generations[-1] - generations[0]) // _MOST_SAMPLES

    def forget_from(self, generation: int) -> None:
        kept = bisect_left(self.generations, generation)
        del self.generations[kept:], self.samples[kept:]
        self._spacing, self._board = self._spacing if kept else 1, None

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        rect = rect.copy()
        title, scale = cut_top(rect, 16, 4), cut_bottom(rect, 14, 2)
        canvas.text("POPULATION", title.midleft, theme.SMALL, theme.DIM, bold=True)
        canvas.box(rect, theme.WELL, theme.LINE, radius=4)
        if len(self.generations) < 2 or not self._board:
            canvas.text("Press Space to run", rect.center, theme.SMALL, theme.FAINT, "center")
            return
        first, last = self.generations[0], self.generations[-1]
        most = max(1, *(max(sample.values()) for sample in self.samples))
        canvas.text(f"up to {most:,}", title.midright, theme.SMALL, theme.DIM, "midright")
        canvas.text(f"{first:,}", scale.midleft, 12, theme.DIM)
        canvas.text(f"generation {last:,}", scale.midright, 12, theme.DIM, "midright")
        area = canvas.pixels(rect.inflate(-8, -8))
        xs = np.interp(self.generations, (first, last), (area.left, area.right))
        if first <= self._board.generation < last:
            x = float(np.interp(self._board.generation, self.generations, xs))
            pygame.draw.line(canvas.surface, theme.FOCUS, (x, area.top), (x, area.bottom))
        for team in self.samples[-1]:
            counts = np.array([sample.get(team, 0) for sample in self.samples])
            points = np.column_stack([xs, area.bottom - counts * area.height / most]).tolist()
            pygame.draw.aalines(canvas.surface, team.colour if team else theme.TEXT, False, points)
