"""Clash, as the rest of the game sees it."""

from collections.abc import Iterator
from functools import partial

from game.engine import Board
from game.modes.clash import setup
from game.modes.clash.aim import AHEAD
from game.modes.clash.controls import NEXT_TEAM, PICK_FIVE
from game.modes.clash.rules import Clash, ClashSettings
from game.modes.clash.scene import ClashScene
from game.modes.description import Screens
from game.parts import controls as keys
from game.parts.bench.editing import Editing
from game.parts.living_picture import LivingPicture, generations
from game.parts.match.setup import open_match, show_setup
from game.parts.menu_info import Guide, Menu, MenuEntry
from game.parts.screen import fresh_seed
from game.storage import library
from game.ui.keymap import Context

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
        "A bomb in the open grows for a hundred generations, so keep some for the end.",
        "It ends when one colour is left, the board settles, or time runs out.",
    ),
    "clash/04-crossroads",
    [("Keys", _KEYS), ("Running a Clash", _RUNNING)],
    lambda level: Clash.start(ClashSettings(level, 4, seed=1)).board,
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
            lambda host: LivingPicture(host, _four_colonies),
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
    play=setup.play,
    open=open_match,
    menu_order=40,
    setup=setup.STYLE,
    replay=ClashScene,
    guides=[_GUIDE],
    editing=Editing(
        "Draw two or more colours, or only walls, and colonies are sown at the start.", sided=True
    ),
)
