"""Changing a workbench's board: at once if it is small, else with progress and a way to cancel."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from game.rules.sandbox import Sandbox
from game.rules.shapes import Stamp
from game.screens.dialogs import wait
from game.screens.screen import Host
from game.session.session import Session

T = TypeVar("T")
_SMALL_BYTES, _SMALL_AREA, _SMALL_STAMP = 1 << 17, 1 << 20, 100_000


class Edits:
    def __init__(self, host: Host, session: Session[Sandbox]) -> None:
        self._host, self._session = host, session

    def apply(
        self,
        change: Callable[[Sandbox], Sandbox],
        then: Callable[[], object] = lambda: None,
        *,
        first: bool = True,
        stamp: Stamp | None = None,
    ) -> None:
        """`first` is as for `Session.edit`, and `stamp` is any that the change works on."""

        def commit(state: Sandbox) -> None:
            self._session.edit(state, first=first)
            then()

        self.compute(partial(change, self._session.state), commit, stamp)

    def compute(
        self, work: Callable[[], T], then: Callable[[T], object], stamp: Stamp | None = None
    ) -> None:
        """Hand the result of `work` to `then`. It may run in a thread, and must change nothing."""
        state = self._session.state
        board = state.board
        large = board.vast or board.cells.nbytes > _SMALL_BYTES or state.frame.area > _SMALL_AREA
        if large or (stamp and len(stamp.squares) > _SMALL_STAMP):
            wait(self._host, "Working", "A pattern this large takes a while.", work, then)
        else:
            then(work())
