"""What is seen and heard of an event for a moment: rings, sparks, words and a shaken field."""

from dataclasses import dataclass
from math import cos, sin

from game.engine import Colour
from game.flight.events import (
    Absorbed,
    Burst,
    ChargeTurned,
    Dash,
    DirectHit,
    DryFire,
    Event,
    Graze,
    Harvest,
    Plant,
    Shot,
    WallHit,
)
from game.flight.ships import World
from game.screens.flight import colours
from game.screens.flight.sheet import Sheet, place_of
from game.ui import theme
from game.view.look import mix
from game.view.sparks import Sparks
from game.view.synth import Cue

CUES: dict[type[Event], Cue] = {
    Shot: Cue.SHOT,
    DryFire: Cue.DRY,
    Burst: Cue.TURN,
    Harvest: Cue.HARVEST,
    Graze: Cue.GRAZE,
    Dash: Cue.DASH,
    Plant: Cue.PLANT,
    ChargeTurned: Cue.ZAP,
    Absorbed: Cue.HARVEST,
    DirectHit: Cue.WHOLE,
}
_MOST_WORDS, _MOST_RINGS, _MOST_MOTES = 7, 32, 60
_MOST_ZAPS, _WORTH_TELLING = 4, 4
_MOTE_SECONDS = 0.18
_SHAKE_KEPT = 0.002
"""The share of a shake that is left after a second."""


@dataclass
class _Effect:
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


def across(world: World, event: Event) -> float:
    """Where an event is heard, from 0 on the left to 1 on the right."""
    return min(1, max(0, place_of(event.at).real / world.field.terrain.width))


class Effects:
    def __init__(self) -> None:
        self.calm = False
        """With reduced motion, nothing flies, flashes or shakes."""
        self._sparks = Sparks()
        self._rings: list[_Effect] = []
        self._words: list[_Effect] = []
        self._motes: list[_Effect] = []
        self._shake = self._clock = 0.0

    @property
    def shift(self) -> tuple[float, float]:
        """How far the field is shaken aside, in squares."""
        return self._shake * sin(self._clock * 71), self._shake * cos(self._clock * 53)

    def show(self, world: World, event: Event) -> None:
        """Start the effects of one of flight's own events."""
        place, team = place_of(event.at), world.ships[event.seat or 0].team
        match event:
            case WallHit():
                self.sparks(place, theme.DIM, 3)
            case Burst(radius=radius):
                self.ring(place, colours.PALE[team], radius + 0.5, 0.16 + 0.025 * radius)
                self.sparks(place, colours.TEAMS[team], 2 * radius)
            case Harvest(cells=cells):
                places = [place_of(world.field.terrain.position(n)) for n in cells[:12].tolist()]
                self.motes(places, colours.PALE[team], towards=place)
            case Graze():
                self.words(place, "CLOSE", colours.FLAME, 1.1)
                self.sparks(place, colours.FLAME, 6)
            case Dash():
                self.ring(place, colours.GOLD, 3)
                self.sparks(place, colours.FLAME, 12)
            case Plant(planting=planting):
                self.ring(place, colours.PALE[team], max(planting.placed.shape.size) / 2 + 2)
                self.sparks(place, colours.PALE[team], 14, flash=True)
            case ChargeTurned(cells=cells, planting=planting):
                for index in cells[:: 1 + len(cells) // _MOST_ZAPS].tolist():
                    self.ring(place_of(world.field.terrain.position(index)), colours.SPARK, 1.3)
                self.sparks(place, colours.SPARK, min(12, 2 * len(cells)))
                if planting and planting.turned >= _WORTH_TELLING:
                    size = 1.1 + min(1, planting.turned / 150)
                    text = f"{planting.name.upper()} {planting.turned}"
                    self.words(place - 2j, text, colours.PALE[team], size)
            case DirectHit():
                self.words(place + 3j, "DIRECT HIT", theme.GOOD, 1.2)
                self.ring(place, theme.GOOD, 5, 0.35)
            case Absorbed():
                self.ring(place, colours.PALE[team], 2.5)

    def sparks(self, place: complex, colour: Colour, count: int, *, flash: bool = False) -> None:
        if not self.calm:
            self._sparks.burst((place.real, place.imag), colour, count)
            if flash:
                self._sparks.flash((place.real, place.imag), colour)

    def ring(self, place: complex, colour: Colour, radius: float, seconds: float = 0.25) -> None:
        self._rings = [*self._rings, _Effect(place, colour, seconds, radius)][-_MOST_RINGS:]

    def words(self, place: complex, text: str, colour: Colour, size: float = 1.4) -> None:
        """New words replace any that they would cover."""
        offsets = ((old, old.place - place) for old in self._words)
        apart = [old for old, offset in offsets if abs(offset.imag) > 2 or abs(offset) > 12]
        self._words = [*apart, _Effect(place, colour, 0.3 + 0.45 * size, size, text)][-_MOST_WORDS:]

    def motes(self, places: list[complex], colour: Colour, towards: complex) -> None:
        if not self.calm:
            new = (_Effect(place, colour, _MOTE_SECONDS, towards=towards) for place in places)
            self._motes = [*self._motes, *new][-_MOST_MOTES:]

    def shake(self, squares: float) -> None:
        self._shake = 0 if self.calm else max(self._shake, squares)

    def age(self, elapsed: float) -> None:
        self._clock += elapsed
        self._shake *= _SHAKE_KEPT**elapsed
        self._sparks.age(elapsed)
        for effects in (self._rings, self._words, self._motes):
            for effect in effects:
                effect.age += elapsed
            effects[:] = [effect for effect in effects if effect.share < 1]

    def draw(self, sheet: Sheet, floor: Colour, *, words: bool = True) -> None:
        self._sparks.draw(sheet.surface, sheet.camera)
        for ring in self._rings:
            grown = 1 if self.calm else 1 - 0.6 * (1 - ring.share) ** 3
            colour = mix(ring.colour, floor, ring.share**2)
            sheet.ring(colour, ring.place, ring.size * grown, 0.12 + 0.2 * (1 - ring.share))
        for mote in self._motes:
            sheet.ring(mote.colour, mote.place + (mote.towards - mote.place) * mote.share, 0.3, 0.3)
        for one in self._words if words else ():
            risen = 2.5j + (0 if self.calm else 1.5j * one.share)
            sheet.write(one.place - risen, one.text, one.colour, one.size, 4 - 4 * one.share)
