"""A version of Raid's rules, as data: its numbers, and its pools of content.

Released rule sets rely on the defaults here, so those never change, and a new field needs a
default that changes nothing. Times are ticks, and distances are squares.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from game.engine import Colour
from game.flight.geometry import SECOND, Point
from game.flight.patterns import Pattern
from game.flight.ships import BOLT, Ship, ShipType, Upgrade
from game.modes.raid.rules.script import Script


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
    """What they are then called."""

    @property
    def title(self) -> str:
        return self.group or self.pattern.name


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


@dataclass(frozen=True, eq=False)
class PickupType:
    id: str
    name: str
    colour: Colour
    icon: tuple[complex, ...]
    """The corners of a polygon that reaches about 1 from its middle."""
    effect: Callable[[Any, Ship, Point], None]
    """A function of the run, the ship that takes it, and the place where it lay."""


class Difficulty(NamedTuple):
    lives: int
    speed: int  # In per cent of a wave's own.
    pace: int  # Likewise.


class RunRules(NamedTuple):
    longest: int = 3600 * SECOND
    briefing: int = 3 * SECOND // 2
    celebration: int = 2 * SECOND
    offered_upgrades: int = 3
    most_lives: int = 6  # Winning a sector gives a life, up to this many.
    lives_a_partner: int = 2
    first_seeds: int = 1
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
    margin: int = 2  # Cleared around an enemy as it lands, so that it starts undisturbed.
    near: tuple[int, int] = (13, 24)  # The least and greatest distance of each approach.
    far: tuple[int, int] = (28, 60)
    aimed: tuple[int, int] = (17, 40)
    ring_radius: int = 12


class ScoreRules(NamedTuple):
    """The multiplier rises by one for each `multiplier_step` of charge."""

    points_a_cell: int = 10
    births_a_cell: int = 3  # This many blue births beside red count as one turned cell.
    review_interval: int = 4  # Generations between looks for enemies that Life has turned.
    wholes_a_seed: int = 10
    wave_bonus: int = 500
    par: int = 60 * SECOND
    bonus_a_second: int = 20  # For each under par.
    bonus_a_life: int = 2000  # For each that is left after a win.
    mission_bonus_a_life: int = 500
    top_multiplier: int = 9
    multiplier_step: int = 2000
    charge_a_cell: int = 25  # For each that is harvested.
    charge_a_graze: int = 350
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

    def content_error(self, script: Script) -> str:
        """What a script names that this rule set does not have, or "" if it has it all."""
        missing = {*script.upgrades} - {*self.upgrades}
        for wave in script.waves:
            missing |= ({*wave.enemy_ids} - {*self.enemies}) | ({wave.goal} - {*self.goals})
        return f"Raid's rules {self.id} have no {min(missing)!r}" if missing else ""
