"""A version of Raid's rules, as data: its numbers, and its pools of content.

Released rule sets rely on the defaults here, so those never change, and a new field needs a
default that changes nothing. Times are ticks, and distances are squares.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from game.engine import Box, Chance, Colour, Edge
from game.engine.keys import Ints
from game.flight.geometry import SECOND, Point
from game.flight.patterns import Pattern
from game.flight.ships import BOLT, Seed, Ship, ShipType, Upgrade
from game.modes.raid.rules.script import Script, Wave


class Approach(Enum):
    AIMED = auto()  # On a course for the ship, from as far off as the walls allow.
    NEAR = auto()
    FAR = auto()
    AROUND = auto()  # In a ring, with the ship at its middle.


@dataclass(frozen=True, eq=False)
class Enemy:
    id: str
    advice: str
    worth: int
    """If it is turned whole, it counts as this many extra cells."""
    approach: Approach
    pattern: Pattern
    count: int = 1
    """How many arrive together. Only `AIMED` and `AROUND` bring more than one."""
    group: str = ""
    """What they are then called, or what it is called if not after its pattern."""
    charge: int = 0
    """The levels with which it lands."""
    brood: str = ""
    """While it is held, it sends out the enemy with this id."""
    density: int = 0
    """If not 0, its box is filled with random cells, on this many squares in a hundred."""

    @property
    def title(self) -> str:
        return self.group or self.pattern.name


class Armour(NamedTuple):
    """The damage that one cell does to a held enemy."""

    bolt: int = 1  # One of its own that a bolt or a burst turns.
    charged: int = 8  # A charged blue one that it absorbs.
    uncharged: int = 1  # Any other blue one that it absorbs.
    most_cells: int = 16  # Only so many charged ones count in one generation.


class Body(NamedTuple):
    """The hull that is drawn around a held enemy."""

    colour: Colour = (255, 208, 84)
    outline: tuple[complex, ...] = (0.8 - 1j, 1 - 0.8j, 1 + 0.8j, 0.8 + 1j)
    """The corners of its right half, from the top down. The housing reaches 0.8 each way."""
    sails: bool = False
    """If so, the outline is of its left side, from stern to bow, and turns with its course."""


@dataclass(frozen=True, eq=False)
class Goal:
    id: str
    name: str
    text: str
    """What the player must do, perhaps with `{}` for the wave's quota."""
    progress: Callable[[Any], int]
    """From the run to the thousandths that are done. It is called after each generation."""
    error: Callable[[Any], str]
    """From a `Stage` to the reason why it cannot have this goal, or "" if it can."""
    status: Callable[[Any], str] | None = None
    """From the run to what the dashboard shows in place of the text."""
    quota_name: str = ""  # For the editor, if it has a quota.
    usual_quota: int = 400
    paid_cells: int = 0  # If not 0, a phase pays for only this many, so that stalling is no use.
    zone_strength: int = 0  # If not 0, the wave may have a zone, which takes this much damage.
    boss: bool = False  # Whether the wave's parts are a boss, which may have phases.
    needs_pickups: bool = False
    strength_a_worth: int = 0  # If not 0, all its parts are held, and this gives their strength.
    armour: Armour = Armour()  # noqa: RUF009
    body: Body = Body()  # noqa: RUF009
    targets: Callable[[Any], Ints | None] = lambda raid: None
    """From the run to the cells that a pilot should go for, if they are not the held enemies'."""
    begin: Callable[[Any], None] = lambda raid: None
    """It is called with the run as a wave begins."""
    zone: Callable[[Any], Box | None] = lambda raid: (
        Box(*raid.stage.wave.zone) if raid.stage.wave.zone else None
    )
    """From the run to the place that must be kept free of red."""
    hint: Callable[[Any], str] = lambda raid: ""
    """Words for beside the ship. `{fly}`, `{fire}` and `{plant}` stand for the player's keys."""
    needs_blue: bool = False
    harmless: bool = False  # Whether a crash costs nothing.


