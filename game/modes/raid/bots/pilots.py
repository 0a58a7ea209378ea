"""Computer pilots. They work a player's controls, but see late, think slowly and aim badly."""

from collections import deque
from enum import Flag, auto
from random import Random

import numpy as np

from game.engine.keys import Ints
from game.flight.geometry import FULL_TURN, SECOND, SQUARE
from game.flight.moves import Choose
from game.flight.navigation import offsets, targets, towards
from game.flight.piloting import LAPSE, Skill, steered
from game.flight.ships import BOLT, FULL_THROTTLE, ShipInput
from game.modes.raid.bots import sowing
from game.modes.raid.bots.sight import Sight
from game.modes.raid.rules.raid import Raid

_RANGE, _CLOSE = 28, 13
_SOWING = 0.6
"""The share of its decisions in which a pilot with all its flair thinks of planting."""
_LOW, _ENOUGH = 6 * BOLT, 18 * BOLT


class Habit(Flag):
    NOTHING = 0
    FLY = auto()
    AIM = auto()
    FIRE = auto()
    PLANT = auto()
    SCATTER = auto()
    """It plants any pattern, anywhere."""
    SPRAY = auto()
    HIDE = auto()
    CIRCLE = auto()
    SIT = auto()
    """It rings itself with what it can plant, and stays there."""
    STALL = auto()
    """It leaves a boss alone, to farm what comes with it."""
    FIGHT = FLY | AIM | FIRE | PLANT


_NOVICE, _AVERAGE = Skill(30, 14, 180, 12, 0.45, 0.0), Skill(18, 7, 300, 9, 0.33, 0.5)
_EXPERT = Skill(12, 3, 540, 6, 0.22, 1.0)

PILOTS = {
    "novice": (_NOVICE, Habit.FIGHT),
    "average": (_AVERAGE, Habit.FIGHT),
    "expert": (_EXPERT, Habit.FIGHT),
    "gunner": (_EXPERT, Habit.FIGHT & ~Habit.PLANT),
    "gardener": (_EXPERT, Habit.FIGHT & ~Habit.FIRE),
    "scatterer": (_EXPERT, Habit.FIGHT & ~Habit.PLANT | Habit.SCATTER),
    "idle": (_EXPERT, Habit.NOTHING),
    "spinner": (_EXPERT, Habit.SPRAY),
    "turret": (_EXPERT, Habit.AIM | Habit.FIRE | Habit.PLANT),
    "dodger": (_EXPERT, Habit.FLY),
    "cornerer": (_EXPERT, Habit.AIM | Habit.FIRE | Habit.PLANT | Habit.HIDE),
    "circler": (_EXPERT, Habit.SPRAY | Habit.CIRCLE),
    "sitter": (_EXPERT, Habit.AIM | Habit.FIRE | Habit.SIT),
    "farmer": (_EXPERT, Habit.FIGHT | Habit.STALL),
}


def pilot(name: str, seed: int, seat: int = 0) -> "Pilot":
    return Pilot(*PILOTS[name], seed, seat)


