"""Directions from keys and sticks. A direction is a complex number, with y downwards."""

from collections.abc import Callable, Mapping

from game.ui.intents import Intent

Directions = Mapping[Intent, complex]

_VECTORS = {"up": -1j, "left": -1 + 0j, "down": 1j, "right": 1 + 0j}
D_PAD = tuple(f"pad:{way}" for way in _VECTORS)


def direction_intents(name: str, about: str, *keys: str, repeats: bool = False) -> Directions:
    """The keys are for up, left, down and right. Without an `about`, they cannot be rebound."""
    return {
        Intent(f"{name} {way}", key, "", about and f"{about} {way}", repeats): _VECTORS[way]
        for way, key in zip(_VECTORS, keys, strict=True)
    }


def direction(keys: Directions, down: Callable[[Intent], bool]) -> complex:
    """The sum of the directions whose keys are down."""
    return sum((one for intent, one in keys.items() if down(intent)), 0j)


def eased(stick: tuple[float, float]) -> complex:
    """The stick's tilt with its length squared, so that a slight tilt gives fine aim."""
    return complex(*stick) * abs(complex(*stick))


class GridMover:
    """Moves by whole squares, and carries the fraction of a square over to the next move."""

    def __init__(self) -> None:
        self._remainder = 0j

    def moved(self, square: tuple[int, int], by: complex) -> tuple[int, int]:
        self._remainder += by
        dx, dy = round(self._remainder.real), round(self._remainder.imag)
        self._remainder -= complex(dx, dy)
        return square[0] + dx, square[1] + dy
