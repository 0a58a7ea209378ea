"""Before a board is replaced or the game ends, its unsaved work must be safe on disk."""

from collections.abc import Callable, Sequence
from functools import partial

from game.engine import BadInput
from game.rules.sandbox import Sandbox
from game.screens.dialogs import Choices, MenuScreen, wait
from game.screens.screen import Host
from game.storage.autosaver import Autosaver


def after_autosaving(
    host: Host, autosavers: Sequence[Autosaver], then: Callable[[], object], anyway: str
) -> None:
    """If the work cannot be written, the player is asked. `anyway` labels the way on."""

    def flush() -> str:
        try:
            for autosaver in autosavers:
                autosaver.flush()
        except BadInput as error:
            return str(error)
        return ""

    def go_on(failure: str) -> None:
        if failure:
            choices: Choices = {"Stay here": lambda: None, anyway: then}
            text = f"{failure.rpartition(': ')[2]}. You can still copy it, or export it elsewhere."
            host.push(MenuScreen(host, "Your work is not saved", text, choices))
        else:
            then()

    for autosaver in autosavers:
        autosaver.check_origin()
    if autosavers:
        wait(host, "Saving", "Your unsaved work", flush, go_on)
    else:
        then()


def replace_board(
    host: Host, mode: str, make: Callable[[], Sandbox], show: Callable[[Sandbox], object]
) -> None:
    """Make a new board for that mode, and show it once the old one is safe."""
    screen = host.persistent_screens.get(mode)
    autosavers = [screen.autosaver] if screen and screen.autosaver else []

    def made(state: Sandbox) -> None:
        after_autosaving(host, autosavers, partial(show, state), "Open the other anyway")

    wait(host, "Opening", "Making the board", make, made)
