"""Turns what a player holds and taps, on any device, into one `ShipInput` a tick."""

from cmath import phase
from collections.abc import Callable
from math import radians
from typing import Protocol

import numpy as np

from game.flight.field import PLAIN
from game.flight.geometry import SQUARE, Point, angle_of
from game.flight.navigation import Offsets, targets
from game.flight.rules import flying
from game.flight.ships import FULL_THROTTLE, Ship, ShipInput, World
from game.screens.flight import controls
from game.screens.flight.controls import Device, Keys, Legend
from game.ui import steering
from game.ui.devices import Devices
from game.ui.intents import Click, Press
from game.ui.pads import Pad

_TAP_TICKS = 8
"""A tap is remembered for this long, so that one that comes a little early is not lost."""
_KEYS_HELP, _STICK_HELP = radians(24), radians(9)
"""How far off a target the aim may be, and still be drawn to it."""
_DIRECTION_ONLY, _LONGEST_THROW = 2, 99
_AIM_AT_SHIPS = 18
"""A ship within this many squares comes before any cell as a target."""
_FOLLOW_FROM, _FOLLOW_FLAT_OUT = 0.5, 3
"""A ship follows a pointer from this many squares away, and at full speed from this many."""


class Options(Protocol):
    mouse_alone: bool


class PlayerInput:
    """A session's `Controller`, which is asked for a move in every tick."""

    def __init__(self, seat: int, device: Device, devices: Devices, options: Options) -> None:
        self.seat, self._device, self._devices, self._options = seat, device, devices, options
        self._keys = device.keys
        self.position_at: Callable[[tuple[int, int]], Point] = lambda pixel: (0, 0)
        self.aim = ShipInput(seat).aim
        self.legend = self._first_legend()
        """It explains the device that the player last used."""
        self._pointer = devices.pointer
        self.slot = 0
        self._tick = self._switches_at = 0
        self._taps: dict[str, int] = {}
        """By the name of a button of `ShipInput`, the tick until which it counts as held."""

    @property
    def pads(self) -> list[Pad]:
        return self._devices.pad_slots.of_player(*self._device.pads) if self._device.pads else []

    @property
    def has_mouse(self) -> bool:
        return self._device.mouse

    @property
    def uses_mouse(self) -> bool:
        return self.legend in (controls.WITH_MOUSE, controls.MOUSE_ALONE)

    @property
    def busy(self) -> bool:
        """Whether a key of flight is held."""
        keys = self._keys
        return any(map(self._devices.holds, (*keys.fly, *keys.aim, keys.fire)))

    def key(self, press: Press) -> bool:
        """Take a key or a pad's button, and say whether it is one of this player's."""
        keys = controls.PAD if press.pad in self.pads else self._keys
        taps = [name for name in Keys._fields[2:] if press.means(getattr(keys, name))]
        for name in taps:
            self._tap(name)
        flies, aims = (any(map(press.means, ways)) for ways in (keys.fly, keys.aim))
        # Its usual key may be one that the player gave to something else in an earlier release.
        self.slot += taps == ["switch"] and not (flies or aims)
        if press.pad in self.pads:
            self.legend = controls.WITH_PAD
        elif not self.has_mouse and (taps or flies):
            self.legend = self._device.legend
        elif aims or "fire" in taps or (flies and self.legend is controls.WITH_PAD):
            self.legend = controls.WITH_KEYS if keys.aim else controls.AS_FIRST
        if flies and self.has_mouse:
            self._options.mouse_alone = False
        return bool(taps or flies or aims)

    def click(self, button: Click) -> None:
        alone = self._mouse_alone
        self.legend = controls.MOUSE_ALONE if alone else controls.WITH_MOUSE
        buttons = {Click.PRIMARY: "fire", Click.SECONDARY: "dash" if alone else "plant"}
        self._tap(buttons.get(button, "plant"))

    def wheel(self, clicks: int) -> None:
        """`clicks` are away from the player. One swipe of a trackpad sends many."""
        if self._mouse_alone and clicks > 0:
            self._tap("plant")
        elif self._tick >= self._switches_at:
            self.slot += 1 if clicks < 0 else -1
            self._switches_at = self._tick + _TAP_TICKS

    def look(self, world: World) -> None:
        self._tick = world.tick

    def think(self, seconds: float) -> None:
        pass

    def ready(self, world: World) -> bool:
        return True

    def move(self, world: World) -> ShipInput | None:
        ship = world.ships[self.seat]
        move = self.current(world)
        fires = move.fire and world.tick + 1 >= ship.fires_at
        for name, ready in (("fire", fires), ("dash", move.dash), ("plant", move.plant)):
            if ready:
                self._taps.pop(name, None)
        if not (fires or move.dash or move.plant):  # This keeps replays small.
            move = move._replace(aim=ship.input.aim)
        if not move.plant:
            move = move._replace(throw=ship.input.throw)
        return None if move == ship.input else move

    def current(self, world: World, *, planting: bool = False) -> ShipInput:
        """What the player is asking for just now, or would be if they were `planting`."""
        ship = world.ships[self.seat]
        self.slot %= len(ship.seeds)
        seed = ship.seeds[self.slot]
        ready = world.tick + 1 >= ship.plants_at and ship.energy >= ship.cost(seed)
        instead_of_firing = not ship.type.gun and self._asks_to_fire(aiming=True)
        plant = planting or (ready and (self._asks_to_plant() or instead_of_firing))
        # Unless it is aimed, a traveller goes the ship's way, and a bomb to the nearest target.
        seeks = plant and not any(seed.pattern(world.field.board.rule).moves)
        self._follow_devices()
        way = self._held(self._keys.fly) + sum(_stick(pad) for pad in self.pads)
        if (
            self.legend is controls.MOUSE_ALONE
            and abs(off := self._to_pointer(ship)) > _FOLLOW_FROM
        ):
            way = off / _FOLLOW_FLAT_OUT
        throttle = min(FULL_THROTTLE, int(np.ceil(abs(way) * FULL_THROTTLE)))
        heading = angle_of(way.real, way.imag) // 4 * 4
        aim, fire = self._aim(world, ship, way, seeks=seeks)
        angle = angle_of(aim.real, aim.imag) if aim else self.aim
        self.aim = self.aim if planting else angle
        # A key or a stick gives only a direction, and then a seed is thrown all the way.
        pointed = self.legend is controls.WITH_MOUSE or abs(aim) > _DIRECTION_ONLY
        throw = min(_LONGEST_THROW, 1 + int(abs(aim))) * pointed
        dash = self._tapped("dash") and world.tick + 1 >= ship.dashes_at
        fire = fire and bool(ship.type.gun)
        return ShipInput(self.seat, heading, throttle, angle, fire, dash, plant, self.slot, throw)

    def _asks_to_plant(self) -> bool:
        held = self._devices.holds(self._keys.plant)
        held |= self.legend is controls.WITH_MOUSE and self._devices.holds_button(Click.SECONDARY)
        return held or self._tapped("plant") or any(p.holds(controls.PAD.plant) for p in self.pads)

    def _asks_to_fire(self, *, aiming: bool = False) -> bool:
        """With `aiming`, a key or a stick that fires in its own direction counts too."""
        fire = self._tapped("fire") or self._devices.holds(self._keys.fire)
        fire |= self.uses_mouse and self._devices.holds_button(Click.PRIMARY)
        fire |= any(
            pad.holds(controls.PAD.fire) or (aiming and any(pad.right)) for pad in self.pads
        )
        return fire or (aiming and bool(self._held(self._keys.aim)))

    def _aim(self, world: World, ship: Ship, way: complex, *, seeks: bool) -> tuple[complex, bool]:
        """The way to point, and whether to fire."""
        stick, keys = sum(complex(*pad.right) for pad in self.pads), self._held(self._keys.aim)
        if wanted := stick or keys:
            cone = _STICK_HELP if stick else _KEYS_HELP
            close = (
                one for one in _targets(world, ship).tolist() if abs(phase(one / wanted)) < cone
            )
            return next(close, wanted), True
        fire = self._asks_to_fire()
        if self.legend is controls.WITH_MOUSE:
            return self._to_pointer(ship), fire
        if (fire or seeks) and len(near := _targets(world, ship)):
            return complex(near[0]), fire
        return way / max(1, abs(way)), False

    def _first_legend(self) -> Legend:
        by_pad = self._devices.by_pad or self._device is not controls.EVERYTHING
        return controls.WITH_PAD if self.pads and by_pad else self._device.legend

    @property
    def _mouse_alone(self) -> bool:
        return self._options.mouse_alone or not self._keys.fly

    def _follow_devices(self) -> None:
        moved, self._pointer = self._pointer != self._devices.pointer, self._devices.pointer
        if any(pad.left != (0, 0) or pad.right != (0, 0) for pad in self.pads):
            self.legend = controls.WITH_PAD
        elif self.has_mouse and (moved or self.uses_mouse):
            self.legend = controls.MOUSE_ALONE if self._mouse_alone else controls.WITH_MOUSE

    def _to_pointer(self, ship: Ship) -> complex:
        if not self._pointer:
            return 0j
        return (complex(*self.position_at(self._pointer)) - complex(*ship.at)) / SQUARE

    def _held(self, ways: steering.Directions) -> complex:
        return steering.direction(ways, self._devices.holds)

    def _tap(self, name: str) -> None:
        self._taps[name] = self._tick + _TAP_TICKS

    def _tapped(self, name: str) -> bool:
        return self._tick < self._taps.get(name, 0)


def _stick(pad: Pad) -> complex:
    return complex(*pad.left) or steering.direction(controls.D_PAD, pad.holds)


def _targets(world: World, ship: Ship) -> Offsets:
    """The rival's ships and then the cells that its bolts can turn, each with the nearest first."""
    field, stats = world.field, ship.type.stats
    reach = stats.bolt_ticks * stats.bolt_hops * stats.bolt_hop // SQUARE
    cells = field.find(ship.rival)
    if stats.turns_plain:
        cells = np.append(cells, field.find(PLAIN))
    near = targets(field.terrain, ship.at, cells, reach)
    if rivals := [field.terrain.index(*one.at) for one in flying(world) if one.team != ship.team]:
        near = np.append(targets(field.terrain, ship.at, np.array(rivals), _AIM_AT_SHIPS), near)
    return near
