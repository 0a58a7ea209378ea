"""The one table of controls, behind the keys, the key bars, the help screen and the manual."""

from collections.abc import Mapping
from typing import NamedTuple

import pygame as pg

from game.ui.intents import COMMAND, ENTER, Action


class KeySet(NamedTuple):
    """One player's keys in the Arena."""

    directions: Mapping[int, tuple[int, int]]
    """By scancode."""
    move: Action
    place: Action
    turn: Action
    flip: Action
    picks: tuple[Action, ...]


def _by_place(letter: str, label: str, about: str) -> Action:
    return Action(letter, label, about, places=(getattr(pg, f"KSCAN_{letter}"),))


def _directions(*scancodes: int) -> dict[int, tuple[int, int]]:
    return dict(zip(scancodes, ((0, -1), (-1, 0), (0, 1), (1, 0)), strict=True))


def _command(letter: str, label: str, about: str, *, repeats: bool = False) -> Action:
    keys = (ord(letter.lower()),)
    return Action(f"{COMMAND}+{letter}", label, about, keys, command=True, repeats=repeats)


PLAY = Action("Space", "Play", "Play or pause", (pg.K_SPACE,))
PAUSE = Action("Space", "Pause", PLAY.about, PLAY.keys)
STEP = Action("N", "Step", "One generation", (pg.K_n,), repeats=True)
RESET = Action("Home", "Reset", "Back to the start (also H)", (pg.K_HOME, pg.K_h))
FASTER = Action(
    "+",
    "Faster",
    "Faster (also Page Up)",
    (pg.K_PLUS, pg.K_EQUALS, pg.K_KP_PLUS, pg.K_PAGEUP),
    repeats=True,
)
SLOWER = Action(
    "-",
    "Slower",
    "Slower (also Page Down)",
    (pg.K_MINUS, pg.K_KP_MINUS, pg.K_PAGEDOWN),
    repeats=True,
)
FILL = Action("G", "Random fill", "Fill at random", (pg.K_g,))
CLEAR = Action("C", "Clear", "Clear cells, then walls", (pg.K_c,))
UNDO = _command("Z", "Undo", "Undo", repeats=True)
REDO = _command("Y", "Redo", "Redo", repeats=True)
SAVE = _command("S", "Save", "Save as a level")
OPEN = _command("O", "Open", "Open a level")
IMPORT = _command("I", "Open a file", "Open any pattern file")
EXPORT = _command("E", "Export", "Export a pattern, a PNG or a GIF")
LIBRARY = _command("L", "Library", "The pattern library")
ABOUT = Action("F2", "About", "The pattern's author and comments", (pg.K_F2,))
PASTE = _command("V", "Paste", "Paste a pattern as a stamp")
COPY = _command("C", "Copy", "Copy as RLE")
CUT = _command("X", "Cut", "Cut")
SELECT = Action("K", "Select", "Take the Select tool", (pg.K_k,))
SELECT_ALL = _command("A", "Select all", "Select everything")
SPAN = Action("Drag", "Select", "Select; from inside, move")
SPAN_BY_KEYS = Action("Shift+Arrows", "Select", "The same, from the cursor")
CARRY = Action("Drag", "Move", "")
CARRY_BY_KEYS = Action("Shift+Arrows", "Move", "")
GRIP = Action("Enter", "Finish", "Finish, so as to move it")
EMPTY = Action("Delete", "Clear", "Clear the selection")
DESELECT = Action("Esc", "Deselect", "Select nothing", (pg.K_ESCAPE,))

DRAW = Action("Click", "Draw", "Toggle a cell; drag to draw")
PLACE = Action("Click", "Place", "Place the stamp")
RUB = Action("Right drag", "Erase", "Erase")
CURSOR = Action("Arrows", "Move", f"Move the cursor; {COMMAND} leaps")
PUT = Action("Enter", "Place", "Click at the cursor")
TRAIL = Action("Shift+Arrows", "Draw", "Draw a line")
DELETE = Action("Delete", "Erase", "Erase at the cursor", (pg.K_DELETE, pg.K_BACKSPACE))
PICKS = tuple(
    Action(str(n % 10), "", "", places=(pg.KSCAN_1 + n - 1,), keys=(ord(str(n % 10)),))
    for n in range(1, 11)
)
PICK = Action("1-9", "Choose", "Choose a tool; 0 for stamps")
PREVIOUS_TOOL = Action("Q", "Previous", "Previous tool", places=(pg.KSCAN_Q,))
NEXT_TOOL = Action("E", "Next tool", "Next tool", places=(pg.KSCAN_E,))
TURN = Action("R", "Turn", "Turn the stamp (also wheel)", (pg.K_r,))
FLIP = Action("F", "Flip", "Flip the stamp", (pg.K_f,))
NEXT_TEAM = Action("X", "Switch colour", "Play the next colour", (pg.K_x,))

