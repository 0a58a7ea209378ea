"""Golly's macrocell files: a quadtree in which equal squares are written once.

A line is a node, numbered from 1, and the last is the root. A node is its depth (the side's
logarithm) and the numbers of its four quarters, with 0 for an empty one. With two states, a leaf is
8 x 8 squares of `.` and `*` with `$` after each row. With more, nodes of depth 1 list four states.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from game.engine import (
    CELL,
    BadInput,
    Board,
    Edge,
    Mask,
    Plane,
    Rule,
    Squares,
    progress,
    quadtree,
    states,
)
from game.engine.keys import Ints
from game.engine.notation import MOST_STATES
from game.engine.quadtree import Table
from game.engine.rule_table import TableRule
from game.engine.squares import Box, Words, pack, unpack
from game.engine.tree import DEEPEST, DROP, LEAF, Tree, tiles_in, unpackable, zipped
from game.formats import notes, universe
from game.formats.level import Level
from game.formats.universe import RULE_LINE, Universe, rule_in

MAX_TEXT, MAX_LINES = 72 << 20, 1 << 22
"""Only the whole tree shows how vast it is, so all of it must fit in memory."""

_ROWS = [f"{byte:08b}"[::-1].rstrip("0").translate({48: ".", 49: "*"}) for byte in range(256)]
_NUMBERS = r"[0-9]{1,9}+(?: ++[0-9]{1,9}+){4}"
_PICTURE = r"(?=[.*$])(?:[.*]{0,8}+\$){0,7}+[.*]{0,8}+\$?"
_GENERATION = re.compile(r"#G\s+([0-9]{1,1000})")
_STRETCH = re.compile(
    r"(?P<comment>#.*)|\[M2\].*"
    rf"|(?P<nodes>(?:(?:{_NUMBERS}|{_PICTURE}) *+(?![^\n])[ \n]*+){{1,8192}}+)"
    r"|(?P<stray>\S.*)"
)


def recognises(text: str) -> bool:
    return bool(re.match(r"\s*+\[M2\]", text))


def read(text: str) -> Level:
    if len(text) > MAX_TEXT or text.count("\n") > MAX_LINES:
        raise BadInput(f"a macrocell file may hold {MAX_TEXT >> 20} MiB, in {MAX_LINES:,} lines")
    comments: list[str] = []
    world = Universe()
    parts = [(np.zeros((1, 5), np.int64), np.zeros(1, np.uint64))]
    whole, generation = True, 0
    for stretch in _STRETCH.finditer(text):
        progress.report(stretch.start(), len(text))
        if nodes := stretch["nodes"]:
            parts.append(_nodes(nodes.encode()))
        elif rule := RULE_LINE.match(stretch[0]):
            world = Universe.parse(rule_in(rule[1]))
        elif saved := _GENERATION.match(stretch[0]):
            generation = int(saved[1])
        elif stretch["comment"]:
            comments.append(stretch[0])
        elif stretch.end() == len(text) and re.fullmatch("[0-9 ]*", stretch[0]):
            whole = False
        elif stretch["stray"]:
            line = text.count("\n", 0, stretch.start()) + 1
            raise BadInput(f"line {line}: {stretch[0][:40]!r} is not a macrocell node")

    table, leaves = map(np.concatenate, zip(*parts, strict=True))
    depths, quarters = table[:, 0], table[:, 1:]
    level = _level(world, depths, quarters, leaves)
    level = notes.added(replace(level, generation=generation), comments)
    if whole and np.isin(np.arange(1, len(table) - 1), quarters[depths > 1]).all():
        return level
    return level.cut_off("its last node does not hold all the others")


def write(level: Level, board: Board) -> str:
    """The cells and their states. A bounded board lies where Golly puts its grid."""
    lines = ["[M2] (cellfront)", f"#R {universe.rule_string(board)}"]
    lines += [f"#G {board.generation}"] * bool(board.generation)
    lines += notes.lines(level, "#N ", "#O ", "#C ")
    x, y, *_ = universe.centred(*board.limits.size) if board.limits else (0, 0)
    numbered = _has_numbers(board.rule) or universe.has_history(board)
    if numbered and board.vast:
        lines += _lines(_state_tables(board), 1, np.arange(MOST_STATES), 0)
    elif numbered:
        planes = universe.state_planes(board)
        points = [np.array(plane.squares().points()) for plane in planes.values()]
        numbers = np.repeat(list(planes), [xs.size for xs, _ in points])
        xs, ys = np.hstack(points)
        tables = quadtree.folded(numbers, xs + x, ys + y - DROP, 2)
        lines += _lines(tables, 1, np.arange(MOST_STATES), 0)
    else:
        cells = Plane.alone(board.cells.squares().moved(x, y)) if board.bounded else board.cells
        tree = Tree.of_plane(cells)
        rows = tree.leaves[1:].astype("<u8").view(np.uint8).reshape(-1, 8).tolist()
        lines += ("$".join(_ROWS[byte] for byte in leaf).rstrip("$") + "$" for leaf in rows)
        lines += _lines(tree.tables, LEAF + 1, np.arange(len(tree.leaves)), len(rows))
    return "\n".join([*lines, ""])


def _has_numbers(rule: Rule) -> bool:
    """Whether Golly wants its states as numbers, as it does for even a two-state rule file."""
    return bool(rule.digits) or isinstance(rule, TableRule)


def _state_tables(board: Board) -> list[Table]:
    """The tree of a vast board's states, from the trees of its layers."""
    history = universe.has_history(board)
    names = ("boundary", "envelope", "mark", "start") if history else board.rule.digits
    leaves, upper = zipped([board.cells, *(board[name] for name in names)])
    masks = [unpack(one[:, None]) for one in leaves.T.copy()]
    nodes: Ints
    if history:
        cells, boundary, envelope, mark, start = masks
        nodes = np.select([boundary, start, mark, envelope], [6, 5, 4 - cells, 2], cells)
    else:
        nodes = states.from_masks(masks).astype(np.int64)
    nodes, tables = nodes.reshape(-1, 8, 8), []
    for half in (4, 2, 1):
        rows = nodes.reshape(-1, half, 2, half, 2).swapaxes(2, 3).reshape(-1, 4)
        firsts, nodes = quadtree.numbered(*rows.T)
        tables.append(rows[firsts].astype(np.int32))
    return [*tables, *quadtree.merged(nodes, upper)]


