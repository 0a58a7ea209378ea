"""The move that a person is putting together, and what it would do."""

from collections.abc import Callable, Collection
from functools import lru_cache

from game.engine import BadInput
from game.modes.duel.preview import Preview, preview
from game.modes.duel.rules import PASS, Duel, Edit
from game.play.match import Side
from game.play.shapes import Square
from game.session.session import Session

_preview = lru_cache(maxsize=4)(preview)


class Draft:
    def __init__(self, session: Session[Duel], humans: Collection[Side]) -> None:
        self._session, self._humans = session, humans
        self.move: Edit | None = None
        self.held: Callable[[], bool] = lambda: False
        """Whether a server keeps the player waiting."""

    @property
    def duel(self) -> Duel:
        return self._session.state

    @property
    def choosing(self) -> bool:
        return self.duel.mover in self._humans and not (self.duel.over or self.held())

    @property
    def whole(self) -> bool:
        return self.move is not None and (self.move.whole or self.move == PASS)

    @property
    def marked(self) -> Edit:
        """This turn's move, made or not."""
        return self.duel.move if self.duel.moved else self.move or PASS

    @property
    def preview(self) -> Preview:
        return _preview(self.duel, self.move or PASS)

    def choose(self, square: Square) -> None:
        if not self.choosing:
            raise BadInput("The match is over." if self.duel.over else "It is not your turn.")
        move = self.duel.drafted(self.move or PASS, square)
        self.move = move if move.squares else None

    def choose_to_pass(self) -> None:
        if self.choosing:
            self.move = PASS

    def take_back(self) -> None:
        if self.choosing:
            self.move = None

    def worth(self, square: Square) -> int | None:
        """What choosing a square would do for the mover's lead in the next generation."""
        duel, draft = self.duel, self.move or PASS
        try:
            other = duel.drafted(draft, square)
        except BadInput:
            return None
        if square in draft.squares:
            return None
        chosen, passed = (_preview(duel, move).shares for move in (other, PASS))
        mine, theirs = duel.mover, duel.mover.rival
        return chosen[mine] - chosen[theirs] - passed[mine] + passed[theirs]
