"""Clash, as the rest of the game sees it."""

from game.modes.clash.controls import NEXT_TEAM, PICK_FIVE
from game.modes.clash.rules import Clash, Terms
from game.modes.clash.setup_screen import play, show_maps
from game.modes.description import Screens
from game.parts import controls as keys
from game.parts.bench.editing import Editing
from game.parts.guide import Guide
from game.parts.menu_entry import MenuEntry

_KEYS = keys.PLACE, keys.CURSOR, keys.PUT, PICK_FIVE, keys.TURN, keys.FLIP, NEXT_TEAM
_RUNNING = keys.PLAY, keys.STEP, keys.FASTER, keys.SLOWER, keys.UNDO, keys.LENS, keys.CENSUS
_GUIDE = Guide(
    "clash",
    "Clash",
    (
        "Every team starts with the same colony. Most cells at the end wins.",
        "You have a few cells to drop on free squares. A bomb beside your rival's quiet cells "
        "can take them over.",
        "You play red. Click another team's card to play that colour, or to take turns with a "
        "friend.",
        "It ends when one colour is left, the board settles, or time runs out.",
    ),
    "clash/04-crossroads",
    [("Keys", _KEYS), ("Running a Clash", _RUNNING)],
    lambda level: Clash.start(Terms(level, 4), 1).board,
)
SCREENS = Screens(
    menu=[MenuEntry("clash", "Clash", "Colonies fight. Tip the balance and win.", show_maps)],
    play=play,
    place=40,
    guides=[_GUIDE],
    editing=Editing(
        "Draw two or more colours, or only walls, and colonies are sown at the start.", sided=True
    ),
)
