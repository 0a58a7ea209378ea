"""A run of Raid: the order of a tick, and the course of a wave from its briefing to its end."""

from __future__ import annotations

from collections import Counter
from typing import ClassVar, NamedTuple

import numpy as np

from game.engine import BadInput
from game.flight import planting
from game.flight import rules as flight
from game.flight.events import Crash, Event
from game.flight.field import BLUE, DEAD, RED, Field
from game.flight.geometry import SECOND, middle
from game.flight.moves import Leave, Move, Resign
from game.flight.ships import Ship, ShipInput, copy
from game.modes.raid.rules import events, garden, machines, offers, scoring, spawning
from game.modes.raid.rules.rule_set import Enemy
from game.modes.raid.rules.script import KEY, script_of
from game.modes.raid.rules.settings import RunKind, RunSettings
from game.modes.raid.rules.stage import Stage
from game.modes.raid.rules.state import DONE, Garden, Phase, Pickup, Progress, RaidState, Score

_MOST_WAVES = 10_000
_BLAME_RADIUS = 30


class Raid(RaidState):
    """`act` and `step` hand a copy to the rules to change. Once returned, a state never changes."""

    mode: ClassVar[str] = KEY

    @staticmethod
    def start(settings: RunSettings) -> Raid:
        for level in settings.levels:
            if error := settings.rules.content_error(script_of(level)):
                raise BadInput(error)
        if not (stage := settings.stage(0)):
            raise BadInput("there is no wave to fly")
        raid = _on_bare_field(settings, stage)
        begin_wave(raid, stage)
        return raid

    @property
    def over(self) -> bool:
        return self.progress.phase in (Phase.WON, Phase.LOST) or self.tick >= self.rules.run.longest

    @property
    def won(self) -> bool:
        return self.progress.phase is Phase.WON

    @property
    def between_waves(self) -> bool:
        return self.progress.phase is Phase.CHOOSING

    def act(self, move: Move) -> Raid:
        raid = self._draft()
        if isinstance(move, ShipInput | Leave) and move.seat >= len(self.ships):
            raise BadInput("that player has left")
        if isinstance(move, ShipInput):
            raid.ships[move.seat].input = move
        elif isinstance(move, Leave):
            _remove_ship(raid, move.seat)
        elif isinstance(move, Resign):
            raid.lives, raid.offer = 0, ()
        elif move.place >= self.choices:
            raise BadInput("that is not on offer")
        elif self.offer:
            offers.take(raid, move.place)
        else:
            raid.lanes += (self.stage.exits[move.place],)
        return raid

    def step(self) -> Raid:
        raid = self._draft()
        raid.tick, raid.events = self.tick + 1, ()
        if raid.lives <= 0:  # The player has resigned.
            _enter(raid, Phase.LOST)
        elif not raid.between_waves:
            _fly(raid)
        elif not raid.choices and (stage := raid.settings.stage(raid.wave + 1, raid.lanes[-1])):
            raid.wave += 1
            begin_wave(raid, stage)
        return raid

    def emit(self, event: Event) -> None:
        self.events += (event,)
        scoring.score_event(self, event)
        if isinstance(event, Crash) and event.seat is not None:
            _crash(self, self.ships[event.seat])
        flight.run_hooks(self, event)

    def _draft(self) -> Raid:
        raid = copy(self)
        raid.ships = [*map(copy, self.ships)]
        raid.progress, raid.score = copy(self.progress), copy(self.score)
        return raid


