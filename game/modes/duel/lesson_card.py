"""The lesson on screen: a card above the board, and rings on the squares to choose."""

from collections.abc import Callable
from math import sin

import pygame
from pygame import Rect

from game.engine import Box
from game.modes.duel.controls import END_TURN, SKIP
from game.modes.duel.draft import Draft
from game.modes.duel.lesson import STEPS, Lesson
from game.modes.duel.view import DuelView
from game.parts.screen import Host
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.key_bar import pad_cap
from game.ui.layout import cut_right, cut_top
from game.ui.widget import Drawing, Widget

_HEIGHT = 128


class LessonCard:
    def __init__(self, host: Host, draft: Draft, view: DuelView, skip: Callable[[], None]) -> None:
        self._host, self._draft, self._view, self.skip = host, draft, view, skip
        self._age = 0.0

    @property
    def lesson(self) -> Lesson:
        return Lesson(self._draft.duel, self._draft.move)

    def update(self, elapsed: float) -> bool:
        """Say whether a ring is pulsing."""
        self._age += elapsed
        return not self._host.look.calm and bool(self.lesson.marked)

    def build(self, area: Rect) -> list[Widget]:
        """Taken off the top of `area`, so that it hides nothing."""
        card = cut_top(area, _HEIGHT, 8)
        skip = cut_right(cut_top(card.inflate(-24, -20), 28), 84)
        return [
            Drawing(area.copy(), self._draw_rings),
            Drawing(card, self._draw_card),
            Button(skip, SKIP.id, SKIP.label, self.skip),
        ]

    def _draw_card(self, canvas: Canvas, rect: Rect) -> None:
        lesson, room = self.lesson, rect.inflate(-32, -20)
        canvas.box(rect, theme.PANEL, theme.GOOD, radius=10, thickness=2)
        title = f"Turn {lesson.number + 1} of {len(STEPS)}: {lesson.step.title}"
        canvas.text(title, cut_top(room, 28, 4).midleft, 20, theme.GOOD, bold=True)
        cap = pad_cap(END_TURN) if self._host.devices.by_pad else END_TURN.cap
        text = f"{lesson.text} Confirm with {cap}." if lesson.ready else lesson.text
        canvas.paragraph(text, room, 17, theme.TEXT)

    def _draw_rings(self, canvas: Canvas, rect: Rect) -> None:
        camera, look = self._view.camera, self._view.look()
        radius = camera.zoom * (0.62 + (0 if look.calm else 0.06 * sin(5 * self._age)))
        for square in self.lesson.marked:
            middle = camera.rect(Box(*square, 1, 1)).center
            colour = look.visible(theme.GOOD)
            pygame.draw.circle(canvas.surface, colour, middle, radius, canvas.px(4))
