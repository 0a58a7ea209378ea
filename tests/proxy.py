"""A bad network between two ports of the loopback address: delay, jitter and cuts."""

import asyncio
import random
from contextlib import suppress
from time import monotonic

from game.net import server
from game.net.background import Background


class Proxy:
    def __init__(self, port, round_trip=0.0, seed=0):
        self._target, self._delay, self._random = port, round_trip / 2, random.Random(seed)
        self._writers, self._down_until, self._mute = set(), 0, set()
        self.passed = self.connections = 0
        """`passed` is in bytes, both ways together."""
        listener = server.listen("127.0.0.1", 0)
        self.address = f"127.0.0.1:{listener.getsockname()[1]}"
        self._background = Background(self._run(listener))

    def cut(self, seconds=0.0, *, silently=False):
        """A silent cut closes nothing, as when a cable is pulled."""

        def cut():
            self._down_until = monotonic() + seconds
            self._mute |= self._writers
            for writer in () if silently else self._writers:
                writer.transport.abort()

        self._background.call(cut)

    def close(self):
        self.cut()
        self._background.join()

    async def _run(self, listener):
        async with await asyncio.start_server(self._attend, sock=listener):
            await asyncio.Future()

    async def _attend(self, reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            if monotonic() >= self._down_until:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
                self._writers |= {writer, far_writer}
                self.connections += 1
                await asyncio.gather(self._pass(reader, far_writer), self._pass(far_reader, writer))
                return
        writer.close()

    async def _pass(self, reader, writer):
        """Each piece takes from half the delay to half as much again, and none overtakes."""
        loop, due = asyncio.get_running_loop(), 0
        data = True
        while data:
            try:
                data = await reader.read(1 << 16)
            except OSError:
                data = b""
            self.passed += len(data)
            due = max(due + 1e-6, loop.time() + self._delay * self._random.uniform(0.5, 1.5))
            loop.call_at(due, self._deliver, writer, data)

    def _deliver(self, writer, data):
        if writer not in self._mute and not writer.is_closing():
            writer.write(data) if data else writer.close()
