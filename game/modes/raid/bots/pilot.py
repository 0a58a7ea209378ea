"""A pilot sees the field late, thinks only now and then, and does not aim true."""

from collections import deque
from enum import Flag, auto
from random import Random
from typing import NamedTuple

import numpy as np

from game.flight.geometry import FULL_TURN, SECOND, SQUARE, angle_of
from game.flight.ships import FULL_THROTTLE, ShipInput
from game.modes.raid.bots import routes
from game.modes.raid.bots.sight import Sight
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.state import BOLT, Choose
from game.modes.raid.sighting import targets

_HEADINGS = np.arange(0, FULL_TURN, 16)
_WAYS = np.exp(2j * np.pi * _HEADINGS / FULL_TURN)
_AHEAD = np.array([1.5, 3, 4.5, 6])
_PATHS = _WAYS[:, None] * _AHEAD
_URGENCY = np.array([0.5, 1, 0.7, 0.4])
_RANGE, _CLOSE, _CROWDED = 28, 13, 45
_BERTH = 4.5
"""The squares that it likes between itself and red."""
_LAPSE = 36
"""In ticks. Each decision's interval divides it."""
_LOW, _ENOUGH = 6 * BOLT, 18 * BOLT


class Skill(NamedTuple):
    delay: int
    """Ticks between an event and seeing it."""
    error: float
    """Of its aim, in degrees."""
    swing: int
    """The degrees through which it can turn its aim in a second."""
    patience: int
    """Ticks between one decision and the next."""
    lapses: float
    """The share of the time for which it has eyes only for where it wants to go."""
    flair: float
    """How often it remembers its dash, its seeds and the multiplier."""


class Habit(Flag):
    NOTHING = 0
    FLY = auto()
    AIM = auto()
    SPRAY = auto()
    HIDE = auto()
    CIRCLE = auto()
    STALL = auto()
    """It leaves a boss alone, to farm what comes with it."""
    FIGHT = FLY | AIM


