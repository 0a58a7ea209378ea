"""What a wave can ask for. Later goals are in `life_goals.py` and `bosses.py`."""

from functools import partial

import numpy as np

from game.flight.field import BLUE, DEAD, RED
from game.flight.geometry import SECOND
from game.modes.raid.rules import scoring, spawning
from game.modes.raid.rules.events import ZoneDamaged
from game.modes.raid.rules.rule_set import Goal
from game.modes.raid.rules.stage import Stage
from game.modes.raid.rules.state import DONE, Phase, RaidState


def needs_arrivals(stage: Stage) -> str:
    wave = stage.wave
    return "" if wave.enemies and wave.pace else "needs enemies, and a pace at which they come"


def _turned_so_far(raid: RaidState) -> str:
    quota = raid.stage.wave.quota
    return f"Turn {quota:,} cells. So far {min(raid.progress.turned, quota):,}"


TURN = Goal(
    "turn",
    "Turn cells",
    "Turn {:,} cells",
    progress=lambda raid: DONE * raid.progress.turned // raid.stage.wave.quota,
    error=needs_arrivals,
    status=_turned_so_far,
    quota_name="Cells",
)


def _red_left(raid: RaidState) -> int:
    return len(raid.board["red"]) + sum(len(enemy.shape.cells[0]) for enemy in raid.arrivals)


def _cleared(raid: RaidState) -> int:
    red = _red_left(raid)
    most = raid.progress.most_red = max(raid.progress.most_red, red, 1)
    return DONE * (most - red) // most


def _needs_red(stage: Stage) -> str:
    has_red = spawning.fixed_enemies(stage, 1) or stage.board(0)["red"]
    return "" if has_red else "is to be cleared, and starts with no red cells or parts"


CLEAR = Goal(
    "clear",
    "Leave no red",
    "Leave no red",
    progress=_cleared,
    error=_needs_red,
    status=lambda raid: f"Leave no red. Cells left: {_red_left(raid):,}",
    paid_cells=800,
)


def damage_zone(raid: RaidState, cells_a_damage: int) -> None:
    field, zone = raid.field, raid.stage.goal.zone(raid)
    if zone and len(red := field.find(RED, field.terrain.area(zone))):
        raid.progress.zone_damage += 1 + len(red) // cells_a_damage
        raid.emit(ZoneDamaged(field.terrain.position(red[0])))


def _held(raid: RaidState, cells_a_damage: int) -> int:
    damage_zone(raid, cells_a_damage)
    return DONE * (raid.tick - raid.progress.since) // (raid.stage.wave.quota * SECOND)


def _seconds_left(raid: RaidState) -> str:
    quota, progress = raid.stage.wave.quota, raid.progress
    fighting = progress.phase is Phase.FIGHT
    held = (raid.tick - progress.since) // SECOND if fighting else quota * progress.share // DONE
    if (left := quota - held) <= 0:
        return "You held out"
    return f"Hold out for {left} {'second' if left == 1 else 'seconds'}"


HOLD = Goal(
    "hold",
    "Hold out",
    "Hold out for {} seconds",
    progress=partial(_held, cells_a_damage=10),
    error=needs_arrivals,
    status=_seconds_left,
    quota_name="Seconds",
    usual_quota=60,
    zone_strength=600,
)


def _needs_mutants(stage: Stage) -> str:
    no_mutants = all(plugin.steady for plugin in stage.board(0).plugins)
    return needs_arrivals(stage) or ("needs mutants, to leave the pick-ups" if no_mutants else "")


GATHER = Goal(
    "gather",
    "Gather pick-ups",
    "Gather {} pick-ups",
    progress=lambda raid: DONE * raid.progress.gathered // raid.stage.wave.quota,
    error=_needs_mutants,
    status=lambda raid: f"Gather {raid.stage.wave.quota} pick-ups. So far {raid.progress.gathered}",
    quota_name="Pick-ups",
    usual_quota=5,
    paid_cells=800,
    needs_pickups=True,
)

_NEARLY_BEATEN = 800
"""The most of its share of the bar that a part fills while it still has red."""


def _boss_beaten(raid: RaidState) -> int:
    """A part is beaten when no red is left in its box, and a phase when all its parts are."""
    wave, progress, hurt = raid.stage.wave, raid.progress, 0
    for part in [enemy for enemy in raid.enemies if enemy.boss_part]:
        x, y, _, _ = box = part.box.overlap(raid.field.terrain.box)
        rows = raid.field.kinds.reshape(-1, raid.field.terrain.width)
        kinds = rows[y : box.bottom, x : box.right].tobytes()
        if red := kinds.count(RED):
            hurt += _NEARLY_BEATEN * kinds.count(BLUE) // (red + kinds.count(BLUE))
        else:
            scoring.beat(raid, part)
    if not any(enemy.boss_part for enemy in (*raid.enemies, *raid.arrivals)):
        if progress.boss_phase == wave.phases:
            return DONE
        _next_phase(raid)
    return (DONE * len(progress.beaten) + hurt) // sum(part.is_enemy for part in wave.parts)


def _next_phase(raid: RaidState) -> None:
    """The field is swept, so that the new parts start whole. The turned parts stay, and fight."""
    swept = raid.field.kinds != DEAD
    for part in raid.progress.beaten:
        swept[raid.field.find(BLUE, raid.field.terrain.area(part.box))] = False
    raid.field = raid.field.painted(DEAD, np.flatnonzero(swept))
    spawning.next_phase(raid)


def _needs_machines(stage: Stage) -> str:
    phases = [spawning.fixed_enemies(stage, n + 1) for n in range(stage.wave.phases)]
    if not all(phases):
        return "is a boss, and needs an enemy among the parts of each phase"
    patterns = (part.shape.pattern for parts in phases for part in parts)
    standing = all(pattern.period and not any(pattern.moves) for pattern in patterns)
    return "" if standing else "is a boss, whose parts must be guns or mines"


BOSS = Goal(
    "boss",
    "Beat a boss",
    "Turn all that is in the gold brackets",
    progress=_boss_beaten,
    error=_needs_machines,
    paid_cells=250,
    boss=True,
)
