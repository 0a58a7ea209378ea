"""Going back to work that was never saved, or to a match that is waiting."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game import notices
from game.engine import BadInput
from game.formats.level import DEFAULT_MODE, Level
from game.screens.dialogs import MenuScreen, wait
from game.screens.screen import Host
from game.shell.modes import in_menu_order
from game.storage import held_seats, unsaved
from game.storage.unsaved import Unsaved


def offer(host: Host, autosaves: Sequence[Path]) -> None:
    """They go to the shelf. Whichever is chosen, each mode gets its latest back."""
    latest = {_mode_of(one): one for one in reversed(unsaved.shelve(*autosaves))}
    choices = {
        label: partial(take, host, *(latest[m] for m in latest if m != mode), latest[mode])
        for mode, (label, _) in _recoveries().items()
        if mode in latest
    }
    text = "Your unsaved work was kept. If you leave it now, it waits at the end of Wall levels."
    if choices:
        host.push(MenuScreen(host, "Welcome back", text, {**choices, "Not now": lambda: None}))


def offer_seat(host: Host) -> None:
    def go_back() -> None:
        from game.net.invitation import Invitation  # Imported late for a faster launch.
        from game.shell.online.join import JoinScreen

        host.push(JoinScreen(host, Invitation.parse(seats[0].invitation)))

    if seats := held_seats.waiting():
        choices = {"Go back to it": go_back, "Not now": lambda: None}
        host.push(
            MenuScreen(host, "Your match waits", "Your seat is held, but not for long.", choices)
        )


def take(host: Host, *entries: Unsaved) -> None:
    """Give each back to the mode that it came from, and show the last."""

    def resume(levels: Sequence[Level | BadInput]) -> None:
        for entry, level in zip(entries, levels, strict=True):
            if isinstance(level, BadInput):
                notices.report(f"Unsaved work could not be opened, and is kept as it is. {level}")
            else:
                _, recover = _recoveries()[_mode_of(entry)]
                recover(host, level, entry.path)

    wait(host, "Opening", "Your unsaved work", lambda: [one.contents for one in entries], resume)


def _recoveries() -> dict[str, tuple[str, Callable[[Host, Level, Path], object]]]:
    modes = in_menu_order().items()
    return {name: screens.recovery for name, screens in modes if screens.recovery}


def _mode_of(entry: Unsaved) -> str:
    return next(filter(entry.path.name.startswith, _recoveries()), DEFAULT_MODE)
