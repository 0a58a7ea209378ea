"""What a screen is, and what it may ask of the game around it."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from pygame import Rect

from game.engine import BadInput
from game.engine.errors import cause
from game.formats.level import Level
from game.plugins.teams import Teams
from game.screens import controls
from game.screens.board_view import BoardView
from game.session.replay import Playback, Replay
from game.session.session import Session
from game.storage.autosaver import Autosaver
from game.storage.settings import Settings
from game.ui import key_bar, theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.choosers import Chooser
from game.ui.devices import Devices
from game.ui.form import Form
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent, Press
from game.ui.layout import cut_bottom, cut_left, cut_top
from game.ui.widget import Drawing, Widget
from game.view import textures
from game.view.look import Look
from game.view.music import Music
from game.view.synth import Cue
from game.work import FrameBudget


class Host(Protocol):
    settings: Settings
    budget: FrameBudget
    devices: Devices
    stack: list[Screen]
    finished: bool
    """Whether the game is closing."""
    persistent_screens: dict[str, Screen]
    """Screens that are kept off the stack, by mode, so that leaving them loses no work."""
    copied: tuple[str, Level] | None
    """The text that the game last put on the clipboard, and the level that it was made from."""

    @property
    def look(self) -> Look: ...
    @property
    def music(self) -> Music | None:
        """The music of the topmost screen that has any, or else the menus'. None is silence."""

    def bindings(self) -> Bindings:
        """The controls that work on every screen, such as help, settings and quitting."""

    def push(self, screen: Screen) -> None: ...
    def pop(self) -> None: ...
    def show(self, *screens: Screen) -> None:
        """Replace the whole stack with those screens."""

    def open(self, contents: Level | Playback | Path) -> None: ...
    def level_browser(self, edit: Callable[[Level], None] | None = None) -> Screen:
        """A new list of levels to play or, given a way to `edit` them, of every mode's levels."""

    def match_setup(self, mode: str) -> Screen:
        """A new screen on which that mode's players and map are chosen."""

    def save_clip(self, replay: Replay, start: int, end: int) -> None:
        """Save the game between two ticks as a GIF."""

    def say(self, message: str, *, bad: bool = False) -> None: ...
    def sound(self, cue: Cue, across: float = 0.5) -> bool: ...


@contextmanager
def reporting(host: Host) -> Iterator[None]:
    """Show a `BadInput` or a lack of memory as a message, and go on."""
    try:
        yield
    except (BadInput, MemoryError) as error:
        host.say(cause(error), bad=True)


def toggle_mute(host: Host) -> None:
    host.settings.muted = not host.settings.muted
    host.say("Sound is off." if host.settings.muted else "Sound is on.")


