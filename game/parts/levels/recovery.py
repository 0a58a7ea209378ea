"""Going back to work that was never saved."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.engine import BadInput
from game.formats.level import Level
from game.parts.dialogs import MenuScreen
from game.parts.screen import Host
from game.parts.waiting import wait
from game.storage import library, unsaved
from game.storage.unsaved import Unsaved


def offer(host: Host, autosaves: Sequence[Path]) -> None:
    """Whichever is chosen, both benches get their work back."""
    found = unsaved.claim(autosaves) if autosaves else {}
    choices = {
        f"Go on in the {bench}": partial(take, host, *(found[b] for b in found if b != bench), one)
        for bench, one in found.items()
    }
    text = "Your unsaved work was kept. If you leave it now, it waits at the end of Wall levels."
    if choices:
        host.push(MenuScreen(host, "Welcome back", text, {**choices, "Not now": lambda: None}))


def take(host: Host, *leftovers: Unsaved) -> None:
    """Put each back on the bench that it came from, and show the last."""

    def resume(levels: Sequence[Level | BadInput]) -> None:
        for leftover, level in zip(leftovers, levels, strict=True):
            with host.reporting():
                if isinstance(level, BadInput):
                    raise level
                host.resume(leftover.bench, level)
                library.remove(leftover.path)  # It has an autosave again.

    wait(host, "Opening", "Your unsaved work", lambda: [one.contents for one in leftovers], resume)