PAN = Action("W A S D", "Pan", "Pan (also middle drag)")
PANS = {
    Action(cap, "", "", places=(place,), repeats=True): direction
    for cap, place, direction in (
        ("W", pg.KSCAN_W, (0, 1)),
        ("A", pg.KSCAN_A, (1, 0)),
        ("S", pg.KSCAN_S, (0, -1)),
        ("D", pg.KSCAN_D, (-1, 0)),
    )
}
ZOOM_IN = Action("I", "Zoom in", "Zoom in (also wheel)", (pg.K_i,), repeats=True)
ZOOM_OUT = Action("O", "Zoom out", "Zoom out", (pg.K_o,), repeats=True)
FIT = Action("V", "Fit", "Fit the board to the view", (pg.K_v,))
TRACKS = Action("T", "Tracks", "Tracks: off, fading, permanent", (pg.K_t,))
PANEL = Action("P", "Panel", "Show or hide the panel", (pg.K_p,))
FOCUS = Action("Tab", "Controls", "Visit buttons and fields")
HELP = Action("F1", "Help", "Help", (pg.K_F1,))
FULL_SCREEN = Action("F11", "Full screen", "Full screen", (pg.K_F11,))
MENU = Action("Esc", "Menu", "Menu, or back", (pg.K_ESCAPE,))
QUIT = _command("Q", "Quit", "Quit")

PICK_FIVE = Action("1-5", "Choose", "")
WHEEL = Action("Wheel", "Zoom", "")
PAGE = Action("Arrows", "Turn the page", "")
CHOOSE = Action("Arrows", "Choose", "")
CONFIRM = Action("Enter", "Confirm", "")
BACK = Action("Esc", "Back", "", MENU.keys)
TO_BOARD = Action("Esc", "Back to the board", "", MENU.keys)
CANCEL = Action("Esc", "Cancel", "", MENU.keys)
SEARCH = Action("Type", "Search", "")
BROWSE = Action("Up, Down", "Choose", "")
GO_UP = Action("Backspace", "Up", "")
SCROLL = Action("Arrows", "Scroll", "")
REMATCH = Action("R", "Rematch", "", (pg.K_r,))

CHANGE = Action("Left, Right", "Change", "")
KEEP = Action("Enter", "Keep", "")
DISCARD = Action("Esc", "Discard", "")
ANY_KEY = Action("Any key", "Back to the menu", "")

_WASD = _directions(pg.KSCAN_W, pg.KSCAN_A, pg.KSCAN_S, pg.KSCAN_D)
_ARROWS = _directions(pg.KSCAN_UP, pg.KSCAN_LEFT, pg.KSCAN_DOWN, pg.KSCAN_RIGHT)
SOLO_KEYS = KeySet(
    _WASD | _ARROWS,
    Action("Arrows", "Aim", "Aim (also W A S D)"),
    Action("Enter", "Place", "Place the stamp", ENTER),
    TURN,
    FLIP,
    PICKS[:4],
)
LEFT_KEYS = KeySet(
    _WASD,
    Action("WASD", "Aim", "Red aims"),
    _by_place("E", "Place", "Red places"),
    _by_place("R", "Turn", "Red turns"),
    _by_place("F", "Flip", "Red flips"),
    PICKS[:4],
)
RIGHT_KEYS = KeySet(
    _ARROWS,
    Action("Arrows", "Aim", "Blue aims (also the mouse)"),
    Action("Enter", "Place", "Blue places", ENTER),
    _by_place("O", "Turn", "Blue turns"),
    _by_place("P", "Flip", "Blue flips"),
    PICKS[6:],
)
PICK_FOUR = Action("1-4", "Choose", "Choose a stamp (also right click)")
WHEEL_TURN = Action("Wheel", "Turn", "")
BLUE_CLICK = Action("Click", "Blue places", "")
BLUE_WHEEL = Action("Wheel", "Blue turns", "")
SKIP = Action("K", "Skip", "Skip the lesson", (pg.K_k,))
MUTE = Action("M", "Mute", "Sound on or off", (pg.K_m,))