@dataclass(frozen=True, eq=False)
class PickupType:
    id: str
    name: str
    colour: Colour
    icon: tuple[complex, ...]
    """The corners of a polygon that reaches about 1 from its middle."""
    effect: Callable[[Any, Ship, Point], None]
    """A function of the run, the ship that takes it, and the place where it lay."""


class Reward(NamedTuple):
    """What winning a wave gives, and what that costs."""

    name: str = ""
    text: str = ""
    picks: int = 1
    seeds: int = 1  # Of the cards in each offer, how many are patterns while the ship has room.
    lives: int = 0
    elite: bool = False
    changes_rule: bool = False


@dataclass(frozen=True, eq=False)
class Region:
    id: str
    name: str
    about: str
    palette: str
    acts: tuple[int, ...]
    """Those in which it can come. The first is 0."""
    pieces: tuple[str, ...]
    """Its fields are made of these pictures of terrain, which have spaces between their rows."""
    enemies: tuple[str, ...]
    """In the order in which they join."""
    goals: tuple[str, ...]
    boss: str
    """The goal of its boss's level."""
    rule: str = "B3/S23"
    edge: Edge = Edge.DEAD
    mutants: int = 0
    """In a thousand generations."""


class RouteRules(NamedTuple):
    """Each pair is a number for the first stop, and what ten further stops add to it."""

    regions: Mapping[str, Region]
    layouts: Mapping[str, Callable[[Wave, int, Chance], Wave]]
    """By goal: from a bare wave and the number of stops before it, to the finished wave."""
    rewards: tuple[Reward, ...]
    """An act deals these out, shuffled."""
    first_reward: Reward
    boss_reward: Reward
    lesson: Wave
    open_goals: tuple[str, ...]  # Those that need no parts, and so suit any field and any rule.
    gambles: tuple[str, ...]  # Rules.
    elites: tuple[str, ...]  # These join an elite stop.
    extra_enemies: tuple[str, ...] = ()  # These join every stop.
    lanes: tuple[tuple[int, ...], ...] = ((1, 2, 3, 3, 2), (2, 3, 3, 3, 2), (2, 3, 3, 3, 2))
    """For each act, how many stops there are side by side at each step before its boss."""
    speed: tuple[int, int] = (15, 7)
    pace: tuple[int, int] = (28, 66)
    strength_percent: tuple[int, int] = (80, 55)
    enemy_count: tuple[int, int] = (3, 5)
    pace_percents: tuple[int, ...] = (85, 100, 115, 130)  # By danger. The last is an elite's.
    pieces: int = 5  # Pairs of them, if there is room.


class Modifier(NamedTuple):
    """A hardship of a level of threat, or the twist of a daily run."""

    name: str
    text: str
    apply: Callable[["RuleSet"], "RuleSet"]


class Difficulty(NamedTuple):
    lives: int
    speed: int  # In per cent of a wave's own.
    pace: int  # Likewise.


class RunRules(NamedTuple):
    longest: int = 3600 * SECOND
    briefing: int = 3 * SECOND // 2
    celebration: int = 2 * SECOND
    offered_upgrades: int = 3
    most_lives: int = 6
    lives_a_partner: int = 2
    first_energy: int = 1
    first_upgrades: tuple[str, ...] = ()
    most_seeds: int = 1  # That a ship can carry.
    daily_seeds: int = 2  # In a daily run, these replace all of the ship's own but the first.
    lives_a_sector: int = 1
    guards: int = 0  # The hits in each wave or phase that cost the multiplier, but no ship.
    strength_percent: int = 100  # Scales that of every held enemy.
    garden: bool = False  # Whether blue lasts from wave to wave within a sector.
    ally_time: int = 900  # The generations for which a held enemy that is turned stays held.
    gentle_ammunition: int = 15 * BOLT
    ship_spacing: int = 6
    safe_after_briefing: int = SECOND
    safe_after_crash: int = 5 * SECOND // 2
    crash_radius: int = 12  # A crash clears the red this far around.
    ammunition_after_crash: int = 15 * BOLT  # At least.
    rare_mutants: float = 0.004  # Their rate where a level has none, and during a boss.
    pickup_interval: int = 4 * SECOND  # At least.
    pickup_lifetime: int = 9 * SECOND
    pickup_reach: int = 1  # Beyond the ship's harvest radius.