class Screen:
    is_overlay = False
    """Whether the screen below shows through."""
    messages_at_top = False
    """Set it where a message in the usual place could hide a danger."""
    help_page = ""
    """The id of the page at which help opens. By default it opens at the rules."""
    in_flight = False
    """Whether it may have fewer pixels than the window, in order to keep up with the display."""
    session: Session[Any] | None = None
    autosaver: Autosaver | None = None
    view: BoardView | None = None
    """Its board, if it has one. The focus starts there."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.form = Form(BadInput)
        self.shared_bindings: Bindings = {}
        """Controls that also work on the screens above this one."""
        self._window = Rect(0, 0, 0, 0)

    @property
    def leave_prompt(self) -> tuple[str, str] | None:
        """The title and text of a question, if the player must confirm leaving this screen."""
        return None

    @property
    def music(self) -> Music | None:
        """It is read in every frame. With None, the music of the screen below plays on."""
        return None

    def build(self, area: Rect) -> Sequence[Widget]:
        """The widgets, laid out in `area`, in the order in which Tab visits them."""
        raise NotImplementedError

    def home(self) -> Widget | None:
        """The widget that starts with the focus, or None for the first."""
        return self.view

    def back(self) -> None:
        """What Esc does."""
        self.host.pop()

    def drop(self, path: Path) -> None:
        """Called when a file is dropped on the window."""
        self.host.open(path)

    def lose_focus(self) -> None:
        """Called when the player turns to another window."""
        self.form.release()

    def stop_running(self) -> None:
        """Called after an error in `update`, to stop whatever would cause it again."""
        if self.session:
            self.session.stop()

    def on_uncovered(self) -> None:
        """Called when the screens above this one have closed."""

    def close(self) -> None:
        """Called when the screen leaves the stack, or the game ends."""

    def bindings(self) -> Bindings:
        return {controls.BACK: self.back, **self.host.bindings()}

    def key_bar(self) -> Sequence[Intent]:
        return *self.focus_keys(), controls.HELP, controls.BACK

    def focus_keys(self) -> Sequence[Intent]:
        """The keys that work the widget with the focus."""
        if isinstance(self.form.focus, Chooser):
            return controls.CHANGE, controls.BROWSE
        return controls.CHOOSE, controls.CONFIRM

    def update(self, elapsed: float) -> bool:
        """Let time pass, and say whether anything moved."""
        return False

    def background_update(self, elapsed: float) -> bool:
        """Like `update`, but it is called even while another screen covers this one."""
        return False

    def dim(self, canvas: Canvas) -> None:
        """Darken what lies under an overlay. The result is kept, and is not made in each frame."""
        canvas.fade(canvas.rect, 0.72)

    def draw_backdrop(self, canvas: Canvas) -> None:
        if self.view:
            canvas.surface.fill(theme.PAGE)
        elif not self.is_overlay:
            red, blue = (team.colour for team in Teams.layers[:2])
            canvas.surface.blit(textures.page(canvas.size, theme.PAGE, red, blue), (0, 0))

    def draw(self, canvas: Canvas) -> None:
        self.draw_backdrop(canvas)
        self.form.draw(canvas)

    def resize(self, canvas: Canvas) -> None:
        self._window = canvas.rect
        if self.view:
            self.view.adapt(canvas.scale, by_keyboard=self.host.devices.by_keyboard)
        self.rebuild()

    def rebuild(self) -> None:
        area = self._window.copy()
        bar = key_bar.KeyBar(cut_bottom(area, key_bar.HEIGHT, 0), self._keys, self.perform)
        self.form.show([*self.build(area), bar], self.home())

    def _keys(self) -> Sequence[Intent]:
        testing = controls.TO_EDITOR in self.host.bindings()
        return (controls.TO_EDITOR, *self.key_bar()) if testing else self.key_bar()

    def button(self, rect: Rect, intent: Intent, icon: Icon | None = None) -> Button:
        act = partial(self.perform, intent)
        return Button(rect, intent.id, intent.label, act, icon=icon, hint=intent.hint)

    def perform(self, intent: Intent) -> None:
        if act := self.bindings().get(intent):
            act()

    def key(self, press: Press) -> None:
        if not self.form.key(press):
            self.shortcut(press)

    def shortcut(self, press: Press) -> None:
        intent = next((intent for intent in self.bindings() if press.means(intent)), None)
        if intent:
            self.perform(intent)


def page_header(area: Rect, title: str, goal: str, back: Callable[[], None]) -> Sequence[Widget]:
    """Cut a header from the top of `area`: a Back button, a title and what to do there."""
    area.inflate_ip(-64, 0)
    header = cut_top(area, 88, 0)
    button = Button(cut_left(header, 96, 20).inflate(0, -50), "back", "Back", back, icon=Icon.LEFT)

    def draw(canvas: Canvas, rect: Rect) -> None:
        canvas.text(title, rect.move(0, -11).midleft, 28, bold=True)
        canvas.text(goal, rect.move(0, 18).midleft, colour=theme.DIM, width=rect.width)

    return button, Drawing(header, draw)


def fresh_seed() -> int:
    """A seed for a new game. This is the one place where the game is not deterministic."""
    return secrets.randbits(30)
