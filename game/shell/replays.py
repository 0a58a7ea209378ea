"""The list of saved replays."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from pygame import Rect

from game import mode_registry
from game.engine import BadInput
from game.screens import gallery
from game.screens.match.setup import show_setup
from game.screens.screen import Host, Screen, page_header
from game.shell.deleting import DeletableCard, ask_to_delete
from game.storage import paths, replays
from game.ui.buttons import Button, Card
from game.ui.canvas import Canvas
from game.ui.layout import centred, columns, cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Drawing, Widget, note


class ReplaysScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._scroll = Scroll()
        self._poster = cache(self._read)

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = "Choose a game to watch again, or drop a replay file on the window."
        header = page_header(area, "Replays", goal, self.host.pop)
        rest = area.copy()
        saved = replays.saved()
        cards = list(map(self._card, saved, gallery.card_rects(rest, len(saved), 280)))
        if not cards:
            return [*self._invitation(centred(area, 440, 220)), *header]
        where = note(cut_top(rest, 60), f"Replays are kept in {paths.replays()}", 14)
        return [self._scroll.around(area, [*cards, where]), *header]

    def _invitation(self, area: Rect) -> list[Widget]:
        caption = Drawing(cut_top(area, 96), _draw_invitation)
        modes = [*mode_registry.online_games()]
        buttons = [
            Button(
                rect,
                mode,
                f"Play {mode_registry.mode(mode).title}",
                partial(show_setup, mode, self.host),
            )
            for mode, rect in zip(modes, columns(cut_top(area, 44), len(modes)), strict=True)
        ]
        return [*buttons, caption]

    def _card(self, path: Path, rect: Rect) -> Card:
        act, draw = partial(self.host.open, path), partial(self._draw, path)
        ask = partial(ask_to_delete, self.host, path, self.rebuild)
        return DeletableCard(rect, path.name, act, draw, ask)

    def _draw(self, path: Path, canvas: Canvas, rect: Rect) -> None:
        """Only cards in view are drawn, so only their files are read."""
        self._poster(path).draw(canvas, rect)

    def _read(self, path: Path) -> gallery.Poster:
        try:
            title, about, board = replays.load(path, mode_registry.games(), path.name).summary()
        except BadInput as error:
            return gallery.Poster.of_error(error)
        return gallery.Poster(title, f"{about}\n{paths.when(path)}", lambda: board)


def _draw_invitation(canvas: Canvas, rect: Rect) -> None:
    room = rect.copy()
    canvas.text("No replays yet", cut_top(room, 44).center, 26, anchor="center", bold=True)
    canvas.paragraph("Play a match, and choose Save replay at its end.", room, centred=True)
