"""Who plays each team of a Clash, and what they are called."""

from collections.abc import Mapping
from typing import NamedTuple

from game.engine import Layer
from game.formats.replay import LONE_HUMAN
from game.session.bot import BOTS
from game.storage.settings import HUMAN


class Lineup(NamedTuple):
    players: Mapping[Layer, str]
    """Each is `HUMAN` or a bot's name."""

    @property
    def humans(self) -> list[Layer]:
        return [team for team, player in self.players.items() if player == HUMAN]

    @property
    def names(self) -> dict[Layer, str]:
        humans = self.humans
        people = {team: f"Player {number}" for number, team in enumerate(humans, 1)}
        people = dict.fromkeys(humans, LONE_HUMAN) if len(humans) == 1 else people
        return {team: people.get(team, player.title()) for team, player in self.players.items()}

    @property
    def next_rival(self) -> str | None:
        """The bot above the strongest of those that play, if there is one."""
        ranks = [BOTS.index(player) for player in self.players.values() if player != HUMAN]
        return BOTS[max(ranks) + 1] if ranks and max(ranks) + 1 < len(BOTS) else None


def verdict(winner: Layer | None, names: Mapping[Layer, str]) -> str:
    if winner is None:
        return "A draw"
    if names[winner] == LONE_HUMAN:
        return "You win"
    shared = list(names.values()).count(names[winner]) > 1
    return f"{winner.name.title() if shared else names[winner]} wins"
