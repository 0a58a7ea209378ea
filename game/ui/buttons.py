"""Widgets that do one thing when they are pressed."""

from collections.abc import Callable, Hashable

from pygame import Rect

from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.icons import Icon
from game.ui.intents import Click, Press
from game.ui.widget import Widget


class Pressable(Widget):
    def __init__(self, rect: Rect, id: str, act: Callable[[], object], label: str = "") -> None:
        super().__init__(rect, id, label)
        self.act = act

    def press(self, at: Point, button: Click) -> None:
        if button is Click.PRIMARY:
            self.act()

    def key(self, press: Press) -> bool:
        if press.activates:
            self.act()
        return press.activates


class Button(Pressable):
    """Shows its label, or its icon alone if it is too narrow for both."""

    def __init__(
        self,
        rect: Rect,
        id: str,
        label: str,
        act: Callable[[], object],
        *,
        icon: Icon | None = None,
        hint: str = "",
        primary: bool = False,
        enabled: Callable[[], object] = lambda: True,
    ) -> None:
        super().__init__(rect, id, act, label)
        self.icon, self.hint, self.primary, self.enabled = icon, hint, primary, enabled
        self.chosen: Callable[[], bool] = lambda: False
        """Whether it is drawn as switched on."""

    @property
    def usable(self) -> bool:
        return bool(self.enabled())

    def cache_key(self) -> Hashable:
        return self.icon, self.primary, self.usable, self.chosen()

    def draw(self, canvas: Canvas) -> None:
        colour = theme.FOCUS if self.chosen() else theme.TEXT if self.usable else theme.FAINT
        primary = self.primary and self.usable
        if primary:
            canvas.box(self.rect, theme.TEXT if self.hovered else theme.FOCUS)
            colour = theme.PAGE
        else:
            self.draw_background(canvas, chosen=self.chosen())
        x, y = self.rect.center
        if self.icon and self.rect.width < 2 * self.rect.height:
            canvas.icon(self.icon, (x, y), colour)
            return
        if self.icon:
            x += 11
            canvas.icon(self.icon, (x - canvas.measure(self.label) / 2 - 14, y), colour, 16)
        room = self.rect.width - 8
        canvas.text(self.label, (x, y), colour=colour, anchor="center", bold=primary, width=room)


class PlayButton(Button):
    def __init__(
        self,
        rect: Rect,
        act: Callable[[], object],
        running: Callable[[], bool],
        enabled: Callable[[], object],
    ) -> None:
        super().__init__(rect, "play", "Play", act, enabled=enabled)
        self._running = running

    def cache_key(self) -> Hashable:
        self.primary = not self._running()
        self.label, self.icon = ("Pause", Icon.PAUSE) if self._running() else ("Play", Icon.PLAY)
        return super().cache_key()


class Card(Pressable):
    """A button whose content is drawn by a function."""

    def __init__(
        self,
        rect: Rect,
        id: str,
        act: Callable[[], object],
        paint: Callable[[Canvas, Rect], None],
        chosen: Callable[[], bool] = lambda: False,
        cache_key: Callable[[], Hashable] | None = None,
    ) -> None:
        """`cache_key` returns all that `paint` depends on, so that the picture can be cached."""
        super().__init__(rect, id, act)
        self._paint, self._chosen, self._cache_key = paint, chosen, cache_key

    def cache_key(self) -> Hashable:
        return (self._chosen(), self._cache_key()) if self._cache_key else None

    def draw(self, canvas: Canvas) -> None:
        self.draw_background(canvas, chosen=self._chosen())
        self._paint(canvas, self.rect)


class Switch(Pressable):
    def __init__(
        self,
        rect: Rect,
        id: str,
        label: str,
        get: Callable[[], bool],
        put: Callable[[bool], object],
    ) -> None:
        super().__init__(rect, id, lambda: put(not get()), label)
        self._get = get

    def draw(self, canvas: Canvas) -> None:
        on = self._get()
        track = Rect(self.rect.right - 44, self.rect.centery - 10, 40, 20)
        canvas.text(self.label, self.rect.move(4, 0).midleft, bold=True, width=self.rect.width - 50)
        canvas.box(track, theme.GOOD if on else theme.LINE, radius=10)
        knob = Rect(track.right - 18 if on else track.left + 2, track.top + 2, 16, 16)
        canvas.box(knob, theme.PAGE if on else theme.DIM, radius=8)
