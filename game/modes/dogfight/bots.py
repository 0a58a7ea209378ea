"""Computer pilots. They work a player's controls, but see late, think slowly and aim badly."""

from collections import deque
from enum import Flag, auto
from random import Random
from typing import NamedTuple

import numpy as np

from game.engine import Box
from game.engine.keys import Ints
from game.flight.field import DEAD
from game.flight.geometry import SECOND, SQUARE
from game.flight.moves import Choose
from game.flight.navigation import Offsets, blocked, offsets, targets, towards
from game.flight.piloting import LAPSE, Skill, launches, steered
from game.flight.rules import flying, velocity
from game.flight.ships import BOLT, FULL_THROTTLE, Seed, Ship, ShipInput
from game.modes.dogfight.rules.dangers import ARC
from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.rules.state import Phase, side_of

_LOW, _ENOUGH = 3 * BOLT, 14 * BOLT
_LINE = np.linspace(0.1, 1, 16)
_SAFE_LEAD = 12
"""A hill that it leads by this many cells needs no help."""
_HILL_WORTH, _SHIP_WORTH = 24, 12
"""As targets for a pattern."""
_DUEL_RANGE = 20
_WORTH_WHILE = 1.0
"""The least worth for the square root of its cost at which it plants."""


class Habit(Flag):
    FLY = auto()
    PLANT = auto()
    HILLS = auto()
    SHIPS = auto()
    ALL = FLY | PLANT | HILLS | SHIPS


class Style(NamedTuple):
    skill: Skill
    lead: float
    """How much of a ship's motion it allows for when it aims."""
    chase: int
    """It leaves the hills for a rival that is within this many squares."""
    distance: int
    """How far it likes to be from what it shoots at."""
    tastes: tuple[float, float, float]
    """How much it likes to plant what travels, what explodes and what stands."""
    habit: Habit = Habit.ALL


_MASTER = Style(Skill(12, 3, 540, 6, 0.22, 1.0), 1.0, 14, 11, (0.8, 1, 1.3))
STYLES = {
    "rookie": Style(Skill(36, 16, 150, 18, 0.55, 0.08), 0.0, 0, 8, (1, 1.5, 0.5)),
    "scout": Style(Skill(27, 11, 240, 12, 0.48, 0.2), 0.3, 26, 8, (1, 1.3, 0.6)),
    "tactician": Style(Skill(23, 8, 300, 12, 0.42, 0.4), 0.45, 0, 16, (1.8, 1, 0.7)),
    "veteran": Style(Skill(19, 6, 360, 9, 0.35, 0.6), 0.6, 0, 13, (0.6, 0.7, 1.6)),
    "master": _MASTER,
    "painter": _MASTER._replace(habit=Habit.ALL & ~Habit.SHIPS),
    "hunter": _MASTER._replace(habit=Habit.ALL & ~Habit.HILLS, chase=999),
    "gunner": _MASTER._replace(habit=Habit.ALL & ~Habit.PLANT),
    "turret": _MASTER._replace(habit=Habit.ALL & ~Habit.FLY),
}


class _Plan(NamedTuple):
    worth: float
    slot: int
    way: complex


class _Hill(NamedTuple):
    box: Box
    way: complex
    """From the ship to its middle."""
    need: float
    """From 0 to 1: how much the side would gain from more cells there."""


