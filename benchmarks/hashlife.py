"""HashLife beside Golly's, and Golly's collection of patterns. It needs Debian's `golly` package.

    python benchmarks/hashlife.py [jumps] [cliffs] [watching] [memory] [collection]

Exits with 1 if a target is missed.
"""

import subprocess
import sys
import tempfile
import warnings
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from time import perf_counter, process_time

import numpy as np

from rig import private_home  # isort: skip

from driver import Driver
from verdicts import peak, race, report

from game import BadInput, Board, load
from game.engine import Squares, jump
from game.engine.rule import LargerThanLife
from game.engine.rule_table import TableRule
from game.formats import decoding, files
from game.formats.level import Level
from game.plugins.history import History
from game.storage import assets

GOLLY = Path("/usr/share/golly")
METAPIXEL = 35_328
"""The generations in one of its own."""


def pattern(name: str) -> Path:
    return next((GOLLY / "Patterns").rglob(f"{name}.*"))


def golly(
    path: Path, generations: int, *flags: object, first: int = 0, algorithm: str = "HashLife"
) -> None:
    """Rule files are looked for in Golly's folder, unless `flags` name another."""
    steps = "-m", first + generations, "-i", generations
    command = "bgolly", "-a", algorithm, "-s", f"{GOLLY}/Rules/", "-q", "-q", *steps, *flags, path
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


def algorithm_for(board: Board) -> str:
    rule = board.rule
    if isinstance(rule, LargerThanLife):
        return "Larger than Life"
    if rule.wired or isinstance(rule, TableRule) or board.plugin(History.name):
        return "RuleLoader"
    return "QuickLife" if len(rule.phases) > 1 else "Generations" if rule.digits else "HashLife"


def agrees(path: Path, board: Board, generations: int) -> bool:
    algorithm = algorithm_for(board)
    placed = algorithm not in ("QuickLife", "Larger than Life")  # Those write no macrocell.
    with tempfile.TemporaryDirectory() as name:
        folder, flags = Path(name), []
        if zipfile.is_zipfile(path):
            first = decoding.read(path).patterns[0]
            with zipfile.ZipFile(path) as archive:
                archive.extractall(folder)
            path, flags = folder / first, ["-s", f"{folder}/"] * any(folder.glob("*.rule"))
        end = folder / ("end.mc" if placed else "end.rle")
        golly(path, generations, *flags, "-o", end, first=board.generation, algorithm=algorithm)
        ours, theirs = board.after(generations), load(end)
    if not placed:
        return ours.picture(ours.occupied.bounds()) == theirs.picture(theirs.occupied.bounds())
    return (ours.cells, dict(ours.planes)) == (theirs.cells, dict(theirs.planes))


def against_golly(path: Path, generations: int) -> tuple[float, float]:
    """Both times. Golly's includes its start, which is a few milliseconds."""
    board = load(path)
    if not agrees(path, board, generations):
        sys.exit(f"bgolly and Cellfront disagree: {path.name}")
    ours, theirs = race(
        partial(board.after, generations),
        partial(golly, path, generations, algorithm=algorithm_for(board)),
        rounds=3,
    )
    return ours, theirs


def jumps() -> Iterator[bool]:
    with tempfile.TemporaryDirectory() as folder:
        for classic in assets.classics():
            if classic.name in ("Gosper glider gun", "Acorn"):
                classic.level.board().save(path := Path(folder, "classic.rle"))
                ours, theirs = against_golly(path, 2**30)
                yield report(f"{classic.name} to 2^30 (bgolly {theirs:.3f} s)", ours, "s", most=1)
    for name in ("Turing-Machine-3-state", "LWSS-breeder", "rake-breeder"):
        ours, theirs = against_golly(pattern(name), 2**20)
        what = f"{name} to 2^20, over bgolly's time ({ours:.2f} s against {theirs:.2f} s)"
        yield report(what, ours / theirs, "times", most=4)


