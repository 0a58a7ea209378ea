"""The sandbox, as the rest of the game sees it."""

from game.formats.level import Level
from game.modes.description import MenuEntry, Screens
from game.modes.sandbox.sandbox_screen import SandboxScreen, blank_level, opened
from game.parts.bench import copy_paste
from game.parts.bench.editing import Editing
from game.parts.guide import Guide
from game.parts.levels.browser import BrowserScreen
from game.parts.screen import Host


def _show(host: Host, level: Level | None = None) -> SandboxScreen:
    """There is one sandbox. A level replaces its board, which is shelved if it is unsaved."""
    screen = host.kept.get("sandbox")
    if not isinstance(screen, SandboxScreen):
        screen = host.kept["sandbox"] = SandboxScreen(host, level or blank_level(host.settings))
    elif level:
        screen.bench.shelve()
        screen.bench.load(opened(level))
    host.show(screen)
    if level:
        copy_paste.warn(host, level)
    return screen


SCREENS = Screens(
    menu=[
        MenuEntry("sandbox", "Sandbox", "Draw cells and watch them live.", _show),
        MenuEntry(
            "wall levels",
            "Wall levels",
            "Mazes, fortresses and your own levels.",
            lambda host: host.show(BrowserScreen(host)),
        ),
    ],
    play=SandboxScreen,
    open=_show,
    place=80,
    guides=[
        Guide(
            "sandbox",
            "Sandbox",
            (
                "Draw cells with a brush, or stamp a shape, and press Space to let time run.",
                "Nothing can go wrong: undo takes back any change, and Home returns to the start.",
                "The panel changes the size, the edge, the rule, the plugins and the colours.",
            ),
            "05-carousel",
        ),
        Guide(
            "wall levels",
            "Wall levels",
            (
                "Each is a sandbox with something going on, and a line that says what to try.",
                "A pink ring marks a mutant: a plain cell that lands at random, whatever the rule "
                "says.",
                "Save any board, and it joins them.",
            ),
            "09-petri-dish",
        ),
    ],
    editing=Editing("A board to play with freely."),
    recovery=(
        "Go on in the sandbox",
        lambda host, level: _show(host, level).bench.mark_recovered(),
    ),
)
