"""The move that a person is putting together, and what it would do."""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from game.engine import EMPTY, BadInput, Board, Plane
from game.modes.duel.rules import PASS, Duel, Edit
from game.plugins.teams import team_populations
from game.rules.lookahead import without_chance
from game.rules.match import Pair, Side
from game.rules.shapes import Square
from game.session.session import Session


class Preview(NamedTuple):
    """A Duel's next generation. The planes are by glyph."""

    survivors: Board
    dying: Mapping[str, Plane]
    newborn: Mapping[str, Plane]
    changed: Plane
    """The squares whose next state the move changes."""
    shares: Pair


@lru_cache(maxsize=4)
def preview(duel: Duel, draft: Edit) -> Preview:
    """What would follow if `draft` were confirmed. A finished Duel stays as it is."""
    start = without_chance(duel.unmoved or duel.board)
    now = without_chance(duel.edited(draft))
    then, otherwise = (board if duel.over else board.step() for board in (now, start))
    was, has, will, would = (board.glyph_planes() for board in (start, now, then, otherwise))
    red, blue = team_populations(then).values()
    return Preview(
        now.painted({EMPTY: (now.cells - then.cells).squares()}),
        {glyph: (was[glyph] | has[glyph]) - (now.cells & then.cells) for glyph in has},
        {glyph: will[glyph] - now.cells for glyph in has},
        reduce(or_, (will[glyph] ^ would[glyph] for glyph in has)),
        (red, blue),
    )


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
        """This turn's move, whether it has been made or is only drafted."""
        return self.duel.move if self.duel.moved else self.move or PASS

    @property
    def preview(self) -> Preview:
        return preview(self.duel, self.move or PASS)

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
        chosen, passed = (preview(duel, move).shares for move in (other, PASS))
        mine, theirs = duel.mover, duel.mover.rival
        return chosen[mine] - chosen[theirs] - passed[mine] + passed[theirs]
