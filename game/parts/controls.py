"""The one table of controls, behind the keys, the key bars, the help screen and the manual."""

from collections.abc import Mapping
from typing import NamedTuple

import pygame as pg

from game.ui.intents import COMMAND, ENTER, Intent


class KeySet(NamedTuple):
    """One player's keys in the Arena."""

    directions: Mapping[int, tuple[int, int]]
    """By scancode."""
    move: Intent
    place: Intent
    turn: Intent
    flip: Intent
    picks: tuple[Intent, ...]


def _by_place(letter: str, label: str, about: str) -> Intent:
    return Intent(letter, label, about, places=(getattr(pg, f"KSCAN_{letter}"),))


def _directions(*scancodes: int) -> dict[int, tuple[int, int]]:
    return dict(zip(scancodes, ((0, -1), (-1, 0), (0, 1), (1, 0)), strict=True))


def _command(letter: str, label: str, about: str, *, repeats: bool = False) -> Intent:
    keys = (ord(letter.lower()),)
    return Intent(f"{COMMAND}+{letter}", label, about, keys, command=True, repeats=repeats)


PLAY = Intent("Space", "Play", "Play or pause", (pg.K_SPACE,))
PAUSE = Intent("Space", "Pause", PLAY.about, PLAY.keys)
STEP = Intent("N", "Step", "One generation", (pg.K_n,), repeats=True)
RESET = Intent("Home", "Reset", "Back to the start (also H)", (pg.K_HOME, pg.K_h))
FASTER = Intent(
    "+",
    "Faster",
    "Faster (also Page Up)",
    (pg.K_PLUS, pg.K_EQUALS, pg.K_KP_PLUS, pg.K_PAGEUP),
    repeats=True,
)
SLOWER = Intent(
    "-",
    "Slower",
    "Slower (also Page Down)",
    (pg.K_MINUS, pg.K_KP_MINUS, pg.K_PAGEDOWN),
    repeats=True,
)
FILL = Intent("G", "Random fill", "Fill at random", (pg.K_g,))
CLEAR = Intent("C", "Clear", "Clear cells, then walls", (pg.K_c,))
UNDO = _command("Z", "Undo", "Undo", repeats=True)
REDO = _command("Y", "Redo", "Redo", repeats=True)
SAVE = _command("S", "Save", "Save as a level")
OPEN = _command("O", "Open", "Open a level")
IMPORT = _command("I", "Open a file", "Open any pattern file")
EXPORT = _command("E", "Export", "Export a pattern, a PNG or a GIF")
LIBRARY = _command("L", "Library", "The pattern library")
ABOUT = Intent("F2", "About", "The pattern's author and comments", (pg.K_F2,))
PASTE = _command("V", "Paste", "Paste a pattern as a stamp")
COPY = _command("C", "Copy", "Copy as RLE")
CUT = _command("X", "Cut", "Cut")
SELECT = Intent("K", "Select", "Take the Select tool", (pg.K_k,))
SELECT_ALL = _command("A", "Select all", "Select everything")
SPAN = Intent("Drag", "Select", "Select; from inside, move")
SPAN_BY_KEYS = Intent("Shift+Arrows", "Select", "The same, from the cursor")
CARRY = Intent("Drag", "Move", "")
CARRY_BY_KEYS = Intent("Shift+Arrows", "Move", "")
GRIP = Intent("Enter", "Finish", "Finish, so as to move it")
EMPTY = Intent("Delete", "Clear", "Clear the selection")
DESELECT = Intent("Esc", "Deselect", "Select nothing", (pg.K_ESCAPE,))

DRAW = Intent("Click", "Draw", "Toggle a cell; drag to draw")
PLACE = Intent("Click", "Place", "Place the stamp")
RUB = Intent("Right drag", "Erase", "Erase")
CURSOR = Intent("Arrows", "Move", f"Move the cursor; {COMMAND} leaps")
PUT = Intent("Enter", "Place", "Click at the cursor")
TRAIL = Intent("Shift+Arrows", "Draw", "Draw a line")
DELETE = Intent("Delete", "Erase", "Erase at the cursor", (pg.K_DELETE, pg.K_BACKSPACE))
PICKS = tuple(
    Intent(str(n % 10), "", "", places=(pg.KSCAN_1 + n - 1,), keys=(ord(str(n % 10)),))
    for n in range(1, 11)
)
PICK = Intent("1-9", "Choose", "Choose a tool; 0 for stamps")
PREVIOUS_TOOL = Intent("Q", "Previous", "Previous tool", places=(pg.KSCAN_Q,))
NEXT_TOOL = Intent("E", "Next tool", "Next tool", places=(pg.KSCAN_E,))
TURN = Intent("R", "Turn", "Turn the stamp (also wheel)", (pg.K_r,))
FLIP = Intent("F", "Flip", "Flip the stamp", (pg.K_f,))
NEXT_TEAM = Intent("X", "Switch colour", "Play the next colour", (pg.K_x,))

