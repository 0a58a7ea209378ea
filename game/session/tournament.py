"""Many games between bots, played in several processes at once."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from multiprocessing.connection import wait
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from game.engine import BadInput
from game.formats.level import Level
from game.session.game import AnyGame, Result, RuleSet
from game.session.replay import new_session
from game.session.session import Session

_QUEUED_PER_JOB = 16

Job = TypeVar("Job")
T = TypeVar("T")


class BotGame(NamedTuple):
    """One game to be played. `outcomes(BotGame.play, ...)` plays many at once."""

    game: AnyGame
    settings: Any
    bots: tuple[str | None, ...]
    """A name for each seat, or None where nobody moves."""

    def session(self) -> Session[Any]:
        return new_session(self.game, self.settings, self.bots)

    def play(self) -> "Outcome":
        return Outcome(self.bots, self.game.result(self.session().finish()))


class Outcome(NamedTuple):
    bots: tuple[str | None, ...]
    result: Result


def schedule(
    game: AnyGame,
    rules: RuleSet,
    maps: Sequence[Level],
    bots: tuple[str, str],
    seeds: range,
    *,
    alternate: bool,
) -> Iterator[BotGame]:
    """Four matches on each map in turn. The seed decides who is first, `alternate` who is red."""
    for number, seed in enumerate(seeds):
        swapped = alternate and number % 4 in (1, 2)
        settings = game.settings(maps[number // 4 % len(maps)], seed, rules)
        yield BotGame(game, settings, bots[::-1] if swapped else bots)


def outcomes(play: Callable[[Job], T], games: Iterable[Job], jobs: int) -> Iterator[T]:
    """The outcome of each game, in order, however many processes play them."""
    if jobs == 1:
        yield from map(play, games)
        return
    idle: SimpleQueue[Any] = SimpleQueue()

    def played(game: Job) -> T:
        pipe = idle.get()
        try:
            pipe.send(game)
            outcome: T | Exception = pipe.recv()
        finally:
            idle.put(pipe)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    # A thread waits for each process. `ProcessPoolExecutor` would do, but it hangs under Wine.
    with ThreadPoolExecutor(jobs) as threads, ExitStack() as workers:
        futures = (threads.submit(played, game) for game in games)
        try:
            for process, pipe in [workers.enter_context(_worker(play)) for _ in range(jobs)]:
                _await_start(process, pipe)
                idle.put(pipe)
            queued = deque(islice(futures, jobs * _QUEUED_PER_JOB))
            while queued:
                yield queued.popleft().result()
                queued.extend(islice(futures, 1))
        except (EOFError, OSError):
            raise BadInput("a worker process died or could not start; try fewer --jobs") from None


@contextmanager
def _worker(play: Callable[[Any], object]) -> Iterator[tuple[multiprocessing.Process, Any]]:
    """Start a process, with a pipe to it. It is killed on exit, or Ctrl+C would wait for it."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_serve, args=(play, theirs), daemon=True)
    with theirs:
        process.start()
    try:
        yield process, ours
    finally:
        process.kill()  # A forked one may have inherited a handler for anything gentler.
        process.join()


def _await_start(process: multiprocessing.Process, pipe: Any) -> None:
    """On Windows, a pipe stays open for ever if its worker ends before taking the other end."""
    if pipe not in wait([pipe, process.sentinel]):
        raise EOFError
    pipe.recv()


def _serve(play: Callable[[Any], object], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl+C, and ends its workers.
    Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.send("started")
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
