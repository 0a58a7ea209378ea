"""Many games at once, each in a process of its own."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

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
    idle: SimpleQueue[Any] = SimpleQueue()

    def played(game: Game) -> Outcome:
        pipe = idle.get()
        try:
            pipe.send(game)
            outcome: Outcome | Exception = pipe.recv()
        finally:
            idle.put(pipe)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    # A thread waits for each process. `ProcessPoolExecutor` would do, but it hangs under Wine.
    with ThreadPoolExecutor(jobs) as threads, ExitStack() as workers:
        futures = (threads.submit(played, game) for game in games)
        try:
            for _ in range(jobs):
                idle.put(workers.enter_context(_worker(play)))
            queued = deque(islice(futures, jobs * _QUEUED_PER_JOB))
            while queued:
                yield queued.popleft().result()
                queued.extend(islice(futures, 1))
        except (EOFError, OSError):
            raise BadInput("a worker process died or could not start; try fewer --jobs") from None


@contextmanager
def _worker(play: Callable[[Any], object]) -> Iterator[Any]:
    """The pipe to it. It is ended at once, or Ctrl+C would wait for its game."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_serve, args=(play, theirs), daemon=True)
    with theirs:
        process.start()
    try:
        yield ours
    finally:
        process.kill()  # A forked one may have inherited a handler for anything gentler.
        process.join()


def _serve(play: Callable[[Any], object], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl+C, and ends its workers.
    Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            game = pipe.recv()
            try:
                outcome = play(game)
            except Exception as error:
                outcome = error
            pipe.send(outcome)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
