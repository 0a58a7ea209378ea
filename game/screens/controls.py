"""The controls that modes share, behind the keys, the key bars, the help screen and the manual."""

from dataclasses import replace
from sys import platform

from game.ui.intents import (
    ACTIVATE,
    DOWN,
    LEFT,
    NEXT_WIDGET,
    PASTE,
    RIGHT,
    SELECT_ALL,
    UP,
    Intent,
    legend,
)
from game.ui.keyboard import COMMAND


def letter(name: str, key: str, label: str, about: str = "", *, repeats: bool = False) -> Intent:
    """An intent on one key, which follows the keyboard's layout."""
    return Intent(name, key.lower(), label, about, repeats)


def _command(name: str, key: str, label: str, about: str, *, repeats: bool = False) -> Intent:
    return Intent(name, f"ctrl+{key.lower()}", label, about, repeats)


def function_key(name: str, key: str, chord: str, label: str, about: str = "") -> Intent:
    """An intent on an F-key and a Ctrl chord. A Mac shows the chord, since its F-keys need Fn."""
    keys = [key.lower(), f"ctrl+{chord.lower()}"][:: -1 if platform == "darwin" else 1]
    return Intent(name, " ".join(keys), label, about)


# On any screen
BACK = Intent("back", "escape pad:b pad:start", "Back", "Menu, or back")
MENU, CANCEL, TO_BOARD = map(BACK.relabelled, ("Menu", "Cancel", "Back to the board"))
HELP = function_key("help", "F1", "G", "Help", "Help")
HELP = replace(HELP, default_keys=f"{HELP.default_keys} pad:back")
FULL_SCREEN = function_key("full screen", "F11", "F", "Full screen", "Full screen")
TO_EDITOR = function_key("to editor", "F5", "T", "Editor", "From a test back to the editor")
QUIT = _command("quit", "Q", "Quit", "Quit")
SETTINGS, TITLE = Intent("settings", ""), Intent("title", "")
FOCUS = legend("Tab", "Controls", "Visit buttons and fields")
CHOOSE, BROWSE = legend("Arrows", "Choose"), legend("Up, Down", "Choose")
CHANGE, CONFIRM = legend("Left, Right", "Change"), legend("Enter", "Confirm")
KEEP, DISCARD = legend("Enter", "Keep"), legend("Esc", "Discard")

# Time
PLAY = Intent("play", "space pad:x", "Play", "Play or pause")
PAUSE = PLAY.relabelled("Pause")
STEP = letter("step", "N", "Step", "One generation", repeats=True)
STEP_BACK = letter("step back", "B", "Back", "One generation back", repeats=True)
FASTER = Intent(
    "faster", "plus equals kp_plus pageup", "Faster", "Faster", repeats=True, also="pageup"
)
SLOWER = Intent(
    "slower", "minus kp_minus pagedown", "Slower", "Slower", repeats=True, also="pagedown"
)
RESET = Intent("reset", "home h", "Reset", "Back to the start", also="h")
JUMP = letter("jump", "J", "Go to", "Jump to a generation")
EARLIER = Intent("earlier", "left pad:left", "Earlier", "Skip back in a replay", repeats=True)
LATER = Intent("later", "right pad:right", "Later", "Skip on in a replay", repeats=True)
MUTE = letter("mute", "M", "Mute", "Sound on or off")

# Drawing
DRAW = legend("Click", "Draw", "Toggle a cell; drag to draw")
PLACE = legend("Click", "Place", "Place the stamp")
CURSOR = legend("Arrows", "Move", f"Move the cursor; {COMMAND} leaps")
PUT = legend("Enter", "Place", "Click at the cursor")
DELETE = Intent("erase", "delete backspace", "Erase", "Erase at the cursor")
PICKS = tuple(Intent(f"pick {digit}", f"{digit} @{digit}") for digit in "1234567890")
PREVIOUS_TOOL = Intent("previous tool", "@q pad:lt", "Previous", "Previous tool")
NEXT_TOOL = Intent("next tool", "@e pad:rt", "Next tool", "Next tool")
TURN = Intent("turn", "r pad:y", "Turn", "Turn the stamp (also wheel)")
FLIP = letter("flip", "F", "Flip", "Flip the stamp")
LATER_PHASE = letter("later phase", "X", "Phase", "The stamp a generation later", repeats=True)
EARLIER_PHASE = letter("earlier phase", "Z", "Earlier", "And back again", repeats=True)
UNDO = _command("undo", "Z", "Undo", "Undo", repeats=True)
REDO = Intent("redo", "ctrl+y shift+ctrl+z", "Redo", "Redo", repeats=True)

