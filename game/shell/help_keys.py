"""The keys that the help screen lists."""

from game.modes.arena.controls import LEFT_KEYS, PICK_FOUR, RIGHT_KEYS, SKIP, SOLO_KEYS
from game.modes.clash.controls import NEXT_TEAM, PICK_FIVE
from game.modes.duel.controls import END_TURN, MARK, PASS_TURN, POINT, TAKE_BACK
from game.modes.editor.controls import FIGURE, MIRROR, TEST
from game.modes.puzzle.controls import COUNTS, HINT, REWIND, SKIP_PUZZLE
from game.modes.sandbox.controls import JUMP, RESET
from game.parts.controls import (
    ABOUT,
    CENSUS,
    CLEAR,
    COPY,
    CURSOR,
    CUT,
    DELETE,
    DESELECT,
    DRAWING,
    EMPTY,
    EXPORT,
    FASTER,
    FILL,
    FIT,
    FLIP,
    FOCUS,
    FULL_SCREEN,
    GRIP,
    HELP,
    IMPORT,
    LENS,
    LIBRARY,
    MENU,
    MUTE,
    OPEN,
    PAN,
    PANEL,
    PAUSE,
    PLACE,
    PLAY,
    PUT,
    QUIT,
    REDO,
    SAVE,
    SELECT,
    SLOWER,
    SPAN,
    SPAN_BY_KEYS,
    STEP,
    STEP_BACK,
    TRACKS,
    TURN,
    UNDO,
    WATCHING,
    ZOOM_IN,
    ZOOM_OUT,
)
from game.ui.intents import PASTE, SELECT_ALL, legend

PUZZLE_SECTIONS = {
    "Puzzles": (
        legend("Click", "", "Place a piece, or take it back"),
        *(CURSOR, PUT, DELETE, legend("1-8", "", "Choose a piece"), TURN, FLIP, UNDO),
    ),
    "Running a puzzle": (PLAY, STEP, STEP_BACK, REWIND, HINT, COUNTS, SKIP_PUZZLE),
    "Editor": (TEST, FIGURE, MIRROR, UNDO, REDO, SAVE, OPEN),
}
INSIGHT_SECTIONS = {
    "Lens": (LENS, legend("Point", "", "Name an object"), CENSUS),
    "Rewinding": (
        *(STEP_BACK, legend("Drag", "", "Move along the timeline"), JUMP),
        legend("Esc", "", "Stop a long jump"),
    ),
}
PATTERN_SECTIONS = {
    "Patterns": (LIBRARY, IMPORT, PASTE, COPY, EXPORT, ABOUT),
    "Selecting": (
        *(SELECT, SELECT_ALL, SPAN, SPAN_BY_KEYS, GRIP, CUT, EMPTY),
        *(legend("R", "", "Turn the selection"), legend("F", "", "Flip the selection"), DESELECT),
    ),
}
MATCH_SECTIONS = {
    "Arena": (PLACE, *SOLO_KEYS[1:5], PICK_FOUR, PAUSE, MUTE, SKIP),
    "Two players": (
        *LEFT_KEYS[1:5],
        legend("1-4", "", "Red chooses"),
        *RIGHT_KEYS[1:5],
        legend("7-0", "", "Blue chooses"),
    ),
    "Duel": (POINT, CURSOR, MARK, END_TURN, TAKE_BACK, PASS_TURN, MUTE),
    "Watching": WATCHING,
}
CLASH_SECTIONS = {
    "Clash": (PLACE, CURSOR, PUT, PICK_FIVE, TURN, FLIP, NEXT_TEAM),
    "Running a Clash": (PLAY, STEP, FASTER, SLOWER, UNDO, LENS, CENSUS),
}
SECTIONS = {
    "Running": (PLAY, STEP, RESET, FASTER, SLOWER, FILL, CLEAR, UNDO, REDO, SAVE, OPEN),
    "Drawing": DRAWING,
    "Looking": (PAN, ZOOM_IN, ZOOM_OUT, FIT, TRACKS, PANEL, FOCUS, HELP, FULL_SCREEN, MENU, QUIT),
}