class Checkpoint(NamedTuple):
    """A run between two waves, when a few numbers and the garden describe all of it."""

    tick: int
    wave: int
    lives: int
    shields: int
    seeds: tuple[int, ...]
    """Each ship's energy."""
    upgrades: tuple[str, ...]
    score: Score
    garden: Garden = Garden()
    lanes: tuple[int, ...] = ()
    """That of each wave so far, on a route."""

    @staticmethod
    def of(raid: Raid) -> Checkpoint:
        seeds, upgrades = tuple(s.energy for s in raid.ships), tuple(sorted(raid.ranks.elements()))
        counts = raid.tick, raid.wave, raid.lives, raid.shields
        lanes = raid.lanes[: raid.wave + 1] if raid.settings.routed else ()
        return Checkpoint(*counts, seeds, upgrades, raid.score, raid.garden, lanes)

    def resumed(self, settings: RunSettings) -> Raid:
        """The run at this point, with the upgrades on offer."""
        lanes = self.lanes or (0,) * min(self.wave + 1, _MOST_WAVES)
        stage = settings.stage(self.wave, lanes[-1]) if len(lanes) == self.wave + 1 else None
        if not (
            stage and settings.stage(self.wave + 1) and 0 < len(self.seeds) <= settings.players
        ):
            raise BadInput(f"there is no such checkpoint after wave {self.wave + 1}")
        raid = _on_bare_field(settings, stage)
        raid.tick, raid.wave, raid.lanes = self.tick, self.wave, lanes
        raid.lives, raid.shields = self.lives, self.shields
        raid.ranks, raid.score = Counter(self.upgrades), copy(self.score)
        raid.progress.share = DONE
        del raid.ships[len(self.seeds) :]  # A player has left.
        for ship, seeds in zip(raid.ships, self.seeds, strict=True):
            ship.energy = seeds
        _end_wave(raid)
        raid.garden = self.garden
        return raid


