"""What a match's screen is told about the occasion: who plays, and what comes after."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from game.parts.dialogs import Choices
from game.play.match import AnyMatch, Side
from game.session.session import Session

if TYPE_CHECKING:
    from game.net.follower import Follower


@dataclass(frozen=True)
class MatchLabels:
    names: tuple[str, str]
    humans: tuple[Side, ...] = ()
    you: Side | None = None
    """The side of the only person here who plays, or who did in this replay."""
    conclude: Callable[[Session[AnyMatch]], object] = lambda _: None
    """Called a moment after the end."""
    replay: bool = False
    caption: str = ""
    running_score: Callable[[Any], int] | None = None
    """Of a run that the match is part of."""
    menu: Choices = field(default_factory=dict)
    remote: "Follower | None" = None
    """If the match is on a server, which takes the moves and keeps the time."""
    notice: Callable[[], str] = str
    """Why it stands still, if that is none of this player's doing."""

    def verdict(self, match: AnyMatch) -> str:
        winner = match.leader
        if winner is None:
            return "A draw"
        if winner is self.you:
            return "You win"
        name = self.names[winner] if self.you is not None or self.remote else str(winner).title()
        return f"{name} wins"