class Pilot:
    """A `Controller` for a session."""

    def __init__(self, skill: Skill, habit: Habit, seed: int, seat: int) -> None:
        self._skill, self._habit, self._seat = skill, habit, seat
        self._random = Random(f"{seed}/{seat}")
        self._past: deque[Raid] = deque(maxlen=skill.delay + 1)
        self._reloading = self._heedless = False

    def look(self, raid: Raid) -> None:
        if self._past and self._past[0].wave != raid.wave:
            self._past.clear()
        self._past.append(raid)

    def think(self, seconds: float) -> None:
        pass

    def ready(self, raid: Raid) -> bool:
        return True

    def move(self, raid: Raid) -> ShipInput | Choose | None:
        if raid.offer:
            return Choose(self._random.randrange(len(raid.offer)))
        if raid.tick % self._skill.patience or not self._habit:
            return None
        if raid.tick % _LAPSE == 0:
            self._heedless = self._random.random() < self._skill.lapses
        sight = Sight(self._past[0], raid, raid.ships[self._seat])
        target = self._target(sight) if Habit.AIM in self._habit else None
        steer = self._fired(sight, target, self._flown(sight, target))
        return None if steer == sight.ship.input else steer

    def _target(self, sight: Sight) -> complex | None:
        """The boss, unless something is closer than is comfortable."""
        terrain, at = sight.terrain, sight.ship.at
        nearest = targets(terrain, at, sight.red, _RANGE)
        if len(sight.boss) and not (len(nearest) and abs(nearest[0]) < 7):
            if Habit.STALL in self._habit:
                nearest = targets(terrain, at, np.setdiff1d(sight.red, sight.boss), _RANGE)
            elif len(boss := targets(terrain, at, sight.boss, _RANGE)):
                nearest = boss
            elif len(nearest) and abs(nearest[0]) > _CLOSE:
                return None
        return complex(nearest[0]) if len(nearest) else None

    def _fired(self, sight: Sight, target: complex | None, steer: ShipInput) -> ShipInput:
        if Habit.SPRAY in self._habit:
            return steer._replace(aim=self._random.randrange(FULL_TURN), fire=True)
        if target is None:
            return steer._replace(aim=sight.ship.input.aim)
        error = self._random.gauss(0, self._skill.error)
        aim, most = sight.ship.input.aim, self._skill.swing * self._skill.patience / SECOND
        turn = (
            angle_of(target.real, target.imag) - aim + FULL_TURN / 2
        ) % FULL_TURN - FULL_TURN / 2
        turn = max(-most, min(turn * 360 / FULL_TURN, most)) + error
        aim = round(aim + turn * FULL_TURN / 360) % FULL_TURN
        crowded = np.count_nonzero(abs(sight.dangers - target) < 9) > _CROWDED
        needy = crowded or sight.ship.ammunition < BOLT
        plant = bool(sight.ship.seeds and needy and abs(target) < 16 and self._remembers(0.3))
        return steer._replace(aim=aim, fire=True, plant=plant)

    def _flown(self, sight: Sight, target: complex | None) -> ShipInput:
        if Habit.HIDE in self._habit:
            return ShipInput(self._seat, 5 * FULL_TURN // 8, FULL_THROTTLE)
        if Habit.CIRCLE in self._habit:
            return ShipInput(self._seat, sight.tick * 100 // SECOND % FULL_TURN, FULL_THROTTLE)
        if Habit.FLY not in self._habit:
            return ShipInput(self._seat)
        wish = self._wish(sight, target)
        blocked = np.logical_or.accumulate(sight.blocked(_PATHS), axis=1)
        costs = 2.0 * blocked[:, 0] + 0.15 * blocked[:, 1] - (_WAYS * wish.conjugate()).real
        costs += 0.1 * (sight.ship.input.heading != _HEADINGS)
        stay, closest = 0.15 * bool(wish) - 0.05, _BERTH
        near = sight.dangers[abs(sight.dangers) < _BERTH + _AHEAD[-1]]
        if len(near) and not self._heedless:
            # A path ends where a wall stops it.
            paths = _WAYS[:, None] * np.maximum.accumulate(_AHEAD * ~blocked, axis=1)
            gaps = abs(paths[..., None] - near).min(axis=2)
            costs += (np.maximum(0, _BERTH - gaps) ** 2 @ _URGENCY) / _BERTH
            closest = abs(near).min()
            stay += 3 * max(0, _BERTH + 1 - closest) ** 2 / _BERTH
        best = int(costs.argmin())
        if stay < costs[best]:
            return ShipInput(self._seat)
        dash = bool(closest < 2 and self._remembers(0.5))
        return ShipInput(self._seat, int(_HEADINGS[best]), FULL_THROTTLE, dash=dash)

    def _wish(self, sight: Sight, target: complex | None) -> complex:
        """The way that it would go if nothing were in it, or 0."""
        ship, terrain = sight.ship, sight.terrain
        self._reloading = ship.ammunition < (_ENOUGH if self._reloading else _LOW)
        crop = sight.safe_blue()
        fights = Habit.AIM in self._habit
        if len(gifts := sight.pick_ups) and (self._skill.flair or sight.gathering):
            goals = gifts
        elif fights and len(crop) and self._reloading:
            goals = crop
        elif fights and len(sight.boss) and Habit.STALL not in self._habit:
            goals = sight.boss
        elif fights and len(crop) and (self._skill.flair or not len(sight.red)):
            goals = crop
        elif fights and (target is None or abs(target) > _CLOSE):
            goals = sight.red
        else:
            goals = sight.red[:0]
        if not len(goals):  # Towards the open middle, if it has strayed.
            way = complex(*terrain.box.size) / 2 - complex(*ship.at) / SQUARE
            return way / abs(way) * 0.4 if abs(way) > 16 else 0j
        return routes.towards(terrain, ship.at, goals)

    def _remembers(self, chance: float) -> bool:
        return self._random.random() < chance * self._skill.flair
