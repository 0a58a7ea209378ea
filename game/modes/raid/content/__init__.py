"""Every version of Raid's rules."""

from game.modes.raid.rules.rule_set import Difficulty, RuleSet
from game.modes.raid.rules.upgrades import Upgrade

_DIFFICULTIES = {
    "easy": Difficulty(5, 75, 80),
    "normal": Difficulty(3, 100, 100),
    "hard": Difficulty(3, 125, 125),
}
RULES_1 = RuleSet(1, _DIFFICULTIES, [*Upgrade])
RULE_SETS = {rules.id: rules for rules in (RULES_1,)}
CURRENT_RULES = RULES_1
