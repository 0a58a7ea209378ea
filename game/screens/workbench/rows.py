"""The rows that side panels are made of."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pygame import Rect

from game.engine import Parameter
from game.ui.buttons import Button
from game.ui.field import Field
from game.ui.icons import Icon
from game.ui.layout import cut_right, cut_top
from game.ui.widget import Drawing, Widget, heading

ROW, SECTION = 30, 14
_LONGEST_LINE = 200


def number_row(
    rect: Rect,
    id: str,
    label: str,
    parameter: Parameter[Any],
    stops: Sequence[float],
    get: Callable[[], float],
    put: Callable[[float], None],
) -> Iterator[Widget]:
    """A number to type, between buttons that change it without a keyboard."""

    def change(value: float) -> None:
        if value != get():
            put(value)

    def typed(text: str) -> None:
        change(parameter.parsed(text))

    def lower() -> None:
        change(max((stop for stop in stops if stop < get()), default=get()))

    def higher() -> None:
        change(min((stop for stop in stops if stop > get()), default=get()))

    plus, field, minus = (cut_right(rect, width, 4) for width in (ROW, 60, ROW))
    yield Drawing(
        rect, lambda canvas, at: canvas.text(label, at.move(2, 0).midleft, 14, width=at.width)
    )
    steps = (
        Button(minus, f"less {id}", "Less", lower, icon=Icon.MINUS),
        Button(plus, f"more {id}", "More", higher, icon=Icon.PLUS),
    )
    for button in steps:
        button.focusable = False
    yield from (steps[0], Field(field, id, lambda: f"{get():g}", typed), steps[1])


def count_row(
    area: Rect,
    id: str,
    label: str,
    stops: Sequence[int],
    get: Callable[[], int],
    put: Callable[[int], None],
) -> Iterator[Widget]:
    """A whole number from the first stop to the last, taken off the top of `area`."""
    limit = Parameter(stops[0], stops[0], stops[-1], name=label)
    return number_row(
        cut_top(area, ROW, 4), id, label, limit, stops, get, lambda value: put(int(value))
    )


def text_row(
    area: Rect, id: str, label: str, get: Callable[[], str], put: Callable[[str], object]
) -> Iterator[Widget]:
    """A line of text under its label, taken off the top of `area`."""
    yield heading(cut_top(area, 16), label)
    yield Field(cut_top(area, ROW, SECTION), id, get, lambda text: put(text.strip()), _LONGEST_LINE)
