"""The words that several of Raid's screens share."""

from game.flight.ships import Upgrade
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import Script
from game.modes.raid.rules.settings import RunKind, Stage


def goal(stage: Stage) -> str:
    zone = ", and keep red out of the green brackets" if stage.wave.zone else ""
    return stage.goal.text.format(stage.wave.quota) + zone


def medals(script: Script) -> str:
    return "Silver at {:,}, gold at {:,}.".format(*script.medals) if script.medals else ""


def upgrade_name(upgrade: Upgrade, rank: int) -> str:
    return upgrade.name + " II" * (rank > 1)


def wave_name(raid: Raid) -> str:
    return raid.stage.wave.name or raid.settings.field_name or raid.stage.level.name


def wave_title(raid: Raid) -> str:
    return f"Wave {raid.wave + 1}   {wave_name(raid)}"


def verdict(raid: Raid) -> str:
    if raid.settings.kind is RunKind.MISSION:
        return "Mission complete" if raid.won else "Mission failed"
    return "Victory" if raid.won else "Game over"