class _Sight:
    """The field of a moment ago, seen from where the bot's ship is now."""

    def __init__(self, seen: Dogfight, now: Dogfight, seat: int, style: Style) -> None:
        self.ship = ship = now.ships[seat]
        self.seen, self.field, self.terrain = seen, seen.field, seen.field.terrain
        self.tick, side = now.tick, side_of(seat)
        kinds = self.field.kinds
        self.turnable = (kinds != DEAD) & (kinds != ship.team) & ~self.field.charged
        self.turnable &= ~self.terrain.solid.ravel()
        self.threats = (kinds == ship.rival) | (seen.dangers.ages[side.rival, ARC] > 0)
        leads = [tally[side] - tally[side.rival] for tally in seen.tallies()]
        pairs = zip(seen.coming_hills or seen.hills, leads, strict=True)
        self.hills = [
            _Hill(box, self._way_to(_middle(box)), self._need(box, lead))
            for box, lead in (pairs if Habit.HILLS in style.habit else ())
        ]
        rivals = (one for one in flying(seen) if one.team != ship.team)
        nearest = min(rivals, key=lambda one: abs(self._way_to(_place(one))), default=None)
        self.rival = nearest if Habit.SHIPS in style.habit else None

    def to_rival(self, ticks: float = 0) -> complex:
        """To where the nearest rival would be, that long after it was seen."""
        assert self.rival
        drift = complex(*velocity(self.rival, self.seen.tick)) / SQUARE
        return self._way_to(_place(self.rival) + drift * ticks)

    def is_clear(self, way: complex) -> bool:
        return not blocked(self.terrain, self.ship.at, way * _LINE).any()

    def offsets(self, squares: Ints) -> Offsets:
        return offsets(self.terrain, self.ship.at, squares)

    def _way_to(self, place: complex) -> complex:
        end = round(place.real * SQUARE), round(place.imag * SQUARE)
        return complex(*self.terrain.offset(self.ship.at, end)) / SQUARE

    def _need(self, box: Box, lead: int) -> float:
        if self.seen.coming_hills:
            return 1
        generation, team = self.field.board.generation, self.ship.team
        for one in self.seen.plantings:
            there = abs(complex(*one.centre(generation)) / SQUARE - _middle(box)) < box.width / 2
            if there and one.held_until > generation:
                return 0 if self.seen.ships[one.owner].team == team else 0.4
        return 1 if lead <= 0 else max(0.1, 0.8 - 0.7 * lead / _SAFE_LEAD)


