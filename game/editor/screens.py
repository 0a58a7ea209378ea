"""The editor, as the rest of the game sees it."""

from functools import partial
from pathlib import Path

from game.editor import drafts
from game.editor.editor_screen import TEST, EditorScreen
from game.editor.shape_tools import MIRROR, NEXT_SHAPE
from game.formats.level import Level
from game.modes.description import Screens
from game.rules.sandbox import Sandbox
from game.screens import controls as keys
from game.screens.menu_info import Guide, MenuEntry
from game.screens.screen import Host
from game.screens.workbench.unsaved_work import replace_board
from game.ui.keymap import Context


def _editor(host: Host) -> EditorScreen:
    """There is one editor, which lives on while other screens show."""
    screen = host.persistent_screens.get("editor")
    if not isinstance(screen, EditorScreen):
        screen = host.persistent_screens["editor"] = EditorScreen(host)
    return screen


def _open(host: Host, level: Level, recovered_from: Path | None = None) -> None:
    """The level replaces the editor's own, which is shelved if it is unsaved."""

    def show(draft: Sandbox) -> None:
        screen = _editor(host)
        screen.workbench.shelve()
        screen.load(draft)
        host.show(screen)
        if recovered_from:
            screen.workbench.mark_recovered(recovered_from)

    replace_board(host, "editor", partial(drafts.opened, level), show)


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
        ("Keys", (TEST, NEXT_SHAPE, MIRROR, keys.UNDO, keys.REDO, keys.SAVE, keys.OPEN)),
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
            (TEST, NEXT_SHAPE, MIRROR, *_WITHOUT_TIME, *keys.AT_A_WORKBENCH),
            keys.FIXED_AT_A_WORKBENCH,
        )
    ],
    play=lambda host, level: _editor(host),
    open=_open,
    menu_order=90,
    guides=[_GUIDE],
    recovery=("Go on in the editor", _open),
)