class SpawnRules(NamedTuple):
    camping_bombs: tuple[str, ...]  # The first that behaves falls on a ship that stands still.
    camping_time: int = 5 * SECOND
    camping_radius: int = 5
    warning: int = 70  # From the announcement to the landing.
    part_warning: int = 5 * SECOND // 2  # The same for a wave's fixed parts.
    boss_warm_up: int = 240  # Generations. The period of every gun and mine divides it.
    overtime: int = 60 * SECOND  # After this, a wave's pace keeps rising.
    overtime_power: int = 1  # It rises with this power of the time.
    margin: int = 2  # Cleared around an enemy as it lands, so that it starts undisturbed.
    near: tuple[int, int] = (13, 24)  # The least and greatest distance of each approach.
    far: tuple[int, int] = (28, 60)
    aimed: tuple[int, int] = (17, 40)
    ring_radius: int = 12
    brood_interval: int = 5 * SECOND


class ScoreRules(NamedTuple):
    """The multiplier rises by one for each `multiplier_step` of charge."""

    points_a_cell: int = 10
    births_a_cell: int = 3  # This many blue births beside red count as one turned cell.
    review_interval: int = 4  # Generations between looks for enemies that Life has turned.
    wholes_a_reward: int = 10
    energy_a_reward: int = 1
    points_a_worth: int = 20  # For a held enemy, or a part of a boss.
    charge_a_part: int = 1000
    cells_a_worth: int = 4  # A held enemy that is no part of a boss counts as cells too.
    wave_bonus: int = 500
    par: int = 60 * SECOND
    bonus_a_second: int = 20  # For each under par.
    bonus_a_life: int = 2000  # For each that is left after a win.
    mission_bonus_a_life: int = 500
    top_multiplier: int = 9
    multiplier_step: int = 2000
    charge_a_cell: int = 25  # For each that is harvested.
    charge_a_graze: int = 350
    charge_a_plant: int = 0  # This is lost.
    charge_a_direct_hit: int = 0
    charge_a_worth: int = 25  # For an enemy that is turned whole.
    charging_time: int = 4 * SECOND  # Charge is earned only this soon after turning something.
    drain_divisor: int = 4  # A tick drains the multiplier's square, divided by this.


class EndlessRules(NamedTuple):
    """Each pair is a number for the first wave, and what each later wave adds to it."""

    enemies: tuple[str, ...]  # In the order in which they join.
    enemy_count: tuple[int, int] = (3, 1)
    quota: tuple[int, int] = (400, 70)
    speed: tuple[int, int] = (14, 1)
    pace: tuple[int, int] = (36, 3)
    waves_a_field: int = 4


@dataclass(frozen=True, eq=False)
class RuleSet:
    """Each pool is by id. Chance draws from a pool by position, so its order is a rule too."""

    id: int
    """The number that a replay stores."""
    ship: ShipType
    upgrades: Mapping[str, Upgrade]
    enemies: Mapping[str, Enemy]
    goals: Mapping[str, Goal]
    pickups: Mapping[str, PickupType]
    difficulties: Mapping[str, Difficulty]
    run: RunRules
    spawning: SpawnRules
    scoring: ScoreRules
    endless: EndlessRules
    ships: Mapping[str, ShipType] = field(default_factory=dict)
    """Those among which a player may choose."""
    route: RouteRules | None = None
    """With none, a run flies the waves of its levels in order."""
    hardships: tuple[Modifier, ...] = ()
    twists: tuple[Modifier, ...] = ()
    seed_of_design: Callable[[str], Seed] | None = None

    def content_error(self, script: Script) -> str:
        """What a script names that this rule set does not have, or "" if it has it all."""
        missing = {*script.upgrades} - {*self.upgrades}
        for wave in script.waves:
            missing |= ({*wave.enemy_ids} - {*self.enemies}) | ({wave.goal} - {*self.goals})
        return f"Raid's rules {self.id} have no {min(missing)!r}" if missing else ""