POINT = Action("Click", "Choose", "Choose a square")
MARK = Action("Enter", "Choose", "Choose the square at the cursor")
END_TURN = Action("Space", "Confirm", "Confirm the move", (pg.K_SPACE,))
TAKE_BACK = Action("Backspace", "Take back", "Take it back (also right click)", DELETE.keys)
PASS = Action("P", "Pass", "Pass", (pg.K_p,))

EARLIER = Action("Left", "Earlier", "Skip back in a replay", (pg.K_LEFT,), repeats=True)
LATER = Action("Right", "Later", "Skip on in a replay", (pg.K_RIGHT,), repeats=True)

STEP_BACK = Action("B", "Back", "One generation back", (pg.K_b,), repeats=True)
REWIND = Action("Home", "Start", "Back to the start (or click the board)", (pg.K_HOME,))
RETRY = Action("Space", "Try again", "", PLAY.keys)
GO_ON = Action("Space", "Go on", "", PLAY.keys)
LENS = Action("L", "Lens", "Colour objects by what they do", (pg.K_l,))
CENSUS = Action("U", "Census", "Count the objects", (pg.K_u,))
JUMP = Action("J", "Go to", "Jump to a generation", (pg.K_j,))
HINT = Action("H", "Hint", "Show or hide the hint", (pg.K_h,))
COUNTS = Action("C", "Counts", "Show every square's neighbours", (pg.K_c,))
SKIP_PUZZLE = Action("K", "Skip", "Skip to the next puzzle", (pg.K_k,))
TEST = Action("F5", "Test", "Test the level, and come back", (pg.K_F5,))
TO_EDITOR = Action("F5", "Editor", "", TEST.keys)
FIGURE = Action("L", "Shape", "Pencil, line, rectangle, solid rectangle or fill", (pg.K_l,))
MIRROR = Action("M", "Mirror", "Change the mirror", (pg.K_m,))

PUZZLE_SECTIONS = {
    "Puzzles": (
        Action("Click", "", "Place a piece, or take it back"),
        *(CURSOR, PUT, DELETE, Action("1-8", "", "Choose a piece"), TURN, FLIP, UNDO),
    ),
    "Running a puzzle": (PLAY, STEP, STEP_BACK, REWIND, HINT, COUNTS, SKIP_PUZZLE),
    "Editor": (TEST, FIGURE, MIRROR, UNDO, REDO, SAVE, OPEN),
}
INSIGHT_SECTIONS = {
    "Lens": (LENS, Action("Point", "", "Name an object"), CENSUS),
    "Rewinding": (
        *(STEP_BACK, Action("Drag", "", "Move along the timeline"), JUMP),
        Action("Esc", "", "Stop a long jump"),
    ),
}
PATTERN_SECTIONS = {
    "Patterns": (LIBRARY, IMPORT, PASTE, COPY, EXPORT, ABOUT),
    "Selecting": (
        *(SELECT, SELECT_ALL, SPAN, SPAN_BY_KEYS, GRIP, CUT, EMPTY),
        *(Action("R", "", "Turn the selection"), Action("F", "", "Flip the selection"), DESELECT),
    ),
}
MATCH_SECTIONS = {
    "Arena": (PLACE, *SOLO_KEYS[1:5], PICK_FOUR, PAUSE, MUTE, SKIP),
    "Two players": (
        *LEFT_KEYS[1:5],
        Action("1-4", "", "Red chooses"),
        *RIGHT_KEYS[1:5],
        Action("7-0", "", "Blue chooses"),
    ),
    "Duel": (POINT, CURSOR, MARK, END_TURN, TAKE_BACK, PASS, MUTE),
    "Watching": (PLAY, FASTER, SLOWER, EARLIER, LATER),
}
CLASH_SECTIONS = {
    "Clash": (PLACE, CURSOR, PUT, Action("1-5", "", "Choose what to drop"), TURN, FLIP, NEXT_TEAM),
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


def hint(action: Action) -> str:
    return f"{action.about}  ·  {action.cap}"
