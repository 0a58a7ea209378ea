"""The Arena's computer players."""

import re
from dataclasses import replace

from game.engine.errors import one_of
from game.modes.arena.bots import classic, hills
from game.modes.arena.rules.rule_sets import SECOND, ArenaRules


def strategy(
    bot: str, handicap: str, rules: ArenaRules
) -> classic.ClassicStrategy | hills.HillsStrategy:
    """A handicap is `30s` of doing nothing, playing only `until30s`, or stamps, as `block+bomb`."""
    usual = hills.STRATEGIES[bot] if rules.hills else classic.STRATEGIES[bot]
    if not handicap:
        return usual
    if match := re.fullmatch(r"(until)?([0-9]{1,3})s", handicap):
        then, always = int(match[2]) * SECOND, usual.pace.awake
        awake = always[:then] if match[1] else always[then:]
        return replace(usual, pace=usual.pace._replace(awake=awake))
    known = {str(stamp): stamp for stamp in rules.prices}
    names = [one_of(known, "handicap", name) for name in handicap.split("+", rules.rack - 1)]
    return usual.limited_to(tuple(known[name] for name in names))
