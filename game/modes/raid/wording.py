"""What Raid's things are called."""

from typing import NamedTuple

from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import Goal, Script, Wave
from game.modes.raid.rules.settings import RunKind
from game.modes.raid.rules.state import PickupType
from game.modes.raid.rules.upgrades import Upgrade

GIFTS = {
    PickupType.BOLTS: "Full reload",
    PickupType.SEED: "Seed",
    PickupType.MULTIPLIER: "Multiplier",
    PickupType.NOVA: "Nova",
}
_GOALS = {
    Goal.TURN: "Turn {:,} cells",
    Goal.CLEAR: "Leave no red",
    Goal.HOLD: "Hold out for {} seconds",
    Goal.GATHER: "Gather {} pick-ups",
    Goal.BOSS: "Turn all that is in the gold brackets",
}


class Description(NamedTuple):
    name: str
    first: str
    second: str
    """What each rank does."""
    picture: str
    """Rows of a board, with spaces between."""


UPGRADES = {
    Upgrade.FAN: Description(
        "Fan", "Three bolts a shot. A shot costs more.", "Five bolts a shot. It costs more again.",
        "B..B..B .B.B.B. ....... ..BBB.. ....... ...o... ..ooo..",
    ),
    Upgrade.PIERCE: Description(
        "Lance", "A bolt bursts, flies on, and bursts again.", "It bursts three times.",
        "...B... ..RBR.. ...B... ..RBR.. ...B... ...o... ..ooo..",
    ),
    Upgrade.RICOCHET: Description(
        "Ricochet", "Bolts fly further, and bounce off walls.", "Further, with four bounces.",
        "...B..# ....B.# .....B# ....B.# ...B..# .o....# ooo...#",
    ),
    Upgrade.HEAVY: Description(
        "Heavy bolts", "A wider burst, from a slower gun.", "Wider again, and slower again.",
        "..BBB.. .BBBBB. .BBBBB. ..BBB.. ....... ...o... ..ooo..",
    ),
    Upgrade.SEEKER: Description(
        "Seeker", "Bolts bend towards red.", "They see further, and turn harder.",
        ".....RR ..BB.RR .B..... .B..... ....... .o..... ooo....",
    ),
    Upgrade.RAPID: Description(
        "Rapid fire", "A third more shots, at no more cost.", "Twice the shots, at no more cost.",
        "..B.B.. ....... ..B.B.. ....... ..B.B.. ...o... ..ooo..",
    ),
    Upgrade.TAIL: Description(
        "Tail gun", "Every shot fires backwards too.", "And to both sides.",
        "...B... ...B... ....... ...o... ..ooo.. ....... ...B...",
    ),
    Upgrade.CHAIN: Description(
        "Chain", "An enemy that you turn whole turns its neighbours.", "From further away.",
        "BB...BB BB...BB ..B.B.. ...Y... ..B.B.. BB...RR BB...RR",
    ),
    Upgrade.RAM: Description(
        "Ram", "Your dash turns all that it passes through.", "In a wider lane.",
        "...o... ..ooo.. RR.Y.RR RBBYBBR RBBYBBR RR.Y.RR ...Y...",
    ),
    Upgrade.STASIS: Description(
        "Stasis", "A dash stops Life for half a second.", "For nearly a second.",
        "YYYYYYY .Y...Y. ..YRY.. ...Y... ..Y.Y.. .YRRRY. YYYYYYY",
    ),
    Upgrade.BURNER: Description(
        "Afterburner", "Fly faster, and dash more often.", "Faster again, and oftener again.",
        "...o... ..ooo.. .oo.oo. ...Y... ..YYY.. ..YYY.. ...Y...",
    ),
    Upgrade.MAGNET: Description(
        "Magnet", "Harvest blue from twice as far.", "From three times as far.",
        "B..B..B .B...B. ...o... B.ooo.B ....... .B...B. B..B..B",
    ),
    Upgrade.SKIMMER: Description(
        "Skimmer", "A near miss reloads you, and feeds the multiplier more.", "Twice as much.",
        "..o..RR .oooYRR ....YRR ..B.YRR ..B..RR ..B..RR .....RR",
    ),
    Upgrade.OVERFLOW: Description(
        "Overflow", "Harvest with a full magazine to fire a ring of bolts.", "Twice as often.",
        "..BBB.. .B...B. B..o..B B.ooo.B B.....B .B...B. ..BBB..",
    ),
    Upgrade.SHIELD: Description(
        "Shield", "It takes one hit, and is mended in each new sector.", "It takes two.",
        ".GGGGG. G.....G G..o..G G.ooo.G .G...G. ..G.G.. ...G...",
    ),
    Upgrade.SHOCK: Description(
        "Shock seeds", "Seeds turn a far wider circle. Take one now.", "Wider again. Take one now.",
        ".BBBBB. B.....B B..G..B B.GGG.B B.GGG.B B.....B .BBBBB.",
    ),
    Upgrade.ESCORT: Description(
        "Escort", "A seed also launches two blue spaceships. Take one now.", "Four. Take one now.",
        ".B...B. BBB.BBB B.B.B.B ....... ...G... ..GGG.. ..GGG..",
    ),
}  # fmt: skip


def goal(wave: Wave) -> str:
    zone = ", and keep red out of the green brackets" if wave.zone else ""
    return _GOALS[wave.goal].format(wave.quota) + zone


def medals(script: Script) -> str:
    return "Silver at {:,}, gold at {:,}.".format(*script.medals) if script.medals else ""


def upgrade_name(upgrade: Upgrade, rank: int) -> str:
    return UPGRADES[upgrade].name + " II" * (rank > 1)


def wave_name(raid: Raid) -> str:
    return raid.stage.wave.name or raid.settings.field_name or raid.stage.level.name


def wave_title(raid: Raid) -> str:
    return f"Wave {raid.wave + 1}   {wave_name(raid)}"


def verdict(raid: Raid) -> str:
    if raid.settings.kind is RunKind.MISSION:
        return "Mission complete" if raid.won else "Mission failed"
    return "Victory" if raid.won else "Game over"
