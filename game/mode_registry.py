"""The list of modes. Each is the folder of that name in `game/modes/`, loaded when first needed.

Only the commands, the shell and the editor ask here. They hand the lower packages what those need.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from game.formats.toml_level import SectionReader
    from game.modes.description import Mode, Screens
    from game.session.game import Games
    from game.session.online_game import OnlineGames

NAMES = (
    "sandbox",
    "clash",
    "arena",
    "duel",
    "dogfight",
    "raid",
    "puzzle",
)


def mode(name: str) -> Mode:
    return cast("Mode", import_module(f"game.modes.{name}").MODE)


def screens(name: str) -> Screens:
    """This loads pygame."""
    return cast("Screens", import_module(f"game.modes.{name}.screens").SCREENS)


def games() -> Games:
    return {name: game for name in NAMES if (game := mode(name).game)}


def online_games() -> OnlineGames:
    return {name: online for name in NAMES if (online := mode(name).online)}


def options() -> dict[str, object]:
    """The default options of each mode that has any."""
    return {name: kind() for name in NAMES if (kind := mode(name).options)}


def section_reader(name: str) -> SectionReader | None:
    return mode(name).section
