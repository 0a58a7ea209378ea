"""Cards with a picture of a level, for the level browser and the choice of map."""

from collections.abc import Callable

from pygame import Rect, Surface

from game.engine import BadInput, Board
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import cut_bottom, cut_grid, cut_top
from game.view import painter
from game.view.look import Look

_GAP = 12
_CAPTION_HEIGHT = 66
_LOOK = Look(grid=False)


class Thumbnail:
    """Keeps its picture for as long as the size stays the same."""

    def __init__(self, board: Callable[[], Board], marks: painter.Marker | None = None) -> None:
        self._board, self._marks = board, marks
        self._image: tuple[tuple[int, int], Surface] | None = None

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        size = canvas.pixels(Rect((0, 0), rect.size)).size
        if not self._image or self._image[0] != size:
            self._image = size, painter.thumbnail(self._board(), size, _LOOK, self._marks)
        canvas.box(rect, theme.WELL, radius=4)
        canvas.image(self._image[1], rect.center)


class Poster:
    """Draws a card's face."""

    def __init__(
        self,
        name: str,
        text: str,
        board: Callable[[], Board] | None,
        marks: painter.Marker | None = None,
        colour: theme.Colour = theme.TEXT,
    ) -> None:
        self._name, self._text, self._colour = name, text, colour
        self._picture = Thumbnail(board, marks) if board else None

    @staticmethod
    def of_error(error: BadInput) -> "Poster":
        return Poster("Cannot be opened", str(error), None, colour=theme.BAD)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        room = rect.inflate(-20, -16)
        if self._picture:
            caption = cut_bottom(room, _CAPTION_HEIGHT, 2)
            self._picture.draw(canvas, room)
            room = caption
        canvas.text(
            self._name, cut_top(room, 28, 0).midleft, 17, self._colour, bold=True, width=room.width
        )
        canvas.paragraph(self._text, room, theme.SMALL)


def card_rects(area: Rect, count: int, least_width: int) -> list[Rect]:
    """Take room for that many cards off the top of `area`."""
    across = max(1, area.width // least_width)
    height = round((area.width / across - 32) * 0.6) + _CAPTION_HEIGHT + 18
    return cut_grid(area, count, across, height, _GAP)
