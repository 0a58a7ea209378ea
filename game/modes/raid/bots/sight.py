"""What a computer pilot believes of the field."""

import numpy as np

from game.engine.keys import Ints
from game.flight.field import BLUE, RED
from game.flight.navigation import offsets
from game.flight.ships import Ship
from game.modes.raid.rules.raid import Raid

_AROUND_ZONE, _IN_FLIGHT = 8, 50


class Sight:
    """The field of a moment ago, seen from where its ship is now."""

    def __init__(self, seen: Raid, now: Raid, ship: Ship) -> None:
        self.ship, self.tick, self._seen = ship, now.tick, seen
        self.terrain = terrain = seen.field.terrain
        self.gathering = seen.stage.goal.needs_pickups
        red = seen.field.kinds == RED
        boss = np.zeros((terrain.height, terrain.width), np.bool_)
        for enemy in seen.enemies:
            if enemy.strength:
                boss.flat[enemy.placed.housing(terrain, seen.board.generation)[1]] = True
            elif enemy.boss_part:
                boss.flat[terrain.area(enemy.box)] = True
        self.flying = [
            one.placed.shape.facing
            for one in now.plantings
            if one.wrecked is None and now.board.generation - one.placed.born < _IN_FLIGHT
        ]
        """The ways in which its latest patterns are going."""
        self.field, self.generation = seen.field, seen.board.generation
        self.red, self.boss = np.flatnonzero(red), np.flatnonzero(red & boss.ravel())
        self.machines, self.invulnerable = seen.machines, seen.machines[:0]
        if (own_targets := seen.stage.goal.targets(seen)) is not None:
            self.boss, self.machines, self.invulnerable = own_targets, [], seen.machines
            self.red = np.flatnonzero(red & ~boss.ravel())
        self.must_turn_machines = bool(seen.stage.goal.strength_a_worth or seen.stage.goal.harmless)
        self.held = np.append(np.flatnonzero(boss), self.boss) if seen.machines else self.red[:0]
        # No bolt reaches what stands on a grate.
        self.out_of_reach = self.red[terrain.solid.take(self.red)]
        self.red = self.red[~terrain.solid.take(self.red)]
        self.boss = self.boss[~terrain.solid.take(self.boss)]
        zone, self.spares_blue = seen.stage.goal.zone(seen), seen.stage.goal.needs_blue
        near_zone = terrain.area(zone.grown(_AROUND_ZONE)) if zone else self.red[:0]
        self.intruders = seen.field.find(RED, near_zone)
        warned = (enemy.cells(terrain) for enemy in seen.arrivals)
        self.dangers = offsets(
            terrain,
            ship.at,
            np.concatenate([np.flatnonzero(red & ~terrain.solid.ravel()), *warned]),
        )
        self.pickups = np.array([terrain.index(*one.at) for one in seen.pickups], np.int64)

    def safe_blue(self) -> Ints:
        """The blue cells that it can harvest, and that have no red close to them."""
        board, blue = self._seen.board, self.field.find(BLUE)
        if len(self.red) and blue.size:
            blue = np.flatnonzero((board["blue"] - board["red"].spread(3)).window(board.box))
        return np.asarray(blue[~(self.field.charged[blue] | self.terrain.solid.take(blue))])
