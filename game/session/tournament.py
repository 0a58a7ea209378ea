"""Many matches between two bots."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from itertools import islice
from threading import Thread
from typing import NamedTuple

from game.engine import BadInput
from game.formats.level import Level
from game.play.match import AnyMatch, Side
from game.session.bot import match_with
from game.session.session import Session

_QUEUED_PER_JOB = 16


class Fixture(NamedTuple):
    mode: str
    level: Level
    seed: int
    bots: tuple[str, str]
    """Red's name, then blue's."""

    def session(self) -> Session[AnyMatch]:
        return match_with(dict(zip(Side, self.bots, strict=True)), self.mode, self.level, self.seed)


def schedule(
    mode: str, maps: Sequence[Level], bots: tuple[str, str], seeds: range, *, alternate: bool
) -> Iterator[Fixture]:
    """Four matches on each map in turn: the seed changes who is first, `alternate` who is red."""
    for number, seed in enumerate(seeds):
        swapped = alternate and number % 4 in (1, 2)
        yield Fixture(mode, maps[number // 4 % len(maps)], seed, bots[::-1] if swapped else bots)


def winners(fixtures: Iterator[Fixture], jobs: int) -> Iterator[tuple[Side | None, str]]:
    """The side and the bot that won each match, in order, however many processes play them."""
    if jobs == 1:
        yield from map(_winner, fixtures)
        return
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, initializer=_start_worker) as pool:
        futures = (pool.submit(_winner, fixture) for fixture in fixtures)
        try:
            queued = deque(islice(futures, jobs * _QUEUED_PER_JOB))
            while queued:
                yield queued.popleft().result()
                queued.extend(islice(futures, 1))
        except (BrokenExecutor, OSError):
            raise BadInput("a worker process died or could not start; try fewer --jobs") from None
        finally:
            # Or the pool would finish its queue before Ctrl+C took effect.
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl+C, and ends its workers.
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _winner(fixture: Fixture) -> tuple[Side | None, str]:
    side = fixture.session().finish().leader
    return side, "" if side is None else fixture.bots[side]
