"""The list of saved replays."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from pygame import Rect

from game.engine import BadInput
from game.play.match import CONTESTS
from game.scenes import gallery
from game.scenes.deleting import DeletableCard
from game.scenes.page import page_header
from game.scenes.scene import Host, Scene
from game.scenes.versus.setup import pictured
from game.storage import paths, replays
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.layout import cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Widget, note


class ReplaysScene(Scene):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._scroll = Scroll()
        self._poster = cache(self._read)

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = "Choose a match to watch again, or drop a replay file on the window."
        header = page_header(area, "Replays", goal, self.host.pop)
        rest = area.copy()
        saved = replays.saved()
        cards = list(map(self._card, saved, gallery.places(rest, len(saved), 280)))
        text = f"Replays are kept in {paths.replays()}"
        if not cards:
            text = f"None yet. Choose Save replay after an Arena match or a Duel.\n{text}"
        return [self._scroll.holding(area, [*cards, note(cut_top(rest, 60), text, 14)]), *header]

    def _card(self, path: Path, rect: Rect) -> Card:
        act, draw = partial(self.host.open_file, path), partial(self._draw, path)
        return DeletableCard(rect, path.name, act, draw).deleting(self.host, path, self.rebuild)

    def _draw(self, path: Path, canvas: Canvas, rect: Rect) -> None:
        """Only cards in view are drawn, so only their files are read."""
        self._poster(path).draw(canvas, rect)

    def _read(self, path: Path) -> gallery.Poster:
        try:
            replay = replays.load(path, called=path.name)
            board = pictured(CONTESTS[replay.level.mode].start(replay.level, replay.seed))
        except BadInput as error:
            return gallery.Poster.of_fault(error)
        (red, blue), result, level = replay.players, replay.result, replay.level
        title = f"{red} {result.red}, {blue} {result.blue}"
        text = f"{level.mode.title()} on {level.name}\n{paths.when(path)}"
        return gallery.Poster(title, text, lambda: board)
