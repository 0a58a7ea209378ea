"""A run of Raid: the order of a tick, and the course of a wave from its briefing to its end."""

from __future__ import annotations

from collections import Counter
from typing import ClassVar, NamedTuple

import numpy as np

from game.engine import BadInput
from game.flight import rules as flight
from game.flight.events import Crash, Event
from game.flight.field import BLUE, DEAD, RED, Field
from game.flight.geometry import SECOND, middle
from game.flight.ships import Ship, ShipInput, copy
from game.modes.raid.rules import events, scoring, spawning
from game.modes.raid.rules.script import KEY, script_of
from game.modes.raid.rules.settings import RunKind, RunSettings, Stage
from game.modes.raid.rules.state import (
    DONE,
    Choose,
    Phase,
    Pickup,
    Progress,
    RaidState,
    Resign,
    Score,
)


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

    def act(self, move: ShipInput | Choose | Resign) -> Raid:
        raid = self._draft()
        if isinstance(move, ShipInput):
            raid.ships[move.seat].input = move
        elif isinstance(move, Resign):
            raid.lives, raid.offer = 0, ()
        elif move.place < len(self.offer):
            upgrade = self.rules.upgrades[self.offer[move.place]]
            raid.ranks, raid.offer = self.ranks + Counter([upgrade.id]), ()
            upgrade.when_taken(raid)
        else:
            raise BadInput("that upgrade is not on offer")
        return raid

    def step(self) -> Raid:
        raid = self._draft()
        raid.tick, raid.events = self.tick + 1, ()
        if raid.lives <= 0:  # The player has resigned.
            _enter(raid, Phase.LOST)
        elif not raid.between_waves:
            _fly(raid)
        elif not raid.offer and (stage := raid.settings.stage(raid.wave + 1)):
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
    """A run between two waves, when a few numbers describe all of it."""

    tick: int
    wave: int
    lives: int
    shields: int
    seeds: tuple[int, ...]
    upgrades: tuple[str, ...]
    score: Score

    @staticmethod
    def of(raid: Raid) -> Checkpoint:
        seeds, upgrades = tuple(s.seeds for s in raid.ships), tuple(sorted(raid.ranks.elements()))
        return Checkpoint(
            raid.tick, raid.wave, raid.lives, raid.shields, seeds, upgrades, raid.score
        )

    def resumed(self, settings: RunSettings) -> Raid:
        """The run at this point, with the upgrades on offer."""
        stage = settings.stage(self.wave)
        if not (stage and settings.stage(self.wave + 1) and len(self.seeds) == settings.players):
            raise BadInput(f"there is no such checkpoint after wave {self.wave + 1}")
        raid = _on_bare_field(settings, stage)
        raid.tick, raid.wave = self.tick, self.wave
        raid.lives, raid.shields = self.lives, self.shields
        raid.ranks, raid.score = Counter(self.upgrades), copy(self.score)
        raid.progress.share = DONE
        for ship, seeds in zip(raid.ships, self.seeds, strict=True):
            ship.seeds = seeds
        _end_wave(raid)
        return raid