PAN = Intent("W A S D", "Pan", "Pan (also middle drag)")
PANS = {
    Intent(cap, "", "", places=(place,), repeats=True): direction
    for cap, place, direction in (
        ("W", pg.KSCAN_W, (0, 1)),
        ("A", pg.KSCAN_A, (1, 0)),
        ("S", pg.KSCAN_S, (0, -1)),
        ("D", pg.KSCAN_D, (-1, 0)),
    )
}
ZOOM_IN = Intent("I", "Zoom in", "Zoom in (also wheel)", (pg.K_i,), repeats=True)
ZOOM_OUT = Intent("O", "Zoom out", "Zoom out", (pg.K_o,), repeats=True)
FIT = Intent("V", "Fit", "Fit the board to the view", (pg.K_v,))
TRACKS = Intent("T", "Tracks", "Tracks: off, fading, permanent", (pg.K_t,))
PANEL = Intent("P", "Panel", "Show or hide the panel", (pg.K_p,))
FOCUS = Intent("Tab", "Controls", "Visit buttons and fields")
HELP = Intent("F1", "Help", "Help", (pg.K_F1,))
FULL_SCREEN = Intent("F11", "Full screen", "Full screen", (pg.K_F11,))
MENU = Intent("Esc", "Menu", "Menu, or back", (pg.K_ESCAPE,))
QUIT = _command("Q", "Quit", "Quit")

PICK_FIVE = Intent("1-5", "Choose", "")
WHEEL = Intent("Wheel", "Zoom", "")
PAGE = Intent("Arrows", "Turn the page", "")
CHOOSE = Intent("Arrows", "Choose", "")
CONFIRM = Intent("Enter", "Confirm", "")
BACK = Intent("Esc", "Back", "", MENU.keys)
TO_BOARD = Intent("Esc", "Back to the board", "", MENU.keys)
CANCEL = Intent("Esc", "Cancel", "", MENU.keys)
SEARCH = Intent("Type", "Search", "")
BROWSE = Intent("Up, Down", "Choose", "")
GO_UP = Intent("Backspace", "Up", "")
SCROLL = Intent("Arrows", "Scroll", "")
REMATCH = Intent("R", "Rematch", "", (pg.K_r,))

CHANGE = Intent("Left, Right", "Change", "")
KEEP = Intent("Enter", "Keep", "")
DISCARD = Intent("Esc", "Discard", "")
ANY_KEY = Intent("Any key", "Back to the menu", "")

_WASD = _directions(pg.KSCAN_W, pg.KSCAN_A, pg.KSCAN_S, pg.KSCAN_D)
_ARROWS = _directions(pg.KSCAN_UP, pg.KSCAN_LEFT, pg.KSCAN_DOWN, pg.KSCAN_RIGHT)
SOLO_KEYS = KeySet(
    _WASD | _ARROWS,
    Intent("Arrows", "Aim", "Aim (also W A S D)"),
    Intent("Enter", "Place", "Place the stamp", ENTER),
    TURN,
    FLIP,
    PICKS[:4],
)
LEFT_KEYS = KeySet(
    _WASD,
    Intent("WASD", "Aim", "Red aims"),
    _by_place("E", "Place", "Red places"),
    _by_place("R", "Turn", "Red turns"),
    _by_place("F", "Flip", "Red flips"),
    PICKS[:4],
)
RIGHT_KEYS = KeySet(
    _ARROWS,
    Intent("Arrows", "Aim", "Blue aims (also the mouse)"),
    Intent("Enter", "Place", "Blue places", ENTER),
    _by_place("O", "Turn", "Blue turns"),
    _by_place("P", "Flip", "Blue flips"),
    PICKS[6:],
)
PICK_FOUR = Intent("1-4", "Choose", "Choose a stamp (also right click)")
WHEEL_TURN = Intent("Wheel", "Turn", "")
BLUE_CLICK = Intent("Click", "Blue places", "")
BLUE_WHEEL = Intent("Wheel", "Blue turns", "")
SKIP = Intent("K", "Skip", "Skip the lesson", (pg.K_k,))
MUTE = Intent("M", "Mute", "Sound on or off", (pg.K_m,))

