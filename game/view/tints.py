"""The lens's colours. They are added as layers to a copy of the board, which is only drawn."""

from collections.abc import Mapping
from dataclasses import replace

from game.analysis.survey import ObjectType
from game.engine import Board, Colour, Kind, Layer, Plane, Plugin
from game.view.look import mix

COLOURS: dict[ObjectType, Colour] = {
    ObjectType.STILL: (88, 186, 255),
    ObjectType.OSCILLATOR: (120, 245, 120),
    ObjectType.SHIP: (255, 56, 56),
    ObjectType.GUN: (255, 190, 40),
}
_LAYERS = tuple(Layer(kind, "", colour, Kind.FLASH) for kind, colour in COLOURS.items())
_GREY = (128, 124, 132)


class _Palette(Plugin):
    name = "tints"

    def __init__(self, layers: tuple[Layer, ...]) -> None:
        self._layers = layers

    @property
    def active_layers(self) -> tuple[Layer, ...]:
        return self._layers


def tinted(board: Board, cells_by_type: Mapping[ObjectType, Plane]) -> Board:
    """Teams are muted, or red and blue cells would pass for spaceships and still lifes."""
    layers = tuple(
        replace(layer, colour=muted(layer.colour))
        if layer.kind in (Kind.TAG, Kind.GROUND)
        else layer
        for layer in board.layers
    )
    planes = {str(kind): cells_by_type.get(kind, Plane(board.space)) for kind in ObjectType}
    return replace(board, plugins=(_Palette(layers + _LAYERS),), planes={**board.planes, **planes})


def muted(colour: Colour) -> Colour:
    return mix(colour, _GREY, 0.72)
