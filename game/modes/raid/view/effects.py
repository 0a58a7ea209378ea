"""What is left of an event for a moment: rings, sparks, words and a shaken field."""

from dataclasses import dataclass
from math import cos, sin

from pygame import Surface

from game.engine import Colour
from game.modes.raid.view import colours
from game.modes.raid.view.sheet import Sheet
from game.ui import fonts
from game.view.look import mix
from game.view.sparks import Sparks

_MOST_WORDS, _MOST_RINGS, _MOST_MOTES = 7, 24, 60
_MOTE_SECONDS = 0.18
_SHAKE_KEPT = 0.002
"""After a second."""


@dataclass
class _Passing:
    place: complex
    colour: Colour
    seconds: float
    size: float = 0
    text: str = ""
    towards: complex = 0
    age: float = 0

    @property
    def share(self) -> float:
        return self.age / self.seconds


class Effects:
    def __init__(self) -> None:
        self.calm = False
        """Whether nothing may fly, flash or shake."""
        self._sparks = Sparks()
        self._rings: list[_Passing] = []
        self._words: list[_Passing] = []
        self._motes: list[_Passing] = []
        self._shake = self._clock = 0.0

    @property
    def shift(self) -> tuple[float, float]:
        """Of the field, in squares."""
        return self._shake * sin(self._clock * 71), self._shake * cos(self._clock * 53)

    def sparks(self, place: complex, colour: Colour, count: int, *, flash: bool = False) -> None:
        if not self.calm:
            self._sparks.burst((place.real, place.imag), colour, count)
            if flash:
                self._sparks.flash((place.real, place.imag), colour)

    def ring(self, place: complex, colour: Colour, radius: float, seconds: float = 0.25) -> None:
        self._rings = [*self._rings, _Passing(place, colour, seconds, radius)][-_MOST_RINGS:]

    def words(self, place: complex, text: str, colour: Colour, size: float = 1.4) -> None:
        """They take the place of any that they would cover."""
        apart = (
            w
            for w in self._words
            if abs(w.place.imag - place.imag) > 2 or abs(w.place - place) > 12
        )
        self._words = [*apart, _Passing(place, colour, 0.3 + 0.45 * size, size, text)][
            -_MOST_WORDS:
        ]

    def motes(self, places: list[complex], towards: complex) -> None:
        if not self.calm:
            new = (_Passing(place, colours.ICE, _MOTE_SECONDS, towards=towards) for place in places)
            self._motes = [*self._motes, *new][-_MOST_MOTES:]

    def shake(self, squares: float) -> None:
        self._shake = 0 if self.calm else max(self._shake, squares)

    def age(self, elapsed: float) -> None:
        self._clock += elapsed
        self._shake *= _SHAKE_KEPT**elapsed
        self._sparks.age(elapsed)
        for things in (self._rings, self._words, self._motes):
            for thing in things:
                thing.age += elapsed
            things[:] = [thing for thing in things if thing.share < 1]

    def draw(self, sheet: Sheet, floor: Colour) -> None:
        self._sparks.draw(sheet.surface, sheet.camera)
        for ring in self._rings:
            grown = 1 if self.calm else 1 - 0.6 * (1 - ring.share) ** 3
            colour = mix(ring.colour, floor, ring.share**2)
            sheet.ring(colour, ring.place, ring.size * grown, 0.12 + 0.2 * (1 - ring.share))
        for mote in self._motes:
            sheet.ring(mote.colour, mote.place + (mote.towards - mote.place) * mote.share, 0.3, 0.3)
        for words in self._words:
            risen = 2.5j + (0 if self.calm else 1.5j * words.share)
            write(
                sheet,
                words.place - risen,
                words.text,
                words.colour,
                words.size,
                4 - 4 * words.share,
            )


def write(
    sheet: Sheet, place: complex, text: str, colour: Colour, size: float, opacity: float = 1
) -> None:
    """Words on the field, and wholly inside it. `size` is in squares."""
    pixels = max(11, round(size * sheet.side))
    for shade, offset in (((0, 0, 0), 1 + pixels // 16), (colour, 0)):
        image = _faded(fonts.render(text, pixels, shade, True), opacity)
        rect = image.get_rect(center=sheet.pixel(place)).clamp(sheet.rect.inflate(-8, -4))
        sheet.surface.blit(image, rect.move(offset, offset))


def _faded(image: Surface, opacity: float) -> Surface:
    if opacity < 1:
        image = image.copy()
        image.set_alpha(round(255 * max(0, opacity)))
    return image