def begin_wave(raid: RaidState, stage: Stage) -> None:
    """Nothing may be carried over from the last wave but what a `Checkpoint` holds."""
    rules, run = raid.rules, raid.rules.run
    raid.stage, raid.field = stage, Field.of(stage.board(int(raid.chance("board").numbers(1)[0])))
    raid.bolts = raid.arrivals = raid.enemies = raid.pickups = raid.plantings = ()
    terrain = raid.field.terrain
    x, y = stage.script.start or (terrain.width // 2, terrain.height // 2)
    x -= run.ship_spacing * (len(raid.ships) - 1) // 2
    ranks = [(one, raid.ranks[one.id]) for one in rules.upgrades.values() if raid.ranks[one.id]]
    for seat, old in enumerate(raid.ships):
        at = terrain.nearest_room(middle(x + run.ship_spacing * seat), middle(y))
        raid.ships[seat] = ship = Ship.new(old.type, old.team, seat, at, ranks)
        ship.energy = old.energy
        ship.safe_until = raid.tick + run.briefing + run.safe_after_briefing
        if stage.wave.gentle:
            ship.ammunition = run.gentle_ammunition
    camps = tuple((ship.at, ship.safe_until) for ship in raid.ships)
    raid.progress = Progress(since=raid.tick, camps=camps, guards=run.guards)
    raid.field = Field.of(planting.with_charge_of(raid.ships[0].stats, raid.board), terrain)
    raid.emit(events.WaveBegun(raid.ships[0].at))
    spawning.begin_phase(raid)
    if not stage.detour:
        garden.replant(raid)
    stage.goal.begin(raid)


def _on_bare_field(settings: RunSettings, stage: Stage) -> Raid:
    """A new run with its ships in the middle of that stage's level, and no wave begun."""
    field, rules = Field.of(stage.board(settings.seed)), stage.rules
    at = field.terrain.nearest_room(*(middle(side // 2) for side in field.terrain.box.size))
    ships = [Ship.new(rules.ship, BLUE, seat, at) for seat in range(settings.players)]
    for ship in ships:
        ship.energy = rules.run.first_energy
    ranks = Counter(stage.script.upgrades) | Counter(rules.run.first_upgrades)
    return Raid(settings, stage, field, ships, settings.lives, ranks, Progress(), Score())


def _end_wave(raid: RaidState) -> None:
    """Offer upgrades, or after the last wave, end the run."""
    rules = raid.rules
    if coming := raid.settings.stage(raid.wave + 1):
        if coming.sector != raid.stage.sector:
            raid.garden = Garden()
        elif rules.run.garden and not raid.stage.detour:
            raid.garden = garden.of(raid)
        if len(raid.stage.exits) == 1:
            raid.lanes += raid.stage.exits
        offers.begin(raid)
        _enter(raid, Phase.CHOOSING)
    else:
        mission = raid.settings.kind is RunKind.MISSION
        bonus = rules.scoring.mission_bonus_a_life if mission else rules.scoring.bonus_a_life
        scoring.earn(raid, raid.lives * bonus)
        _enter(raid, Phase.WON)


def _fly(raid: RaidState) -> None:
    phase, age = raid.progress.phase, raid.tick - raid.progress.since
    flight.advance(raid)
    if raid.pickups:
        _collect_pickups(raid)
    if phase is Phase.FIGHT:
        _fight(raid)
    elif phase is Phase.BRIEFING and age >= raid.rules.run.briefing:
        _enter(raid, Phase.FIGHT)
    elif phase is Phase.CLEARED:
        _step_life(raid)
        if age >= raid.rules.run.celebration:
            _end_wave(raid)


def _fight(raid: RaidState) -> None:
    progress, goal = raid.progress, raid.stage.goal
    spawning.advance(raid)
    before = raid.board
    if _step_life(raid):
        scoring.score_generation(raid, before)
        _drop_pickup(raid)
        progress.share = min(DONE, goal.progress(raid))
    flight.collide(raid)
    scoring.drain(raid)
    if 0 < goal.zone_strength <= progress.zone_damage and raid.settings.routed:
        _lose_zone(raid)
    if raid.lives <= 0 or 0 < goal.zone_strength <= progress.zone_damage:
        _enter(raid, Phase.LOST)
    elif progress.share == DONE:
        _win_wave(raid)


def _step_life(raid: RaidState) -> bool:
    """Run a generation if one is due, and say whether it was."""
    progress = raid.progress
    if raid.tick >= progress.life_stopped_until:
        percent = raid.rules.difficulties[raid.settings.difficulty].speed
        percent = percent * raid.ships[0].stats.life_percent // 100
        progress.life_owed += raid.stage.wave.speed * percent
    due, progress.life_owed = divmod(progress.life_owed, 100 * SECOND)
    if due:
        machines.take_bursts(raid)
        planting.step_life(raid)
        machines.hold_all(raid)
    return bool(due)


def _drop_pickup(raid: RaidState) -> None:
    """A mutant leaves a pick-up where it lands, unless another did so a moment ago."""
    mutants, progress, run = raid.board["mutant"], raid.progress, raid.rules.run
    interval = run.pickup_interval * raid.ships[0].stats.pickup_percent // 100
    if raid.tick - progress.last_pickup >= interval and mutants:
        x, y = (int(values[0]) for values in mutants.squares().points())
        at, pool = raid.field.terrain.nearest_room(middle(x), middle(y)), raid.rules.pickups
        drawn = [*pool.values()][raid.chance("gift", x, y).numbers(1)[0] % len(pool)]
        raid.pickups += (Pickup(drawn, at, raid.tick + run.pickup_lifetime),)
        progress.last_pickup = raid.tick


def _collect_pickups(raid: RaidState) -> None:
    within, reach = raid.field.terrain.within, raid.rules.run.pickup_reach
    lying, raid.pickups = raid.pickups, ()
    for pickup in lying:
        near = (s for s in raid.ships if within(s.at, pickup.at, s.stats.harvest_radius + reach))
        if ship := next(near, None):
            raid.progress.gathered += 1
            raid.emit(events.PickedUp(pickup.at, pickup.type, seat=ship.seat))
            pickup.type.effect(raid, ship, pickup.at)
        elif raid.tick < pickup.ends:
            raid.pickups += (pickup,)


def _crash(raid: RaidState, ship: Ship) -> None:
    """It costs a guard, a shield or a life, and clears the red around the ship."""
    run, terrain, shielded = raid.rules.run, raid.field.terrain, bool(raid.spare_hits)
    ship.safe_until = raid.tick + run.safe_after_crash
    if raid.stage.goal.harmless:
        shielded = True
    elif raid.progress.guards:
        raid.progress.guards, raid.score.charge = raid.progress.guards - 1, 0
    elif shielded:
        raid.shields -= 1
    else:
        raid.lives -= 1
        raid.score.lost += 1
        raid.score.charge = 0
        ship.ammunition = max(ship.ammunition, run.ammunition_after_crash)
    cleared = raid.field.find(RED, terrain.disc(*ship.at, run.crash_radius))
    for enemy in raid.enemies:
        if enemy.strength:  # Crashing must be no way to beat a boss.
            cleared = np.setdiff1d(cleared, enemy.placed.housing(terrain, raid.board.generation)[1])
        elif enemy.boss_part:
            cleared = np.setdiff1d(cleared, terrain.area(enemy.box))
    raid.field = raid.field.painted(DEAD, cleared)
    raid.emit(events.ShipHit(ship.at, shielded, *_culprit(raid, ship), seat=ship.seat))


def _culprit(raid: RaidState, ship: Ship) -> tuple[Enemy | None, bool]:
    """The enemy that a ship is touching, or else the nearest that has lately been wrecked."""
    terrain, generation = raid.field.terrain, raid.board.generation
    stream = raid.progress.stream
    if stream and raid.machines and terrain.index(*ship.at) in stream.lane:
        return raid.machines[0].type, False
    for enemy in raid.enemies:
        at = terrain.wrapped(*enemy.centre(generation))
        if terrain.within(ship.at, at, max(enemy.shape.size) // 2 + 3):
            return enemy.type, False
    near = [one for one in raid.progress.wrecks if terrain.within(ship.at, one[1], _BLAME_RADIUS)]
    distances = [sum(part * part for part in terrain.offset(ship.at, at)) for _, at in near]
    return near[distances.index(min(distances))][0] if near else None, True


def _lose_zone(raid: RaidState) -> None:
    """It costs a life, and the zone is swept and mended."""
    zone = raid.stage.goal.zone(raid)
    assert zone
    raid.lives, raid.progress.zone_damage = raid.lives - 1, 0
    raid.score.lost, raid.score.charge = raid.score.lost + 1, 0
    swept = raid.field.terrain.area(zone.grown(raid.rules.run.crash_radius))
    raid.field = raid.field.painted(DEAD, raid.field.find(RED, swept))
    raid.emit(
        events.ZoneLost((middle(zone.x + zone.width // 2), middle(zone.y + zone.height // 2)))
    )


def _win_wave(raid: RaidState) -> None:
    """All the red that is left turns blue, and the end of a sector earns a life."""
    rules, at = raid.rules.scoring, raid.ships[0].at
    spare = max(0, rules.par - (raid.tick - raid.progress.since)) // SECOND
    raid.field = raid.field.painted(BLUE, raid.field.find(RED))
    raid.arrivals = raid.enemies = ()
    raid.emit(
        events.WaveWon(at, scoring.earn(raid, rules.wave_bonus + rules.bonus_a_second * spare))
    )
    coming = raid.settings.stage(raid.wave + 1)
    new_sector = bool(coming and coming.sector != raid.stage.sector)
    won = raid.stage.reward.lives + raid.rules.run.lives_a_sector * new_sector
    if won and raid.lives < raid.rules.run.most_lives:
        raid.lives = min(raid.lives + won, raid.rules.run.most_lives)
        raid.emit(events.LifeWon(at))
    _enter(raid, Phase.CLEARED)


def _remove_ship(raid: RaidState, seat: int) -> None:
    """The partner takes the first seat, and all that either has planted or fired."""
    if len(raid.ships) < 2:
        raise BadInput("the last player cannot leave")
    ship, raid.progress.camps = raid.ships[1 - seat], raid.progress.camps[1 - seat : 2 - seat]
    ship.seat, ship.input, raid.ships = 0, ship.input._replace(seat=0), [ship]
    raid.bolts = tuple(bolt._replace(owner=0) for bolt in raid.bolts)
    raid.plantings = tuple(one._replace(owner=0) for one in raid.plantings)


def _enter(raid: RaidState, phase: Phase) -> None:
    raid.progress.phase, raid.progress.since = phase, raid.tick
