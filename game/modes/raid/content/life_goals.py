"""The goals that came with charge: an escort, a race, floods, a garden, and the lesson."""

from functools import partial

import numpy as np

from game.engine import Box
from game.flight.field import BLUE, RED
from game.flight.geometry import SECOND, SQUARE, Point, middle
from game.flight.machines import Placed, hold
from game.flight.patterns import Pattern, behaves, facing, shape
from game.flight.ships import BOLT, Ship
from game.modes.raid.content.goals import damage_zone, needs_arrivals
from game.modes.raid.rules import spawning
from game.modes.raid.rules.rule_set import Goal, PickupType
from game.modes.raid.rules.stage import Stage
from game.modes.raid.rules.state import DONE, Pickup, RaidState, SpawnedEnemy
from game.plugins.charge import LEVELS

COPPERHEAD = Pattern(
    "Copperhead", period=10, moves=(0, -1),
    cells="b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
)  # fmt: skip
_BERTH = 3
"""The squares between the convoy and the edge, as it starts and as it arrives."""


def _convoy(stage: Stage) -> tuple[Placed, int]:
    """It sails east along the middle row, for this many generations."""
    posed, (width, height) = facing(COPPERHEAD, stage.rule, 1, 0), stage.level.box.size
    placed = Placed(posed, _BERTH, (height - posed.size[1]) // 2)
    return placed, COPPERHEAD.period * (width - 2 * _BERTH - posed.size[0])


def _hold_convoy(raid: RaidState) -> None:
    raid.field, _ = hold(raid.field, _convoy(raid.stage)[0], BLUE, LEVELS)


def _around_convoy(raid: RaidState, margin: int) -> Box:
    convoy, generations = _convoy(raid.stage)
    sailed = min(raid.board.generation, generations) // COPPERHEAD.period
    return convoy.box.moved(sailed, 0).grown(margin)


def _escorted(raid: RaidState, cells_a_damage: int) -> int:
    damage_zone(raid, cells_a_damage)
    _hold_convoy(raid)
    return DONE * raid.board.generation // _convoy(raid.stage)[1]


def _needs_a_lane(stage: Stage) -> str:
    if not behaves(COPPERHEAD, stage.rule):
        return f"has a convoy, which does not live under {stage.rule}"
    board = stage.built(stage.board(0), 1)
    lane = _convoy(stage)[0].box.grown(1)._replace(x=0, width=board.box.width)
    blocked = board.forbidden.window(lane).any()
    return (
        "needs its middle rows free of walls, for the convoy" if blocked else needs_arrivals(stage)
    )


ESCORT = Goal(
    "escort",
    "Escort the convoy",
    "Keep red away from the convoy",
    progress=partial(_escorted, cells_a_damage=4),
    error=_needs_a_lane,
    zone_strength=260,
    zone=partial(_around_convoy, margin=4),
    begin=_hold_convoy,
)


def _light_beacon(raid: RaidState, least: int) -> None:
    """At least so many squares from the first ship or, in a small field, as far as can be."""
    terrain = raid.field.terrain
    places = np.flatnonzero(np.pad(terrain.room_for(5, 5), 2))
    distances = terrain.squared_distances(raid.ships[0].at, places)
    far = places[distances >= min(least**2, distances.max())]
    at = terrain.position(far[raid.chance("beacon", raid.progress.steps).below(len(far))])
    raid.pickups += (Pickup(_BEACON, at, raid.rules.run.longest + raid.tick),)


def _reach_beacon(raid: RaidState, ship: Ship, at: Point) -> None:
    raid.progress.steps += 1


_BEACON = PickupType(
    "beacon",
    "Beacon",
    colour=(255, 255, 255),
    icon=(-0.6 - 1j, 0.9 - 0.45j, -0.3 + 0.1j, -0.3 + 1j, -0.6 + 1j),
    effect=_reach_beacon,
)


def _has_beacon(raid: RaidState) -> bool:
    return any(one.type is _BEACON for one in raid.pickups)


def _outrun(raid: RaidState, ticks: int, distance: int) -> int:
    """A surge falls on each ship every so often, and another halfway to each new beacon."""
    progress, surge, terrain = raid.progress, raid.rules.enemies["surge"], raid.field.terrain
    if progress.steps < raid.stage.wave.quota and not _has_beacon(raid):
        _light_beacon(raid, distance)
        (x, y), (dx, dy) = raid.ships[0].at, terrain.offset(raid.ships[0].at, raid.pickups[-1].at)
        spawning.launch(raid, surge, (x + 2 * dx // 3, y + 2 * dy // 3), (0, 0))
    if raid.tick - max(progress.last_attack, progress.since) >= ticks:
        progress.last_attack = raid.tick
        for ship in raid.ships:
            spawning.launch(raid, surge, ship.at, (0, 0))
    return DONE * progress.steps // raid.stage.wave.quota


OUTRUN = Goal(
    "outrun",
    "Outrun the flood",
    "Outrun the flood to {} beacons",
    progress=partial(_outrun, ticks=6 * SECOND, distance=40),
    error=lambda stage: "",
    quota_name="Beacons",
    usual_quota=8,
    paid_cells=1500,
    needs_pickups=True,
)


def _purged(raid: RaidState, most_red: int) -> int:
    """The next flood comes, larger than the last, when little red is left."""
    progress, flood = raid.progress, raid.rules.enemies["flood"]
    coming = any(one.type is flood for one in raid.arrivals)
    if not coming and len(raid.board["red"]) <= most_red:
        if progress.steps == raid.stage.wave.quota:
            return DONE
        progress.steps += 1
        terrain = raid.field.terrain
        places = [
            (middle(terrain.width * x // 6), middle(terrain.height * y // 4))
            for x in (1, 3, 5)
            for y in (1, 3)
        ]
        away = [at for at in places if not any(terrain.within(at, s.at, 20) for s in raid.ships)]
        for at in raid.chance("purge", progress.steps).shuffled(away)[: 1 + progress.steps // 2]:
            placed = Placed.around(shape(flood.pattern, 0, raid.board.rule), at)
            spawning.announce(raid, SpawnedEnemy(flood, placed), raid.rules.spawning.part_warning)
    return DONE * max(0, progress.steps - 1) // raid.stage.wave.quota


PURGE = Goal(
    "purge",
    "Burn the floods",
    "Burn {} floods away with charge",
    progress=partial(_purged, most_red=70),
    error=lambda stage: "",
    quota_name="Floods",
    usual_quota=5,
    paid_cells=2500,
)


_GARDEN_SECONDS = 38


def _kept(raid: RaidState, seconds: int) -> int:
    wave = raid.stage.wave
    raid.progress.steps += len(raid.board["blue"]) >= wave.quota
    return DONE * raid.progress.steps // (seconds * wave.speed)


def _garden_status(raid: RaidState) -> str:
    alive, quota = len(raid.board["blue"]), raid.stage.wave.quota
    if alive < quota:
        return f"Too few blue cells: {alive} of {quota}"
    left = -(-_GARDEN_SECONDS * (DONE - raid.progress.share) // DONE)
    return f"Keep {quota} blue cells alive for {left} s. You have {alive}"


GARDEN = Goal(
    "garden",
    "Grow a garden",
    "Keep {} blue cells alive",
    progress=partial(_kept, seconds=_GARDEN_SECONDS),
    error=needs_arrivals,
    status=_garden_status,
    quota_name="Cells",
    usual_quota=100,
    paid_cells=1200,
    needs_blue=True,
)

_LESSONS = (
    "{fly}: fly to the beacon",
    "{fire}",
    "Blue is yours. Fly through it to reload",
    "Bolts cannot cross a grate. Line up with the nest. {plant}: launch a torpedo",
)
"""The first is shown until the first step is done, and so on."""
_BEACON_AWAY = 14


def _begin_lesson(raid: RaidState) -> None:
    x, y = raid.ships[0].at
    at = raid.field.terrain.nearest_room(x - _BEACON_AWAY * SQUARE, y)
    raid.pickups += (Pickup(_BEACON, at, raid.rules.run.longest),)


def _learnt(raid: RaidState) -> int:
    """Each step waits until it is done, and brings another target if its own has gone."""
    progress, score = raid.progress, raid.score
    waiting = raid.arrivals or raid.enemies or raid.field.find(RED).size
    has_blue = raid.field.find(BLUE).size
    if progress.steps == 1 and score.turned:
        progress.steps, score.harvested = 2, 0
        for ship in raid.ships:
            ship.ammunition = min(ship.ammunition, 4 * BOLT)
    elif progress.steps == 2 and score.harvested:
        progress.steps = 3
        spawning.next_phase(raid)
    elif progress.steps == 3 and progress.beaten:
        return DONE
    elif not waiting and (progress.steps == 1 or (progress.steps == 2 and not has_blue)):
        spawning.send(raid, raid.rules.enemies["glider"], raid.ships[0].at, raid.chance(raid.tick))
    return DONE * progress.steps // len(_LESSONS)


LESSON = Goal(
    "lesson",
    "Learn to fly",
    "Take your time. Nothing can hurt you here",
    progress=_learnt,
    error=lambda stage: "is the lesson, which only a first run can have",
    paid_cells=100,
    begin=_begin_lesson,
    hint=lambda raid: _LESSONS[raid.progress.steps],
    needs_pickups=True,
    harmless=True,
)

GOALS = ESCORT, OUTRUN, PURGE, GARDEN, LESSON
