"""What `cellfront check` finds by trying a level's held enemies, and not just by reading it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from game.flight.field import DEAD, Terrain
from game.flight.geometry import SECOND
from game.formats.level import Level
from game.modes.raid.bots import lanes, pilots
from game.modes.raid.content import CURRENT_RULES
from game.modes.raid.rules import spawning
from game.modes.raid.rules.raid import Raid, begin_wave
from game.modes.raid.rules.rule_set import RuleSet
from game.modes.raid.rules.settings import RunKind, RunSettings
from game.modes.raid.rules.stage import Stage
from game.modes.raid.rules.state import SpawnedEnemy
from game.session.session import Session

SECONDS = 60
_LIVES = 1000


def level_warning(level: Level, rules: RuleSet = CURRENT_RULES) -> str:
    """Names a part that cannot be reached, or a part of a boss that fails without a shot."""
    rules = replace(rules, run=rules.run._replace(rare_mutants=0))  # A pick-up can be a weapon.
    settings = RunSettings(rules, RunKind.MISSION, (level,), seed=0)
    for where, stage, phase in _phases(settings):
        if part := out_of_reach(stage, phase):
            return f"{where}, no torpedo can reach the {_name(part)}"
        if stage.goal.boss and (name := _failing(settings, stage, phase)):
            return f"{where}, the {name} is wrecked by itself"
    return ""


def out_of_reach(stage: Stage, phase: int) -> SpawnedEnemy | None:
    """A held enemy that stands on a grate, with no lane to it."""
    if not (held := [one for one in spawning.fixed_enemies(stage, phase) if one.strength]):
        return None
    terrain = Terrain.of(stage.built_up_to(phase))
    grates = terrain.solid & ~terrain.walls
    caged = (one for one in held if grates.flat[terrain.index(*one.centre(0))])
    return next((one for one in caged if not len(lanes.to(terrain, one.box))), None)


def _phases(settings: RunSettings) -> Iterator[tuple[str, Stage, int]]:
    for number, (stage,) in enumerate(settings.columns, 1):
        for phase in range(1, stage.wave.phases + 1):
            yield f"in wave {number}, phase {phase}", stage, phase


def _failing(settings: RunSettings, stage: Stage, phase: int) -> str:
    """A pilot dodges the phase and its escorts. Every part must go on working."""
    raid = Raid.start(settings)
    # The earlier phases have no enemies here, but they leave their terrain.
    parts = [one for one in stage.wave.parts if one.phase < phase and not one.is_enemy]
    parts += [one for one in stage.wave.parts if one.phase == phase]
    wave = stage.wave._replace(parts=tuple(one._replace(phase=1) for one in parts))
    begin_wave(raid, stage._replace(wave=wave))
    session = Session(replace(raid, lives=_LIVES))
    session.attach({0: pilots.pilot("dodger", settings.seed)})
    faults = Counter[str]()
    while session.state.tick < SECONDS * SECOND:
        generation = session.state.board.generation
        session.advance()
        if session.state.board.generation > generation:
            faults.update(map(_name, _broken(session.state)))
    # Two parts that sail through each other are broken for a moment, and that is no fault.
    lasting = (name for name, n in faults.items() if 10 * n > session.state.board.generation)
    return next(lasting, "")


def _broken(raid: Raid) -> Iterator[SpawnedEnemy]:
    yield from raid.progress.beaten
    for part in (one for one in raid.enemies if one.boss_part):
        body = part.placed.body(raid.field.terrain, raid.board.generation)
        if body is None or raid.field.has(DEAD, body) or 2 * part.damage > part.strength:
            yield part


def _name(part: SpawnedEnemy) -> str:
    return f"{part.shape.pattern.name} at {part.placed.x}, {part.placed.y}"
