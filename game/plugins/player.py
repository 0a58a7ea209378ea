"""Cells that a player places or removes, paused or running."""

from dataclasses import dataclass

from game.engine import CELL, EMPTY, Board, Plugin, Squares


@dataclass(frozen=True)
class Place:
    """Put cells, plain or of the team with that glyph, on the squares that can hold them."""

    squares: Squares
    glyph: str = CELL


@dataclass(frozen=True)
class Remove:
    """Take the cells off these squares, and leave the terrain."""

    squares: Squares


class Player(Plugin):
    name = "player_cells"
    about = "You may place and remove cells."
    on_by_default = True
    steady = local = True

    def act(self, board: Board, move: object) -> Board | None:
        match move:
            case Place(squares, glyph):
                return board.painted({glyph: squares})
            case Remove(squares):
                return board.painted({EMPTY: (board.plane(squares) & board.occupied).squares()})
        return None
