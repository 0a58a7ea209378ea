"""The maps on which a match can be played, as cards."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.formats.level import Level
from game.parts.levels import gallery
from game.parts.levels.maps import Maps
from game.parts.match.style import style_of
from game.parts.screen import Screen
from game.play.symmetry import mirrored
from game.session.bot import rules_of
from game.ui.buttons import Card
from game.ui.layout import cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Widget, heading

_LOPSIDED = "Uneven: one side may have the better half."


class MapCards:
    def __init__(self, screen: Screen, mode: str, choose: Callable[[Level], object]) -> None:
        self._mode, self._choose = mode, choose
        self._rules, self._style = rules_of(mode), style_of(mode)
        self._maps = Maps(screen, self._poster)
        self._shipped, self._walls = self._maps.shipped(mode), self._maps.shipped()
        self._scroll = Scroll()

    def update(self) -> bool:
        return self._maps.update()

    def build(self, area: Rect) -> Widget:
        rest = area.copy()
        widgets: list[Widget] = []
        others = "Your levels and the wall levels, without their cells"
        others = "Reading your levels…" if self._maps.reading else others
        for title, maps in (("Maps", self._shipped), (others, [*self._maps.own, *self._walls])):
            if not maps:
                continue
            widgets.append(heading(cut_top(rest, 22), title))
            rects = gallery.places(rest, len(maps), self._style.card_width)
            for rect, (path, level, poster) in zip(rects, maps, strict=True):
                widgets.append(Card(rect, path, partial(self._choose, level), poster.draw))
        return self._scroll.holding(area, widgets)

    def _poster(self, level: Level) -> gallery.Poster | None:
        if self._rules.misfit(level):
            return None
        about = level.about
        if level.mode != self._mode:
            about = "Fair to both sides." if mirrored(level.board()) else _LOPSIDED
        return gallery.Poster(
            level.name, about, lambda: self._style.picture(self._rules.start(level, seed=1))
        )