def _state_trees(world: Universe, tables: list[Table]) -> dict[str, Tree]:
    """The inverse of `_state_tables`, by the key of each layer."""
    pictures: Table = np.arange(len(tables[LEAF - 1]), dtype=np.int32)[:, None, None]
    for table in tables[LEAF - 1 :: -1]:
        pictures = quadtree.side_by_side(table, pictures)
    keys, numbers = (CELL, *world.rule.digits), pictures.reshape(-1, 64).astype(np.uint8)
    masks = dict(zip(keys, states.to_masks(numbers, len(keys) - 1), strict=True))
    for key in {key for marks in world.states.values() for key in marks if world.has_history}:
        masks[key] = np.isin(numbers, [n for n, marks in world.states.items() if key in marks])
    trees = {key: Tree.of_leaves(pack(mask).ravel(), tables[LEAF:]) for key, mask in masks.items()}
    return {key: tree for key, tree in trees.items() if tree}


def _lines(tables: Sequence[Table], first_depth: int, numbers: Ints, written: int) -> Iterator[str]:
    """`numbers` are those by which the file knows the leaves."""
    for depth, table in enumerate(tables, first_depth):
        progress.report(depth - first_depth, len(tables))
        yield from (f"{depth} {a} {b} {c} {d}" for a, b, c, d in numbers[table[1:]].tolist())
        numbers = np.append(0, written + np.arange(1, len(table)))
        written += len(table) - 1


def _nodes(lines: bytes) -> tuple[Ints, Words]:
    """For each line, its depth and quarters, and a leaf's squares."""
    codes = np.frombuffer(b"\n" + lines.translate(None, b" "), np.uint8)
    breaks = codes == ord("\n")
    inner = codes[1:][breaks[:-1] & ~breaks[1:]] >= ord("0")
    table, leaves = np.zeros((len(inner), 5), np.int64), np.zeros(len(inner), np.uint64)
    table[:, 0] = LEAF
    leaves[~inner] = _leaves(lines.translate(None, b"0123456789").split())
    if inner.any():
        numbers = lines.translate(None, b".*$")
        table[inner] = np.fromstring(numbers, np.int64, sep=" ").reshape(-1, 5)
    return table, leaves


