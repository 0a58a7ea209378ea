"""What a match screen is told about the occasion: who plays, and what comes after."""

from collections.abc import Callable
from dataclasses import dataclass, field

from game.parts.dialogs import Choices
from game.play.match import AnyMatch, Side

YOU = "You"


@dataclass(frozen=True)
class MatchLabels:
    names: tuple[str, str]
    humans: tuple[Side, ...] = ()
    conclude: Callable[[AnyMatch], object] = lambda _: None
    """Called a moment after the end."""
    caption: str = ""
    menu: Choices = field(default_factory=dict)

    def verdict(self, match: AnyMatch) -> str:
        winner = match.leader
        if winner is None:
            return "A draw"
        if YOU in self.names:
            return "You win" if self.names[winner] == YOU else f"{self.names[winner]} wins"
        return f"{str(winner).title()} wins"
