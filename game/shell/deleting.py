"""Deleting one of the player's own files from the card that shows it."""

from collections.abc import Callable
from pathlib import Path

from pygame import Rect

from game.formats.files import legible
from game.screens.dialogs import Choices, MenuScreen
from game.screens.screen import Host
from game.storage import library
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas, Point
from game.ui.intents import DELETE_AFTER, DELETE_BEFORE, Click, Press


class DeletableCard(Card):
    """A button in its corner, or the Delete key, offers to delete its file."""

    def __init__(
        self,
        rect: Rect,
        id: str,
        act: Callable[[], object],
        paint: Callable[[Canvas, Rect], None],
        ask: Callable[[], None],
    ) -> None:
        super().__init__(rect, id, act, paint)
        self._ask = ask

    def press(self, at: Point, button: Click) -> None:
        if self._corner.collidepoint(at):
            self._ask()
        else:
            super().press(at, button)

    def key(self, press: Press) -> bool:
        if deletes := press.means(DELETE_AFTER) or press.means(DELETE_BEFORE):
            self._ask()
        return deletes or super().key(press)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.hovered or self.focused:
            canvas.box(self._corner, theme.PANEL, theme.LINE)
            canvas.text("Delete", self._corner.center, theme.SMALL, theme.BAD, "center")

    @property
    def _corner(self) -> Rect:
        return Rect(self.rect.right - 76, self.rect.top + 12, 62, 26)


def ask_to_delete(host: Host, path: Path, deleted: Callable[[], None]) -> None:
    def delete() -> None:
        library.remove(path)
        deleted()

    choices: Choices = {"Keep it": lambda: None, "Delete it": delete}
    text = f"{legible(path.name)} will be gone for good."
    host.push(MenuScreen(host, "Delete this file?", text, choices, theme.BAD))
