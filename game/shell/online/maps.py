"""Choosing what a room plays: the game and the map."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game import mode_registry
from game.formats.level import Level
from game.net import terms
from game.net.messages import Terms
from game.parts.match.map_cards import MapCards
from game.parts.page import page_header
from game.parts.screen import Host, Screen
from game.ui.choosers import Segments
from game.ui.layout import cut_left, cut_top
from game.ui.widget import Widget

Game = tuple[str, str]
"""A mode and its scoring."""


def title_of(game: Game) -> str:
    mode, scoring = game
    title = mode_registry.mode(mode).title
    return (
        title
        if scoring == next(iter(mode_registry.matches()[mode].scorings))
        else f"{title}, {scoring}"
    )


class MapsScreen(Screen):
    def __init__(self, host: Host, game: Game, propose: Callable[[Terms], object]) -> None:
        super().__init__(host)
        self._game, self._propose = game, propose
        self._maps = MapCards(self, game[0], self._choose)

    def build(self, area: Rect) -> Sequence[Widget]:
        header = page_header(area, "Game and map", "Choose a game, and then its map.", self.back)
        matches = mode_registry.matches().items()
        games = [(mode, scoring) for mode, match in matches for scoring in match.scorings]
        row = cut_left(cut_top(area, 44, 14), 180 * len(games))
        choice = Segments(row, "game", games, lambda: self._game, self._switch, title_of)
        return [choice, self._maps.build(area), *header]

    def update(self, elapsed: float) -> bool:
        return self._maps.update()

    def _switch(self, game: Game) -> None:
        self._game, self._maps = game, MapCards(self, game[0], self._choose)
        self.rebuild()

    def _choose(self, level: Level) -> None:
        self._propose(terms.terms_for(*self._game, level))
        self.host.pop()
