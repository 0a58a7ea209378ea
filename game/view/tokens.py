"""The shapes of cells. Each is an array that says how much of every pixel it covers."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Cover = NDArray[np.floating]
_Shape = Callable[[Cover, Cover], NDArray[np.bool_]]

NO_TEAM = "plain"
_SAMPLES = 4
_CORNER = 0.48


def _rounded(x: Cover, y: Cover) -> NDArray[np.bool_]:
    beyond = (np.maximum(0, abs(along) - 1 + _CORNER) for along in (x, y))
    return np.asarray(np.hypot(*beyond) <= _CORNER)


# Each is given x and y from -1 to 1.
_TEAM_SHAPES: dict[str, _Shape] = {
    "blue": lambda x, y: np.maximum(abs(x), abs(y)) <= 1,
    "red": lambda x, y: abs(x) + abs(y) <= 1.15,
    NO_TEAM: lambda x, y: _rounded(x, y) & (np.maximum(abs(x), abs(y)) >= 0.44),
    "green": lambda x, y: (2 * abs(x) <= y + 1.15) & (y <= 1),
    "yellow": lambda x, y: (abs(abs(x) - abs(y)) <= 0.45) & (np.maximum(abs(x), abs(y)) <= 1),
}
_TEAM_SHAPES |= {
    "still life": _TEAM_SHAPES["blue"],
    "oscillator": lambda x, y: (np.minimum(abs(x), abs(y)) <= 0.36) & (np.hypot(x, y) <= 1.1),
    "gun": _TEAM_SHAPES["red"],
    "spaceship": lambda x, y: np.hypot(x, y) <= 0.8,
}
_GROUND_TEXTURES: dict[str, _Shape] = {
    "red": lambda x, y: abs((x + y + 1) % 2 - 1) <= 0.22,
    "blue": lambda x, y: np.hypot(x, y) <= 0.3,
    "green": lambda x, y: (abs(y) <= 0.15) & (abs(x) <= 1),
    "yellow": lambda x, y: (abs(x) <= 0.15) & (abs(y) <= 1),
}


def cell(side: int, team: str = "") -> Cover:
    """A rounded square, or the shape that tells `team` apart without its colour."""
    return _cover(_TEAM_SHAPES.get(team, _rounded), side, side - max(1, side // 12))


def texture(side: int, team: str) -> Cover:
    """The pattern that tells a team's ground apart without its colour."""
    shape = _GROUND_TEXTURES.get(team)
    return _cover(shape, side, side) if shape else np.zeros((side, side))


def dots(side: int, radii: Cover) -> Cover:
    """A disc for each radius. One of 1 touches the square's sides."""
    along = np.arange(side) - (side - 1) / 2
    return np.asarray(
        np.clip(radii[:, None, None] * side / 2 + 0.5 - np.hypot(along, along[:, None]), 0, 1)
    )


def diamond(side: int) -> Cover:
    return _cover(lambda x, y: abs(x) + abs(y) <= 1, side, side)


def _cover(shape: _Shape, side: int, span: int) -> Cover:
    """Draw `shape`, `span` pixels wide, in the middle of a square of `side` pixels."""
    pixels = (np.arange(side * _SAMPLES) + 0.5) / _SAMPLES - (side - span) // 2
    along = pixels / (span / 2) - 1
    inside = shape(along[None, :], along[:, None])
    return np.asarray(inside.reshape(side, _SAMPLES, side, _SAMPLES).mean(axis=(1, 3)))
