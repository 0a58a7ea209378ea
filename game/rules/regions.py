"""What can be done to a rectangle of the sandbox's board."""

from dataclasses import replace

from game.engine import EMPTY, BadInput, Board, Box, Plane, Squares
from game.engine.pictures import MAX_PICTURE
from game.engine.squares import joined
from game.formats.level import Level
from game.rules.sandbox import Sandbox
from game.rules.shapes import Square, Stamp


def spanning(first: Square, second: Square, board: Board) -> Box:
    """The part of the board in the rectangle that has those two corners."""
    box = Box(*first, 1, 1).joined(Box(*second, 1, 1))
    return box.overlap(board.box) if board.bounded else box


def extent(board: Board) -> Box:
    """The smallest box around all that is on the board, with any marks under the cells."""
    return joined(plane.bounds() for plane in _planes(board).values())


def contents(board: Board, box: Box) -> Stamp:
    if board.vast and box.area <= MAX_PICTURE:  # A part of it needs no unpacking.
        parts = {key: Squares.of_mask(plane.window(box)) for key, plane in _planes(board).items()}
        return Stamp({key: part for key, part in parts.items() if part}, box.size)
    return Stamp.of(board.marks(), box)


def as_pattern(level: Level, board: Board, box: Box | None) -> Level:
    """What is in `box`, or on the whole board, set free on the infinite plane."""
    stamp = contents(board, box or board.limits or extent(board))
    # Under a rule with two phases, it must start in the one that it is in.
    phase = board.generation % len(board.rule.phases)
    pattern = Level(stamp.marks, Box(0, 0, *stamp.size), rule=board.rule, generation=phase)
    if box:
        return pattern
    return replace(pattern, name=level.name, author=level.author, comments=level.text)


def emptied(state: Sandbox, box: Box) -> Sandbox:
    for key, squares in contents(state.board, box).marks.items():
        glyph = EMPTY if key in state.board.hidden_planes() else key
        state = state.erase(squares.moved(box.x, box.y), glyph)
    return state


def clamped(board: Board, box: Box) -> Box:
    """`box`, moved as little as it takes to lie on the board."""
    if not board.bounded:
        return box
    width, height = board.box.size
    if box.width > width or box.height > height:
        raise BadInput(f"{box.width} x {box.height} would not fit on this board")
    x, y = min(box.x, width - box.width), min(box.y, height - box.height)
    return box._replace(x=max(0, x), y=max(0, y))


def put(state: Sandbox, stamp: Stamp, wanted: Box) -> tuple[Sandbox, Box]:
    """With `stamp` on the box `wanted`, which slides back onto the board if it must."""
    box = clamped(state.board, wanted)
    for glyph, squares in stamp.marks.items():
        state = state.draw(squares.moved(box.x, box.y), glyph)
    return state, box


def _planes(board: Board) -> dict[str, Plane]:
    planes = board.glyph_planes() | board.hidden_planes()
    return {key: plane for key, plane in planes.items() if plane}
