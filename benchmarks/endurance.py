"""The tests' monkey, for 200,000 events in one game: no exception, and no growth in memory.

python benchmarks/endurance.py [SEED]

The boards in the sandbox and the editor, and what the caches of a fixed size hold, are as large
as the monkey has just made them. So each lap is weighed as it ends, and again with those put away.
It needs glibc.
"""

import ctypes
import gc
import mmap
import sys
import threading
from functools import lru_cache
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from rig import private_home  # isort: skip

from driver import Driver
from monkey import Monkey
from routes import ROUTES, visit
from verdicts import report

from game.ui import keymap

EVENTS, A_VISIT, LAPS = 200_000, 100, 10
CACHE = type(lru_cache(int))


class Heap(ctypes.Structure):
    """glibc's `struct mallinfo2`."""

    _fields_ = (("counts", ctypes.c_size_t * 10),)


def in_use() -> float:
    """Megabytes allocated and not freed: NumPy's arrays, SDL's surfaces and large objects."""
    gc.collect()
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Heap
    counts = mallinfo().counts
    mapped, heaped = counts[4], counts[7]
    return (mapped + heaped) / 1e6


def resident() -> float:
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 1e6


def go_to(game: Driver, name: str) -> None:
    """The monkey may have changed the keys that the route presses."""
    game.director.settings.full_screen, game.director.settings.keys = False, {}
    keymap.use({})
    game.wait()
    game.resize((800, 600))
    visit(game, name)


def put_away(game: Driver) -> None:
    go_to(game, "Title")
    director = game.director
    for workbench in director.persistent_screens.values():
        workbench.autosaver.close()
    director.persistent_screens, director.copied = {}, None
    for job in set(threading.enumerate()) - {threading.current_thread()}:
        job.join()
    gc.unfreeze()
    for cache in [one for one in gc.get_objects() if isinstance(one, CACHE)]:
        if cache.cache_info().maxsize:
            cache.cache_clear()


def growth(laps: list[float]) -> float:
    """The first lap loads what is loaded once, and is left out."""
    return median(laps[-3:]) / median(laps[1:4])


if __name__ == "__main__":
    with private_home() as home:
        game = Driver()
        game.patient = False
        monkey = Monkey(game, int(sys.argv[1]) if sys.argv[1:] else 1, home)
        routes, sizes, objects = cycle(ROUTES), [], []
        for _ in range(LAPS):
            for name in islice(routes, EVENTS // A_VISIT // LAPS):
                go_to(game, name)
                monkey.play(A_VISIT)
            with_boards = resident()
            put_away(game)
            sizes.append(in_use())
            objects.append(sys.getallocatedblocks())
            print(
                f"       {monkey.screens.total():,} events: {with_boards:.0f} MB,",
                f"put away {resident():.0f} MB resident,",
                f"{sizes[-1]:.0f} MB in use, {objects[-1]:,} objects",
                flush=True,
            )
        game.app.close()
    print("      ", ", ".join(f"{name} {count:,}" for name, count in monkey.screens.most_common()))
    met = [
        report(f"{what}, late laps over early ones", growth(laps), "times", most=1.1)
        for what, laps in (("memory", sizes), ("objects", objects))
    ]
    sys.exit(not all(met))
