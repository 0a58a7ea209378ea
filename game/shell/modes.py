"""The screens of every mode, and of the editor, as the shell shows them."""

from game import mode_registry
from game.editor import screens as editor
from game.modes.description import Screens
from game.screens.match.setup import OnlineStyle, SetupStyle


def in_menu_order() -> dict[str, Screens]:
    found = {name: mode_registry.screens(name) for name in mode_registry.NAMES}
    found["editor"] = editor.SCREENS
    return dict(sorted(found.items(), key=lambda one: one[1].menu_order))


def style_of(mode: str) -> OnlineStyle:
    style = mode_registry.screens(mode).online
    assert style, mode
    return style


def setup_of(mode: str) -> SetupStyle:
    style = mode_registry.screens(mode).setup
    assert style, mode
    return style
