"""Choosing the teams, their players and the map for a Clash."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.engine import Board, Layer
from game.formats.level import Level
from game.modes.clash.match_screen import ClashScreen
from game.modes.clash.rules import Clash, Terms, suits
from game.parts import controls
from game.parts.levels import gallery
from game.parts.levels.maps import Maps
from game.parts.page import page_header
from game.parts.screen import Host, Screen
from game.plugins.teams import Teams
from game.storage.settings import PLAYERS
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.choosers import Segments
from game.ui.intents import Intent
from game.ui.layout import cut_left, cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Drawing, Widget, heading

_TEAMS = {2: "Two", 3: "Three", 4: "Four"}
_REFILL: dict[int, str] = {True: "On", False: "Off"}
_HABITS = (
    "Mouse, keyboard or gamepad.",
    "Drops bombs at random. Start here.",
    "Picks its spots, but spends as it goes.",
    "Looks further, and saves some for the end.",
    "Saves a full reserve for the end.",
    "Sees its last bombs through to the end.",
)
_LARGEST_MAP = 512 * 512


class ClashSetupScreen(Screen):
    help_page = "clash"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._maps = Maps(self, _posters)
        self._shipped = self._maps.shipped("clash")
        self._scroll = Scroll()

    def update(self, elapsed: float) -> bool:
        return self._maps.update()

    def key_bar(self) -> Sequence[Intent]:
        return *self.focus_keys(), controls.FOCUS, controls.HELP, controls.BACK

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = "Equal colonies fight it out, and you tip the balance. Choose a map to start."
        header = page_header(area, "Clash", goal, self.host.pop)
        teams = self.host.settings.modes["clash"].teams
        options = self._options(cut_top(area, 58, 12))
        for team in Teams.layers[:teams]:
            options += self._seat(team, cut_top(area, 34))
        cut_top(area, 0, 8)
        title = heading(cut_top(area, 18), "Maps that are fair for every team")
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
            ("Teams", "teams", 220, _TEAMS),
            ("Cells to drop in", "reserve", 220, {0: "None", 15: "15", 40: "40", 100: "100"}),
            ("Refill", "refill", 130, _REFILL),
            ("Generation limit", "limit", 220, {n: str(n) for n in (500, 1000, 2000)}),
        ):
            place = cut_left(row, width, 20)
            get, put = partial(getattr, options, name), partial(self._set, name)
            widgets.append(heading(cut_top(place, 18), label))
            widgets.append(Segments(place, name, list(names), get, put, names.__getitem__))
        return widgets

    def _seat(self, team: Layer, row: Rect) -> list[Widget]:
        options = self.host.settings.modes["clash"]
        get, put = partial(getattr, options, team.name), partial(setattr, options, team.name)

        def draw(canvas: Canvas, rect: Rect) -> None:
            canvas.text(team.name.upper(), rect.midleft, 15, team.colour, bold=True)
            habit = _HABITS[PLAYERS.index(get())]
            canvas.text(habit, rect.move(562, 0).midleft, 14, theme.DIM, width=rect.width - 562)

        choice = Rect(row.left + 76, row.top, 470, row.height)
        return [
            Drawing(row, draw),
            Segments(choice, f"{team.name} player", PLAYERS, get, put, str.title),
        ]

    def _set(self, name: str, value: int) -> None:
        setattr(self.host.settings.modes["clash"], name, value)
        self.rebuild()

    def _start(self, level: Level) -> None:
        self.host.push(play(self.host, level))


def show_maps(host: Host) -> None:
    host.push(ClashSetupScreen(host))


def open_match(host: Host, level: Level) -> None:
    """Over the setup, so that a rematch has a screen to stand on."""
    host.show(ClashSetupScreen(host), play(host, level))


def play(host: Host, level: Level) -> Screen:
    """With as many teams as were chosen, if the level suits them."""
    options = host.settings.modes["clash"]
    teams = options.teams if suits(level, options.teams) else 2
    terms = Terms(level, teams, options.reserve, options.limit, options.refill)
    return ClashScreen(host, terms, lambda: host.show(ClashSetupScreen(host)))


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
