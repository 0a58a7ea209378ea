"""What can be done to a rectangle of the sandbox's board."""

from dataclasses import replace
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from game.engine import EMPTY, BadInput, Board, Box, Edge, Marks, Plane, Squares
from game.engine.squares import joined
from game.engine.tree import Tree
from game.formats.level import Level
from game.rules.sandbox import LARGEST_SIDE, Sandbox
from game.rules.shapes import Square, Stamp


class Region(NamedTuple):
    """What is in a box, or else all that is not."""

    box: Box
    outside: bool = False

    def of(self, plane: Plane) -> Plane:
        inside = plane.within(self.box)
        return plane - inside if self.outside else inside

    @property
    def rest(self) -> "Region":
        return Region(self.box, not self.outside)


class PasteMode(StrEnum):
    """What a stamp does to the squares under it."""

    ADD = "Add"
    OVERWRITE = "Overwrite"
    XOR = "XOR"


def spanning(first: Square, second: Square, board: Board) -> Box:
    """The part of the board in the rectangle that has those two corners."""
    box = Box(*first, 1, 1).joined(Box(*second, 1, 1))
    return box.overlap(board.box) if board.bounded else box


def extent(board: Board) -> Box:
    """The smallest box around all that is on the board, with any marks under the cells."""
    return joined(plane.bounds() for plane in _planes(board).values())


def contents(board: Board, box: Box) -> Stamp:
    parts = {key: plane.within(box) for key, plane in _planes(board).items()}
    if box.far:
        parts = {key: Tree.of_plane(part).moved(-box.x, -box.y) for key, part in parts.items()}
        box = Box(0, 0, *box.size)
    return Stamp.of({key: part.squares() for key, part in parts.items()}, box)


def as_pattern(level: Level, board: Board, box: Box | None) -> Level:
    """What is in `box`, or on the whole board, set free on the infinite plane."""
    stamp = contents(board, box or board.limits or extent(board))
    # Under a rule with two phases, it must start in the one that it is in.
    phase = board.generation % len(board.rule.phases)
    pattern = Level(stamp.marks, Box(0, 0, *stamp.size), rule=board.rule, generation=phase)
    if box:
        return pattern
    return replace(pattern, name=level.name, author=level.author, comments=level.text)


def emptied(state: Sandbox, region: Region) -> Sandbox:
    return state.edited_to(_part(state.board, region.rest))


def filled(state: Sandbox, region: Region, density: float, seed: int) -> Sandbox:
    """With random cells in place of those there. Outside means the rest of the state's frame."""
    board, area = state.board, state.frame if region.outside else region.box
    if area.area > LARGEST_SIDE**2:
        raise BadInput(f"A fill can cover up to {LARGEST_SIDE:,} x {LARGEST_SIDE:,} squares.")
    if region.outside and region.box.holds(area):
        size = f"{area.width:,} x {area.height:,}"
        raise BadInput(f"A fill covers the {size} squares of the Board tab, and all are selected.")
    soup = state.soup(area, density, seed).items()
    cells = {glyph: region.of(Plane.alone(squares)).squares() for glyph, squares in soup}
    old = region.of(board.occupied.within(area)).squares()
    return state.edited_to(board.painted({EMPTY: old, **cells}))


def stepped(state: Sandbox, region: Region) -> Sandbox:
    """As in Golly, the region runs as if the rest were empty, and what leaves it is lost.

    The board's generation stays, so a rule with two phases takes two steps to be back in phase.
    """
    board = state.board
    later = _part(_part(board, region).after(len(board.rule.phases)), region)
    rest = _part(board, region.rest)
    cells, planes = rest.cells | later.cells, {n: p | later[n] for n, p in rest.planes.items()}
    return state.edited_to((board.with_planes if board.bounded else board.holding)(cells, planes))


def pasted(board: Board, marks: Marks, box: Box, mode: PasteMode) -> Marks:
    """What to paint, in order, for a stamp that has those marks and lies on `box`."""
    if mode is PasteMode.OVERWRITE:
        sides = board.box.size if board.edge is Edge.WRAP else (0, 0)
        laps = product(*({-side, 0, side} for side in sides))
        boxes = [box.moved(dx, dy) for dx, dy in laps]
        under = (plane.within(one).squares() for plane in _planes(board).values() for one in boxes)
        return {EMPTY: Squares.union(under), **marks}
    if mode is PasteMode.XOR:
        planes = {key: Plane.alone(squares) for key, squares in marks.items()}
        drawn = Squares.union(squares for key, squares in marks.items() if len(key) == 1)
        both = board.plane(drawn) & board.occupied
        return {EMPTY: both.squares()} | {
            k: (plane - both).squares() for k, plane in planes.items()
        }
    return marks


def _part(board: Board, region: Region) -> Board:
    planes = {name: region.of(plane) for name, plane in board.planes.items()}
    return board.with_planes(region.of(board.cells), planes)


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
