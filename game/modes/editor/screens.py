"""The editor, as the rest of the game sees it."""

from game.formats.level import Level
from game.modes.description import Screens
from game.modes.editor.controls import FIGURE, MIRROR, TEST
from game.modes.editor.editor_screen import EditorScreen
from game.parts import controls as keys
from game.parts.menu_info import Guide, MenuEntry
from game.parts.screen import Host
from game.ui.keymap import Context


def _editor(host: Host, level: Level | None = None) -> EditorScreen:
    """There is one editor. A level replaces its own, which is shelved if it is unsaved."""
    screen = host.persistent_screens.get("editor")
    if not isinstance(screen, EditorScreen):
        screen = host.persistent_screens["editor"] = EditorScreen(host)
    if level:
        screen.bench.shelve()
        screen.load(level)
    return screen


def _recover(host: Host, level: Level) -> None:
    screen = _editor(host, level)
    screen.bench.mark_recovered()
    host.show(screen)


_GUIDE = Guide(
    "editor",
    "Editor",
    (
        "Choose a brush on the left and a shape below. Drag a line or a rectangle, or click its "
        "two corners. The right button erases.",
        "A mirror repeats every stroke, and swaps red for blue on the far side.",
        "The Level tab sets the mode and the words. For a puzzle, mark a build area and targets, "
        "then set goals and a budget on the Puzzle tab.",
        "Test plays the level. Solving a puzzle there records its solution and par.",
        "Saved levels are in Wall levels on the title menu, under Yours.",
    ),
    "puzzles/6-strange/4-shelter",
    [
        ("Keys", (TEST, FIGURE, MIRROR, keys.UNDO, keys.REDO, keys.SAVE, keys.OPEN)),
        ("Drawing", keys.DRAWING),
    ],
)
_TIME = keys.PLAY, keys.STEP, keys.FASTER, keys.SLOWER, keys.TRACKS
_WITHOUT_TIME = [intent for intent in keys.ON_A_BOARD if intent not in _TIME]
SCREENS = Screens(
    menu=[
        MenuEntry(
            "editor",
            "Editor",
            "Make a puzzle, or a map for any mode.",
            lambda host: host.show(_editor(host)),
        )
    ],
    contexts=[
        Context(
            "Editor",
            (TEST, FIGURE, MIRROR, *_WITHOUT_TIME, *keys.AT_A_BENCH),
            keys.FIXED_AT_A_BENCH,
        )
    ],
    play=_editor,
    menu_order=90,
    guides=[_GUIDE],
    recovery=("Go on in the editor", _recover),
)
