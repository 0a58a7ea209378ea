"""Three areas that score: one in the middle of a map, and one nearer to each side."""

from collections.abc import Sequence

from game.engine import Board, Box, Chance, Mask
from game.rules.symmetry import symmetries

Round = tuple[Box, Box, Box]
"""The three hills that stand at one time, from left to right."""


def placed(
    board: Board, closed: Mask, largest: int, tries: int, chance: Chance, before: Sequence[Round]
) -> Round:
    """Hills that are fair to both sides, and clear of the `closed` squares and of earlier hills."""
    width, height = board.box.size
    side = min(largest, width // 6, height // 3)
    half_turn, mirror, *_ = symmetries(board, 2)
    mirrors = mirror.holds_for(board) or not half_turn.holds_for(board)
    xs, ys = range(width // 6, (width - 3 * side) // 2 + 1), range(1, height - side)

    def drawn() -> Round:
        x, y, middle_y = chance.numbers(3).tolist()
        near = Box(xs[x % len(xs)], ys[y % len(ys)], side, side)
        far = near._replace(x=width - near.right, y=near.y if mirrors else height - near.bottom)
        left = (width - side) // 2
        top = ys[middle_y % len(ys)] if mirrors else (height - side) // 2
        return near, Box(left, top, width - 2 * left, side if mirrors else height - 2 * top), far

    def badness(hills: Round) -> int:
        overlap = sum(a.overlap(b).area for old in before for a, b in zip(hills, old, strict=True))
        blocked = sum(count_in(closed, box) for box in hills)
        return (overlap + 2 * blocked) // (side * side // 2)

    return min((drawn() for _ in range(tries)), key=badness)


def count_in(mask: Mask, box: Box) -> int:
    return int(mask[box.y : box.bottom, box.x : box.right].sum())
