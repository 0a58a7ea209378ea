"""Golly's two-state macrocell files: a quadtree in which equal squares are written once.

A line is a node, numbered from 1, and the last is the root. A leaf is 8 x 8 squares of `.` and `*`
with `$` after each row. Any other node is its depth (the side's logarithm) and the numbers of its
four quarters, with 0 for an empty one.
"""

import re

import numpy as np

from game.engine import BadInput, Mask, Squares
from game.engine.keys import Ints, to_keys
from game.engine.squares import MAX_COORDINATE, TOO_FAR, WORD, Words
from game.formats import notes, progress, runs
from game.formats.level import Level
from game.formats.universe import RULE_LINE, Universe, rule_in

MAX_TEXT, MAX_LINES = 72 << 20, 1 << 22
"""Only the whole tree shows how vast it is, so all of it must fit in memory."""

_LEAF, _TILE, _DEEPEST = 3, 6, 62
_NUMBERS = r"[0-9]{1,9}+(?: ++[0-9]{1,9}+){4}"
_PICTURE = r"(?=[.*$])(?:[.*]{0,8}+\$){0,7}+[.*]{0,8}+\$?"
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
    whole = True
    for stretch in _STRETCH.finditer(text):
        progress.report(stretch.start(), len(text))
        if nodes := stretch["nodes"]:
            parts.append(_nodes(nodes.encode()))
        elif rule := RULE_LINE.match(stretch[0]):
            world = Universe.parse(rule_in(rule[1]))
        elif stretch["comment"]:
            comments.append(stretch[0])
        elif stretch.end() == len(text) and re.fullmatch("[0-9 ]*", stretch[0]):
            whole = False
        elif stretch["stray"]:
            line = text.count("\n", 0, stretch.start()) + 1
            raise BadInput(f"line {line}: {stretch[0][:40]!r} is not a macrocell node")

    table, leaves = map(np.concatenate, zip(*parts, strict=True))
    depths, quarters = table[:, 0], table[:, 1:]
    # Without its empty nodes, or a tree of those would unfold without end.
    filled = quarters * _check_tree(depths, quarters, leaves)[quarters]
    squares = _unfolded(filled, leaves, int(depths[-1]))
    level = world.holding({world.states[1]: squares} if squares else {}, squares.bounds())
    level = notes.added(level, comments)
    if whole and np.isin(np.arange(1, len(table) - 1), quarters).all():
        return level
    return level.cut_off("its last node does not hold all the others")


def _nodes(lines: bytes) -> tuple[Ints, Words]:
    """For each line, its depth and quarters, and a leaf's squares."""
    codes = np.frombuffer(b"\n" + lines.translate(None, b" "), np.uint8)
    breaks = codes == ord("\n")
    inner = codes[1:][breaks[:-1] & ~breaks[1:]] >= ord("0")
    table, leaves = np.zeros((len(inner), 5), np.int64), np.zeros(len(inner), np.uint64)
    table[:, 0] = _LEAF
    leaves[~inner] = _leaves(lines.translate(None, b"0123456789").split())
    if inner.any():
        numbers = lines.translate(None, b".*$")
        table[inner] = np.fromstring(numbers, np.int64, sep=" ").reshape(-1, 5)
        if table[inner, 0].min() <= _LEAF:
            raise BadInput("only macrocell files with two states are read; save this one as RLE")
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


def _check_tree(depths: Ints, quarters: Ints, leaves: Words) -> Mask:
    """Refuse a tree that is broken, or too vast to unfold. Returns which nodes have cells."""
    if depths.max() > _DEEPEST:
        raise BadInput(TOO_FAR)
    earlier = quarters < np.arange(len(depths))[:, None]
    fitting = (quarters == 0) | (earlier & (depths[quarters * earlier] == depths[:, None] - 1))
    if len(broken := np.flatnonzero(~fitting.all(axis=1))):
        raise BadInput(f"node {broken[0]} has a quarter that is missing or of the wrong size")
    cells = np.bitwise_count(leaves).astype(np.float64)
    tiles = np.zeros_like(cells)
    for depth in range(_LEAF + 1, depths[-1] + 1):
        nodes = depths == depth
        cells[nodes] = cells[quarters[nodes]].sum(axis=1)
        tiles[nodes] = tiles[quarters[nodes]].sum(axis=1) if depth > _TILE else cells[nodes] > 0
    runs.check_count(cells[-1])
    runs.check_spread(cells[-1], tiles[-1] * 4**_TILE, "cells")
    return cells > 0


def _unfolded(quarters: Ints, leaves: Words, top: int) -> Squares:
    """The root, whose depth is `top`, is centred on the origin, and one row below it."""
    nodes = np.array([len(quarters) - 1])
    xs = ys = np.array([-(1 << top - 1) if top > _LEAF else 0])
    for depth in range(top - 1, _LEAF - 1, -1):
        parent, quarter = np.nonzero(quarters[nodes])
        nodes = quarters[nodes[parent], quarter]
        xs, ys = xs[parent] + (quarter % 2 << depth), ys[parent] + (quarter // 2 << depth)
        # A node that lies wholly past the limit shows it long before its leaves do.
        if any((np.maximum(a, -a - (1 << depth)) >= MAX_COORDINATE).any() for a in (xs, ys)):
            raise BadInput(TOO_FAR)
    rows = leaves[nodes].astype("<u8").view(np.uint8).reshape(-1, 8)
    leaf, row = np.nonzero(rows)
    words = rows[leaf, row].astype(np.uint64) << (xs[leaf] % WORD).astype(np.uint64)
    return Squares.of_words(to_keys(xs[leaf] // WORD, ys[leaf] + row + 1), words)
