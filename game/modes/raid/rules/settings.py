"""All that is settled before a run starts, and the waves that follow from it."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from game.engine import Board, Rule, Squares
from game.flight.patterns import Shape, behaves, shape
from game.formats.level import Level
from game.modes.raid.rules.rule_set import Enemy, Goal, RuleSet
from game.modes.raid.rules.script import Part, Script, Wave, script_of
from game.plugins.mutants import Mutants
from game.plugins.player import Player
from game.plugins.teams import Teams
from game.plugins.walls import Walls

MOST_PLAYERS = 2
NORMAL = "normal"


class RunKind(StrEnum):
    RUN = auto()
    DAILY = auto()
    ENDLESS = auto()
    MISSION = auto()


class Stage(NamedTuple):
    """A wave, and the level on which it is fought."""

    rules: RuleSet
    level: Level
    wave: Wave
    sector: int = 0
    number: int = 0
    """The wave's place within its sector."""

    @property
    def script(self) -> Script:
        return script_of(self.level)

    @property
    def goal(self) -> Goal:
        return self.rules.goals[self.wave.goal]

    @property
    def enemies(self) -> list[Enemy]:
        return [self.rules.enemies[name] for name in self.wave.enemy_ids]

    @property
    def rule(self) -> Rule:
        return Rule.parse(self.wave.rule) if self.wave.rule else self.level.rule

    def board(self, seed: int) -> Board:
        """The level's terrain. Only a sector's first wave also has the level's cells."""
        marks = dict(self.level.marks)
        marks["R"] = Squares.union(marks.pop(glyph) for glyph in "RGY" if glyph in marks)
        kept = {
            glyph: marks[glyph] for glyph in ("#@" if self.number else "#@oRB") if glyph in marks
        }
        mutants = next((one for one in self.level.plugins if one.name == Mutants.name), None)
        if not mutants or self.goal.boss:  # Many mutants would wreck a boss's guns.
            mutants = Mutants(rate=self.rules.run.rare_mutants)
        plugins = Teams(), Walls(), Player(), mutants
        return replace(self.level, marks=kept, plugins=plugins, rule=self.rule, seed=seed).board()

    def built(self, board: Board, phase: int) -> Board:
        """The board with the terrain that a phase adds."""
        for part in self.wave.parts:
            if part.phase == phase:
                board = board.painted(part.terrain())
        return board

    def shape_of(self, part: Part) -> Shape:
        return shape(self.rules.enemies[part.put].pattern, part.pose, self.rule)

    def squares_of(self, part: Part) -> Squares:
        if part.is_enemy:
            return Squares.at(*self.shape_of(part).cells).moved(*part.at)
        return Squares.union(part.terrain().values())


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
        """The name of its level, or "" if it crosses several."""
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
        extra = self.rules.run.lives_a_partner * (self.players - 1)
        return self.rules.difficulties[self.difficulty].lives + extra

    def stage(self, number: int) -> Stage | None:
        """Waves count from 0. There is None after the last."""
        if self.kind is not RunKind.ENDLESS:
            return self._stages[number] if number < len(self._stages) else None
        sector, within = divmod(number, self.rules.endless.waves_a_field)
        level = self.levels[sector % len(self.levels)]
        wave = endless_wave(self.rules, number, level.rule)
        return Stage(self.rules, level, wave, sector, within)

    def enemies_before(self, number: int) -> set[Enemy]:
        return {
            one for stage in filter(None, map(self.stage, range(number))) for one in stage.enemies
        }

    @cached_property
    def _stages(self) -> list[Stage]:
        return [
            Stage(self.rules, level, wave, sector, number)
            for sector, level in enumerate(self.levels)
            for number, wave in enumerate(script_of(level).waves)
        ]


def endless_wave(rules: RuleSet, number: int, rule: Rule) -> Wave:
    """Each is faster than the last, and adds an enemy that behaves under the rule."""
    endless = rules.endless
    count, quota, speed, pace = (
        first + step * number
        for first, step in (endless.enemy_count, endless.quota, endless.speed, endless.pace)
    )
    enemies = (name for name in endless.enemies if behaves(rules.enemies[name].pattern, rule))
    return Wave(quota=quota, speed=speed, pace=pace, enemies=tuple(islice(enemies, count)))
