"""Dogfight and Raid between machines, in real time, through the delaying proxy.

    python benchmarks/online_flight.py [dogfights] [raids] [twins] [frames] [sync]

It uses the loopback address only, and exits with 1 if a target is missed. The server is one
process, and all the players share two more. On a busy machine they fall behind, and forfeit.
"""

import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from math import inf
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from rig import private_home  # isort: skip

import numpy as np
from network import COMMAND, port_of, running, serving
from proxy import Proxy
from sync import differences, played
from verdicts import report

from game import mode_registry
from game.net import bot_player, room_settings
from game.net import messages as m
from game.net.client import Client
from game.net.invitation import Invitation
from game.session.digest import digest
from game.session.online_game import Proposal
from game.storage import library, replays

GAMES = mode_registry.online_games()
ROUND_TRIPS = 0, 0.08, 0.2
PROCESSES, MATCHES_A_PROCESS = 2, 4
FRAME, FRAMES = 1 / 60, 2400


class Scenario(NamedTuple):
    number: int
    mode: str
    bot: str
    round_trips: tuple[float, float]
    cut: bool = False


class Outcome(NamedTuple):
    digests: set[str]
    finished: bool
    scores: tuple[int, ...]
    replays: list[Path]
    seconds: float
    most_bytes: int
    reconnections: int


