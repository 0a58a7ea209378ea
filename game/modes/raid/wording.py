"""The words that several of Raid's screens share."""

from game.engine import LIFE
from game.flight.events import Event
from game.modes.raid.rules.events import ShipHit
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import Script
from game.modes.raid.rules.settings import RunKind
from game.modes.raid.rules.stage import Stage
from game.screens.flight.cards import card_name


def goal(stage: Stage) -> str:
    return stage.goal.text.format(stage.wave.quota) + _conditions(stage)


def status(raid: Raid) -> str:
    stage = raid.stage
    if not stage.goal.status:
        return goal(stage)
    return stage.goal.status(raid) + _conditions(stage) * (not stage.goal.zone_strength)


def _conditions(stage: Stage) -> str:
    zone = ", and keep red out of the green brackets" if stage.wave.zone else ""
    if not stage.reward.changes_rule:
        return zone
    births, survivals = stage.rule.births - LIFE.births, stage.rule.survivals - LIFE.survivals
    effects = [f"{count} neighbours give birth" for count in births]
    effects += [f"{count} let a cell live" for count in survivals]
    return f"{zone}. Here {' and '.join(effects)} too"


def medals(script: Script) -> str:
    return "Silver at {:,}, gold at {:,}.".format(*script.medals) if script.medals else ""


def wave_name(raid: Raid) -> str:
    return stop_name(raid.stage) if raid.stage.region else _level_wave_name(raid)


def _level_wave_name(raid: Raid) -> str:
    return raid.stage.wave.name or raid.settings.field_name or raid.stage.level.name


def stop_name(stage: Stage) -> str:
    return stage.wave.name or (stage.level.name if stage.goal.boss else stage.goal.name)


def wave_number(raid: Raid) -> str:
    if raid.settings.routed:
        return f"Stop {raid.wave + 1} of {len(raid.settings.columns)}"
    return f"Wave {raid.wave + 1}"


def build(raid: Raid) -> str:
    upgrades = raid.rules.upgrades
    return ", ".join(card_name(upgrades[name], rank) for name, rank in sorted(raid.ranks.items()))


def cause(event: Event | None) -> str:
    """Of the end of a run that was lost."""
    if not isinstance(event, ShipHit):
        return "Red overran what you had to guard." if event else "The run ended here."
    if not event.cause:
        return "You were hit by wild red Life."
    name = event.cause.pattern.name
    what = f"{'an' if name[0] in 'AEIOR' else 'a'} {name}"
    return f"You were hit by {'what was left of ' * event.debris}{what}."


def daily_line(raid: Raid) -> str:
    """For sharing. A mark stands for each stop: o if won, B for a boss, and x for the last."""
    marks = ["B " if stage.goal.boss else "o" for stage in raid.route]
    marks[-1] = marks[-1] if raid.won else "x"
    twist = raid.settings.twist.name if raid.settings.twist else ""
    return (
        f"Cellfront {raid.settings.title.lower()} ({raid.rules.ship.name}, {twist}): "
        f"{raid.score.points:,} points, {''.join(marks).strip()}"
    )


def wave_title(raid: Raid) -> str:
    return f"{wave_number(raid)}   {wave_name(raid)}"


def verdict(raid: Raid) -> str:
    if raid.settings.kind is RunKind.MISSION:
        return "Mission complete" if raid.won else "Mission failed"
    return "Victory" if raid.won else "Game over"
