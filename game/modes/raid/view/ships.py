"""The ships, and what they fire and gather."""

from cmath import rect as polar
from math import tau
from typing import NamedTuple

import pygame

from game.flight.geometry import FULL_TURN, SECOND, SQUARE
from game.modes.raid.rules import flight
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.state import BOLT, Phase, Ship
from game.modes.raid.view import colours, sprites
from game.modes.raid.view.sheet import Sheet, place_of
from game.ui import theme
from game.view import hulls, sparks
from game.view.look import Look, mix

LOW_AMMUNITION = 5 * BOLT
_PUFFS = 6
_EXPIRING = 2 * SECOND


class Pose(NamedTuple):
    """A ship as it is shown, which is up to a tick ahead of the rules."""

    ship: Ship
    place: complex
    aim: int

    @staticmethod
    def of(raid: Raid, ship: Ship, aim: int, ahead: float) -> "Pose":
        dx, dy = (round(part * ahead) for part in flight.velocity(raid, ship))
        return Pose(ship, place_of(flight.slid(raid.field.terrain, ship.at, dx, dy)), aim)


def draw_ship(sheet: Sheet, raid: Raid, pose: Pose, look: Look) -> None:
    ship, place, side = pose.ship, pose.place, sheet.side
    colour = colours.SHIPS[ship.input.seat]
    if look.glows:
        sheet.put(sparks.light(3 * side, colour, 2), place, pygame.BLEND_RGB_ADD)
    if way := complex(*flight.velocity(raid, ship)) / flight.SPEED:
        for n in range(_PUFFS):
            gone = (n + (0 if look.calm else raid.tick % 3 / 3)) / _PUFFS
            size, hue = 0.5 - 0.4 * gone, mix(colours.FLAME, theme.PAGE, 0.7 * gone)
            sheet.ring(hue, place - way * (0.9 + 3 * gone), size, size)
    low = ship.ammunition < LOW_AMMUNITION
    bolts = ship.ammunition // BOLT
    sheet.put(sprites.magazine(side, bolts, colours.FLAME if low else colours.BLUE), place)
    if raid.tick >= ship.dashes_at:  # In the gap of the magazine.
        sheet.line(
            colours.GOLD, (place + 2.55j + part for part in (-0.7 + 0.25j, -0.2j, 0.7 + 0.25j)), 0.2
        )
    if raid.tick < ship.safe_until and raid.progress.phase is Phase.FIGHT:
        left = min(1, (ship.safe_until - raid.tick) / SECOND)
        sheet.ring(mix(theme.FAINT, colours.ICE, left), place, 2.1, 0.1 + 0.2 * left)
    elif raid.shields:
        sheet.ring(theme.GOOD, place, 2.1, 0.08)
    angle = pose.aim // 2 * 2 * tau / FULL_TURN
    sheet.put(hulls.ship(side, look.hull, angle, colour if ship.input.seat else None), place)


def draw_core(sheet: Sheet, pose: Pose) -> None:
    """The only part that red can hit."""
    radius = flight.CORE / SQUARE
    sheet.ring(theme.PAGE, pose.place, radius + 0.2, radius + 0.2)
    sheet.ring(colours.GOLD, pose.place, radius + 0.05, radius + 0.05)


def draw_bolts(sheet: Sheet, raid: Raid) -> None:
    for bolt in raid.bolts:
        tip, way = place_of((bolt.x, bolt.y)), polar(1, bolt.angle * tau / FULL_TURN)
        half = 0.07j * bolt.radius
        for colour, length, width in ((colours.BLUE, 3.2, 1.5), (colours.ICE, 2, 1)):
            corners = 0.5, -0.3 + half * width, -length, -0.3 - half * width
            sheet.polygon(colour, (tip + way * corner for corner in corners))


def draw_pick_ups(sheet: Sheet, raid: Raid, look: Look) -> None:
    for one in raid.pick_ups:
        place, colour, left = place_of(one.at), colours.GIFTS[one.gift], one.ends - raid.tick
        if look.glows:
            sheet.put(sparks.light(4 * sheet.side, colour, 3), place, pygame.BLEND_RGB_ADD)
        side = round(sheet.side * min(1, 0.4 + 0.6 * left / _EXPIRING))
        sheet.put(sprites.pick_up(side, one.gift), place)
