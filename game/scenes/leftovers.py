"""Offering the work that was in hand when the game last ended."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.formats.level import Level
from game.scenes.dialogs import MenuScene
from game.scenes.scene import Host
from game.scenes.waiting import wait
from game.storage import library, unsaved
from game.storage.unsaved import Bench, Leftover

Resume = Callable[[Bench, Level], None]


def offer(host: Host, autosaves: Sequence[Path], resume: Resume) -> None:
    found = unsaved.claim(autosaves) if autosaves else {}
    choices = {
        f"Go on in the {bench}": partial(_take, host, resume, bench, leftover)
        for bench, leftover in found.items()
    }
    text = "Your unsaved work was kept. If you leave it now, it waits at the end of Wall levels."
    if choices:
        host.push(MenuScene(host, "Welcome back", text, {**choices, "Not now": lambda: None}))


def _take(host: Host, resume: Resume, bench: Bench, leftover: Leftover) -> None:
    def read(level: Level) -> None:
        resume(bench, level)
        library.remove(leftover.path)  # It has an autosave again.

    wait(host, "Opening", "Your unsaved work", leftover.read, read)
