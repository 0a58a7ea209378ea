"""The large words across the field."""

from typing import NamedTuple

from game.engine import Colour
from game.screens.flight.sheet import Sheet
from game.ui import theme
from game.view.look import mix

BANNER_SECONDS = 2.8


class Banner(NamedTuple):
    over: str
    title: str
    under: str
    colour: Colour
    striped: bool = False
    on_top: bool = False
    """Whether it may cover the cells, as it can when nothing is a danger any more."""

    def draw(self, sheet: Sheet, age: float, *, calm: bool) -> None:
        width, height = (length / sheet.side for length in sheet.rect.size)
        opacity, middle = min(age * 6, (BANNER_SECONDS - age) * 2.5), complex(width / 2, height / 4)
        slide = 0 if calm else 14 * max(0, 1 - age * 4) ** 2
        if self.on_top:
            sheet.shade(middle.imag - 6, 12, 0.7 * min(1, opacity))
        if self.striped and opacity > 0.2:
            colour = mix(theme.PAGE, self.colour, 0.55 * min(1, opacity))
            for y, way in ((-6.5, 1), (6.5, -1)):
                start = complex((0 if calm else way * age * 8 % 4) - 4, middle.imag + y)
                for x in range(0, int(width) + 8, 4):
                    sheet.polygon(
                        colour, (start + x + c for c in (-0.5j, 2 - 0.5j, 1 + 0.5j, -1 + 0.5j))
                    )
        sheet.write(middle - 4j + slide, self.over.upper(), theme.TEXT, 1.6, opacity)
        sheet.write(middle - slide, self.title.upper(), self.colour, min(5, width / 18), opacity)
        sheet.write(middle + 4.2j + slide, self.under, theme.TEXT, min(1.6, width / 56), opacity)
