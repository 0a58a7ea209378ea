"""What the help screen says of the rules and the tools. Each mode has guides of its own."""

from typing import NamedTuple

from game.analysis.lens import Lens
from game.engine import Board
from game.formats.level import Level
from game.parts import controls as keys
from game.parts.guide import Guide
from game.storage import assets
from game.ui.intents import PASTE, SELECT_ALL, legend
from game.view import tints


class Example(NamedTuple):
    """What happens to the middle square of a picture. The engine works out the answer."""

    title: str
    picture: str
    text: str


EXAMPLES = {
    "The rules of Life: every square looks at its eight neighbours, and all change at once": (
        Example("Loneliness", "o.. .o. ...", "A cell with fewer than two neighbours dies."),
        Example("Survival", "o.. .oo .o.", "A cell with two or three neighbours lives on."),
        Example("Crowding", "o.o .o. oo.", "A cell with four or more neighbours dies."),
        Example("Birth", "o.o ... .o.", "A free square with exactly three neighbours comes alive."),
    ),
    "What Cellfront adds": (
        Example(
            "Teams", "R.B ... .R.", "A newborn takes the colour that most of its parents have."
        ),
        Example("Ties", "R.B ... .o.", "With no majority the newborn is a plain cell."),
        Example(
            "Walls", "o.o .#. .o.", "A wall never holds a cell, and counts as a dead neighbour."
        ),
        Example("Rocks", "@.@ ... .o.", "A rock never changes, and counts as a live neighbour."),
    ),
}


def _through_the_lens(level: Level) -> Board:
    board, lens = level.board(), Lens(assets.object_names())
    while not lens.work(board, board.box, 1):
        pass
    return tints.tinted(board, lens.natures(board))


_SELECTING = (
    *(keys.SELECT, SELECT_ALL, keys.SPAN, keys.SPAN_BY_KEYS, keys.GRIP, keys.CUT, keys.EMPTY),
    keys.TURN.worded(about="Turn the selection"),
    keys.FLIP.worded(about="Flip the selection"),
    keys.DESELECT,
)
_REWINDING = (
    keys.STEP_BACK,
    legend("Drag", "", "Move along the timeline"),
    keys.JUMP,
    keys.BACK.worded(about="Stop a long jump"),
)
TOOL_GUIDES = (
    Guide(
        "network",
        "Friends",
        (
            "Play Arena or Duel from two machines. Under Red against Blue, one of you chooses "
            "Host, and the other chooses Join and types the invitation.",
            "That works on one home network. From further away you need a VPN, a forwarded port, "
            "or a machine that both can reach, running 'cellfront serve'.",
            "The first two take the seats, and anyone else watches.",
            "The menu does not pause a match. A lost connection does, for a while.",
        ),
        "01-four-rooms",
        [
            (
                "Keys",
                (keys.COPY.worded(about="Copy the invitation"), PASTE.worded(about="Paste one")),
            )
        ],
    ),
    Guide(
        "patterns",
        "Patterns",
        (
            "Found a pattern on the web? Copy its RLE and paste it into the sandbox, or drop its "
            "file on the window.",
            "The game reads RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell, apgcodes and "
            "bare pictures, gzipped or not.",
            "The library has classics to watch and to stamp.",
            "With the Select tool, drag a rectangle, then drag it away, turn it, or copy it.",
            "Export writes the selection or the whole board, as a pattern, a picture or an "
            "animation.",
        ),
        "10-motorway",
        [
            (
                "Keys",
                (
                    keys.LIBRARY,
                    keys.IMPORT,
                    PASTE,
                    keys.COPY,
                    keys.COPY_CODE,
                    keys.EXPORT,
                    keys.ABOUT,
                    keys.LATER_PHASE,
                    keys.EARLIER_PHASE,
                ),
            ),
            ("Selecting", _SELECTING),
        ],
    ),
    Guide(
        "lens",
        "Lens",
        (
            "Nearly every soup ends as still lifes, oscillators and spaceships. The lens colours "
            "them light blue, light green and red, in the sandbox and in Clash.",
            "Point at one for its name, period and speed. The census counts each kind.",
            "The sandbox's timeline says when the board has died out, stood still or begun to "
            "repeat.",
            "Drag it back to see how. Gold marks are your edits, and playing on repeats them. "
            "Draw, and a new future begins.",
        ),
        "04-fortress",
        [
            ("Keys", (keys.LENS, legend("Point", "", "Name an object"), keys.CENSUS)),
            ("Rewinding", _REWINDING),
        ],
        _through_the_lens,
    ),
)
CONTROLS = (
    (
        "Running",
        (
            *(keys.PLAY, keys.STEP, keys.RESET, keys.FASTER, keys.SLOWER, keys.FILL, keys.CLEAR),
            *(keys.UNDO, keys.REDO, keys.SAVE, keys.OPEN),
        ),
    ),
    ("Drawing", keys.DRAWING),
    (
        "Looking",
        (
            *(keys.PAN, keys.ZOOM_IN, keys.ZOOM_OUT, keys.FIT, keys.FOLLOW, keys.TRACKS),
            *(keys.PANEL, keys.FOCUS, keys.HELP, keys.FULL_SCREEN, keys.MENU, keys.QUIT),
        ),
    ),
)
