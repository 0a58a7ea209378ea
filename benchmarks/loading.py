"""How fast patterns load, and how fast short files past a limit are refused.

    python benchmarks/loading.py

Exits with 1 if a target is missed.
"""

import gzip
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from verdicts import peak, race, report

from game.engine import BadInput, Board, Chance, Edge, Squares
from game.formats import files, rle
from game.formats.level import Level

TOO_MUCH = {
    "a run of two billion cells": b"x = 1, y = 1\n2000000000o!",
    "a gzip that unpacks to 4 GiB": gzip.compress(b"bo$2o3b\n" * 2**21) * 256,
}
VAST = b"[M2]\n**$**$\n" + b"".join(b"%d %d %d %d %d\n" % (n + 3, n, n, n, n) for n in range(1, 31))


def soup(side: int) -> bytes:
    cells = Squares.of_mask(Chance("soup").mask(side, side, 0.3))
    board = Board.blank(0, 0, Edge.INFINITE).painted({"o": cells})
    return rle.write(Level.of(board), board).encode()


def gliders(apart: int) -> bytes:
    return b"x = 0, y = 0\n" + b"bo$2bo$3o%d$%db" % (apart, apart) + b"3o!"


def lone_cells(rows: int) -> bytes:
    """A thousand to a row, and each a hundred squares from the next: the dearest kind to keep."""
    return b"x = 0, y = 0\n" + (b"o99b" * 1000 + b"100$\n") * rows + b"!"


def load(path: Path) -> Board:
    return files.read(path).board()


def refuse(path: Path) -> None:
    with suppress(BadInput):
        load(path)
        sys.exit(f"{path.name} was not refused")


def memory(path: Path) -> int:
    return peak(partial(load, path))


def results(folder: Path) -> Iterator[bool]:
    def file(name: str, data: bytes) -> Path:
        (folder / name).write_bytes(data)
        return folder / name

    small, large = file("small", soup(1024)), file("large", soup(3238))
    one, ten = race(partial(load, small), partial(load, large))
    yield report("loading a 1024 soup from RLE", one, "s", most=1)
    yield report("ten times the cells, time", ten / one, "times", most=12)
    yield report(
        "ten times the cells, peak memory", memory(large) / memory(small), "times", most=12
    )
    few, many = file("few", lone_cells(1000)), file("many", lone_cells(10_000))
    if load(many).population != 10**7:
        sys.exit("some of the lone cells are missing")
    one, ten = race(partial(load, few), partial(load, many), rounds=3)
    yield report(
        f"ten million lone cells ({ten:.1f} s) over one, time", ten / one, "times", most=12
    )
    most = memory(many)
    what = f"ten million lone cells ({most / 1e6:.0f} MB) over one, peak memory"
    yield report(what, most / memory(few), "times", most=12)
    near, far = file("near", gliders(1000)), file("far", gliders(10**9))
    yield report(
        "a million times as far apart, memory", memory(far) / memory(near), "times", most=2
    )
    vast = file("vast", VAST)
    if load(vast).population != 2**62:
        sys.exit("some of the macrocell's cells are missing")
    yield report("loading a macrocell of 2^62 cells", race(partial(load, vast))[0], "s", most=2)
    for what, data in TOO_MUCH.items():
        yield report(f"refusing {what}", race(partial(refuse, file(what, data)))[0], "s", most=2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        met = list(results(Path(scratch)))
    sys.exit(not all(met))
