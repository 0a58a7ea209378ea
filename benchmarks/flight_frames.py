"""The frames of flight, by processor time, against the last release's busiest wave.

    python benchmarks/flight_frames.py [fights] [run]

A computer pilot flies, and the time that it takes to think is left out on both sides, as is the
last step from the surface to the screen. It exits with 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, takewhile
from pathlib import Path
from statistics import median
from time import process_time

from rig import private_home  # isort: skip

import numpy as np
from autopilot import take_off
from driver import Driver
from verdicts import report

from game.modes.dogfight.contract import GAME as DOGFIGHT
from game.modes.raid import flights
from game.modes.raid.rules.settings import NORMAL, RunKind
from game.modes.raid.rules.state import Phase
from game.session.session import Session
from game.storage import library

RELEASE = "7b8e39c"
FULL_HD, ULTRA_HD = (1920, 1080), (3840, 2160)
RUN = flights.planned(RunKind.RUN, None, 2000, NORMAL)
FRAMES = 1200

FLY_THE_RELEASE = """
import json, time, raid
from game.modes.raid.bots.pilot import Pilot

thought, move = [0.0], Pilot.move
def timed(*arguments):
    start = time.process_time()
    made = move(*arguments)
    thought[0] += time.process_time() - start
    return made
Pilot.move, raid.perf_counter = timed, lambda: time.process_time() - thought[0]
with raid.private_home():
    game = raid.Driver()
    game.resize(raid.SCREEN)
    print(json.dumps(raid.frame_times(game, 18)))
"""


def released_frames() -> list[float]:
    """Wave 19, from the release's own code in this repository."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(
            ["git", "archive", RELEASE], cwd=Path(__file__).parents[1]
        )
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        paths = {"PYTHONPATH": os.pathsep.join([folder, f"{folder}/benchmarks"])}
        command = [sys.executable, "-c", FLY_THE_RELEASE]
        return json.loads(subprocess.check_output(command, cwd=folder, env=os.environ | paths))


def frames(game: Driver, session: Session) -> Iterator[float]:
    """In milliseconds, until it is over. A bot in a person's place thinks off the clock."""
    spared = 0.0

    def off_the_clock(call: Callable, *arguments: object) -> object:
        nonlocal spared
        start, result = process_time(), call(*arguments)
        spared += process_time() - start
        return result

    for person in session.controllers.values():
        if hasattr(person, "legend"):
            person.move = partial(off_the_clock, person.move)
    presenter = game.app.window.presenter
    presenter.present = partial(off_the_clock, partial(type(presenter).present, presenter))
    while not session.over:
        start = process_time() - spared
        game.app.frame(1 / 60)
        yield 1e3 * (process_time() - spared - start)


def raid_stop(number: int, game: Driver) -> list[float]:
    session = take_off(game, RUN, number, "expert", lives=9)
    game.wait(1, frames=30)
    fight = takewhile(lambda _: not session.state.between_waves, frames(game, session))
    return list(islice(fight, FRAMES))


def dogfight(game: Driver) -> list[float]:
    options = game.director.settings.modes["dogfight"]
    options.red = options.second_red = options.second_blue = "master"
    options.ships_a_side = 2
    game.director.open(library.maps("dogfight")[4])
    session, player = game.session, game.scene.players.by_seat[1]
    bot = DOGFIGHT.bot("master", session.state, 1)
    player.look, player.move = bot.look, bot.move
    bot.look(session.state)
    game.wait(3, frames=60)
    return list(islice(frames(game, session), FRAMES))


def fights(game: Driver) -> Iterator[bool]:
    before = median(released_frames())
    print(f"       the release's wave 19 has a median frame of {before:.2f} ms")
    game.resize(FULL_HD)
    stops = {number: raid_stop(number, game) for number in range(12, 18)}
    busiest = max(range(12, 17), key=lambda number: median(stops[number]))
    scenes = {
        "the busiest stop": (partial(raid_stop, busiest), stops[busiest]),
        "the last boss": (partial(raid_stop, 17), stops[17]),
        "two against two": (dogfight, dogfight(game)),
    }
    game.resize(ULTRA_HD)
    for name, (fly, times) in scenes.items():
        usual, tail = median(times), np.percentile(times, 99)
        yield report(
            f"{name}: median, {usual:.2f} ms, over the release's", usual / before, "", most=0.7
        )
        yield report(f"{name}: 99th percentile over the median", tail / usual, "", most=2)
        yield report(f"{name}: 3840 x 2160 over 1080p", median(fly(game)) / usual, "", most=1.4)


def run(game: Driver) -> Iterator[bool]:
    game.resize(FULL_HD)
    session = take_off(game, RUN, 0, "expert", lives=30)
    # It takes its own cards.
    session.waiting, game.scene.update = lambda: False, game.scene.scene.update
    game.wait(1, frames=30)
    timed = [(taken, session.state.progress.phase) for taken in frames(game, session)]
    times = np.array([taken for taken, _ in timed])
    slow = np.flatnonzero(times > 5 * np.median(times))
    in_fights = [round(times[n]) for n in slow if timed[n][1] is Phase.FIGHT]
    print(f"       {len(slow)} of {len(times):,} frames took over five times the median")
    print(f"       those in a fight took {in_fights} ms")
    yield report(
        f"a whole run's longest frame, {times.max():.0f} ms, over the median",
        times.max() / np.median(times),
        "",
        most=5,
    )


if __name__ == "__main__":
    with private_home():
        player, parts = Driver(), {"fights": fights, "run": run}
        met = [result for name in sys.argv[1:] or parts for result in parts[name](player)]
    sys.exit(not all(met))
