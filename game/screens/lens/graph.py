"""The population over the run, for each team or for all cells."""

from __future__ import annotations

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
    """Every generation at first, and ever fewer of them as the run gets longer."""

    def __init__(self) -> None:
        self.generations: list[int] = []
        self.samples: list[dict[Layer | None, int]] = []
        self._spacing = 1

    def note(self, board: Board) -> None:
        if self.generations and board.generation < self.generations[-1] + self._spacing:
            return
        self.generations.append(board.generation)
        teams: dict[Layer | None, int] = {t: len(board[t.name]) for t in team_layers(board)}
        self.samples.append(teams or {None: board.population})
        if len(self.samples) > _MOST_SAMPLES:
            self.generations, self.samples = self.generations[::2], self.samples[::2]
            self._spacing *= 2

    def before(self, generation: int) -> Graph:
        graph, kept = Graph(), bisect_left(self.generations, generation)
        graph.generations, graph.samples = self.generations[:kept], self.samples[:kept]
        graph._spacing = self._spacing if kept else 1
        return graph

    def draw(self, canvas: Canvas, rect: Rect, now: int) -> None:
        rect = rect.copy()
        title, scale = cut_top(rect, 16, 4), cut_bottom(rect, 14, 2)
        canvas.text("POPULATION", title.midleft, theme.SMALL, theme.DIM, bold=True)
        canvas.box(rect, theme.WELL, theme.LINE, radius=4)
        if len(self.generations) < 2:
            canvas.text("Play, to draw it", rect.center, theme.SMALL, theme.FAINT, "center")
            return
        first, last = self.generations[0], self.generations[-1]
        most = max(1, *(max(sample.values()) for sample in self.samples))
        most += -most % 10 ** (len(str(most)) - 1)
        canvas.text(f"0 to {most:,}", title.midright, theme.SMALL, theme.DIM, "midright")
        canvas.text(f"{first:,}", scale.midleft, 12, theme.DIM)
        canvas.text(f"generation {last:,}", scale.midright, 12, theme.DIM, "midright")
        area = canvas.pixels(rect.inflate(-8, -8))
        xs = np.interp(self.generations, (first, last), (area.left, area.right))
        if first <= now < last:
            x = float(np.interp(now, self.generations, xs))
            pygame.draw.line(canvas.surface, theme.FOCUS, (x, area.top), (x, area.bottom))
        for team in self.samples[-1]:
            counts = np.array([sample.get(team, 0) for sample in self.samples], float)
            points = np.column_stack([xs, area.bottom - counts * area.height / most]).tolist()
            pygame.draw.aalines(canvas.surface, team.colour if team else theme.TEXT, False, points)
