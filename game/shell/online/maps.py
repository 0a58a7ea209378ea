"""Choosing what a room plays: the game and the map."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game import mode_registry
from game.formats.level import Level
from game.net import room_settings
from game.net.messages import RoomSettings
from game.screens.screen import Host, Screen, page_header
from game.session.online_game import Options, Proposal
from game.shell.match_setup import MapCards
from game.shell.modes import in_menu_order, style_of
from game.ui.choosers import Segments
from game.ui.layout import cut_left, cut_top
from game.ui.widget import Widget

Variant = tuple[str, str]
"""A mode's id, and that of one of its variants."""


def title_of(variant: Variant) -> str:
    return mode_registry.online_games()[variant[0]].variants[variant[1]]


class MapsScreen(Screen):
    def __init__(
        self, host: Host, variant: Variant, propose: Callable[[RoomSettings], object]
    ) -> None:
        super().__init__(host)
        self._propose = propose
        self._take(variant)

    def build(self, area: Rect) -> Sequence[Widget]:
        header = page_header(area, "Game and map", "Choose a game, and then its map.", self.back)
        games = mode_registry.online_games()
        modes = (mode for mode in in_menu_order() if mode in games)
        variants = [(mode, variant) for mode in modes for variant in games[mode].variants]
        row = cut_left(cut_top(area, 44, 14), min(area.width, 180 * len(variants)))
        choice = Segments(row, "game", variants, lambda: self._variant, self._switch, title_of)
        options = style_of(self._variant[0]).options
        widgets = options(self, area, partial(self._choose, None)) if options else ()
        return [choice, *widgets, *([self._maps.build(area)] if self._maps else ()), *header]

    def update(self, elapsed: float) -> bool:
        return bool(self._maps and self._maps.update())

    def _take(self, variant: Variant) -> None:
        self._variant, self._online = variant, mode_registry.online_games()[variant[0]]
        self._maps = self._online.maps and MapCards(self, variant[0], self._choose)

    def _switch(self, variant: Variant) -> None:
        self._take(variant)
        self.rebuild()

    def _choose(self, level: Level | None, options: Options | None = None) -> None:
        proposal = Proposal(self._variant[1], level, options or self._online.options())
        self._propose(room_settings.of(self._online, proposal))
        self.host.pop()
