"""The maps on which a match can be played, as cards."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import Rect

from game.engine import Board
from game.formats.level import Level
from game.parts.levels import gallery
from game.parts.levels.maps import Maps
from game.parts.match.style import setup_of
from game.parts.screen import Screen
from game.play.match import AnyMatch
from game.play.symmetry import mirrored
from game.ui.buttons import Card
from game.ui.layout import cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Widget, heading

_LOPSIDED = "Uneven: one side may have the better half."


class MapCards:
    def __init__(self, screen: Screen, mode: str, choose: Callable[[Level], object]) -> None:
        self._choose, self._style = choose, setup_of(mode)
        self._maps = Maps(screen, self._style.posters)
        self._shipped = self._maps.shipped(mode)
        self._walls = self._maps.shipped() if self._style.wall_levels else []
        self._scroll = Scroll()

    def update(self) -> bool:
        return self._maps.update()

    def build(self, area: Rect, seats: int = 2) -> Widget:
        rest = area.copy()
        widgets: list[Widget] = []
        others = "Your levels" + " and the wall levels, without their cells" * bool(self._walls)
        others = "Reading your levels…" if self._maps.reading else others
        for title, found in (("Maps", self._shipped), (others, [*self._maps.own, *self._walls])):
            maps = [(path, level, cards[seats]) for path, level, cards in found if seats in cards]
            if not maps:
                continue
            widgets.append(heading(cut_top(rest, 22), title))
            rects = gallery.places(rest, len(maps), self._style.card_width)
            for rect, (path, level, poster) in zip(rects, maps, strict=True):
                widgets.append(Card(rect, path, partial(self._choose, level), poster.draw))
        return self._scroll.around(area, widgets)


def two_sided_posters(
    match: type[AnyMatch], picture: Callable[[Any], Board], level: Level
) -> dict[int, gallery.Poster]:
    """`picture` is of a match at its start."""
    if match.size_error(level):
        return {}
    about = level.about
    if level.mode != match.mode:
        about = "Fair to both sides." if mirrored(level.board()) else _LOPSIDED
    return {2: gallery.Poster(level.name, about, lambda: picture(match.start(level, seed=1)))}
