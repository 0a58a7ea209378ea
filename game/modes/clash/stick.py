"""Aiming with a gamepad's stick. A square at a time is too slow for so wide a board."""

from collections.abc import Sequence
from math import hypot

from game.parts.board.drawing_view import DrawingView
from game.ui.pads import Pad

_SQUARES_A_SECOND = 48


class Stick:
    def __init__(self, view: DrawingView) -> None:
        self._view = view
        self._owed = 0.0, 0.0
        """The part of a square that it has moved, and the cursor has not."""

    def update(self, elapsed: float, pads: Sequence[Pad]) -> bool:
        """Say whether the cursor has moved."""
        view = self._view
        x, y = next((pad.left for pad in pads if any(pad.left)), (0, 0))
        if not ((x or y) and view.focused):
            return False
        reach = _SQUARES_A_SECOND * hypot(x, y) * elapsed  # A slight tilt is for fine aim.
        x, y = self._owed[0] + x * reach, self._owed[1] + y * reach
        self._owed = x - round(x), y - round(y)
        column, row = view.square
        view.cursor = view.board().box.nearest((column + round(x), row + round(y)))
        view.by_keyboard = True
        view.camera.reveal(*view.cursor)
        return True
