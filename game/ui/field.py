"""A line of text to edit."""

from collections.abc import Callable

from pygame import Rect

from game.ui import clipboard, intents, theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import Click, Press
from game.ui.widget import Widget

_PADDING = 9


class Field(Widget):
    """Enter, or leaving the field, offers the text to `put`, which may refuse it by raising."""

    takes_text = True

    def __init__(
        self,
        rect: Rect,
        id: str,
        get: Callable[[], str],
        put: Callable[[str], object],
        longest: int = 80,
    ) -> None:
        super().__init__(rect, id)
        self._get, self._put, self._longest = get, put, longest
        self.placeholder = ""
        self.composing = ""
        """What an input method has so far. It is shown at the caret, and is not yet in the text."""
        self._draft: str | None = None
        self._caret: int | None = None
        """None while the whole text is selected."""

    @property
    def text(self) -> str:
        return self._get() if self._draft is None else self._draft

    def enter(self) -> None:
        self._draft = self._caret = None

    def leave(self) -> None:
        draft, self._draft, self.composing = self._draft, None, ""
        if draft is not None:
            self._put(draft)

    def press(self, at: Point, button: Click) -> None:
        self._caret = None

    def type(self, text: str) -> None:
        caret, self.composing = self._caret, ""
        if caret is None and text.isspace():
            return
        before, after = ("", "") if caret is None else (self.text[:caret], self.text[caret:])
        before += "".join(filter(str.isprintable, text))[
            : max(0, self._longest - len(before + after))
        ]
        self._draft, self._caret = before + after, len(before)

    def key(self, press: Press) -> bool:
        text, caret = self.text, self._caret
        if press.activates:
            self._put(text)
            self.enter()
            return False  # The screen may have a use for Enter too.
        if press.means(intents.DISMISS):
            self.enter()
            return False
        if press.means(intents.DELETE_BEFORE) or press.means(intents.DELETE_AFTER):
            if caret is None:
                self.type("")
            elif (start := caret - press.means(intents.DELETE_BEFORE)) >= 0:
                self._draft, self._caret = text[:start] + text[start + 1 :], start
        elif press.sideways and caret is not None:
            self._caret = max(0, min(caret + press.sideways, len(text)))
        elif press.sideways < 0 or press.means(intents.TO_START):
            self._caret = 0
        elif press.sideways > 0 or press.means(intents.TO_END):
            self._caret = len(text)
        elif press.means(intents.SPACE) and caret is None:
            return False  # With all the text selected, Space is the screen's shortcut.
        elif press.means(intents.PASTE):
            self.type((clipboard.get() or "").strip()[: self._longest])
        elif press.means(intents.SELECT_ALL):
            self._caret = None
        else:
            return press.is_text  # Letters arrive as text, and must not also work as shortcuts.
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.rect, theme.WELL, theme.DIM if self.hovered else theme.LINE)
        inner = self.rect.inflate(-2 * _PADDING, -10)
        text, caret = self.text, self._caret
        if self.composing:
            before, after = ("", "") if caret is None else (text[:caret], text[caret:])
            text, caret = before + self.composing + after, len(before + self.composing)
        reach = canvas.measure(text[:caret])
        x = inner.left - (max(0, reach - inner.width) if self.focused else 0)
        with canvas.clipped(inner.inflate(4, 4)):
            if width := canvas.measure(self.composing):
                canvas.box(Rect(x + reach - width, inner.bottom, width, 1), theme.FOCUS, radius=0)
            if self.focused and caret is None:
                canvas.box(Rect(x - 1, inner.top, reach + 2, inner.height), theme.FAINT, radius=2)
            elif self.focused:
                canvas.box(Rect(x + reach, inner.top, 2, inner.height), theme.FOCUS, radius=0)
            if text:
                canvas.text(text, (x, inner.centery))
            elif self.placeholder:
                canvas.text(self.placeholder, (x + 4, inner.centery), colour=theme.FAINT)
