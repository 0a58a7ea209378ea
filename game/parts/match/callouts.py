"""Words that rise over a board for a moment."""

from dataclasses import dataclass

from game.engine import Box
from game.parts.board.view import BoardView
from game.ui import fonts, theme
from game.ui.canvas import Canvas


@dataclass
class _Callout:
    text: str
    at: Box
    colour: theme.Colour
    size: int
    seconds: float
    share: float = 0
    """Of its time, that has gone."""


class Callouts:
    def __init__(self, view: BoardView) -> None:
        self._view = view
        self._shown: dict[Box, _Callout] = {}

    @property
    def texts(self) -> list[str]:
        return [callout.text for callout in self._shown.values()]

    def say(self, text: str, at: Box, colour: theme.Colour, size: int, seconds: float) -> None:
        """In the middle of those squares, in place of any other there that is no larger."""
        if at not in self._shown or self._shown[at].size <= size:
            self._shown[at] = _Callout(text, at, colour, size, seconds)

    def age(self, elapsed: float) -> bool:
        """Say whether there were any."""
        before = self._shown
        for callout in before.values():
            callout.share += elapsed / callout.seconds
        self._shown = {at: callout for at, callout in before.items() if callout.share < 1}
        return bool(before)

    def draw(self, canvas: Canvas) -> None:
        for callout in self._shown.values():
            x, y = self._view.area_of(callout.at).center
            y -= 0 if self._view.look().calm else round(22 * callout.share)
            pixels = max(4, canvas.px(callout.size))
            for colour, offset in (((0, 0, 0), 2), (callout.colour, 0)):
                image = fonts.render(callout.text, pixels, colour, True).copy()
                image.set_alpha(round(255 * min(1, 3 - 3 * callout.share)))
                canvas.image(image, (x + offset, y + offset))
