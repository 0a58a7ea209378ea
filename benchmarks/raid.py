"""Raid's balance and speed, as computer pilots find them.

    python benchmarks/raid.py [pilots] [upgrades] [missions] [frames]

Exits with 1 if a target is missed. The game was tuned on seeds below 1,000, and these are above.
"""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import comb
from statistics import fmean, median
from time import perf_counter, process_time

from rig import private_home  # isort: skip

import numpy as np
from autopilot import take_off
from driver import Driver
from verdicts import report

from game.flight.geometry import SECOND
from game.formats.level import Level
from game.modes.raid import bots, flights
from game.modes.raid.content import CURRENT_RULES
from game.modes.raid.contract import GAME
from game.modes.raid.rules.raid import Checkpoint, Raid
from game.modes.raid.rules.script import script_of
from game.modes.raid.rules.settings import NORMAL, RunKind, RunSettings
from game.modes.raid.rules.state import Choose
from game.session.replay import new_session
from game.session.session import Session
from game.session.tournament import outcomes
from game.storage import library

SEEDS = range(1000, 1040)
LADDER = "novice", "average", "expert"
UPGRADES = CURRENT_RULES.upgrades
FIRST_BOSS = 4
JOBS = os.cpu_count() or 1
SCREEN = 1920, 1080


def main_run(seed: int) -> RunSettings:
    return flights.planned(RunKind.RUN, None, seed, NORMAL)


def timed(level: Level | None, pilot: str, seed: int) -> dict:
    """What `cellfront raid --json` prints, and the processor's time."""
    start = process_time()
    run, _ = flights.reported(level, pilot, NORMAL, seed)
    return run | {"work": process_time() - start}


def runs_of(level: Level | None, pilot: str, seeds: range) -> list[dict]:
    runs = list(outcomes(partial(timed, level, pilot), seeds, JOBS))
    middle = {key: median(run[key] for run in runs) for key in ("score", "wave", "seconds")}
    print(f"       {pilot}: medians {middle}, won {sum(run['won'] for run in runs)}", flush=True)
    return runs


def pilots() -> Iterator[bool]:
    runs = {name: runs_of(None, name, SEEDS) for name in bots.PILOTS}
    scores = {name: median(run["score"] for run in each) for name, each in runs.items()}
    for lower, higher in pairwise(LADDER):
        yield report(f"{higher} over {lower}", scores[higher] / scores[lower], "times", least=1.5)
    yield report("farmer over expert", scores["farmer"] / scores["expert"], "times", most=1)
    for trick in (name for name in runs if name not in (*LADDER, "farmer")):
        yield report(f"{trick} over novice", scores[trick] / scores["novice"], "times", most=0.99)
    passed = fmean(run["wave"] > FIRST_BOSS for run in runs["novice"])
    yield report("novice passes the first boss", 100 * passed, "%", least=51)
    won = {name: [run["seconds"] for run in runs[name] if run["won"]] for name in LADDER}
    yield report("novice wins", len(won["novice"]), "runs", most=0)
    yield report("expert wins", 100 * len(won["expert"]) / len(SEEDS), "%", least=25, most=75)
    yield report("a run that is won", median(won["expert"]) / 60, "minutes", least=10, most=15)
    slowest = min(run["seconds"] / run["work"] for name in LADDER for run in runs[name])
    yield report("the slowest run without a window", slowest, "times real time", least=20)


def checkpoints_on(seed: int) -> list[tuple[int, Checkpoint]]:
    session, states = new_session(GAME, main_run(seed), ["expert"]), []
    session.on_step.append(lambda _, raid: raid.between_waves and states.append(raid))
    session.finish()
    return [(seed, Checkpoint.of(raid)) for raid in states]


def next_wave(seed: int, checkpoint: Checkpoint, upgrade: str | None) -> tuple[int, int]:
    """The ships that an average pilot keeps, and the points that it earns."""
    raid = checkpoint._replace(lives=99).resumed(main_run(seed))
    raid = replace(raid, offer=(upgrade,)).act(Choose(0)) if upgrade else replace(raid, offer=())
    session = Session(raid.step())
    session.attach({0: bots.pilot("average", seed + checkpoint.wave)})
    while not (session.state.between_waves or session.state.over):
        session.advance()
    end = session.state.score
    return checkpoint.score.lost - end.lost, end.points - checkpoint.score.points


def trial(place: tuple[int, Checkpoint]) -> dict[str | None, tuple[int, int]]:
    choices = (
        one.id for one in UPGRADES.values() if place[1].upgrades.count(one.id) < len(one.texts)
    )
    return {upgrade: next_wave(*place, upgrade) for upgrade in (None, *choices)}


def upgrades() -> Iterator[bool]:
    """At each checkpoint of two runs, the next wave is flown with each upgrade, and with none."""
    places = [place for each in outcomes(checkpoints_on, SEEDS[:2], JOBS) for place in each]
    best, ships, points = defaultdict(list), defaultdict(list), defaultdict(list)
    for results in outcomes(trial, places, JOBS):
        bare = results.pop(None)
        for upgrade, result in results.items():
            worse = sum(other < result for other in results.values())
            best[upgrade].append(comb(worse, 2) / comb(len(results) - 1, 2))
            ships[upgrade].append(result[0] - bare[0])
            points[upgrade].append(result[1] / bare[1])
    for upgrade in UPGRADES:
        effect = f"{fmean(ships[upgrade]):+.2f} ships, points x{median(points[upgrade]):.2f}"
        what = f"{upgrade} ({effect}) is the best of three"
        yield report(what, 100 * fmean(best[upgrade]), "%", least=10, most=67)


def missions() -> Iterator[bool]:
    for entry in library.shipped("."):
        level = entry.read()
        print(f"       {level.name}: silver and gold at {script_of(level).medals}")
        runs = {name: runs_of(level, name, SEEDS[:8]) for name in ("idle", "average", "expert")}
        yield report("idle wins", sum(run["won"] for run in runs["idle"]), "of 8", most=0)
        gold = script_of(level).medals[-1]
        golden = sum(run["won"] and run["score"] >= gold for run in runs["expert"])
        yield report("expert takes gold", golden, "of 8", least=1)


def frame_times(game: Driver, wave: int) -> list[float]:
    """In milliseconds, with an expert at the controls, from the wave's start to its end."""
    session: Session[Raid] = take_off(game, main_run(SEEDS[0]), wave, "expert")
    times = []
    while not (session.state.between_waves or session.state.over):
        start = perf_counter()
        game.app.frame(1 / SECOND)
        times.append(1e3 * (perf_counter() - start))
    return times


def frames() -> Iterator[bool]:
    with private_home():
        game = Driver()
        game.resize(SCREEN)
        waves = {wave + 1: frame_times(game, wave) for wave in (2, 10, 14, 18, 19)}
    for wave, times in waves.items():
        what = f"wave {wave} (median {median(times):.1f} ms), the 99th-percentile frame"
        yield report(what, float(np.percentile(times, 99)), "ms", most=10)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (pilots, upgrades, missions, frames)}
    met = [result for name in sys.argv[1:] or parts for result in parts[name]()]
    sys.exit(not all(met))
