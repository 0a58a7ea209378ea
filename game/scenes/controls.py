"""The one table of controls, behind the keys, the key bars, the help screen and the manual."""

import pygame as pg

from game.ui.keys import COMMAND, Action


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
NEXT_TEAM = Action("X", "Switch colour", "Clash: play the next colour", (pg.K_x,))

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
REMATCH = Action("R", "Rematch", "", (pg.K_r,))

SECTIONS = {
    "Running": (PLAY, STEP, RESET, FASTER, SLOWER, FILL, CLEAR, UNDO, REDO, SAVE, OPEN),
    "Drawing": (
        *(DRAW, RUB, CURSOR, PUT, TRAIL, DELETE),
        *(PICK, PREVIOUS_TOOL, NEXT_TOOL, TURN, FLIP, NEXT_TEAM),
    ),
    "Looking": (PAN, ZOOM_IN, ZOOM_OUT, FIT, TRACKS, PANEL, FOCUS, HELP, FULL_SCREEN, MENU, QUIT),
}


def hint(action: Action) -> str:
    return f"{action.about}  ·  {action.cap}"
