"""Small screens that lie over another: menus, questions, and the progress of a long task."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from pygame import Rect

from game.screens import controls
from game.screens.readouts import draw_gauge
from game.screens.screen import Host, Screen, reporting
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent
from game.ui.layout import GAP, centred, cut_top
from game.ui.widget import Drawing, Widget, note, plate
from game.work import Task, threaded

Choices = Mapping[str, Callable[[], object]]
T = TypeVar("T")
BUTTON_HEIGHT = 40
_SECONDS_BEFORE_PROGRESS = 0.08


@dataclass(frozen=True)
class Detour:
    """A choice that leaves its menu open, so that a game under it stays paused."""

    act: Callable[[], object]

    def __call__(self) -> object:
        return self.act()


def sheet(
    area: Rect, width: int, height: int, title: str, text: str, colour: theme.Colour = theme.TEXT
) -> tuple[list[Widget], Rect]:
    """The widgets of a titled panel in the middle of `area`, and its free room of that size."""
    rect = centred(area, width + 48, height + 132)
    room = rect.inflate(-48, -44)

    def draw_title(canvas: Canvas, rect: Rect) -> None:
        canvas.text(title, rect.center, 28, colour, "center", bold=True, width=rect.width)

    name = Drawing(cut_top(room, 30), draw_title)
    return [plate(rect), name, note(cut_top(room, 38, 14), text, 14, centred=True)], room


def buttons(places: Sequence[Rect], choices: Choices) -> list[Button]:
    """A button for each choice, known by its place in the list."""
    return [Button(places[n], f"choice {n}", *choice) for n, choice in enumerate(choices.items())]


def menu_height(choices: Choices) -> int:
    return len(choices) * (BUTTON_HEIGHT + GAP) - GAP


def menu(host: Host, room: Rect, choices: Choices) -> list[Button]:
    """A column of buttons. Pressing any but a `Detour` closes the screen."""

    def take(act: Callable[[], object]) -> None:
        if not isinstance(act, Detour):
            host.pop()
        with reporting(host):
            act()

    places = [cut_top(room, BUTTON_HEIGHT) for _ in choices]
    return buttons(places, {label: partial(take, act) for label, act in choices.items()})


class MenuScreen(Screen):
    is_overlay = True
    closing_key: Intent | None = None

    def __init__(
        self, host: Host, title: str, text: str, choices: Choices, colour: theme.Colour = theme.TEXT
    ) -> None:
        super().__init__(host)
        self.form.wraps = True
        self._title, self._text, self._choices, self._colour = title, text, choices, colour

    def bindings(self) -> Bindings:
        return {**super().bindings(), **({self.closing_key: self.back} if self.closing_key else {})}

    def build(self, area: Rect) -> Sequence[Widget]:
        height = menu_height(self._choices)
        widgets, room = sheet(area, 320, height, self._title, self._text, self._colour)
        return [*widgets, *menu(self.host, room, self._choices)]


def pause_menu(
    host: Host,
    text: str,
    extras: Choices,
    resume: str = "Back to the board",
    key: Intent | None = None,
) -> MenuScreen:
    """If another key than Esc opens the menu, pass it as `key`, so that it closes it too."""
    shell = host.bindings()
    choices: dict[str, Callable[[], object]] = {resume: lambda: None}
    if controls.TO_EDITOR in shell:
        choices["Back to the editor"] = shell[controls.TO_EDITOR]
    choices |= {
        **extras,
        "How to play": Detour(shell[controls.HELP]),
        "Settings": Detour(shell[controls.SETTINGS]),
        "Title menu": shell[controls.TITLE],
        "Quit": shell[controls.QUIT],
    }
    menu = MenuScreen(host, "Menu", text, choices)
    menu.closing_key = key
    return menu


def wait(
    host: Host, title: str, text: str, work: Callable[[], T], then: Callable[[T], object]
) -> None:
    """Do `work` and pass its result to `then`. If it takes long, show its progress meanwhile."""
    task = Task(threaded(work))
    with reporting(host):
        if (
            task.run(_SECONDS_BEFORE_PROGRESS) or not host.stack
        ):  # At launch, there is no screen to cover.
            then(task.result)
        else:
            host.push(WaitingScreen(host, title, text, task, then))


class WaitingScreen(Screen, Generic[T]):
    is_overlay = True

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
