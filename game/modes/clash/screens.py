"""Clash, as the rest of the game sees it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.engine import Board
from game.formats.level import Level
from game.modes.clash import GAME, Options
from game.modes.clash.aim import AHEAD
from game.modes.clash.match_screen import NEXT_TEAM, PICK_FIVE, ClashScreen
from game.modes.clash.rules import RULES, Clash, ClashSettings, fits_teams
from game.modes.clash.scene import ClashScene
from game.modes.description import Screens
from game.screens import controls as keys
from game.screens.animated_picture import AnimatedPicture, generations
from game.screens.gallery import Poster
from game.screens.match.setup import SetupStyle, show_setup
from game.screens.menu_info import Guide, Menu, MenuEntry
from game.screens.screen import Host, Screen, fresh_seed
from game.screens.workbench.editing import Editing
from game.storage import library
from game.ui.choosers import Segments
from game.ui.keymap import Context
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
_SPARSE_RULES = replace(RULES, density=0.06)
"""A map's picture is sown thinly, so that its walls show."""
_KEYS = keys.PLACE, keys.CURSOR, keys.PUT, PICK_FIVE, keys.TURN, keys.FLIP, NEXT_TEAM
_RUNNING = keys.PLAY, keys.STEP, keys.FASTER, keys.SLOWER, keys.UNDO, keys.LENS, keys.CENSUS
_GUIDE = Guide(
    "clash",
    "Clash",
    (
        "Every team starts with the same colony. Most cells at the end wins.",
        "You and your rivals have a few cells to drop on free squares, and they slowly come back.",
        f"The number above a drop is what it adds to your lead in {AHEAD} generations, and the "
        "dots are where it grows. You can pause to aim.",
        "Later, each drop shows what it really added. A frame marks where a team is gaining most.",
        "A bomb in the open grows for a hundred generations, so keep some for the end.",
        "It ends when one colour is left, the board settles, or time runs out.",
    ),
    "clash/04-crossroads",
    [("Keys", _KEYS), ("Running a Clash", _RUNNING)],
    lambda level: Clash.start(ClashSettings(level, 4, seed=1)).board,
)


def _play(host: Host, level: Level) -> Screen:
    """Start a match with the chosen number of teams, or with two if the level needs that."""
    options: Options = host.settings.modes[GAME.id]
    teams = options.teams if fits_teams(level, options.teams) else 2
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
        if level.box.area <= _LARGEST_MAP and fits_teams(level, teams)
    }


def _preview(level: Level, teams: int) -> Board:
    return Clash.start(ClashSettings(level, teams, seed=1, rules=_SPARSE_RULES)).board


_SETUP = SetupStyle(
    "Equal colonies fight it out, and you tip the balance. Choose a map to start.",
    player_notes=(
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


def _four_colonies() -> Iterator[Board]:
    level = library.shipped("clash")[3].level
    return generations(Clash.start(ClashSettings(level, 4, seed=fresh_seed())).board, 400)


SCREENS = Screens(
    menu=[
        MenuEntry(
            "clash",
            "Clash",
            "Up to four colonies fight by themselves, and you tip the balance.",
            partial(show_setup, "clash"),
            Menu.VERSUS,
            lambda host: AnimatedPicture(host, _four_colonies),
        )
    ],
    contexts=[
        Context(
            "Clash",
            (
                *keys.ON_A_BOARD,
                keys.FLIP,
                NEXT_TEAM,
                keys.LENS,
                keys.CENSUS,
                keys.MUTE,
                keys.TO_EDITOR,
            ),
            (*keys.IN_ANY_FORM, *keys.DIGITS),
        )
    ],
    play=_play,
    menu_order=40,
    setup=_SETUP,
    replay=ClashScene,
    guides=[_GUIDE],
    editing=Editing(
        "Draw two or more colours, or only walls, and colonies are sown at the start.", sided=True
    ),
)
