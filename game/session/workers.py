"""Many games at once, each in a process of its own."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from itertools import islice
from threading import Thread
from typing import TypeVar

from game.engine import BadInput

_QUEUED_PER_JOB = 16

Game = TypeVar("Game")
Outcome = TypeVar("Outcome")


def outcomes(
    play: Callable[[Game], Outcome], games: Iterable[Game], jobs: int
) -> Iterator[Outcome]:
    """In order, however many processes play them."""
    if jobs == 1:
        yield from map(play, games)
        return
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, initializer=_start_worker) as pool:
        futures = (pool.submit(play, game) for game in games)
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
