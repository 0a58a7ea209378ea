"""A coroutine on a thread of its own, so that no frame waits for the network."""

import asyncio
import atexit
from collections.abc import Callable, Coroutine
from contextlib import suppress
from threading import Thread

from game.net import limits


class Background:
    def __init__(self, work: Coroutine[None, None, None]) -> None:
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(work)
        self._thread = Thread(target=self._run, daemon=True)
        self._stopped = False
        atexit.register(self.join)
        self._thread.start()

    def call(self, act: Callable[[], object]) -> None:
        """On its thread, unless it has ended."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(act)

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            self.call(self._task.cancel)

    def join(self) -> None:
        """Stop, and give it a moment to say goodbye."""
        self.stop()
        self._thread.join(2 * limits.TO_CLOSE)

    def _run(self) -> None:
        runner = asyncio.Runner(loop_factory=lambda: self._loop)
        with runner, suppress(asyncio.CancelledError):
            runner.get_loop().run_until_complete(self._task)
        atexit.unregister(self.join)
