"""What Clash adds to the screen on which the players and the map are chosen."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from game.engine import Board
from game.formats.level import Level
from game.modes.clash import GAME, Options
from game.modes.clash.match_screen import ClashScreen
from game.modes.clash.rules import RULES, Clash, ClashSettings, suits
from game.parts.levels.gallery import Poster
from game.parts.match.style import SetupStyle
from game.parts.screen import Host, Screen
from game.ui.choosers import Segments
from game.ui.layout import cut_left, cut_top
from game.ui.widget import Widget, heading

_TEAMS = {2: "Two", 3: "Three", 4: "Four"}
_OPTIONS: tuple[tuple[str, str, int, dict[int, str]], ...] = (
    ("Teams", "teams", 220, _TEAMS),
    ("Cells to drop in", "reserve", 220, {0: "None", 15: "15", 40: "40", 100: "100"}),
    ("Refill", "refill", 130, {True: "On", False: "Off"}),
    ("Generation limit", "limit", 220, {n: str(n) for n in (500, 1000, 2000)}),
)
_LARGEST_MAP = 512 * 512
_THINLY_SOWN = replace(RULES, density=0.06)
"""For a map's picture, so that its walls show."""


def play(host: Host, level: Level) -> Screen:
    """With as many teams as were chosen, if the level suits them."""
    options: Options = host.settings.modes[GAME.id]
    teams = options.teams if suits(level, options.teams) else 2
    settings = ClashSettings(level, teams, options.reserve, options.limit, options.refill)
    return ClashScreen(host, settings)


def _option_row(screen: Screen, area: Rect) -> list[Widget]:
    options, row = screen.host.settings.modes[GAME.id], cut_top(area, 58)

    def choose(name: str, value: int) -> None:
        setattr(options, name, value)
        screen.rebuild()

    widgets: list[Widget] = []
    for label, name, width, names in _OPTIONS:
        place = cut_left(row, width, 20)
        get, put = partial(getattr, options, name), partial(choose, name)
        widgets.append(heading(cut_top(place, 18), label))
        widgets.append(Segments(place, name, list(names), get, put, names.__getitem__))
    return widgets


def _posters(level: Level) -> dict[int, Poster]:
    return {
        teams: Poster(level.name, level.about, partial(_preview, level, teams))
        for teams in _TEAMS
        if level.box.area <= _LARGEST_MAP and suits(level, teams)
    }


def _preview(level: Level, teams: int) -> Board:
    return Clash.start(ClashSettings(level, teams, seed=1, rules=_THINLY_SOWN)).board


STYLE = SetupStyle(
    "Equal colonies fight it out, and you tip the balance. Choose a map to start.",
    habits=(
        "Mouse, keyboard or gamepad.",
        "Drops bombs at random. Start here.",
        "Picks its spots, but spends as it goes.",
        "Looks further, and saves some for the end.",
        "Saves a full reserve for the end.",
        "Sees its last bombs through to the end.",
    ),
    card_width=280,
    posters=_posters,
    wall_levels=False,
    seats=lambda settings: settings.modes[GAME.id].teams,
    options=_option_row,
    options_first=True,
)
