"""Aiming with a gamepad's stick. A square at a time is too slow for so wide a board."""

from collections.abc import Sequence

from game.parts.board.drawing_view import DrawingView
from game.ui.pads import Pad
from game.ui.steering import GridMover, eased

_SQUARES_A_SECOND = 48


class Stick:
    def __init__(self, view: DrawingView) -> None:
        self._view, self._mover = view, GridMover()

    def update(self, elapsed: float, pads: Sequence[Pad]) -> bool:
        """Say whether the cursor has moved."""
        view, tilt = self._view, sum(eased(pad.left) for pad in pads)
        if not (tilt and view.focused):
            return False
        square = self._mover.moved(view.square, tilt * _SQUARES_A_SECOND * elapsed)
        view.cursor = view.board().box.nearest(square)
        view.by_keyboard = True
        view.camera.reveal(*view.cursor)
        return True
