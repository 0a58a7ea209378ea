"""What a move in a Duel would do."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import NamedTuple

from game.engine import EMPTY, Board, Plane
from game.modes.duel.rules import Duel, Edit
from game.play.foresight import without_chance
from game.play.match import Pair
from game.plugins.teams import team_populations


class Preview(NamedTuple):
    """A Duel's next generation. The planes are by glyph."""

    survivors: Board
    dying: Mapping[str, Plane]
    newborn: Mapping[str, Plane]
    changed: Plane
    """The squares whose next state the move changes."""
    shares: Pair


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
