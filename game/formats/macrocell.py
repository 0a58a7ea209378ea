"""Golly's two-state macrocell files: a quadtree in which equal squares are written once.

A line is a node, numbered from 1, and the last is the root. A leaf is 8 x 8 squares of `.` and `*`
with `$` after each row. Any other node is its depth (the side's logarithm) and the numbers of its
four quarters, with 0 for an empty one.
"""

import re

import numpy as np

from game.engine import BadInput
from game.engine.squares import Words
from game.formats import notes, progress, quadtree
from game.formats.level import Level
from game.formats.universe import RULE_LINE, Universe

MAX_TEXT, MAX_LINES = 72 << 20, 1 << 22
"""Only the whole tree shows that it is too vast, so more than this would be slow to refuse."""

_STAGES = 3
_NUMBERS = " ++".join(["[0-9]{1,9}+"] * 5)
_PICTURE = r"(?:[.*]{0,8}+\$){0,7}+[.*]{0,8}+\$?"
_MISSHAPEN_LEAF = re.compile(rf"\n[^\S\n]*+(?=[.*$])(?!{_PICTURE} *+$)(.*)", re.M)
_STRETCH = re.compile(
    r"(?P<comment>#.*|\[M2\].*)"
    rf"|(?P<nodes>(?:(?:[.*$]++|{_NUMBERS}) *+(?![^\n])[ \n]*+){{1,8192}}+)"
    r"|(?P<stray>\S.*)"
)


def recognises(text: str) -> bool:
    return bool(re.match(r"\s*+\[M2\]", text))


def read(text: str) -> Level:
    if len(text) > MAX_TEXT or text.count("\n") > MAX_LINES:
        raise BadInput(f"a macrocell file may hold {MAX_TEXT >> 20} MiB, in {MAX_LINES:,} lines")
    comments: list[str] = []
    world = Universe()
    stretches: list[bytes] = []
    whole = True
    for stretch in _STRETCH.finditer(text):
        progress.report(stretch.start(), _STAGES * len(text))
        if nodes := stretch["nodes"]:
            stretches.append(nodes.encode())
        elif rule := RULE_LINE.match(stretch[0]):
            world = Universe.parse(rule[1])
        elif stretch["comment"]:
            comments += [stretch[0]] * stretch[0].startswith("#")
        elif stretch.end() == len(text) and re.fullmatch("[0-9 ]*", stretch[0]):
            whole = False
        else:
            raise _not_a_node(text, stretch.span())

    rows = map(_nodes, progress.each(stretches, 1, _STAGES))
    table = np.concatenate([np.zeros((1, 6), np.int32), *rows])
    depths, quarters, counts = table[:, 0], table[:, 1:5], table[:, 5]
    cells = quadtree.populations(depths, quarters, counts)

    # The leaves are slow to read, so they wait until the tree is known to be within the limits.
    if misshapen := _MISSHAPEN_LEAF.search(text):
        raise _not_a_node(text, misshapen.span(1))
    bits = np.zeros(len(table), np.uint64)
    leaves = map(_leaves, progress.each(stretches, 2, _STAGES))
    bits[depths == quadtree.LEAF] = np.concatenate([bits[:0], *leaves])
    squares = quadtree.unfolded(quarters, cells, bits, int(depths[-1]))
    level = world.holding({world.states[1]: squares} if squares else {}, squares.bounds())
    level = notes.added(level, comments)
    if whole and np.isin(np.arange(1, len(table) - 1), quarters).all():
        return level
    return level.cut_off("its last node does not hold all the others")


def _not_a_node(text: str, span: tuple[int, int]) -> BadInput:
    line = text.count("\n", 0, span[0]) + 1
    return BadInput(f"line {line}: {text[slice(*span)][:40]!r} is not a macrocell node")


def _nodes(lines: bytes) -> quadtree.Numbers:
    """For each line, its depth, its quarters and, if it is a leaf, how many cells it has."""
    codes = np.frombuffer(b"\n" + lines.translate(None, b" "), np.uint8)
    breaks = codes == ord("\n")
    starts = np.flatnonzero(breaks[:-1] > breaks[1:]) + 1
    inner = codes[starts] >= ord("0")
    table = np.zeros((len(starts), 6), np.int32)
    table[:, 0] = quadtree.LEAF
    table[:, 5] = np.add.reduceat((codes == ord("*")).view(np.uint8), starts, dtype=np.uint8)
    if inner.any():
        numbers = np.fromstring(lines.translate(None, b".*$"), np.int64, sep=" ").reshape(-1, 5)
        if numbers[:, 0].min() <= quadtree.LEAF:
            raise BadInput("only macrocell files with two states are read; save this one as RLE")
        table[inner, :5] = numbers
    return table


def _leaves(lines: bytes) -> Words:
    """The squares of each line that is a leaf."""
    leaves = lines.translate(None, b"0123456789").split()
    codes = np.frombuffer(b"\n".join([b"", *leaves]), np.uint8)
    places, new_leaf, new_row = np.arange(len(codes)), codes == ord("\n"), codes == ord("$")
    rows = np.cumsum(new_row)
    rows -= np.maximum.accumulate(rows * new_leaf)
    columns = places - 1 - np.maximum.accumulate(places * (new_leaf | new_row))
    cells = (codes == ord("*")).astype(np.uint64) << (8 * rows + columns).astype(np.uint64)
    return np.bitwise_or.reduceat(cells, np.flatnonzero(new_leaf))
