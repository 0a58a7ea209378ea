"""What a match's screen is told about the occasion: who plays, and what comes after."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from game.engine import Mask
from game.parts.dialogs import Choices
from game.plugins.teams import Teams
from game.session.replay import Players, Replay
from game.session.session import Session
from game.storage.settings import HUMAN

if TYPE_CHECKING:
    from game.net.client_match import ClientMatch


class Prize(NamedTuple):
    """A stamp that a match has earned."""

    name: str
    mask: Mask


@dataclass(frozen=True)
class MatchLabels:
    names: tuple[str, ...]
    humans: tuple[int, ...] = ()
    """The seats of the people at this machine."""
    you: int | None = None
    """The seat of the only person here who plays, or who did in this replay."""
    conclude: Callable[[Session[Any]], object] = lambda _: None
    """Called a moment after the end."""
    replay: bool = False
    caption: str = ""
    running_score: Callable[[Any], int] | None = None
    """Of a run that the match is part of."""
    menu: Choices = field(default_factory=dict)
    remote: ClientMatch | None = None
    """If the match is on a server, which takes the moves and keeps the time."""
    notice: Callable[[], str] = str
    """Why it stands still, if that is none of this player's doing."""
    prizes: list[Prize] = field(default_factory=list)
    """The match's screen adds to them when it ends."""

    @staticmethod
    def of(players: Sequence[str]) -> MatchLabels:
        """Each player is `HUMAN` or a bot's name, perhaps with a handicap."""
        humans = tuple(seat for seat, player in enumerate(players) if player == HUMAN)
        you = humans[0] if len(humans) == 1 else None
        names = [player.partition(":")[0].title() for player in players]
        for number, seat in enumerate(humans, 1):
            names[seat] = "You" if seat == you else f"Player {number}"
        return MatchLabels(tuple(names), humans, you)

    @staticmethod
    def of_replay(replay: Replay) -> MatchLabels:
        names, you = replay.players
        return MatchLabels(names, you=you, replay=True, caption="Replay")

    @property
    def players(self) -> Players:
        """For a replay. Online, both players save the same one."""
        return Players(self.names, None if self.remote else self.you)

    def verdict(self, winner: int | None) -> str:
        if winner is None:
            return "A draw"
        if winner == self.you:
            return "You win"
        name = self.names[winner]
        named = self.remote or (self.you is not None and self.names.count(name) == 1)
        return f"{name if named else Teams.layers[winner].name.title()} wins"