class Bot:
    """A `Controller` for a session."""

    def __init__(self, style: Style, seed: int, seat: int) -> None:
        self._style, self._skill, self._seat = style, style.skill, seat
        self._random = Random(f"{seed}/{seat}")
        self._past: deque[Dogfight] = deque(maxlen=style.skill.delay + 1)
        self._reloading = self._distracted = self._planting = False
        self._circling, self._hill = 1, 0

    def look(self, fight: Dogfight) -> None:
        if self._past and self._past[0].hill_sets is not fight.hill_sets:
            self._past.clear()
        self._past.append(fight)

    def think(self, seconds: float) -> None:
        pass

    def ready(self, fight: Dogfight) -> bool:
        return True

    def move(self, fight: Dogfight) -> ShipInput | Choose | None:
        if fight.choosers[:1] == (self._seat,):  # A side's second ship has no say.
            return Choose(self._random.randrange(len(fight.offer)))
        out = fight.tick < fight.ships[self._seat].out_until
        if fight.phase is not Phase.FIGHT or fight.tick % self._skill.interval or out:
            return None
        if fight.tick % LAPSE == 0:
            self._distracted = self._random.random() < self._skill.lapses
            self._circling *= self._random.choice((1, 1, -1))
        sight = _Sight(self._past[0], fight, self._seat, self._style)
        controls, aim = self._steered(sight), sight.ship.input.aim
        if plan := self._plan(sight):
            aim, arrived = self._skill.swung(aim, plan.way, self._random)
            self._planting, throw = not arrived, round(abs(plan.way))
            controls = controls._replace(plant=arrived, slot=plan.slot, throw=throw)
        elif target := self._target(sight):
            aim, arrived = self._skill.swung(aim, target, self._random)
            controls = controls._replace(fire=arrived)
        controls = controls._replace(aim=aim)
        return None if controls == sight.ship.input else controls

    def _target(self, sight: _Sight) -> complex:
        """A ship that it can hit, or else cells that it can turn. It is 0 if there are neither."""
        stats = sight.ship.stats
        speed = stats.bolt_hops * stats.bolt_hop / SQUARE
        reach = speed * stats.bolt_ticks
        if sight.rival and sight.seen.tick >= sight.rival.safe_until:
            flight = abs(sight.to_rival()) / speed
            way = sight.to_rival(self._style.lead * (self._skill.delay + flight))
            if abs(way) < _DUEL_RANGE and sight.is_clear(way):
                return way
        areas = [sight.terrain.area(hill.box.grown(2)) for hill in sight.hills if hill.need > 0.1]
        wanted = np.concatenate([sight.terrain.disc(*sight.ship.at, 7), *areas])
        if not sight.hills:
            wanted = sight.terrain.disc(*sight.ship.at, 14)
        near = targets(sight.terrain, sight.ship.at, wanted[sight.turnable[wanted]], reach)
        return complex(near[0]) if len(near) else 0

    def _plan(self, sight: _Sight) -> _Plan | None:
        """It thinks of planting only now and then, and saves up for what it likes best."""
        ship, wanted = sight.ship, self._planting or self._random.random() < self._skill.flair / 2
        self._planting = False
        if not wanted or Habit.PLANT not in self._style.habit or sight.tick < ship.plants_at:
            return None
        plans = [
            _Plan(worth / ship.cost(seed) ** 0.5, slot, way)
            for slot, seed in enumerate(ship.seeds)
            if not seed.wall
            for worth, way in self._options(sight, seed)
        ]
        least = _WORTH_WHILE * (1.6 - 1.3 * ship.energy / ship.stats.most_energy)
        best = max(plans, key=lambda plan: plan.worth, default=None)
        paid = best and ship.cost(ship.seeds[best.slot]) <= ship.energy
        return best if best and paid and best.worth >= least else None

    def _options(self, sight: _Sight, seed: Seed) -> list[tuple[float, complex]]:
        """Where it could plant a seed, each with what that would be worth."""
        ship, pattern = sight.ship, seed.pattern(sight.field.board.rule)
        throw = ship.stats.throw * seed.throw_percent // 100
        travels, explodes, stands = self._style.tastes
        aims = [(_HILL_WORTH * hill.need, hill.way) for hill in sight.hills]
        if sight.rival:
            aims.append(
                (_SHIP_WORTH, sight.to_rival(self._style.lead * (self._skill.delay + SECOND / 3)))
            )
        if not aims:
            return []
        if any(pattern.moves) or all(pattern.front):
            worths, places = map(np.array, zip(*aims, strict=True))
            found = launches(sight.terrain, ship, pattern, places, worths)
            return [(0.55 * travels * worth, way * throw) for worth, way in found]
        taste = 1.25 * stands if pattern.period else explodes
        near = ((worth, way) for worth, way in aims if 0 < abs(way) < throw + 3)
        return [(taste * worth, way) for worth, way in near if sight.is_clear(way)]

    def _steered(self, sight: _Sight) -> ShipInput:
        if Habit.FLY not in self._style.habit:
            return ShipInput(self._seat)
        near = sight.terrain.disc(*sight.ship.at, 0 if self._distracted else 10)
        dangers = near[sight.threats[near]]
        dangers = sight.offsets(dangers[:: 1 + len(dangers) // 40])
        heading, closest = steered(sight.terrain, sight.ship, self._way(sight), dangers)
        if heading is None:
            return ShipInput(self._seat)
        hurt = sight.seen.hits_on(self._seat) == sight.seen.rules.hull - 1
        dash = (closest < 1.5 or hurt) and self._random.random() < self._skill.flair / 2
        return ShipInput(self._seat, heading, FULL_THROTTLE, dash=bool(dash))

    def _way(self, sight: _Sight) -> complex:
        """The direction in which it would fly if there were no danger."""
        ship, terrain, style = sight.ship, sight.terrain, self._style
        self._reloading = ship.ammunition < (_ENOUGH if self._reloading else _LOW)
        if self._reloading and len(own := _harvest(sight)):
            return towards(terrain, ship.at, own)
        if sight.rival and abs(way := sight.to_rival()) < style.chase:
            return self._approach(sight, way, np.array([terrain.index(*sight.rival.at)]))
        if not sight.hills:
            return self._circling * 0.4j
        appeals = [
            hill.need + 0.2 * (number == self._hill) - abs(hill.way) / 70
            for number, hill in enumerate(sight.hills)
        ]
        self._hill = appeals.index(max(appeals))
        hill = sight.hills[self._hill]
        return self._approach(sight, hill.way, terrain.area(hill.box.grown(1)))

    def _approach(self, sight: _Sight, way: complex, squares: Ints) -> complex:
        """Towards a target until it is in sight at the right distance, and then round it."""
        excess = abs(way) - self._style.distance
        if excess > 4 or not (sight.is_clear(way) or excess < 0):
            return towards(sight.terrain, sight.ship.at, squares)
        way = way / (abs(way) or 1) * complex(excess / 4, self._circling)
        return way / (abs(way) or 1)


def _harvest(sight: _Sight) -> Ints:
    """The cells that it could reload from."""
    field = sight.field
    own = (field.kinds == sight.ship.team) & ~field.charged & ~sight.threats
    return np.flatnonzero(own & ~sight.terrain.solid.ravel())


def _place(ship: Ship) -> complex:
    return complex(*ship.at) / SQUARE


def _middle(box: Box) -> complex:
    return complex(box.x + box.width / 2, box.y + box.height / 2)
