"""The Arena's own stamps, and its rule sets. A released rule set never changes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from game.rules.stamps import BLOCK, BOMB, GLIDER, SPACESHIP, Achievement, StampKind

SECOND = 10
"""Generations. Energy is counted in tenths, so that it grows by a whole number in each."""

PLAYED = Achievement("played", "Play a match to its end.")
ALL_HILLS = Achievement("all hills", "Hold all three hills at once.")
COMEBACK = Achievement("comeback", "Win from behind in the final phase.")


def win_against(bot: str) -> Achievement:
    return Achievement(f"beat {bot}", f"Beat {bot.title()}.")


FLARE = StampKind("flare", "ooo .o.", "Small. Paints a spot at once.", PLAYED)
PICKET = StampKind(
    "picket", "o o o o o o o o o o", "Stands, and repaints a strip for ever.", win_against("rookie")
)
BURST = StampKind("burst", "ooo ..o ooo", "Fills a hill fast.", ALL_HILLS)
CRUISER = StampKind(
    "cruiser",
    "..oo... o....o. ......o o.....o .oooooo",
    "A heavy ship, with a wide track.",
    win_against("scout"),
    flies_straight=True,
)
ACORN = StampKind(
    "acorn", ".o..... ...o... oo..ooo", "Slow to start, and then takes over.", COMEBACK, eastward=4
)
PUFFER = StampKind(
    "puffer",
    "...o. ....o o...o .oooo ..... ..... ..... o.... .oo.. "
    "..o.. ..o.. .o... ..... ..... ...o. ....o o...o .oooo",
    "Flies straight, and leaves a fire.",
    win_against("tactician"),
    flies_straight=True,
)


@dataclass(frozen=True)
class HillRules:
    """Times are in seconds."""

    stay: int
    """How long the hills stand before they move."""
    notice: int
    """How long before they move the next hills are shown."""
    final_phase: int
    """The time at the end in which a hill is worth `final_worth` points a second, and not 1."""
    final_worth: int
    largest_side: int
    placing_tries: int
    full_charge: int
    """The charge that a surge needs."""
    charge_rate: int
    deficit_step: int
    """A side gains one more charge a second for every so many points that it is behind."""
    most_extra_charge: int


@dataclass(frozen=True)
class ArenaRules:
    id: int
    seconds: int
    """The longest that a match lasts."""
    start_energy: int
    income: int
    """Energy a second."""
    most_energy: int
    prices: Mapping[StampKind, int]
    """Only these stamps may be used."""
    rack: int
    """How many kinds of stamp a side may use in one match."""
    pause: int
    """The generations that a side must wait after a launch."""
    reach: int
    """How many squares from its own cells a side may build."""
    target: int = 0
    """The points that win a match without hills."""
    hills: HillRules | None = None


CLASSIC = ArenaRules(
    id=1,
    seconds=180,
    start_energy=15,
    income=3,
    most_energy=30,
    prices={BLOCK: 6, GLIDER: 7, SPACESHIP: 9, BOMB: 10},
    rack=4,
    pause=SECOND,
    reach=4,
    target=90,
)
HILL_RULES = HillRules(
    stay=20,
    notice=4,
    final_phase=30,
    final_worth=2,
    largest_side=14,
    placing_tries=12,
    full_charge=120,
    charge_rate=2,
    deficit_step=10,
    most_extra_charge=2,
)
HILLS = replace(
    CLASSIC,
    id=2,
    seconds=120,
    prices={**CLASSIC.prices, FLARE: 9, PICKET: 14, BURST: 13, CRUISER: 10, ACORN: 11, PUFFER: 15},
    target=0,
    hills=HILL_RULES,
)
RULE_SETS = CLASSIC, HILLS
ALL_STAMPS = {kind.id: kind for rules in RULE_SETS for kind in rules.prices}
