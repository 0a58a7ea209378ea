"""The sandbox, as the rest of the game sees it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game.engine import Board, Box, Edge
from game.formats.level import Level
from game.modes.description import Screens
from game.modes.sandbox.sandbox_screen import SandboxScreen, blank_level, opened
from game.rules.sandbox import Sandbox
from game.screens import controls as keys
from game.screens.animated_picture import AnimatedPicture, generations, left_alone
from game.screens.menu_info import Guide, Menu, MenuEntry
from game.screens.screen import Host, fresh_seed
from game.screens.workbench import copy_paste
from game.screens.workbench.editing import Editing
from game.screens.workbench.unsaved_work import replace_board
from game.ui.keymap import Context


def _show(host: Host) -> None:
    """There is one sandbox, which lives on while other screens show."""
    if "sandbox" in host.persistent_screens:
        host.show(host.persistent_screens["sandbox"])
    else:
        _open(host, blank_level(host.settings))


def _open(host: Host, level: Level, recovered_from: Path | None = None) -> None:
    """The level replaces the sandbox's board, which is shelved if it is unsaved."""

    def show(state: Sandbox) -> None:
        screen = host.persistent_screens.get("sandbox")
        if isinstance(screen, SandboxScreen):
            screen.workbench.shelve()
            screen.workbench.load(state)
        else:
            screen = host.persistent_screens["sandbox"] = SandboxScreen(host, state)
        host.show(screen)
        copy_paste.warn(host, level)
        if recovered_from:
            screen.workbench.mark_recovered(recovered_from)

    replace_board(host, "sandbox", partial(opened, level), show)


def _soup() -> Iterator[Board]:
    empty = Sandbox.of(Level({}, Box(0, 0, 48, 32), Edge.WRAP))
    return generations(empty.filled(0.3, fresh_seed()).board.after(8), 200)


SCREENS = Screens(
    menu=[
        MenuEntry(
            "wall levels",
            "Wall levels",
            "Ten missions, with medals to win.",
            lambda host: host.show(host.level_browser()),
            Menu.TITLE,
            lambda host: AnimatedPicture(host, partial(left_alone, "05-carousel", 20, 600)),
        ),
        MenuEntry(
            "sandbox",
            "Sandbox",
            "Draw cells and watch them live.",
            _show,
            Menu.TITLE,
            lambda host: AnimatedPicture(host, _soup),
        ),
    ],
    contexts=[
        Context(
            "Sandbox",
            (
                *keys.ON_A_BOARD,
                keys.STEP_BACK,
                keys.RESET,
                keys.JUMP,
                keys.FOLLOW,
                keys.LENS,
                keys.CENSUS,
                *keys.AT_A_WORKBENCH,
                keys.TO_EDITOR,
            ),
            keys.FIXED_AT_A_WORKBENCH,
        )
    ],
    play=lambda host, level: SandboxScreen(host, opened(level)),
    open=_open,
    menu_order=80,
    guides=[
        Guide(
            "sandbox",
            "Sandbox",
            (
                "Draw cells with a brush, or stamp a shape, and then Play lets time run.",
                "Nothing can go wrong: undo takes back any change, and Reset returns to the start.",
                "The panel changes the size, the edge, the rule, the plugins and the colours.",
            ),
            "05-carousel",
        ),
        Guide(
            "wall levels",
            "Wall levels",
            (
                "Each has a Raid mission with medals to win, and opens as a sandbox too.",
                "A pink ring marks a mutant: a plain cell that lands at random, whatever the rule "
                "says.",
                "Save any board, and it joins them.",
            ),
            "09-petri-dish",
        ),
    ],
    editing=Editing("A board to play with freely."),
    recovery=("Go on in the sandbox", _open),
)