def begin_wave(raid: RaidState, stage: Stage) -> None:
    """Nothing may be carried over from the last wave but what a `Checkpoint` holds."""
    rules, run = raid.rules, raid.rules.run
    raid.stage, raid.field = stage, Field.of(stage.board(int(raid.chance("board").numbers(1)[0])))
    raid.bolts = raid.arrivals = raid.enemies = raid.pickups = ()
    terrain = raid.field.terrain
    x, y = stage.script.start or (terrain.width // 2, terrain.height // 2)
    x -= run.ship_spacing * (len(raid.ships) - 1) // 2
    ranks = [(one, raid.ranks[one.id]) for one in rules.upgrades.values() if raid.ranks[one.id]]
    for seat, old in enumerate(raid.ships):
        at = terrain.nearest_room(middle(x + run.ship_spacing * seat), middle(y))
        raid.ships[seat] = ship = Ship.new(old.type, old.team, seat, at, ranks)
        ship.seeds, ship.safe_until = old.seeds, raid.tick + run.briefing + run.safe_after_briefing
        if stage.wave.gentle:
            ship.ammunition = run.gentle_ammunition
    camps = tuple((ship.at, ship.safe_until) for ship in raid.ships)
    raid.progress = Progress(since=raid.tick, camps=camps)
    raid.emit(events.WaveBegun(raid.ships[0].at))
    spawning.begin_phase(raid)


def _on_bare_field(settings: RunSettings, stage: Stage) -> Raid:
    """A new run with its ships in the middle of that stage's level, and no wave begun."""
    field, rules = Field.of(stage.board(settings.seed)), settings.rules
    at = field.terrain.nearest_room(*(middle(side // 2) for side in field.terrain.box.size))
    ships = [Ship.new(rules.ship, BLUE, seat, at) for seat in range(settings.players)]
    for ship in ships:
        ship.seeds = rules.run.first_seeds
    ranks = Counter(stage.script.upgrades)
    return Raid(settings, stage, field, ships, settings.lives, ranks, Progress(), Score())


def _end_wave(raid: RaidState) -> None:
    """Offer upgrades, or after the last wave, end the run."""
    rules = raid.rules
    if raid.settings.stage(raid.wave + 1):
        left = [one.id for one in rules.upgrades.values() if raid.ranks[one.id] < len(one.texts)]
        drawn = raid.chance("offer").sample(len(left), min(rules.run.offered_upgrades, len(left)))
        raid.offer = tuple(left[n] for n in sorted(drawn))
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
    if raid.lives <= 0 or 0 < goal.zone_strength <= progress.zone_damage:
        _enter(raid, Phase.LOST)
    elif progress.share == DONE:
        _win_wave(raid)


def _step_life(raid: RaidState) -> bool:
    """Run a generation if one is due, and say whether it was."""
    progress = raid.progress
    if raid.tick >= progress.life_stopped_until:
        percent = raid.rules.difficulties[raid.settings.difficulty].speed
        progress.life_owed += raid.stage.wave.speed * percent
    due, progress.life_owed = divmod(progress.life_owed, 100 * SECOND)
    if due:
        raid.field = raid.field.step()
    return bool(due)


def _drop_pickup(raid: RaidState) -> None:
    """A mutant leaves a pick-up where it lands, unless another did so a moment ago."""
    mutants, progress, run = raid.board["mutant"], raid.progress, raid.rules.run
    if raid.tick - progress.last_pickup >= run.pickup_interval and mutants:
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
    """It costs a shield or a life, and clears the red around the ship."""
    run, terrain, shielded = raid.rules.run, raid.field.terrain, bool(raid.shields)
    ship.safe_until = raid.tick + run.safe_after_crash
    if shielded:
        raid.shields -= 1
    else:
        raid.lives -= 1
        raid.score.lost += 1
        raid.score.charge = 0
        ship.ammunition = max(ship.ammunition, run.ammunition_after_crash)
    cleared = raid.field.find(RED, terrain.disc(*ship.at, run.crash_radius))
    for enemy in raid.enemies:
        if enemy.boss_part:  # Crashing must be no way to beat a boss.
            cleared = cleared[~np.isin(cleared, terrain.area(enemy.box))]
    raid.field = raid.field.painted(DEAD, cleared)
    raid.emit(events.ShipHit(ship.at, shielded, seat=ship.seat))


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
    if coming and coming.sector != raid.stage.sector and raid.lives < raid.rules.run.most_lives:
        raid.lives += 1
        raid.emit(events.LifeWon(at))
    _enter(raid, Phase.CLEARED)


def _enter(raid: RaidState, phase: Phase) -> None:
    raid.progress.phase, raid.progress.since = phase, raid.tick
