"""Golly's two-state macrocell files: a quadtree in which equal squares are written once.

A line is a node, numbered from 1, and the last is the root. A leaf is 8 x 8 squares of `.` and `*`
with `$` after each row. Any other node is its depth (the side's logarithm) and the numbers of its
four quarters, with 0 for an empty one.
"""

import re

import numpy as np

from game.engine import BadInput, Squares
from game.engine.keys import Ints, to_keys
from game.engine.space import check_room
from game.engine.squares import MAX_COORDINATE, WORD, Words, check_reach
from game.formats import notes, progress, runs
from game.formats.level import Level
from game.formats.universe import RULE_LINE, Universe

_LEAF, _TILE, _DEEPEST = 3, 6, 62
_NUMBERS = r"[0-9]{1,9}(?: +[0-9]{1,9}){4}"
_PICTURE = r"(?=[.*$])(?:[.*]{0,8}+\$){0,7}+[.*]{0,8}+\$?"
_STRETCH = re.compile(
    r"(?P<comment>#.*|\[M2\].*)"
    rf"|(?P<nodes>(?:(?:{_NUMBERS}|{_PICTURE}) *+(?:\n|\Z)){{1,8192}}+)"
    r"|(?P<stray>\S.*)"
)


def recognises(text: str) -> bool:
    return bool(re.match(r"\s*+\[M2\]", text))


def read(text: str) -> Level:
    comments: list[str] = []
    world = Universe()
    tables, leaves = [np.zeros((1, 5), np.int64)], [np.zeros(1, np.uint64)]
    whole = True
    for stretch in _STRETCH.finditer(text):
        progress.report(stretch.start(), len(text))
        if stretch["nodes"]:
            table, bits = _nodes(stretch[0].rstrip("\n").split("\n"))
            tables.append(table)
            leaves.append(bits)
        elif rule := RULE_LINE.match(stretch[0]):
            world = Universe.parse(rule[1])
        elif stretch["comment"]:
            comments += [stretch[0]] * stretch[0].startswith("#")
        elif stretch.end() == len(text) and re.fullmatch("[0-9 ]*", stretch[0]):
            whole = False
        else:
            line = text.count("\n", 0, stretch.start()) + 1
            raise BadInput(f"line {line}: {stretch[0][:40]!r} is not a macrocell node")

    table, bits = np.concatenate(tables), np.concatenate(leaves)
    depths, quarters = table[:, 0], table[:, 1:]
    _check_tree(depths, quarters, bits)
    squares = _unfolded(depths, quarters, bits)
    level = world.holding({world.states[1]: squares} if squares else {}, squares.bounds())
    level = notes.added(level, comments)
    if whole and np.isin(np.arange(1, len(table) - 1), quarters).all():
        return level
    return level.cut_off("its last node does not hold all the others")


def _nodes(lines: list[str]) -> tuple[Ints, Words]:
    """For each line, its depth and quarters, and a leaf's squares: a byte a row."""
    table, bits = np.zeros((len(lines), 5), np.int64), np.zeros(len(lines), np.uint64)
    inner = np.array([line[0].isdigit() for line in lines])
    numbers = " ".join(line for line in lines if line[0].isdigit())
    table[inner] = np.fromstring(numbers, np.int64, sep=" ").reshape(-1, 5)
    if (table[inner, 0] <= _LEAF).any():
        raise BadInput("only macrocell files with two states are read; save this one as RLE")
    table[~inner, 0] = _LEAF

    codes = np.frombuffer("".join(f"\n{n}" for n in lines if not n[0].isdigit()).encode(), np.uint8)
    places, new_leaf, new_row = np.arange(len(codes)), codes == ord("\n"), codes == ord("$")
    rows = np.cumsum(new_row)
    rows -= np.maximum.accumulate(rows * new_leaf)
    columns = places - 1 - np.maximum.accumulate(places * (new_leaf | new_row))
    cells = (codes == ord("*")).astype(np.uint64) << (8 * rows + columns).astype(np.uint64)
    bits[~inner] = np.bitwise_or.reduceat(cells, np.flatnonzero(new_leaf))
    return table, bits


def _check_tree(depths: Ints, quarters: Ints, bits: Words) -> None:
    """Refuse a tree that is broken, or too vast to unfold."""
    earlier = quarters < np.maximum(1, np.arange(len(depths)))[:, None]
    fitting = (quarters == 0) | (depths[quarters * earlier] == depths[:, None] - 1)
    if len(broken := np.flatnonzero(~(earlier & fitting).all(axis=1))):
        raise BadInput(f"node {broken[0]} has a quarter that is missing or of the wrong size")
    if depths.max() > _DEEPEST:
        raise BadInput(f"squares must lie within {MAX_COORDINATE:,} of the origin")
    cells = np.bitwise_count(bits).astype(np.float64)
    areas = np.zeros_like(cells)
    for depth in range(_LEAF + 1, depths[-1] + 1):
        level = depths == depth
        cells[level] = cells[quarters[level]].sum(axis=1)
        areas[level] = areas[quarters[level]].sum(axis=1) if depth > _TILE else cells[level] > 0
    runs.check_count(cells[-1])
    check_room(3 * int(areas[-1]))  # The least that a cell in each area of 64 x 64 can take.
    quarters[cells[quarters] == 0] = 0  # Or a tree of empty leaves would unfold without end.


def _unfolded(depths: Ints, quarters: Ints, bits: Words) -> Squares:
    """The root is centred on the origin, and one row below it."""
    top = max(int(depths[-1]), _LEAF)
    nodes = np.array([len(depths) - 1])
    xs = ys = np.array([-(1 << top - 1) if top > _LEAF else 0])
    for depth in range(top - 1, _LEAF - 1, -1):
        parent, quarter = np.nonzero(quarters[nodes])
        nodes = quarters[nodes[parent], quarter]
        xs, ys = xs[parent] + (quarter % 2 << depth), ys[parent] + (quarter // 2 << depth)
    check_reach(abs(xs).max(initial=0), abs(ys).max(initial=0), limit=MAX_COORDINATE - 8)
    rows = bits[nodes].astype("<u8").view(np.uint8).reshape(-1, 8)
    leaf, row = np.nonzero(rows)
    words = rows[leaf, row].astype(np.uint64) << (xs[leaf] % WORD).astype(np.uint64)
    return Squares.of_words(to_keys(xs[leaf] // WORD, ys[leaf] + row + 1), words)
