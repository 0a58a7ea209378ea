"""All that is settled before a run starts: its levels, its seed and who flies it."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from game.engine import Board, Rule, Squares
from game.formats.level import Level
from game.modes.raid.rules.enemies import ENEMIES, Enemy
from game.modes.raid.rules.rule_set import RuleSet
from game.modes.raid.rules.script import Goal, Script, Wave, script_of
from game.modes.raid.rules.shapes import behaves
from game.plugins.mutants import Mutants
from game.plugins.player import Player
from game.plugins.teams import Teams
from game.plugins.walls import Walls

MOST_PLAYERS = 2
_WAVES_A_FIELD = 4
_FEW_MUTANTS = 0.004
_ENDLESS_ORDER = (
    *("glider", "spaceship", "bomb", "flock", "pentadecathlon", "heavyweight", "fleet"),
    *("minefield", "acorn", "pulsar", "minelayer", "replicator", "weekender", "gun", "galaxy"),
    *("schick", "puffer", "rake"),
)


class RunKind(StrEnum):
    RUN = auto()
    DAILY = auto()
    ENDLESS = auto()
    MISSION = auto()


NORMAL = "normal"


class Stage(NamedTuple):
    """A wave, and where it is fought."""

    level: Level
    wave: Wave
    sector: int
    number: int
    """Within its sector. Both count from 0."""

    @property
    def script(self) -> Script:
        return script_of(self.level)

    @property
    def enemies(self) -> list[Enemy]:
        names = (*(part.put for part in self.wave.parts), *self.wave.enemies)
        return [ENEMIES[name] for name in dict.fromkeys(names) if name in ENEMIES]

    @property
    def rule(self) -> Rule:
        return Rule.parse(self.wave.rule) if self.wave.rule else self.level.rule

    def board(self, seed: int) -> Board:
        """Red and blue on the level's terrain. Only a sector's first wave has the level's cells."""
        marks = dict(self.level.marks)
        marks["R"] = Squares.union(marks.pop(glyph) for glyph in "RGY" if glyph in marks)
        kept = {
            glyph: marks[glyph] for glyph in ("#@" if self.number else "#@oRB") if glyph in marks
        }
        mutants = next((one for one in self.level.plugins if one.name == Mutants.name), None)
        if not mutants or self.wave.goal is Goal.BOSS:  # Many would wreck its guns.
            mutants = Mutants(rate=_FEW_MUTANTS)
        plugins = Teams(), Walls(), Player(), mutants
        return replace(self.level, marks=kept, plugins=plugins, rule=self.rule, seed=seed).board()


@dataclass(frozen=True, eq=False)
class RunSettings:
    rules: RuleSet
    kind: RunKind
    levels: tuple[Level, ...]
    seed: int
    difficulty: str = NORMAL
    players: int = 1

    @property
    def field_name(self) -> str:
        """The name of its level, unless it crosses the sectors."""
        return self.levels[0].name or "Untitled" if len(self.levels) == 1 else ""

    @property
    def title(self) -> str:
        if self.kind is RunKind.DAILY:
            return "Daily run of {}-{:02}-{:02}".format(
                self.seed // 10_000, *divmod(self.seed % 10_000, 100)
            )
        if self.kind is RunKind.ENDLESS:
            return f"Endless {self.field_name}".strip()
        return self.field_name or "The run"

    @property
    def lives(self) -> int:
        return self.rules.difficulties[self.difficulty].ships + 2 * (self.players - 1)

    def stage(self, number: int) -> Stage | None:
        """None past the last."""
        if self.kind is not RunKind.ENDLESS:
            return self._stages[number] if number < len(self._stages) else None
        sector, within = divmod(number, _WAVES_A_FIELD)
        level = self.levels[sector % len(self.levels)]
        return Stage(level, endless_wave(number, level.rule), sector, within)

    def enemies_before(self, number: int) -> set[Enemy]:
        return {
            one for stage in filter(None, map(self.stage, range(number))) for one in stage.enemies
        }

    def new_enemies(self, number: int) -> list[Enemy]:
        stage, met = self.stage(number), self.enemies_before(number)
        return [enemy for enemy in stage.enemies if enemy not in met] if stage else []

    @cached_property
    def _stages(self) -> list[Stage]:
        return [
            Stage(level, wave, sector, number)
            for sector, level in enumerate(self.levels)
            for number, wave in enumerate(script_of(level).waves)
        ]


def endless_wave(number: int, rule: Rule) -> Wave:
    """Each is faster than the last, and adds an enemy that lives under the rule."""
    enemies: list[str] = []
    for name in _ENDLESS_ORDER:
        if len(enemies) < 3 + number and behaves(ENEMIES[name], rule):
            enemies.append(name)
    return Wave(
        quota=400 + 70 * number, speed=14 + number, pace=36 + 3 * number, enemies=tuple(enemies)
    )