POINT = Intent("Click", "Choose", "Choose a square")
MARK = Intent("Enter", "Choose", "Choose the square at the cursor")
END_TURN = Intent("Space", "Confirm", "Confirm the move", (pg.K_SPACE,))
TAKE_BACK = Intent("Backspace", "Take back", "Take it back (also right click)", DELETE.keys)
PASS = Intent("P", "Pass", "Pass", (pg.K_p,))

EARLIER = Intent("Left", "Earlier", "Skip back in a replay", (pg.K_LEFT,), repeats=True)
LATER = Intent("Right", "Later", "Skip on in a replay", (pg.K_RIGHT,), repeats=True)

STEP_BACK = Intent("B", "Back", "One generation back", (pg.K_b,), repeats=True)
REWIND = Intent("Home", "Start", "Back to the start (or click the board)", (pg.K_HOME,))
RETRY = Intent("Space", "Try again", "", PLAY.keys)
GO_ON = Intent("Space", "Go on", "", PLAY.keys)
LENS = Intent("L", "Lens", "Colour objects by what they do", (pg.K_l,))
CENSUS = Intent("U", "Census", "Count the objects", (pg.K_u,))
JUMP = Intent("J", "Go to", "Jump to a generation", (pg.K_j,))
HINT = Intent("H", "Hint", "Show or hide the hint", (pg.K_h,))
COUNTS = Intent("C", "Counts", "Show every square's neighbours", (pg.K_c,))
SKIP_PUZZLE = Intent("K", "Skip", "Skip to the next puzzle", (pg.K_k,))
TEST = Intent("F5", "Test", "Test the level, and come back", (pg.K_F5,))
TO_EDITOR = Intent("F5", "Editor", "", TEST.keys)
FIGURE = Intent("L", "Shape", "Pencil, line, rectangle, solid rectangle or fill", (pg.K_l,))
MIRROR = Intent("M", "Mirror", "Change the mirror", (pg.K_m,))

PUZZLE_SECTIONS = {
    "Puzzles": (
        Intent("Click", "", "Place a piece, or take it back"),
        *(CURSOR, PUT, DELETE, Intent("1-8", "", "Choose a piece"), TURN, FLIP, UNDO),
    ),
    "Running a puzzle": (PLAY, STEP, STEP_BACK, REWIND, HINT, COUNTS, SKIP_PUZZLE),
    "Editor": (TEST, FIGURE, MIRROR, UNDO, REDO, SAVE, OPEN),
}
INSIGHT_SECTIONS = {
    "Lens": (LENS, Intent("Point", "", "Name an object"), CENSUS),
    "Rewinding": (
        *(STEP_BACK, Intent("Drag", "", "Move along the timeline"), JUMP),
        Intent("Esc", "", "Stop a long jump"),
    ),
}
PATTERN_SECTIONS = {
    "Patterns": (LIBRARY, IMPORT, PASTE, COPY, EXPORT, ABOUT),
    "Selecting": (
        *(SELECT, SELECT_ALL, SPAN, SPAN_BY_KEYS, GRIP, CUT, EMPTY),
        *(Intent("R", "", "Turn the selection"), Intent("F", "", "Flip the selection"), DESELECT),
    ),
}
MATCH_SECTIONS = {
    "Arena": (PLACE, *SOLO_KEYS[1:5], PICK_FOUR, PAUSE, MUTE, SKIP),
    "Two players": (
        *LEFT_KEYS[1:5],
        Intent("1-4", "", "Red chooses"),
        *RIGHT_KEYS[1:5],
        Intent("7-0", "", "Blue chooses"),
    ),
    "Duel": (POINT, CURSOR, MARK, END_TURN, TAKE_BACK, PASS, MUTE),
    "Watching": (PLAY, FASTER, SLOWER, EARLIER, LATER),
}
CLASH_SECTIONS = {
    "Clash": (PLACE, CURSOR, PUT, Intent("1-5", "", "Choose what to drop"), TURN, FLIP, NEXT_TEAM),
    "Running a Clash": (PLAY, STEP, FASTER, SLOWER, UNDO, LENS, CENSUS),
}
SECTIONS = {
    "Running": (PLAY, STEP, RESET, FASTER, SLOWER, FILL, CLEAR, UNDO, REDO, SAVE, OPEN),
    "Drawing": (
        *(DRAW, RUB, CURSOR, PUT, TRAIL, DELETE),
        *(PICK, PREVIOUS_TOOL, NEXT_TOOL, TURN, FLIP),
    ),
    "Looking": (PAN, ZOOM_IN, ZOOM_OUT, FIT, TRACKS, PANEL, FOCUS, HELP, FULL_SCREEN, MENU, QUIT),
}


def hint(action: Intent) -> str:
    return f"{action.about}  ·  {action.cap}"