# Looking
PANS = {
    Intent(f"pan {way}", key, about=f"Pan {way}", repeats=True): direction
    for way, key, direction in (
        ("up", "@w", (0, 1)),
        ("left", "@a", (1, 0)),
        ("down", "@s", (0, -1)),
        ("right", "@d", (-1, 0)),
    )
}
PAN = legend("", "Pan", "Pan (also middle drag)", parts=[*PANS])
ZOOM_IN = letter("zoom in", "I", "Zoom in", "Zoom in (also wheel)", repeats=True)
ZOOM_OUT = letter("zoom out", "O", "Zoom out", "Zoom out", repeats=True)
FIT = letter("fit", "V", "Fit", "Fit the board to the view")
FOLLOW = letter("follow", "Y", "Follow", "Keep the pattern fitted, or follow it")
TRACKS = letter("tracks", "T", "Tracks", "Tracks: off, fading, permanent")
LENS = letter("lens", "L", "Lens", "Colour objects by what they do")
CENSUS = letter("census", "U", "Census", "Count the objects")

# At a workbench
FILL = letter("fill", "G", "Random fill", "Fill at random")
CLEAR = letter("clear", "C", "Clear", "Clear cells, then walls")
PANEL = letter("panel", "P", "Panel", "Show or hide the panel")
SAVE = _command("save", "S", "Save", "Save as a level")
OPEN = _command("open", "O", "Open", "Open a level")
IMPORT = _command("import", "I", "Open a file", "Open any pattern file")
EXPORT = _command("export", "E", "Export", "Export a pattern, a PNG or a GIF")
LIBRARY = _command("library", "L", "Library", "The pattern library")
ABOUT = function_key("about", "F2", "D", "About", "The pattern's author and comments")
COPY = _command("copy", "C", "Copy", "Copy as RLE")
COPY_CODE = _command("copy code", "K", "Copy apgcode", "Copy as an apgcode")
CUT = _command("cut", "X", "Cut", "Cut")
SELECT = letter("select", "K", "Select", "Take the Select tool")
SPAN = legend("Drag", "Select", "Select; from inside, move")
SPAN_BY_KEYS = legend("Shift+Arrows", "Select", "The same, from the cursor")
GRIP = legend("Enter", "Finish", "Finish, so as to move it")
EMPTY = Intent(
    "clear selection", "", "Clear", "Clear the selection", fixed_cap="Delete", parts=(DELETE,)
)
FILL_SELECTION = Intent("fill selection", "", "Fill", "Fill the selection at random", parts=(FILL,))
STEP_SELECTION = _command("step selection", "N", "Step", "Step only the selection", repeats=True)
OUTSIDE = _command("outside", "U", "Outside", "Fill, step and clear outside it")
PASTE_MODE = _command("paste mode", "P", "Paste mode", "Paste by adding, overwriting or XOR")
DESELECT = BACK.relabelled("Deselect", "Select nothing")

# For the help screen
DRAWING = (
    *(DRAW, legend("Right drag", "", "Erase"), CURSOR, PUT),
    *(legend("Shift+Arrows", "", "Draw a line"), DELETE),
    *(legend("1-9", "", "Choose a tool; 0 for stamps"), PREVIOUS_TOOL, NEXT_TOOL, TURN, FLIP),
)
WATCHING = PLAY, FASTER, SLOWER, EARLIER, LATER

# For rebinding
IN_ANY_FORM = (
    *(way.relabelled("Move") for way in (LEFT, RIGHT, UP, DOWN)),
    *(ACTIVATE.relabelled("Confirm"), NEXT_WIDGET.relabelled("Next control")),
)
DIGITS = tuple(pick.relabelled("Choose") for pick in PICKS)
ON_A_BOARD = (
    *(PLAY, STEP, FASTER, SLOWER, DELETE, PREVIOUS_TOOL, NEXT_TOOL, TURN, UNDO, REDO),
    *(*PANS, ZOOM_IN, ZOOM_OUT, FIT, TRACKS),
)
AT_A_WORKBENCH = (
    *(FLIP, LATER_PHASE, EARLIER_PHASE, FILL, CLEAR, SELECT, PANEL, COPY, COPY_CODE, CUT),
    *(STEP_SELECTION, OUTSIDE, PASTE_MODE),
    *(SAVE, OPEN, IMPORT, EXPORT, LIBRARY, ABOUT),
)
FIXED_AT_A_WORKBENCH = *IN_ANY_FORM, *DIGITS, PASTE, SELECT_ALL
