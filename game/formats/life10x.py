"""Life 1.05 (blocks of rows) and Life 1.06 (a cell a line). Real files mix the two."""

import re

import numpy as np

from game.engine import CELL, LIFE, BadInput, Board, Squares, progress
from game.engine.keys import Ints
from game.engine.squares import MAX_COORDINATE, check_reach
from game.formats import notes, runs, universe
from game.formats.level import Level
from game.formats.universe import Universe
from game.plugins.history import History

_PAIR = r"[-+]?[0-9]{1,18}[ \t]++[-+]?[0-9]{1,18}"
_LINE_END = r"[ \t]*+(?:\n\s*+|\Z)"
_STRETCH = re.compile(
    r"(?P<comment>#.*)"
    rf"|(?P<pairs>(?:{_PAIR}{_LINE_END}){{1,16384}}+)"
    rf"|(?P<rows>(?:[.*oO]++{_LINE_END}){{1,16384}}+)"
    r"|(?P<stray>\S.*)",
    re.ASCII,
)
_BLOCK = re.compile(rf"#P[ \t]*({_PAIR})?[ \t]*$")
_GLYPHS = dict.fromkeys("*oO", CELL)
_WRITTEN_AT_ONCE = 1 << 16


def recognises(text: str) -> bool:
    return bool(re.match(r"\s*+#Life 1\.0", text, re.I) or re.search(r"^#P\b", text, re.M))


def read(text: str) -> Level:
    comments: list[str] = []
    cells: list[Ints] = []
    rows: list[str] = []
    blocks = [(0, 0, 0)]
    """For each block, its first row among `rows`, and that row's x and y."""
    cut = ""
    listed = 0
    for stretch in _STRETCH.finditer(text):
        progress.report(stretch.start(), len(text))
        cut = ""
        if stretch["pairs"]:
            numbers = np.fromstring(stretch[0], np.int64, sep=" ")
            cells.append(numbers.reshape(-1, 2))
            runs.check_count(listed := listed + len(cells[-1]))
        elif stretch["rows"]:
            rows += stretch[0].split()
        elif block := _BLOCK.match(stretch[0]):
            cut = "its last block has no rows"
            if block[1]:  # A bare #P carries on where the last block ended.
                x, y = map(int, block[1].split())
                check_reach(x, y, limit=MAX_COORDINATE)
                blocks.append((len(rows), x, y))
        elif stretch["comment"] and not re.match(r"#P\s", stretch[0]):
            comments.append(stretch[0])
        elif stretch.end() == len(text) and re.fullmatch(r"(#P)?[-+0-9 \t]*", stretch[0]):
            cut = "its last line stops short"
        else:
            line = text.count("\n", 0, stretch.start()) + 1
            raise BadInput(f"line {line}: {stretch[0][:40]!r} is neither an x and a y, nor a row")

    rules = [match[1] for match in map(universe.RULE_LINE.match, comments) if match]
    world = Universe.parse(universe.rule_in(rules[-1]) if rules else "")
    level = world.holding_cells(*np.vstack([*cells, _placed(rows, blocks)]).T)
    level = notes.added(level, comments)
    return level.cut_off(cut) if cut else level


def write(level: Level, board: Board) -> str:
    """Life 1.06. A `#R` line, which Golly reads, is added only for another rule or a grid."""
    lines = ["#Life 1.06", *notes.lines(level, "#D Name: ", "#D Author: ", "#D ")]
    if board.bounded or board.rule != LIFE:
        lines.append(f"#R {universe.rule_string(board.without(History.name))}")
    xs, ys = board.cells.points()
    x, y, *_ = universe.centred(*board.limits.size) if board.limits else (0, 0)
    for start in range(0, len(xs), _WRITTEN_AT_ONCE):
        progress.report(start, len(xs))
        part = slice(start, start + _WRITTEN_AT_ONCE)
        lines.append(
            "\n".join(map("{} {}".format, (xs[part] + x).tolist(), (ys[part] + y).tolist()))
        )
    return "\n".join([*lines, ""])


def _placed(rows: list[str], blocks: list[tuple[int, int, int]]) -> Ints:
    """All blocks are read as one picture, whose rows then move to where they belong."""
    marks, _ = runs.decode("$".join(rows), _GLYPHS)
    xs, ys = Squares.union(marks.values()).points()
    firsts, lefts, tops = np.transpose(blocks)
    block = np.searchsorted(firsts, ys, side="right") - 1
    return np.stack([xs + lefts[block], ys + (tops - firsts)[block]], axis=1)