def _leaves(lines: list[bytes]) -> Words:
    """A byte a row."""
    codes = np.frombuffer(b"\n".join([b"", *lines]), np.uint8)
    places, new_leaf, new_row = np.arange(len(codes)), codes == ord("\n"), codes == ord("$")
    rows = np.cumsum(new_row)
    rows -= np.maximum.accumulate(rows * new_leaf)
    columns = places - 1 - np.maximum.accumulate(places * (new_leaf | new_row))
    cells = (codes == ord("*")).astype(np.uint64) << (8 * rows + columns).astype(np.uint64)
    return np.bitwise_or.reduceat(cells, np.flatnonzero(new_leaf))


def _level(world: Universe, depths: Ints, quarters: Ints, leaves: Words) -> Level:
    if (depths == 1).any():
        return _of_states(world, _tables(depths, quarters, np.zeros(len(depths), np.bool_), 0))
    if depths[-1] <= LEAF:  # A lone leaf has its corner where a root has its middle.
        depths = np.append(depths, LEAF + 1)
        quarters = np.vstack([quarters, [0, 0, 0, (len(leaves) - 1) * bool(leaves[-1])]])
        leaves = np.append(leaves, np.uint64(0))
    tree = Tree(
        np.append(np.uint64(0), leaves[leaves != 0]), _tables(depths, quarters, leaves != 0, LEAF)
    )
    if tree.vast and world.edge is Edge.INFINITE and [*world.states[1]] == [CELL]:
        return replace(world.holding({}, tree.bounds()), trees={CELL: tree})
    return world.holding({1: tree.squares()}, tree.bounds())


def _tables(depths: Ints, quarters: Ints, filled: Mask, leaf_depth: int) -> list[Table]:
    """Without the empty nodes, or a tree of those would unfold without end."""
    if depths.max() > DEEPEST:
        raise BadInput(f"its root has more than 2^{DEEPEST} squares a side")
    earlier = quarters < np.arange(len(depths))[:, None]
    fitting = (quarters == 0) | (earlier & (depths[quarters * earlier] == depths[:, None] - 1))
    fitting = (fitting.all(axis=1) & (depths > 0)) | (depths == 1)
    fitting[0] = True
    if len(broken := np.flatnonzero(~fitting)):
        raise BadInput(f"node {broken[0]} has a quarter that is missing or of the wrong size")
    numbers, tables = np.cumsum(filled) * filled, []
    for depth in range(leaf_depth + 1, depths[-1] + 1):
        nodes = np.flatnonzero(depths == depth) if depth < depths[-1] else np.array([-1])
        rows = quarters[nodes] if depth == 1 else numbers[quarters[nodes]]
        kept = rows.any(axis=1) | (depth == depths[-1])
        numbers[nodes] = np.cumsum(kept) * kept
        tables.append(np.vstack([[0] * 4, rows[kept]]).astype(np.int32))
    return tables


def _of_states(world: Universe, tables: list[Table]) -> Level:
    for state in sorted(set(np.unique(tables[0]).tolist()) - {0, *world.states}):
        raise BadInput(f"state {state} is not one that runs in {world.name}")
    if (
        (world.has_history or _has_numbers(world.rule))
        and not world.grid
        and len(tables) > LEAF + 1
    ):
        level = replace(world.holding({}, Box(0, 0, 0, 0)), trees=_state_trees(world, tables))
        if any(tree.vast for tree in level.trees.values()):
            return replace(level, box=level.extent)
    count = quadtree.total(tables, np.sign(np.arange(MOST_STATES)))
    if not unpackable(count, tiles_in(tables, 0)):
        raise BadInput(f"its {count:,} cells are too many for this rule or grid")
    numbers, xs, ys = quadtree.unfolded(tables)
    places = {state: numbers == state for state in np.unique(numbers).tolist()}
    found = {state: Squares.at(xs[where], ys[where] + DROP) for state, where in places.items()}
    return world.holding(found, Squares.union(found.values()).bounds())
