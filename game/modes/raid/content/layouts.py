"""How a route lays out a wave for each goal. `depth` is the number of stops that came before."""

from collections.abc import Callable
from functools import partial

from game.engine import Box, Chance
from game.modes.raid.rules.fields import FIELD
from game.modes.raid.rules.script import Part, Wave


def _block(put: str, x: int, y: int, width: int, height: int, phase: int = 1) -> Part:
    return Part(put, (x, y), size=(width, height), phase=phase)


def _quota(wave: Wave, depth: int, chance: Chance, first: int, in_ten_stops: int) -> Wave:
    return wave._replace(quota=first + in_ten_stops * depth // 10)


def _calmer(wave: Wave, percent: int) -> Wave:
    return wave._replace(pace=wave.pace * percent // 100)


def _with_parts(wave: Wave, parts: list[Part]) -> Wave:
    """Floor comes first, so that it takes away none of the others."""
    return wave._replace(parts=tuple(sorted(parts, key=lambda part: part.put != "floor")))


def _hold(wave: Wave, depth: int, chance: Chance, seconds: int) -> Wave:
    x, y = chance.choice([(8, 8), (8, 32), (68, 8), (68, 32), (38, 4), (38, 36)])
    return wave._replace(quota=seconds, zone=(x, y, 20, 14))


def _gather(wave: Wave, depth: int, chance: Chance, pickups: int) -> Wave:
    return wave._replace(quota=pickups, mutants=200)


def _outrun(wave: Wave, depth: int, chance: Chance, beacons: int) -> Wave:
    return _calmer(wave, 40)._replace(quota=beacons + depth // 4)


def _purge(wave: Wave, depth: int, chance: Chance, floods: int) -> Wave:
    return _calmer(wave, 25)._replace(quota=floods + depth // 8)


def _escort(wave: Wave, depth: int, chance: Chance) -> Wave:
    """Mines lie in the convoy's way."""
    mines = [
        Part(chance.choice(["pentadecathlon", "galaxy"]), (x, 18 + chance.below(9)))
        for x in (28, 62, 80)
    ]
    return wave._replace(parts=(_block("floor", 0, 21, FIELD.width, 12), *mines))


_PENS = (80, 19), (0, 19), (40, 0), (40, 38), (0, 0), (80, 38), (80, 0), (0, 38)
_PEN = 16


def _pen(
    x: int, y: int, put: str, phase: int = 1, strength: int = 0, *, charged: bool = False
) -> tuple[Part, ...]:
    """A nest on a grate at the edge, with a free lane to it along the field's longer side."""
    pen = Box(x, y, _PEN, _PEN)
    lane = Box(x - 16, y + 5, _PEN + 32, 6).overlap(FIELD)
    inset = 4 + (put != "nest")
    nest = Part(put, (x + inset, y + inset), phase=phase, strength=strength, charged=charged)
    return _block("floor", *lane), _block("grate", *pen, phase), nest


def _nests(wave: Wave, depth: int, chance: Chance, charged_from: int) -> Wave:
    parts: list[Part] = []
    for n, place in enumerate(chance.shuffled(_PENS)[: 3 + depth // 9]):
        put = "hive" if n < depth // 4 else "nest"
        parts += _pen(*place, put, charged=not n and depth >= charged_from)
    return _with_parts(_calmer(wave, 70), parts)


def _bank(wave: Wave, depth: int, chance: Chance) -> Wave:
    """Two nests in cups that open towards the edge, with walls across every straight lane."""
    parts: list[Part] = []
    for x, flipped in zip(chance.shuffled([24, 72]), (False, True), strict=True):
        boxes = [
            ("grate", Box(x - 22, 0, 44, 23)),
            *(("wall", Box(left, 13, 2, 10)) for left in (x - 8, x + 6)),
            *(("wall", Box(left, 0, 2, 13)) for left in (x - 24, x + 22)),
            ("wall", Box(x - 8, 21, 16, 2)),
            ("floor", Box(x - 18, 23, 36, 12)),
            ("nest", Box(x - 4, 11, 8, 8)),
        ]
        for put, box in boxes:
            y = FIELD.height - box.bottom if flipped else box.y
            parts.append(
                Part(put, (box.x, y)) if put == "nest" else _block(put, box.x, y, *box.size)
            )
    return _with_parts(_calmer(wave, 55), parts)


LAYOUTS: dict[str, Callable[[Wave, int, Chance], Wave]] = {
    "turn": partial(_quota, first=400, in_ten_stops=1700),
    "garden": partial(_quota, first=80, in_ten_stops=70),
    "hold": partial(_hold, seconds=55),
    "gather": partial(_gather, pickups=12),
    "outrun": partial(_outrun, beacons=11),
    "purge": partial(_purge, floods=6),
    "escort": _escort,
    "nests": partial(_nests, charged_from=10),
    "bank": _bank,
}

LESSON = Wave(
    "First flight",
    "lesson",
    speed=12,
    pace=0,
    parts=(_block("floor", 28, 19, 52, 16), *_pen(*_PENS[0], "nest", phase=2, strength=120)),
    gentle=True,
)
