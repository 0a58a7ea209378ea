"""A level in the making is a `Sandbox` that keeps its mode, and whatever the modes add to it."""

from dataclasses import replace

from game import mode_registry
from game.formats.level import Level
from game.rules.sandbox import Sandbox
from game.screens.workbench.editing import Editing

_LARGEST_CHECKED = 256 * 256
"""Finding a larger level's error after every stroke would hold up the frames."""


def editing(mode: str) -> Editing:
    return mode_registry.screens(mode).editing or Editing()


def editings() -> list[Editing]:
    return [*map(editing, mode_registry.NAMES)]


def opened(level: Level) -> Sandbox:
    described = replace(level, marks={}, trees={}, history=())
    return replace(Sandbox.of(level), level=described, own_name=True)


def finished(draft: Sandbox) -> Level:
    """The level as it would be saved."""
    keys = "name", "author", "about", "comments", "mode", "sections"
    level = replace(Level.of(draft.board), **{key: getattr(draft.level, key) for key in keys})
    for one in editings():
        level = one.finished(level, draft)
    return level


def play_error(level: Level) -> str:
    error = mode_registry.mode(level.mode).level_error(level)
    return error and f"It cannot be played yet: {error}."


def advice(draft: Sandbox) -> str:
    """What to do next."""
    if not draft.board.bounded or draft.frame.area > _LARGEST_CHECKED:
        return "Draw the board, then Test it."
    level = finished(draft)
    return play_error(level) or editing(level.mode).advice(level, draft)
