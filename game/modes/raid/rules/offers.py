"""The cards that are offered between two waves."""

from collections import Counter

from game.flight.ships import Upgrade
from game.modes.raid.rules.state import RaidState


def begin(raid: RaidState) -> None:
    raid.picks = raid.stage.reward.picks
    raid.offer = _drawn(raid)


def take(raid: RaidState, place: int) -> None:
    upgrade = raid.rules.upgrades[raid.offer[place]]
    raid.ranks, raid.picks = raid.ranks + Counter([upgrade.id]), raid.picks - 1
    raid.offer = _drawn(raid)
    upgrade.when_taken(raid)


def _drawn(raid: RaidState) -> tuple[str, ...]:
    if raid.picks <= 0:
        return ()
    rules, again = raid.rules, [raid.picks] * (raid.picks > 1)
    left = [one for one in rules.upgrades.values() if _available(raid, one)]
    carried = len(rules.ship.seeds) + sum(bool(rules.upgrades[one].seed) for one in raid.ranks)
    seeds = [one.id for one in left if one.seed and carried < rules.run.most_seeds]
    others = [one.id for one in left if not one.seed]
    count = min(raid.stage.reward.seeds, rules.run.offered_upgrades, len(seeds))
    offer = [seeds[n] for n in sorted(raid.chance("seed", *again).sample(len(seeds), count))]
    count = min(rules.run.offered_upgrades - count, len(others))
    chosen = sorted(raid.chance("offer", *again).sample(len(others), count))
    return *offer, *(others[n] for n in chosen)


def _available(raid: RaidState, card: Upgrade) -> bool:
    """A locked pattern can be offered as soon as this run has turned it whole."""
    ship, locked = raid.rules.ship, card.id in raid.settings.locked
    if raid.ranks[card.id] >= len(card.texts) or (card.needs_gun and not ship.gun):
        return False
    if card.seed:
        known = not locked or card.seed.patterns[0].name in raid.score.zoo
        return known and card.seed not in ship.seeds
    return not locked