def play(port: int, folder: Path, scenario: Scenario, done: list[Outcome]) -> Iterator[None]:
    """It yields after each frame, so that one process can play several."""
    number, mode, bot, round_trips, cut = scenario
    with ExitStack() as stack:
        proxies, clients, room = [], [], ""
        for seat, round_trip in enumerate(round_trips):
            proxies.append(stack.enter_context(closing(Proxy(port, round_trip, 2 * number + seat))))
            client = Client(GAMES, Invitation(proxies[-1].address, room), bot, mode)
            clients.append(stack.enter_context(closing(client)))
            while not client.in_room:
                client.update(0, 0)
                yield
            room = client.invitation.room
            if GAMES[mode].maps and not seat:
                maps = library.maps(mode)
                proposal = Proposal(client.settings.variant, maps[number // 2 % len(maps)])
                client.connection.send(room_settings.of(GAMES[mode], proposal))
        for client in clients:
            client.connection.send(m.Ready())
        while not all(client.match for client in clients):
            for client in clients:
                client.update(0, 0)
            yield
        bots, chance = (
            [bot_player.seat_bot(bot, one.match) for one in clients],
            random.Random(number),
        )
        began = last = time.monotonic()
        cut_at = began + chance.uniform(10, 60) if cut else inf
        while any(client.active_match and not client.close_reason for client in clients):
            before, last = last, time.monotonic()
            if last > cut_at:
                cut_at = inf
                chance.choice(proxies).cut(chance.uniform(1, 8), silently=chance.random() < 0.5)
            for client, player in zip(clients, bots, strict=True):
                client.update(last - before, inf)
                bot_player.move(player, client.match)
            yield
        matches = [client.match for client in clients]
        if not all(match and match.state.over for match in matches):
            why = [one.close_reason or one.match.end.reason for one in clients]
            print(f"       {scenario} stopped after {last - began:.0f} s: {why}", flush=True)
        paths = [folder / f"{mode}-{number}-{seat}.replay" for seat in range(len(clients))]
        for match, path in zip(matches, paths, strict=True):
            replays.write(path, match.replay())
        done.append(
            Outcome(
                {digest(match.state) for match in matches},
                all(match.state.over for match in matches),
                matches[0].replay().result.scores,
                paths,
                last - began,
                max(proxy.passed for proxy in proxies),
                sum(proxy.connections - 1 for proxy in proxies),
            )
        )


def play_many(port: int, folder: Path, scenarios: list[Scenario]) -> dict[Scenario, Outcome]:
    sys.setswitchinterval(0.001)  # The sockets' threads must not wait long for their turn.
    done = {scenario: [] for scenario in scenarios}
    waiting, playing = [play(port, folder, *one) for one in done.items()], []
    while waiting or playing:
        began = time.monotonic()
        if waiting and len(playing) < MATCHES_A_PROCESS:
            playing.append(waiting.pop(0))
        playing = [match for match in playing if next(match, "ended") is None]
        time.sleep(max(0, began + FRAME - time.monotonic()))
    return {scenario: outcome for scenario, (outcome,) in done.items()}


def outcomes_of(folder: Path, scenarios: list[Scenario]) -> tuple[dict[Scenario, Outcome], float]:
    """With the server's processor time."""
    shares = [scenarios[n::PROCESSES] for n in range(PROCESSES)]
    with serving() as server, ProcessPoolExecutor(PROCESSES) as pool:
        parts = [*pool.map(partial(play_many, port_of(server), folder), shares)]
        spent = sum(server.cpu_times()[:2])
    return {scenario: one for part in parts for scenario, one in part.items()}, spent


def agreement(mode: str, bot: str, count: int, rooms: int, folder: Path) -> Iterator[bool]:
    scenarios = [Scenario(n, mode, bot, (ROUND_TRIPS[n % 3],) * 2, n % 5 < 2) for n in range(count)]
    by_scenario, spent = outcomes_of(folder, scenarios)
    outcomes = by_scenario.values()
    agreed = sum(one.finished and len(one.digests) == 1 for one in outcomes)
    yield report(f"{mode}: played out, and end on one digest", agreed, "games", least=count)
    resumed = sum(one.reconnections > 0 for one in outcomes)
    yield report("were cut and went on", resumed, "games", least=count // 5)
    traffic = max(one.most_bytes / one.seconds for one in outcomes) / 1000
    yield report("the busiest player, both ways", traffic, "kB a second", most=6)
    yield report("one core holds", sum(one.seconds for one in outcomes) / spent, "rooms", rooms)
    paths = [str(path) for one in outcomes for path in one.replays]
    checked = subprocess.run([*COMMAND, "check", "--json", *paths], capture_output=True)
    passed = sum(json.loads(line)["ok"] for line in checked.stdout.splitlines())
    yield report("pass check", passed, "replays", least=2 * count)


def twins(folder: Path, count: int = 48) -> Iterator[bool]:
    """The one that is far away plays each side in turn."""
    trips = (0.08, 0), (0, 0.08)
    scenarios = [Scenario(n, "dogfight", "veteran", trips[n % 2]) for n in range(count)]
    outcomes, _ = outcomes_of(folder, scenarios)
    yield report("played out", sum(one.finished for one in outcomes.values()), "", least=count)
    shares = [one.scores[key.number % 2] / sum(one.scores) for key, one in outcomes.items()]
    print(f"       the bot at 80 ms has {fmean(shares):.1%} of the points")
    wins = 100 * fmean((1 + np.sign(share - 0.5)) / 2 for share in shares)
    yield report(f"of {count} matches against its twin, it wins", wins, "%", least=40, most=60)


def frames(folder: Path) -> Iterator[bool]:
    """By processor time, with the proxy's thread. No bot's thinking is counted."""
    import flight_frames
    from driver import Driver

    def fly(game: Driver) -> list[float]:
        session, (player,) = game.session, game.scene.players.by_seat.values()
        bot = GAMES["dogfight"].game.bot("master", session.state, player.seat)
        player.look, player.move, start = bot.look, bot.move, time.monotonic()
        bot.look(session.state)
        for rival in session.controllers.values():
            rival.legend = player.legend  # That marks it as a person.

        def keep_time(frame: int) -> bool:
            time.sleep(max(0, start + frame * FRAME - time.monotonic()))
            return frame == FRAMES

        return flight_frames.frames(game, session, keep_time)[FRAMES // 6 :]

    game = Driver()
    game.resize(flight_frames.FULL_HD)
    options = game.director.settings.modes["dogfight"]
    options.red, options.lesson = "master", False
    game.director.open(library.maps("dogfight")[0])
    alone = fly(game)
    with serving() as server, closing(Proxy(port := port_of(server), 0.08)) as proxy:
        flags = "--mode", "dogfight", "--bot", "master", "--json"
        with running("join", f"127.0.0.1:{port}", *flags) as rival:
            game.director.show_title()
            game.click("Join")
            room = json.loads(rival.stdout.readline())["room"]
            game.enter("invitation", f"{proxy.address}/{room}")
            game.until(lambda: game.screen == "Room")
            game.click("ready")
            game.until(lambda: game.screen == "Dogfight")
            online = fly(game)
    for name, times in (("at one machine", alone), ("at 80 ms", online)):
        print(
            f"       {name}: median {np.median(times):.2f} ms, 99th {np.percentile(times, 99):.2f}"
        )
    ratio = np.percentile(online, 99) / np.percentile(alone, 99)
    yield report("the 99th-percentile frame at 80 ms, over one machine's", ratio, "", most=1.5)


def sync(folder: Path) -> Iterator[bool]:
    for mode, bot in (("dogfight", "master"), ("raid", "expert")):
        differed, ticks = differences(played(mode, bot))
        yield report(
            f"{mode}: of {ticks:,} ticks that were run again, differ", differed, "", most=0
        )


if __name__ == "__main__":
    parts = {
        "dogfights": partial(agreement, "dogfight", "tactician", 30, 15),
        "raids": partial(agreement, "raid", "novice", 10, 0),
        **{part.__name__: part for part in (twins, frames, sync)},
    }
    with private_home() as home:
        met = [result for name in sys.argv[1:] or parts for result in parts[name](home)]
    sys.exit(not all(met))
