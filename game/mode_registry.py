"""The list of modes. Each is the folder of that name in `game/modes/`, loaded when first needed.

Anything may ask here, even a file reader, because this module imports no mode until then.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from game.modes.description import Mode, Screens
    from game.rules.match import AnyMatch
    from game.session.game import Games

LEVEL_MODES = (
    "sandbox",
    "clash",
    "arena",
    "duel",
    "raid",
    "puzzle",
)
"""Those that a level may name. The first is for a level that names none."""
DEFAULT, EDITOR = LEVEL_MODES[0], "editor"
NAMES = (*LEVEL_MODES, EDITOR)


def mode(name: str) -> Mode:
    return cast("Mode", import_module(f"game.modes.{name}").MODE)


def screens(name: str) -> Screens:
    """This loads pygame."""
    return cast("Screens", import_module(f"game.modes.{name}.screens").SCREENS)


def games() -> Games:
    return {name: game for name in LEVEL_MODES if (game := mode(name).game)}


def matches() -> dict[str, type[AnyMatch]]:
    """The modes in which red plays blue, with their states."""
    return {name: match for name in LEVEL_MODES if (match := mode(name).match)}


def in_menu_order() -> dict[str, Screens]:
    return dict(
        sorted(((name, screens(name)) for name in NAMES), key=lambda one: one[1].menu_order)
    )
