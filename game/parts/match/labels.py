"""What a match's screen is told about the occasion: who plays, and what comes after."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from game.parts.dialogs import Choices
from game.play.match import AnyMatch, Side
from game.session.session import Session


@dataclass(frozen=True)
class MatchLabels:
    names: tuple[str, str]
    humans: tuple[Side, ...] = ()
    you: Side | None = None
    """The side of a person who plays the computer, or did in this replay."""
    conclude: Callable[[Session[AnyMatch]], object] = lambda _: None
    """Called a moment after the end."""
    replay: bool = False
    caption: str = ""
    running_score: Callable[[Any], int] | None = None
    """Of a run that the match is part of."""
    menu: Choices = field(default_factory=dict)

    def verdict(self, match: AnyMatch) -> str:
        winner = match.leader
        if winner is None:
            return "A draw"
        if winner is self.you:
            return "You win"
        name = str(winner).title() if self.you is None else self.names[winner]
        return f"{name} wins"
