"""What the client's and the server's WebSockets share: options, closing, and a thread."""

import asyncio
import atexit
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from threading import Thread
from typing import Any

from websockets import CloseCode, ConnectionClosed

from game.net import limits
from game.net.messages import one_line

GOODBYE = 4000
"""The close code for ending a connection on purpose.

Proxies send the standard codes, even 1000, for reasons of their own. This one is from the range
that is reserved for applications, so it can only come from the other game.
"""
_MAX_REASON_BYTES = 123
"""What a close frame can hold."""


def options() -> dict[str, Any]:
    return {
        "compression": None,
        "open_timeout": limits.HELLO_TIMEOUT,
        "ping_interval": limits.PING_INTERVAL,
        "ping_timeout": limits.PING_TIMEOUT,
        "close_timeout": limits.CLOSE_TIMEOUT,
        # The library would log a traceback for every caller that is not a WebSocket.
        "logger": logging.Logger("websockets", logging.CRITICAL),
    }


def close_reason(text: str) -> str:
    return one_line(text).encode()[:_MAX_REASON_BYTES].decode(errors="ignore")


def is_final(closed: ConnectionClosed) -> bool:
    """Whether one end closed on purpose. After any other break, the client may reconnect."""
    codes = {frame.code for frame in (closed.rcvd, closed.sent) if frame}
    return not codes.isdisjoint((GOODBYE, CloseCode.MESSAGE_TOO_BIG))


class BackgroundTask:
    """Runs a coroutine in its own thread, so that no frame waits for the network."""

    def __init__(self, coroutine: Coroutine[None, None, None]) -> None:
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(coroutine)
        self._thread = Thread(target=self._run, daemon=True)
        self._stopped = False
        atexit.register(self.join)
        self._thread.start()

    def call(self, function: Callable[[], object]) -> None:
        """Call a function in the task's thread, unless the task has ended."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(function)

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            self.call(self._task.cancel)

    def join(self) -> None:
        """Stop the task, and wait a moment for it to close its sockets."""
        self.stop()
        self._thread.join(2 * limits.CLOSE_TIMEOUT)

    def _run(self) -> None:
        runner = asyncio.Runner(loop_factory=lambda: self._loop)
        with runner, suppress(asyncio.CancelledError):
            runner.get_loop().run_until_complete(self._task)
        atexit.unregister(self.join)
