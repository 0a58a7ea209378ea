"""A wave, with the field on which it is fought."""

from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from game.engine import Board, Plugin, Rule, Squares
from game.flight.patterns import Shape, shape
from game.formats.level import Level
from game.modes.raid.rules.rule_set import Enemy, Goal, Reward, RuleSet
from game.modes.raid.rules.script import Part, Script, Wave, script_of
from game.plugins.charge import Charge
from game.plugins.grates import Grates
from game.plugins.mutants import Mutants
from game.plugins.player import Player
from game.plugins.teams import Teams
from game.plugins.walls import Walls


class Stage(NamedTuple):
    """On a route it is a stop, and its sector is an act."""

    rules: RuleSet
    level: Level
    wave: Wave
    sector: int = 0
    number: int = 0
    """The wave's place within its sector."""
    region: str = ""
    """The id of the region that it lies in, if it is on a route."""
    reward: Reward = Reward()
    danger: int = 0
    strength_percent: int = 100
    """Scales the strength of its held enemies."""
    detour: bool = False
    """Whether it is on another field than the rest of its sector."""
    exits: tuple[int, ...] = (0,)
    """The lanes of the stops that may follow it."""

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
        glyphs = "#@H" if self.number else "#@HoRBru"
        kept = {key: marks[key] for key in (*glyphs, "grate") if key in marks}
        mutants = next((one for one in self.level.plugins if one.name == Mutants.name), None)
        if not mutants or self.goal.boss:  # Many mutants would wreck a boss's guns.
            mutants = Mutants(rate=self.rules.run.rare_mutants)
        if least := max(self.wave.mutants, self.rules.ship.stats.least_mutants):
            mutants = Mutants(rate=max(least / 1000, mutants.values["rate"]))
        plugins: tuple[Plugin, ...] = Teams(), Walls(), Player(), mutants
        if self.rules.ship.stats.charge_reach:
            plugins = *plugins, Charge(), Grates()
        return replace(self.level, marks=kept, plugins=plugins, rule=self.rule, seed=seed).board()

    def built(self, board: Board, phase: int) -> Board:
        """The board with the terrain that a phase adds."""
        for part in self.wave.parts:
            if part.phase == phase:
                board = board.painted(part.terrain())
        return board

    def built_up_to(self, phase: int) -> Board:
        return reduce(self.built, range(1, phase + 1), self.board(0))

    def shape_of(self, part: Part) -> Shape:
        return shape(self.rules.enemies[part.put].pattern, part.pose, self.rule)

    def squares_of(self, part: Part) -> Squares:
        if part.is_enemy:
            return Squares.at(*self.shape_of(part).cells).moved(*part.at)
        return Squares.union(part.terrain().values())
