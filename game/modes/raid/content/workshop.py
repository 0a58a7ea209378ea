"""A pattern of the player's own. Its price follows from what it does when it is run."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.engine import CELL, LIFE, BadInput, Board, Mask, Rule, Squares
from game.flight.patterns import Pattern
from game.flight.ships import Seed
from game.formats import rle, runs

SIDE = 9
"""Of the box that a design must fit in."""
MOST_COST = 600
"""No ship can store less energy than this."""
_LEAST_COST = 60
_CHARGE, _CHARGED_FOR, _RUN_FOR = 8, 256, 400
_REACH, _FIELD = 2, 96
_LONGEST_PERIOD = 30
_RULES = LIFE, Rule.parse("B36/S23")
"""Those of the regions. A design costs what it is worth under the one that suits it best."""


class Appraisal(NamedTuple):
    cells: int
    """Those that it starts with. Each can hurt a machine at once."""
    swept: int
    """The squares that its charge reaches."""
    peak: int
    """The most cells that it has while they are charged."""
    crop: int
    """The most that it has afterwards, when they can be harvested."""

    @property
    def cost(self) -> int:
        """These weights bring the game's own patterns close to their prices."""
        worth = 6 * self.cells + self.swept // 22 + self.peak // 2 + self.crop // 4
        return max(_LEAST_COST, worth)


def text_of(mask: Mask) -> str:
    squares = Squares.of_mask(mask)
    body = runs.encode({CELL: squares}, squares.bounds(), empty="b") if squares else ""
    return body and body.replace("\n", "") + "!"


def mask_of(text: str) -> Mask:
    """It raises `BadInput` unless the text is a pattern that fits in the box."""
    squares = rle.read(text).marks.get(CELL) if len(text) <= 2 * SIDE * SIDE else None
    if not squares or max(squares.bounds().size) > SIDE:
        raise BadInput(f"a design needs at least one cell, and must fit in {SIDE} x {SIDE} squares")
    (xs, ys), box = squares.points(), squares.bounds()
    mask = np.zeros((box.height, box.width), np.bool_)
    mask[ys - box.y, xs - box.x] = True
    return mask


@lru_cache(maxsize=64)
def appraised(text: str) -> Appraisal:
    each = (_appraised(_run(mask_of(text), rule, _RUN_FOR)) for rule in _RULES)
    return max(each, key=lambda one: one.cost)


@lru_cache(maxsize=16)
def seed_of(text: str) -> Seed:
    """It is planted with its top towards the aim or, if it travels, flying that way."""
    if (cost := appraised(text).cost) > MOST_COST:
        raise BadInput(
            f"the design would cost {cost} energy, and a ship can store only {MOST_COST}"
        )
    mask = mask_of(text)
    period, moves = _motion(_run(mask, LIFE, _LONGEST_PERIOD + 1))
    pattern = Pattern("Your design", text_of(mask), period, moves, front=(0, -1))
    throw = 40 if any(moves) else 100
    return Seed("design", "Your design", "", (pattern,), cost, _CHARGE, throw_percent=throw)


def _run(mask: Mask, rule: Rule, generations: int) -> list[Board]:
    cells = Squares.of_mask(mask, _FIELD // 2, _FIELD // 2)
    board = Board.blank(_FIELD + SIDE, _FIELD + SIDE, rule=rule).painted({CELL: cells})
    return [*islice(board.generations(), generations)]


def _appraised(boards: list[Board]) -> Appraisal:
    charged, spent = boards[:_CHARGED_FOR], boards[_CHARGED_FOR:]
    swept = boards[0].union(board.cells for board in charged).spread(_REACH)
    peak, crop = (max(board.population for board in part) for part in (charged, spent))
    return Appraisal(boards[0].population, len(swept), peak, crop)


def _motion(boards: list[Board]) -> tuple[int, tuple[int, int]]:
    """Its period and how far it moves in one, or zeros if it does not come back."""
    first = boards[0].cells.squares()
    for period, board in enumerate(boards[1:], 1):
        now = board.cells.squares()
        dx, dy = now.bounds().x - first.bounds().x, now.bounds().y - first.bounds().y
        if now and now.equals(first.moved(dx, dy)):
            return period, (dx, dy)
    return 0, (0, 0)
