"""Matches between machines, with the server and every player as a process of its own.

    python benchmarks/network.py [agreement] [load]

It uses the loopback address only, and exits with 1 if a target is missed.
"""

import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import psutil
import rig
from proxy import Proxy
from verdicts import report

from game.modes.arena.rules.rule_sets import HILLS
from game.net import limits

COMMAND = sys.executable, "-m", "game"
MATCHES, AT_ONCE, ROOMS = 100, 25, 60
ROUND_TRIPS = 0, 0.1, 0.25
ARENA_SECONDS = limits.COUNTDOWN + HILLS.seconds
STARTING = Lock()
"""Python takes a core to start, and many at once would hold up the matches under way."""


class Scenario(NamedTuple):
    seed: int
    mode: str = "arena"
    round_trip: float = 0
    cut: bool = False


class Outcome(NamedTuple):
    results: list[dict[str, object]]
    replays: list[Path]
    seconds: float
    most_bytes: int
    reconnections: int


@contextmanager
def running(*arguments: object, errors: int | None = None) -> Iterator[psutil.Popen]:
    process = psutil.Popen(
        [*COMMAND, *map(str, arguments)], stdout=subprocess.PIPE, stderr=errors, text=True
    )
    try:
        yield process
    finally:
        if process.poll() is None:
            process.terminate()
        process.communicate()


serving = partial(running, "serve", "--port", 0, errors=subprocess.DEVNULL)


def port_of(server: psutil.Popen) -> int:
    return int(server.stdout.readline().rpartition(":")[2])


def play(port: int, folder: Path, scenario: Scenario) -> Outcome:
    replays = [folder / f"{scenario.seed}-{side}.replay" for side in ("red", "blue")]
    with ExitStack() as stack:
        proxies, players, room = [], [], []
        with STARTING:
            for seat, replay in enumerate(replays):
                proxy = Proxy(port, scenario.round_trip, 2 * scenario.seed + seat)
                proxies.append(stack.enter_context(closing(proxy)))
                flags = "--mode", scenario.mode, "--bot", "scout", "--json", "-o", replay, *room
                players.append(stack.enter_context(running("join", proxy.address, *flags)))
                room = ["--room", json.loads(players[-1].stdout.readline())["room"]]
        began = time.monotonic()
        if scenario.cut:
            chance = random.Random(scenario.seed)
            time.sleep(
                chance.uniform(10, 100) if scenario.mode == "arena" else chance.uniform(0.3, 1)
            )
            chance.choice(proxies).cut(chance.uniform(1, 8), silently=chance.random() < 0.5)
        ends = [player.communicate(timeout=600) for player in players]
        return Outcome(
            [json.loads(out or "{}") for out, _ in ends],
            replays,
            time.monotonic() - began,
            max(proxy.passed for proxy in proxies),
            sum(proxy.connections - 1 for proxy in proxies),
        )


def agreed(outcome: Outcome) -> bool:
    red, blue = outcome.results
    return red == blue and red.keys() == {"red", "blue", "digest"}


def agreement(folder: Path) -> Iterator[bool]:
    scenarios = [
        Scenario(n, ("arena", "duel")[n % 2], ROUND_TRIPS[n % 3], cut=n % 5 < 2)
        for n in range(MATCHES)
    ]
    with serving() as server, ThreadPoolExecutor(AT_ONCE) as pool:
        outcomes = list(pool.map(partial(play, port_of(server), folder), scenarios))
    yield report("end on one digest", sum(map(agreed, outcomes)), "matches", least=MATCHES)
    resumed = sum(outcome.reconnections > 0 for outcome in outcomes)
    yield report("were cut and went on", resumed, "matches", least=MATCHES // 5)
    replays = [str(replay) for outcome in outcomes for replay in outcome.replays]
    checked = subprocess.run([*COMMAND, "check", "--json", *replays], capture_output=True)
    passed = sum(json.loads(line)["ok"] for line in checked.stdout.splitlines())
    yield report("pass check", passed, "replays", least=2 * MATCHES)


def load(folder: Path) -> Iterator[bool]:
    with serving() as server, ThreadPoolExecutor(ROOMS) as pool:
        port = port_of(server)
        play(port, folder, Scenario(0, "duel"))  # What is loaded only once is no room's memory.
        idle, spent, most = server.memory_info().rss, sum(server.cpu_times()[:2]), 0
        matches = [pool.submit(play, port, folder, Scenario(n)) for n in range(ROOMS)]
        while not all(match.done() for match in matches):
            most = max(most, server.memory_info().rss)
            time.sleep(1)
        spent = sum(server.cpu_times()[:2]) - spent
    outcomes = [match.result() for match in matches]
    yield report("Arena rooms played out", sum(map(agreed, outcomes)), "rooms", least=ROOMS)
    slowest = ARENA_SECONDS / max(outcome.seconds for outcome in outcomes)
    yield report("the slowest of them ran at", 100 * slowest, "% of full speed", least=98)
    yield report("one core holds", ROOMS * ARENA_SECONDS / spent, "rooms", least=50)
    yield report("memory", (most - idle) / ROOMS / 1000, "kB a room", most=250)
    traffic = max(outcome.most_bytes / outcome.seconds for outcome in outcomes)
    yield report("the busiest player, both ways", traffic, "bytes a second", most=2000)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (agreement, load)}
    with rig.private_home() as home:
        met = [result for name in sys.argv[1:] or parts for result in parts[name](home)]
    sys.exit(not all(met))
