"""The tests' monkey, for 200,000 events in one game: no exception, and no growth in memory.

python benchmarks/endurance.py [SEED]
"""

import gc
import mmap
import sys
from itertools import cycle, islice
from pathlib import Path

from rig import private_home  # isort: skip

from driver import Driver
from monkey import Monkey
from routes import ROUTES, visit
from verdicts import report

EVENTS, A_VISIT, LAPS = 200_000, 100, 10


def resident() -> float:
    """In megabytes, on Linux."""
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 1e6


if __name__ == "__main__":
    with private_home() as home:
        game = Driver()
        game.patient = False
        monkey = Monkey(game, int(sys.argv[1]) if sys.argv[1:] else 1, home)
        routes, sizes, objects = cycle(ROUTES), [], []
        for _ in range(LAPS):
            for name in islice(routes, EVENTS // A_VISIT // LAPS):
                game.director.settings.full_screen = False
                game.wait()
                game.resize((800, 600))
                visit(game, name)
                monkey.play(A_VISIT)
            sizes.append(resident())
            objects.append(len(gc.get_objects()))
            print(
                f"       {monkey.screens.total():,}: {sizes[-1]:.0f} MB, {objects[-1]:,} objects",
                flush=True,
            )
        game.app.close()
    print("      ", ", ".join(f"{name} {count:,}" for name, count in monkey.screens.most_common()))
    half = LAPS // 2
    growth = min(sizes[half:]) / max(sizes[:half])
    sys.exit(not report("memory, second half over first", growth, "times", most=1.1))
