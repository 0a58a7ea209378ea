"""The puzzles, as the rest of the game sees them."""

from game.modes.description import Screens
from game.modes.puzzle import campaign, markings, records
from game.modes.puzzle.chapters_screen import ChaptersScreen, lone_puzzle
from game.modes.puzzle.controls import COUNTS, HINT, MIRROR, REWIND, SKIP_PUZZLE
from game.modes.puzzle.editing import PuzzleEditing
from game.parts import controls as keys
from game.parts.menu_info import Guide, Menu, MenuEntry
from game.ui.intents import legend
from game.ui.keymap import Context

_KEYS = (
    *(legend("Click", "", "Place a piece, or take it back"), keys.CURSOR, keys.PUT, keys.DELETE),
    *(legend("1-8", "", "Choose a piece"), keys.TURN, MIRROR, keys.UNDO),
)
_RUNNING = keys.PLAY, keys.STEP, keys.STEP_BACK, REWIND, HINT, COUNTS, SKIP_PUZZLE
_GUIDE = Guide(
    "puzzles",
    "Puzzles",
    (
        "Place pieces inside the dashed area, then run it. The goals are on the right, and "
        "lettered areas are their targets: fill green, empty red, protect violet, reach yellow.",
        "If it fails, the panel says why and red frames show where. Then go back to the start, "
        "with your pieces still in place.",
        "Point at any square to see its neighbours and its fate. With counts on, green numbers "
        "will be born and red ones will die.",
        "Gold dots show where the stamp in hand would fly, and grey ones where the last try went. "
        "In a machine, grey foretells cells and lines foretell gliders. Pieces snap to the lines.",
        "Par earns three stars, one piece more earns two, and any solution earns one.",
    ),
    "puzzles/4-walls/2-bank-shot",
    [("Keys", _KEYS), ("Running a puzzle", _RUNNING)],
)
SCREENS = Screens(
    menu=[
        MenuEntry(
            "puzzles",
            "Puzzles",
            "Learn Life, then build machines.",
            lambda host: host.push(ChaptersScreen(host)),
            Menu.TITLE,
            records.picture,
        )
    ],
    contexts=[
        Context(
            "Puzzles",
            (
                *keys.ON_A_BOARD,
                MIRROR,
                keys.STEP_BACK,
                REWIND,
                HINT,
                COUNTS,
                SKIP_PUZZLE,
                keys.TO_EDITOR,
            ),
            (*keys.IN_ANY_FORM, *keys.DIGITS),
        )
    ],
    play=lone_puzzle,
    menu_order=10,
    guides=[_GUIDE],
    editing=PuzzleEditing(
        "Mark a build area and targets with the brushes, and set goals on the Puzzle tab."
    ),
    records=records.records,
    stars=lambda: campaign.standing().stars,
    marks=markings.on_thumbnail,
    collections=lambda: {c.title: [stop.entry for stop in c.stops] for c in campaign.chapters()},
)
