"""The progress of a long task, and a way to give it up."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from pygame import Rect

from game.parts import controls
from game.parts.dialogs import BUTTON_HEIGHT, sheet
from game.parts.readouts import draw_gauge
from game.parts.screen import Host, Screen, reporting
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.intents import Intent
from game.ui.layout import cut_top
from game.ui.widget import Drawing, Widget
from game.work import Task, threaded

T = TypeVar("T")
_UNNOTICED = 0.08


def wait(
    host: Host, title: str, text: str, work: Callable[[], T], then: Callable[[T], object]
) -> None:
    """Do `work` and hand its result to `then`, with a screen in between only if it is long."""
    task = Task(threaded(work))
    with reporting(host):
        if task.run(_UNNOTICED) or not host.stack:  # At launch, there is no screen to cover.
            then(task.result)
        else:
            host.push(WaitingScreen(host, title, text, task, then))


class WaitingScreen(Screen, Generic[T]):
    floats = True

    def __init__(
        self, host: Host, title: str, text: str, task: Task[T], then: Callable[[T], object]
    ) -> None:
        super().__init__(host)
        self._title, self._text, self.task, self._then = title, text, task, then
        self._share = 0.0

    def build(self, area: Rect) -> Sequence[Widget]:
        widgets, room = sheet(area, 380, BUTTON_HEIGHT + 34, self._title, self._text)
        gauge = Drawing(cut_top(room, 14, 20), self._draw_gauge)
        return [*widgets, gauge, Button(room, "cancel", "Cancel", self.host.pop)]

    def key_bar(self) -> Sequence[Intent]:
        return (controls.CANCEL,)

    def update(self, elapsed: float) -> bool:
        if self.task.run(self.host.budget.seconds()):
            self.host.pop()
            with reporting(self.host):
                self._then(self.task.result)
        # Drawing competes with the task, so it waits until there is something to see.
        before, self._share = self._share, round(self.task.share, 2)
        return before != self._share

    def close(self) -> None:
        self.task.cancel()

    def _draw_gauge(self, canvas: Canvas, rect: Rect) -> None:
        draw_gauge(canvas, rect, self._share, theme.FOCUS)
