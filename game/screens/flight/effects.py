"""What is seen and heard of an event for a moment: rings, sparks, words and a shaken field."""

from dataclasses import dataclass
from math import cos, sin

from game.engine import Colour
from game.engine.keys import Ints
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
from game.screens.flight import colours, sprites
from game.screens.flight.floor import Light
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
_MOST_ZAPS, _MOST_ARCS, _ARC_LENGTH, _WORTH_TELLING = 4, 24, 4, 4
_CHAINS = 50, 100, 200, 400
_MOST_BLASTS, _BLAST_GAP = 3, 1 / 3
_MERGED = 14
"""The same words within this many squares become one."""
_MOTE_SECONDS = 0.18
_SHAKE_KEPT = 0.002
"""The share of a shake that is left after a second."""


@dataclass(eq=False)
class _Effect:
    place: complex
    colour: Colour
    seconds: float
    size: float = 0
    text: str = ""
    towards: complex = 0
    figure: str = ""
    count: int = 1
    cells: Ints | None = None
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
        self._blasts: list[_Effect] = []
        self._arcs: list[_Effect] = []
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
                self.blast(place, colours.TEAMS[team], 9)
            case ChargeTurned(cells=cells, planting=planting):
                self._zap(world, team, cells)
                if planting and planting.turned >= _WORTH_TELLING:
                    size = 1.1 + min(1, planting.turned / 150)
                    self.words(
                        place - 2j,
                        planting.name.upper(),
                        colours.PALE[team],
                        size,
                        str(planting.turned),
                    )
                if planting and (chain := chain_reached(event)):
                    self.words(place + 2j, "CHAIN", colours.SPARK, 2.6, str(chain))
                    self.blast(place, colours.SPARK, 26)
                    self.shake(0.5)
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

    def blast(self, place: complex, colour: Colour, radius: float) -> None:
        """A wave of light runs out over the floor. One that would follow too soon is left out."""
        if not (
            self.calm or any(old.age < _BLAST_GAP and old.size >= radius for old in self._blasts)
        ):
            self._blasts = [*self._blasts, _Effect(place, colour, 0.3 + radius / 50, radius)][
                -_MOST_BLASTS:
            ]

    def words(
        self, place: complex, text: str, colour: Colour, size: float = 1.4, figure: str = ""
    ) -> None:
        """The same words nearby are merged. They show the latest `figure`, or else a count."""
        same = [old for old in self._words if old.text == text and abs(old.place - place) < _MERGED]
        new = _Effect(place, colour, 0.3 + 0.45 * size, size, text, figure=figure)
        if same:
            new.place, new.count = same[0].place, same[0].count + 1
        self._words = [*(old for old in self._words if old not in same), new][-_MOST_WORDS:]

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
        for effects in (self._rings, self._words, self._motes, self._blasts, self._arcs):
            for effect in effects:
                effect.age += elapsed
            effects[:] = [effect for effect in effects if effect.share < 1]

    def draw(self, sheet: Sheet, floor: Colour) -> None:
        self._sparks.draw(sheet.surface, sheet.camera)
        for ring in self._rings:
            grown = 1 if self.calm else 1 - 0.6 * (1 - ring.share) ** 3
            colour = mix(ring.colour, floor, ring.share**2)
            sheet.ring(colour, ring.place, ring.size * grown, 0.12 + 0.2 * (1 - ring.share))
        for mote in self._motes:
            sheet.ring(mote.colour, mote.place + (mote.towards - mote.place) * mote.share, 0.3, 0.3)
        for arc in self._arcs:
            if arc.cells is not None:
                sheet.fill(
                    sprites.flash(sheet.side, arc.colour, round(1 - arc.share, 1)), arc.cells
                )
            else:
                jagged = _jagged(arc.place, arc.towards, int(arc.age * 30) * (not self.calm))
                sheet.line(mix(arc.colour, floor, 0.45), jagged, 0.4 * (1 - arc.share))
                sheet.line(colours.WHITE, jagged, 0.14 * (1 - arc.share))

    def write(self, sheet: Sheet) -> None:
        """The largest words get their place first."""
        for one in sorted(self._words, key=lambda one: -one.size):
            risen = 2.5j + (0 if self.calm else 1.5j * one.share)
            text = f"{one.text} {one.figure or f'x{one.count}' * (one.count > 1)}".strip()
            sheet.write(
                one.place - risen, text, one.colour, one.size, 4 - 4 * one.share, gives_way=True
            )

    @property
    def lights(self) -> list[Light]:
        return [
            Light(
                one.place,
                one.colour,
                0.8 * (1 - one.share),
                3 + one.size / 4,
                one.size * one.share**0.6,
            )
            for one in self._blasts
        ]

    def _zap(self, world: World, team: int, cells: Ints) -> None:
        """The cells flash, and lightning strikes some of them from the charge that turned them."""
        field, terrain = world.field, world.field.terrain
        arcs = [_Effect(0, colours.PALE[team], 0.4, cells=cells)]
        for index in cells[:: 1 + len(cells) // _MOST_ZAPS].tolist():
            near = field.find(team, terrain.disc(*terrain.position(index), _ARC_LENGTH))
            if len(sources := near[field.charged[near]]):
                end = place_of(terrain.position(index))
                way = place_of(
                    terrain.offset(terrain.position(index), terrain.position(sources[-1]))
                )
                arcs.append(_Effect(end, colours.SPARK, 0.2, towards=end + way))
                self.sparks(end, colours.SPARK, 2)
        self._arcs = [*self._arcs, *arcs][-_MOST_ARCS:]


def chain_reached(event: Event) -> int:
    """The round number of cells that one pattern has just passed, or 0."""
    if not (isinstance(event, ChargeTurned) and event.planting):
        return 0
    total = event.planting.turned
    return max((one for one in _CHAINS if total - len(event.cells) < one <= total), default=0)


def _jagged(start: complex, end: complex, flicker: int) -> list[complex]:
    phase = 7 * start.real + 13 * start.imag + 2.4 * flicker
    bends = (complex(n / 4, 0.2 * sin(phase + 2.6 * n)) for n in (1, 2, 3))
    return [start, *(start + (end - start) * bend for bend in bends), end]
