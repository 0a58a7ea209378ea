"""The practice before a first match. Each step waits until blue has done it."""

from collections.abc import Callable
from typing import NamedTuple

from game.flight.events import Burst, Dash, Event, Harvest, Plant
from game.flight.geometry import SQUARE
from game.modes.dogfight.rules.state import DogfightState, Downed, HillScored
from game.rules.match import Side

PUPIL = Side.BLUE
"""Both a side and a seat."""


class Step(NamedTuple):
    text: str
    """The names of the player's controls go in the braces."""
    done: Callable[[DogfightState], bool]


def _did(kind: type[Event], seat: int = PUPIL) -> Callable[[DogfightState], bool]:
    return lambda fight: any(isinstance(one, kind) and one.seat == seat for one in fight.events)


def _is_on_a_hill(fight: DogfightState) -> bool:
    x, y = (part // SQUARE for part in fight.ships[PUPIL].at)
    return any(hill.grown(2).has((x, y)) for hill in fight.hills)


def _turned_cells(fight: DogfightState) -> bool:
    return any(isinstance(one, Burst) and one.turned for one in fight.events)


def _took_a_hill(fight: DogfightState) -> bool:
    return any(isinstance(one, HillScored) and one.side is PUPIL for one in fight.events)


STEPS = (
    Step("{fly}: fly to one of the three hills", _is_on_a_hill),
    Step("{fire}: shoot grey cells, and they turn blue", _turned_cells),
    Step("Fly through blue to reload", _did(Harvest)),
    Step("{plant}: plant a pattern. {switch} changes it", _did(Plant)),
    Step("A hill scores for the side with more cells in it. Take one", _took_a_hill),
    Step("{dash}: dash. Nothing can hit you in a dash", _did(Dash)),
    Step("Down the red ship, with two quick hits or with your cells", _did(Downed, PUPIL.rival)),
)
