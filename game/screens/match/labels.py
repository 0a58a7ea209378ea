"""What a match's screen is told about the occasion: who plays, and what comes after."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from game.engine import Mask
from game.plugins.teams import Teams
from game.screens.dialogs import Choices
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
    """Gives the score of the run that the match is part of."""
    kept: bool = False
    """Whether the match is saved when it is left."""
    menu: Choices = field(default_factory=dict)
    remote: ClientMatch | None = None
    """Set if the match is on a server, which then takes the moves and keeps the time."""
    rematch: Callable[[], object] = lambda: None
    """On a server, it goes back to the room and says that the player is ready."""
    notice: Callable[[], str] = str
    """Gives the reason why the match has stopped, if this player did not stop it."""
    prizes: list[Prize] = field(default_factory=list)
    """The stamps that the match has earned. Its screen adds them when it ends."""
    bots: tuple[str, ...] = ()
    """The ids of the computer players at this machine."""

    @staticmethod
    def of(players: Sequence[str]) -> MatchLabels:
        """Each player is `HUMAN` or a bot's name, perhaps with a handicap."""
        humans = tuple(seat for seat, player in enumerate(players) if player == HUMAN)
        you = humans[0] if len(humans) == 1 else None
        ids = [player.partition(":")[0] for player in players]
        names, bots = [one.title() for one in ids], tuple(one for one in ids if one != HUMAN)
        for number, seat in enumerate(humans, 1):
            names[seat] = "You" if seat == you else f"Player {number}"
        return MatchLabels(tuple(names), humans, you, bots=bots)

    @staticmethod
    def of_replay(replay: Replay) -> MatchLabels:
        names, you = replay.players
        return MatchLabels(names, you=you, replay=True, caption="Replay")

    @property
    def players(self) -> Players:
        """The players as a replay stores them. Online, both sides save the same replay."""
        return Players(self.names, None if self.remote else self.you)

    @property
    def pause_text(self) -> str:
        if self.remote:
            return "The match goes on!"
        return "If you leave, the match " + ("waits for you." if self.kept else "ends.")

    def replay_of(self, session: Session[Any]) -> Replay:
        return self.remote.replay() if self.remote else Replay.of(session, self.players)

    def verdict(self, winner: int | None) -> str:
        if winner is None:
            return "A draw"
        if winner == self.you:
            return "You win"
        name = self.names[winner]
        named = self.remote or (self.you is not None and self.names.count(name) == 1)
        return f"{name if named else Teams.layers[winner].name.title()} wins"
