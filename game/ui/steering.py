"""Directions from keys and sticks. A way is a complex number, with y downwards."""

from collections.abc import Callable, Mapping

from game.ui.intents import Intent

Ways = Mapping[Intent, complex]

_WAYS = {"up": -1j, "left": -1 + 0j, "down": 1j, "right": 1 + 0j}
D_PAD = tuple(f"pad:{way}" for way in _WAYS)


def ways(name: str, about: str, *keys: str, repeats: bool = False) -> Ways:
    """The keys are for up, left, down and right. Without an `about`, they cannot be changed."""
    return {
        Intent(f"{name} {way}", key, "", about and f"{about} {way}", repeats): _WAYS[way]
        for way, key in zip(_WAYS, keys, strict=True)
    }


def way(keys: Ways, down: Callable[[Intent], bool]) -> complex:
    return sum((one for intent, one in keys.items() if down(intent)), 0j)


def eased(stick: tuple[float, float]) -> complex:
    """A slight tilt is for fine aim."""
    return complex(*stick) * abs(complex(*stick))


class Glide:
    """Moves by whole squares, and keeps what is less than a square for the next time."""

    def __init__(self) -> None:
        self._owed = 0j

    def moved(self, square: tuple[int, int], by: complex) -> tuple[int, int]:
        self._owed += by
        dx, dy = round(self._owed.real), round(self._owed.imag)
        self._owed -= complex(dx, dy)
        return square[0] + dx, square[1] + dy