class Pilot:
    """A `Controller` for a session."""

    def __init__(self, skill: Skill, habit: Habit, seed: int, seat: int) -> None:
        self._skill, self._habit, self._seat = skill, habit, seat
        self._random = Random(f"{seed}/{seat}")
        self._past: deque[Raid] = deque(maxlen=skill.delay + 1)
        self._reloading = self._distracted = self._planting = False

    def look(self, raid: Raid) -> None:
        if self._past and self._past[0].wave != raid.wave:
            self._past.clear()
        self._past.append(raid)

    def think(self, seconds: float) -> None:
        pass

    def ready(self, raid: Raid) -> bool:
        return True

    def move(self, raid: Raid) -> ShipInput | Choose | None:
        if raid.choices:
            return Choose(self._random.randrange(raid.choices))
        if raid.tick % self._skill.interval or not self._habit:
            return None
        if raid.tick % LAPSE == 0:
            self._distracted = self._random.random() < self._skill.lapses
        sight = Sight(self._past[0], raid, raid.ships[self._seat])
        target = self._target(sight) if Habit.AIM in self._habit else None
        controls = self._steered(sight, target)
        if self._habit & (Habit.SCATTER | Habit.SIT) and self._remembers(0.3):
            slot, throw = (self._random.randrange(n) for n in (len(sight.ship.seeds), _RANGE))
            aim = self._random.randrange(FULL_TURN)
            if Habit.SIT in self._habit:
                slot, throw = len(sight.ship.seeds) - 1, _CLOSE
            controls = controls._replace(aim=aim, plant=True, slot=slot, throw=throw)
            if sight.ship.energy >= sight.ship.cost(sight.ship.seeds[slot]):
                return controls
            controls = controls._replace(plant=False)
        if plan := self._plan(sight):
            controls = self._planted(sight, plan, controls)
        else:
            controls = self._aimed(sight, target, controls)
        return None if controls == sight.ship.input else controls

    def _target(self, sight: Sight) -> complex | None:
        """What threatens the zone, or the boss, unless other red is dangerously close."""
        terrain, at = sight.terrain, sight.ship.at
        nearest = targets(terrain, at, sight.red, _RANGE)
        urgent = len(nearest) and abs(nearest[0]) < 7
        if not urgent and len(intruders := targets(terrain, at, sight.intruders, _RANGE)):
            nearest = intruders
        elif len(sight.boss) and not urgent:
            if Habit.STALL in self._habit:
                nearest = targets(terrain, at, np.setdiff1d(sight.red, sight.boss), _RANGE)
            elif len(boss := targets(terrain, at, sight.boss, _RANGE)):
                nearest = boss
            elif len(nearest) and abs(nearest[0]) > _CLOSE:
                return None
        return complex(nearest[0]) if len(nearest) else None

    def _aimed(self, sight: Sight, target: complex | None, controls: ShipInput) -> ShipInput:
        if Habit.SPRAY in self._habit:
            return controls._replace(aim=self._random.randrange(FULL_TURN), fire=True)
        if target is None:
            return controls._replace(aim=sight.ship.input.aim)
        return controls._replace(
            aim=self._skill.swung(sight.ship.input.aim, target, self._random)[0],
            fire=Habit.FIRE in self._habit,
        )

    def _plan(self, sight: Sight) -> sowing.Plan | None:
        """It thinks of planting only now and then, but then keeps at it until it has."""
        wanted = self._planting or self._random.random() < _SOWING * max(self._skill.flair, 0.3)
        plan = sowing.best_plan(sight) if wanted and Habit.PLANT in self._habit else None
        self._planting = plan is not None
        return plan

    def _planted(self, sight: Sight, plan: sowing.Plan, controls: ShipInput) -> ShipInput:
        aim, arrived = self._skill.swung(sight.ship.input.aim, plan.way, self._random)
        self._planting, throw = not arrived, round(abs(plan.way))
        return controls._replace(aim=aim, plant=arrived, slot=plan.slot, throw=throw)

    def _steered(self, sight: Sight, target: complex | None) -> ShipInput:
        if Habit.HIDE in self._habit:
            return ShipInput(self._seat, 5 * FULL_TURN // 8, FULL_THROTTLE)
        if Habit.CIRCLE in self._habit:
            return ShipInput(self._seat, sight.tick * 100 // SECOND % FULL_TURN, FULL_THROTTLE)
        if Habit.FLY not in self._habit:
            return ShipInput(self._seat)
        way = self._destination(sight, target)
        dangers = sight.dangers[:0] if self._distracted else sight.dangers
        heading, closest = steered(sight.terrain, sight.ship, way, dangers)
        if heading is None:
            return ShipInput(self._seat)
        dash = bool(closest < 2 and self._remembers(0.5))
        return ShipInput(self._seat, heading, FULL_THROTTLE, dash=dash)

    def _destination(self, sight: Sight, target: complex | None) -> complex:
        """The direction in which it would fly if there were no danger, or 0 to stay."""
        ship, terrain = sight.ship, sight.terrain
        low = ship.ammunition < (_ENOUGH if self._reloading else _LOW)
        self._reloading = low and bool(ship.type.gun) and Habit.FIRE in self._habit
        blue = sight.safe_blue()
        fights = Habit.AIM in self._habit
        if len(sight.pickups) and (self._skill.flair or sight.gathering):
            goals = sight.pickups
        elif fights and len(blue) and self._reloading:
            goals = blue
        elif fights and len(sight.intruders):
            goals = sight.intruders if abs(_nearest(sight, sight.intruders)) > _CLOSE else blue[:0]
        elif self._besieges(sight) and len(lanes := sowing.lanes_to(sight)):
            goals = lanes
        elif fights and len(sight.boss) and Habit.STALL not in self._habit:
            goals = sight.boss
            if len(sight.held) and 0 < abs(near := _nearest(sight, sight.held)) < _CLOSE:
                return -near / abs(near)  # A pattern needs room to be planted.
        elif (
            fights
            and len(blue)
            and not sight.spares_blue
            and (self._skill.flair or not len(sight.red))
        ):
            goals = blue
        elif fights and (target is None or abs(target) > _CLOSE):
            goals = sight.red if len(sight.red) else sight.out_of_reach
        else:
            goals = sight.red[:0]
        if not len(goals):  # Towards the open middle, if it has strayed.
            way = complex(*terrain.box.size) / 2 - complex(*ship.at) / SQUARE
            return way / abs(way) * 0.4 if abs(way) > 16 else 0j
        return towards(terrain, ship.at, goals)

    def _besieges(self, sight: Sight) -> bool:
        """Whether it goes to line up with a held enemy. It has the energy for that, or must."""
        sows = Habit.PLANT in self._habit and Habit.STALL not in self._habit
        rich = sight.ship.energy >= sight.ship.cost(sight.ship.seeds[0])
        return bool(sows and rich and (sight.must_turn_machines or self._skill.flair))

    def _remembers(self, chance: float) -> bool:
        return self._random.random() < chance * self._skill.flair


def _nearest(sight: Sight, squares: Ints) -> complex:
    ways = offsets(sight.terrain, sight.ship.at, squares)
    return complex(ways[abs(ways).argmin()])
