"""The editor's Fill, against a plain walk."""

import random

import pytest

from game import from_picture
from game.editor.shapes import flooded
from game.engine import Box, Plane


def walked(rows, start):
    reached, todo = set(), [start]
    while todo:
        x, y = square = todo.pop()
        inside = 0 <= y < len(rows) and 0 <= x < len(rows[0])
        if inside and square not in reached and rows[y][x] == rows[start[1]][start[0]]:
            reached.add(square)
            todo += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return reached


def filled(rows, start, *, through_cells=False):
    board = from_picture("\n".join(rows), edge="dead")
    xs, ys = flooded(board, board.box, start, through_cells=through_cells).points()
    return set(zip(xs.tolist(), ys.tolist(), strict=True))


@pytest.mark.parametrize("size", [(1, 1), (1, 300), (300, 1), (700, 9), (150, 140)])
@pytest.mark.parametrize("glyphs", [".", "...o", "......oR#@", "..o#"])
def test_a_soup(size, glyphs):
    rng = random.Random(glyphs)
    rows = ["".join(rng.choices(glyphs, k=size[0])) for _ in range(size[1])]
    terrain = [row.translate(str.maketrans("oR@", "..#")) for row in rows]
    for start in [(0, 0), *(tuple(map(rng.randrange, size)) for _ in range(2))]:
        assert filled(rows, start) == walked(rows, start)
        assert filled(rows, start, through_cells=True) == walked(terrain, start)


def test_a_spiral():
    rows = ["."]
    for _ in range(200):
        turned = ["".join(column) for column in zip(*rows, strict=True)][::-1]
        rows = ["." * len(turned[0]), "#" * (len(turned[0]) - 1) + ".", *turned]
    assert filled(rows, (0, 0)) == walked(rows, (0, 0))
    assert len(walked(rows, (0, 0))) == "".join(rows).count(".")


def test_a_small_region_unpacks_only_its_surroundings(monkeypatch):
    seen, window = [], Plane.window
    monkeypatch.setattr(Plane, "window", lambda plane, box: seen.append(box) or window(plane, box))
    board, frame = from_picture(".o.\no.o\n.o."), Box(-2000, -2000, 4096, 4096)
    assert len(flooded(board, frame, (1, 1), through_cells=False)) == 1
    assert max(box.area for box in seen) < 10_000
