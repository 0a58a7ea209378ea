"""Draws ships and their bolts."""

from cmath import rect as polar
from collections.abc import Iterable
from math import tau
from typing import NamedTuple

import pygame

from game.engine import Colour
from game.flight.geometry import FULL_TURN, SECOND, SQUARE
from game.flight.rules import slide, velocity
from game.flight.ships import BOLT, Ship, World
from game.screens.flight import colours, sprites
from game.screens.flight.sheet import Sheet, place_of
from game.ui import theme
from game.view import hulls, sparks
from game.view.look import Look, mix

_LOW_AMMUNITION = 5 * BOLT
_LONGEST_STRIDE = 4
_TURN_STEP = 4


class Pose(NamedTuple):
    """A ship as it is shown, which is up to a tick ahead of the rules."""

    ship: Ship
    place: complex

    @staticmethod
    def of(world: World, ship: Ship, ahead: float = 0) -> "Pose":
        dx, dy = (round(part * ahead) for part in velocity(ship, world.tick))
        return Pose(ship, place_of(slide(world.field.terrain, ship, dx, dy)))


class Livery(NamedTuple):
    hull: str
    paint: Colour | None
    """With none, the hull has its own colour."""
    fighting: bool
    """Whether a ring shows that the ship is safe for a moment."""
    shielded: bool
    gauges: bool = True
    """Whether its bolts and its dash are shown."""


def draw_ship(
    sheet: Sheet, pose: Pose, tick: int, look: Look, livery: Livery, wake: Iterable[complex]
) -> None:
    """`wake` is where it has been, the latest place first."""
    _, paint, fighting, shielded, gauges = livery
    (ship, place), side = pose, sheet.side
    if look.glows:
        sheet.put(sparks.light(3 * side, paint or colours.WHITE, 2), place, pygame.BLEND_RGB_ADD)
    _draw_wake(sheet, [place, *wake], paint or colours.ICE, dashing=tick < ship.dash_ends)
    if gauges:
        _draw_gauges(sheet, pose, tick)
    if fighting and tick < ship.safe_until:
        left = min(1, (ship.safe_until - tick) / SECOND)
        sheet.ring(mix(theme.FAINT, colours.ICE, left), place, 2.1, 0.1 + 0.2 * left)
    elif shielded:
        sheet.ring(theme.GOOD, place, 2.1, 0.08)
    sheet.put(_hull(side, livery, ship.input.aim), place)


def _draw_wake(sheet: Sheet, places: list[complex], colour: Colour, *, dashing: bool) -> None:
    """A ribbon that tapers from a flame. It ends where the ship has wrapped or come back."""
    for number in range(0, len(places) - 2, 2):
        near, far, gone = places[number], places[number + 2], number / len(places)
        if abs(far - near) > _LONGEST_STRIDE:
            return
        if near != far:
            across = (far - near) / abs(far - near) * 1j * (0.8 if dashing else 0.42)
            wide, narrow = across * (1 - gone), across * (1 - gone - 2 / len(places))
            hue = mix(mix(colours.FLAME, colour, min(1, 2 * gone)), theme.PAGE, 0.75 * gone)
            sheet.polygon(hue, (near + wide, far + narrow, far - narrow, near - wide))


def _hull(side: int, livery: Livery, aim: int) -> pygame.Surface:
    return hulls.ship(
        side, livery.hull, aim // _TURN_STEP * _TURN_STEP * tau / FULL_TURN, livery.paint
    )


def _draw_gauges(sheet: Sheet, pose: Pose, tick: int) -> None:
    (ship, place), side = pose, sheet.side
    colour = colours.FLAME if ship.ammunition < _LOW_AMMUNITION else colours.TEAMS[ship.team]
    bolts, most = ship.ammunition // BOLT, ship.stats.magazine // BOLT
    sheet.put(sprites.magazine(side, bolts, most, colour), place)
    if tick >= ship.dashes_at:  # This mark is in the gap of the magazine.
        mark = (place + 2.55j + part for part in (-0.7 + 0.25j, -0.2j, 0.7 + 0.25j))
        sheet.line(colours.GOLD, mark, 0.2)


def draw_core(sheet: Sheet, pose: Pose) -> None:
    """The only part of a ship that a cell can hit."""
    radius = pose.ship.stats.core / SQUARE
    sheet.ring(theme.PAGE, pose.place, radius + 0.2, radius + 0.2)
    sheet.ring(colours.GOLD, pose.place, radius + 0.05, radius + 0.05)


def draw_bolts(sheet: Sheet, world: World, ahead: float) -> None:
    for bolt in world.bolts:
        way, stats = polar(1, bolt.angle * tau / FULL_TURN), world.ships[bolt.owner].stats
        tip = place_of(bolt.at) + way * ahead * stats.bolt_hops * stats.bolt_hop / SQUARE
        half, team = 0.07j * bolt.radius, world.ships[bolt.owner].team
        for colour, length, width in ((colours.TEAMS[team], 3.2, 1.5), (colours.PALE[team], 2, 1)):
            corners = 0.5, -0.3 + half * width, -length, -0.3 - half * width
            sheet.polygon(colour, (tip + way * corner for corner in corners))
