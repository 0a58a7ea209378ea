"""Choosing the teams and the map for a Clash."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.engine import Board
from game.formats.level import Level
from game.modes.clash.match_screen import ClashScreen
from game.modes.clash.rules import Clash, Terms, suits
from game.parts.levels import gallery
from game.parts.levels.maps import Maps
from game.parts.page import page_header
from game.parts.screen import Host, Screen
from game.ui.buttons import Card
from game.ui.choosers import Segments
from game.ui.layout import cut_left, cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Widget, heading

_TEAMS = {2: "Red against blue", 3: "Three teams", 4: "Four teams"}
_LARGEST_MAP = 512 * 512


class ClashSetupScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._maps = Maps(self, _posters)
        self._shipped = self._maps.shipped("clash")
        self._scroll = Scroll()

    def update(self, elapsed: float) -> bool:
        return self._maps.update()

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = "Equal colonies fight it out, and you tip the balance. Choose a map to start."
        header = page_header(area, "Clash", goal, self.host.pop)
        options = self._options(cut_top(area, 58, 16))
        title = heading(cut_top(area, 18), "Maps that are fair for every team")
        teams = self.host.settings.modes["clash"].teams
        maps = [one for one in (*self._shipped, *self._maps.own) if teams in one[-1]]
        rects = gallery.places(area.copy(), len(maps), 280)
        cards = [
            Card(rect, path, partial(self._start, level), posters[teams].draw)
            for rect, (path, level, posters) in zip(rects, maps, strict=True)
        ]
        return [self._scroll.holding(area, cards), title, *header, *options]

    def _options(self, row: Rect) -> list[Widget]:
        options = self.host.settings.modes["clash"]
        widgets: list[Widget] = []
        for label, name, width, names in (
            ("Teams", "teams", 390, _TEAMS),
            ("Cells to drop in", "reserve", 220, {0: "None", 15: "15", 40: "40", 100: "100"}),
            ("Generation limit", "limit", 220, {n: str(n) for n in (500, 1000, 2000)}),
        ):
            place = cut_left(row, width, 20)
            get, put = partial(getattr, options, name), partial(self._set, name)
            widgets.append(heading(cut_top(place, 18), label))
            widgets.append(Segments(place, name, list(names), get, put, names.__getitem__))
        return widgets

    def _set(self, name: str, value: int) -> None:
        setattr(self.host.settings.modes["clash"], name, value)
        self.rebuild()

    def _start(self, level: Level) -> None:
        self.host.push(play(self.host, level))


def show_maps(host: Host) -> None:
    host.show(ClashSetupScreen(host))


def play(host: Host, level: Level) -> Screen:
    """With as many teams as were chosen, if the level suits them."""
    options = host.settings.modes["clash"]
    teams = options.teams if suits(level, options.teams) else 2
    terms = Terms(level, teams, options.reserve, options.limit)
    return ClashScreen(host, terms, partial(show_maps, host))


def _posters(level: Level) -> dict[int, gallery.Poster]:
    """One for each number of teams that the level suits."""
    return {
        teams: gallery.Poster(level.name, level.about, partial(_preview, level, teams))
        for teams in _TEAMS
        if level.box.area <= _LARGEST_MAP and suits(level, teams)
    }


def _preview(level: Level, teams: int) -> Board:
    """Thinly sown, so that the walls show."""
    return Clash.start(Terms(level, teams, density=0.06), seed=1).board
