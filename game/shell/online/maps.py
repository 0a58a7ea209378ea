"""Choosing what a room plays: the game and the map."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game import mode_registry
from game.formats.level import Level
from game.net import room_settings
from game.net.messages import RoomSettings
from game.screens.screen import Host, Screen, page_header
from game.shell.match_setup import MapCards
from game.ui.choosers import Segments
from game.ui.layout import cut_left, cut_top
from game.ui.widget import Widget

Variant = tuple[str, str]
"""A mode and its scoring."""


def title_of(variant: Variant) -> str:
    mode, scoring = variant
    title = mode_registry.mode(mode).title
    return (
        title
        if scoring == room_settings.default(mode_registry.matches(), mode).scoring
        else f"{title}, {scoring}"
    )


class MapsScreen(Screen):
    def __init__(
        self, host: Host, variant: Variant, propose: Callable[[RoomSettings], object]
    ) -> None:
        super().__init__(host)
        self._variant, self._propose = variant, propose
        self._maps = MapCards(self, variant[0], self._choose)

    def build(self, area: Rect) -> Sequence[Widget]:
        header = page_header(area, "Game and map", "Choose a game, and then its map.", self.back)
        games = mode_registry.matches().items()
        variants = [(mode, scoring) for mode, game in games for scoring in game.state_type.scorings]
        row = cut_left(cut_top(area, 44, 14), 180 * len(variants))
        choice = Segments(row, "game", variants, lambda: self._variant, self._switch, title_of)
        return [choice, self._maps.build(area), *header]

    def update(self, elapsed: float) -> bool:
        return self._maps.update()

    def _switch(self, variant: Variant) -> None:
        self._variant, self._maps = variant, MapCards(self, variant[0], self._choose)
        self.rebuild()

    def _choose(self, level: Level) -> None:
        mode, scoring = self._variant
        kind = mode_registry.matches()[mode].state_type
        self._propose(room_settings.from_level(kind, scoring, level))
        self.host.pop()