def cliffs() -> Iterator[bool]:
    """Work that is easy to make far slower than it need be."""
    for name, generations, most in (("horiship-guns", 1001, 10), ("primes", 20_000, 8)):
        ours, theirs = against_golly(pattern(name), generations)
        what = (
            f"{name} to {generations:,}, over bgolly's time ({ours:.2f} s against {theirs:.2f} s)"
        )
        yield report(what, ours / theirs, "times", most=most)
    guns = load(pattern("horiship-guns"))
    short, long = race(partial(guns.after, 1001), partial(guns.after, 65_536), rounds=5)
    yield report("horiship-guns to 1,001, over its time to 65,536", short / long, "times", most=1)

    with private_home():
        blinker = files.parse('board = ".....\\n.ooo.\\n....."')
        near, far = (go_to(blinker, generation) for generation in (1000, 10**12))
        what = f"a blinker on 5 x 3 to 10^12 in the game ({far:.3f} s), over its time to 1,000"
        yield report(what, far / near, "times", most=1)
        gun = next(one for one in assets.classics() if "Gosper" in one.name).level
        vast = Level.of(gun.board().after(2**20))
        block = Squares.at([0, 1, 0, 1], [30, 30, 31, 31])
        plain, stamped = (go_to(vast, 2**20 + 1000, drawn) for drawn in (None, block))
        what = f"a gun from 2^20, 1,000 on with a block stamped ({stamped:.3f} s), over without"
        yield report(what, stamped / plain, "times", most=1.25)


def go_to(level: Level, generation: int, drawn: Squares | None = None) -> float:
    """The best processor time of the sandbox's Go to, after drawing those cells."""
    times = []
    for _ in range(5):
        game = Driver(level)
        if drawn:
            game.session.edit(game.session.state.draw(drawn, "o"))
        game.wait()
        start = process_time()
        game.session.jump(generation)
        times.append(process_time() - start)
        if game.board.generation != generation:
            sys.exit(f"the sandbox did not reach generation {generation}")
        game.app.close()
    return min(times)


def watching() -> Iterator[bool]:
    """At 2^12 a step, in the real game, for two laps of the galaxy."""
    with private_home():
        game = Driver()
        game.patient = False
        game.director.open(pattern("metapixel-galaxy"))
        game.until(lambda: game.screen == "Sandbox")
        game.keys(" ".join(["plus"] * 16) + " space")
        for lap in (1, 2):
            times = []
            while game.board.generation < 8 * lap * METAPIXEL:
                start = perf_counter()
                game.app.frame(1 / 60)
                times.append(perf_counter() - start)
            yield report(f"metapixel-galaxy, lap {lap} takes", sum(times), "s", most=20)
            yield report("its 99th-percentile frame", 1e3 * np.percentile(times, 99), "ms", most=50)


def memory() -> Iterator[bool]:
    """With a small limit, so that it is reached many times."""
    board, usual = load(pattern("metapixel-galaxy")), jump.MEMORY
    jump.MEMORY = 16 << 20
    most = peak(partial(board.after, 4096))
    yield report("HashLife's peak memory, over its limit", most / jump.MEMORY, "times", most=1.25)
    jump.MEMORY = usual


def collection() -> Iterator[bool]:
    warnings.simplefilter("ignore")
    paths = [path for path in (GOLLY / "Patterns").rglob("*") if path.is_file()]
    opened, wrong = 0, []
    for path in paths:
        try:
            board = load(path)
        except BadInput as error:
            print(f"       refused {str(error).removeprefix(str(path.parent))[1:110]}")
            continue
        opened += 1
        if not agrees(path, board, 32):
            wrong.append(path.name)
    yield report(f"of Golly's {len(paths)} files, these open", opened, "files", least=310)
    yield report(f"differ from Golly after 32 generations {wrong}", len(wrong), "files", most=0)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (jumps, cliffs, watching, memory, collection)}
    met = [result for name in sys.argv[1:] or parts for result in parts[name]()]
    sys.exit(not all(met))
