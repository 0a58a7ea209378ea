"""All that is settled before a run starts, and the rules and waves that follow from it."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import islice

from game.engine import Chance, Rule
from game.flight.patterns import behaves
from game.formats.level import Level
from game.modes.raid.rules import route
from game.modes.raid.rules.rule_set import Modifier, RuleSet
from game.modes.raid.rules.script import Wave, script_of
from game.modes.raid.rules.stage import Stage

MOST_PLAYERS = 2
NORMAL = "normal"


class RunKind(StrEnum):
    RUN = auto()
    DAILY = auto()
    ENDLESS = auto()
    MISSION = auto()


@dataclass(frozen=True, eq=False)
class RunSettings:
    rules: RuleSet
    kind: RunKind
    levels: tuple[Level, ...]
    """For a route, these are the boss of each act, and then the wall levels that come up."""
    seed: int
    difficulty: str = NORMAL
    players: int = 1
    ship: str = ""
    """An id, or nothing for the rule set's first ship."""
    threat: int = 0
    locked: tuple[str, ...] = ()
    """The cards that the player has not earned."""
    design: str = ""
    """A pattern from the workshop, in RLE."""
    lesson: bool = False

    @property
    def routed(self) -> bool:
        return self.kind in (RunKind.RUN, RunKind.DAILY) and self.rules.route is not None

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
    def twist(self) -> Modifier | None:
        if self.kind is not RunKind.DAILY or not (twists := self.rules.twists):
            return None
        return Chance(self.seed, "twist").choice(twists)

    @cached_property
    def in_force(self) -> RuleSet:
        """The rule set, with this run's ship, hardships and twist."""
        rules = self.rules
        ship = rules.ships[self.ship] if self.ship else rules.ship
        if self.twist:
            cards = [one.seed for one in rules.upgrades.values() if one.seed]
            drawn = Chance(self.seed, "patterns").shuffled(cards)[: rules.run.daily_seeds]
            ship = replace(ship, seeds=(ship.seeds[0], *drawn))
        if self.design and rules.seed_of_design:
            ship = replace(ship, seeds=(*ship.seeds, rules.seed_of_design(self.design)))
        rules = replace(rules, ship=ship)
        for modifier in filter(None, (*rules.hardships[: self.threat], self.twist)):
            rules = modifier.apply(rules)
        return rules

    @property
    def lives(self) -> int:
        rules = self.in_force
        extra = rules.run.lives_a_partner * (self.players - 1)
        return rules.difficulties[self.difficulty].lives + extra

    def stage(self, number: int, lane: int = 0) -> Stage | None:
        """Waves count from 0. There is None after the last."""
        if self.kind is not RunKind.ENDLESS:
            column = self.columns[number] if number < len(self.columns) else ()
            return column[lane] if lane < len(column) else None
        sector, within = divmod(number, self.rules.endless.waves_a_field)
        level = self.levels[sector % len(self.levels)]
        wave = endless_wave(self.rules, number, level.rule)
        return Stage(self.in_force, level, wave, sector, within)

    @cached_property
    def columns(self) -> list[tuple[Stage, ...]]:
        """For each wave, the stages among which a player may choose. Their places are lanes."""
        if self.routed:
            return route.columns(self.in_force, self.levels, self.seed, lesson=self.lesson)
        return [
            (Stage(self.in_force, level, wave, sector, number),)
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
