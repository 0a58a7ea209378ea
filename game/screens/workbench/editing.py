"""What a mode adds to the editor."""

from collections.abc import Iterable, Sequence

from pygame import Rect

from game.engine import Edge
from game.formats.level import Level
from game.rules.sandbox import Sandbox
from game.rules.symmetry import mirrored
from game.screens.board.tools import Tool
from game.screens.board_view import BoardView
from game.screens.dialogs import Choices
from game.screens.screen import Host, Screen
from game.screens.workbench.panel import Tab
from game.session.session import Session
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.layout import cut_top
from game.ui.widget import Widget

_UNEVEN = "The walls are not symmetric, so one side may have the better half. Use a mirror."


class Editing:
    """Every hook is optional. The first four are asked whatever the level's mode is."""

    def __init__(
        self, about: str = "", *, sided: bool = False, size: tuple[int, int] | None = None
    ) -> None:
        """`about` says how to make such a level. One that is `sided` should be symmetric.

        A `size` is offered if the editor's usual board is too small for the mode.
        """
        self.about, self._sided, self._size = about, sided, size

    def tools(self) -> Sequence[Tool]:
        return ()

    def tabs(self, session: Session[Sandbox]) -> Sequence[Tab]:
        return ()

    def layout(self, level: Level) -> object:
        """All that decides which controls those tabs have."""
        return None

    def finished(self, level: Level, draft: Sandbox) -> Level:
        """The level as it is saved, with whatever the mode keeps of the draft."""
        return level

    def chosen(self, draft: Sandbox) -> Sandbox:
        """The level has just been given this mode."""
        return draft

    def fields(self, session: Session[Sandbox], area: Rect) -> Iterable[Widget]:
        """At the end of the Level tab."""
        if size := self._size:

            def resize() -> None:
                board = session.state.board
                session.edit(
                    session.state.reshaped(*size, board.edge if board.bounded else Edge.DEAD)
                )

            yield Button(cut_top(area, 36), "usual size", "Resize to {} x {}".format(*size), resize)

    def annotate(self, canvas: Canvas, view: BoardView, level: Level) -> None:
        """Draw over the board."""

    def advice(self, level: Level, draft: Sandbox) -> str:
        """What to do next, once the level can be played."""
        if self._sided and not mirrored(draft.board):
            return _UNEVEN
        return "Draw the board, choose its mode on the Level tab, then Test it."

    def caution(self, level: Level) -> str:
        """What to say when the level has been saved as it is."""
        return ""

    def test_screen(
        self, host: Host, level: Level, session: Session[Sandbox], exits: Choices
    ) -> Screen | None:
        """One that reports back to the editor's session, if the usual screen will not do."""
        return None
