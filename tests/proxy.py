"""A bad network between two ports of the loopback address: delay, jitter and cuts."""

import asyncio
import random
from contextlib import suppress
from time import monotonic

from websockets.frames import Close, Frame, Opcode

from game.net import server
from game.net.sockets import BackgroundTask


class Proxy:
    def __init__(self, port, round_trip=0.0, seed=0):
        self._target, self._delay, self._random = port, round_trip / 2, random.Random(seed)
        self._writers, self._down_until, self._mute = {}, 0, set()
        """`_writers` tells for each whether it leads to the server."""
        self.passed = self.connections = 0
        """`passed` is in bytes, both ways together."""
        self.stalls = 0
        """For this many new connections, nothing reaches the client after the handshake."""
        listener = server.listen("127.0.0.1", 0)
        self.address = f"127.0.0.1:{listener.getsockname()[1]}"
        self._background = BackgroundTask(self._run(listener))

    def cut(self, seconds=0.0, *, silently=False):
        """A silent cut closes nothing, as when a cable is pulled."""

        def cut():
            self._down_until = monotonic() + seconds
            self._mute.update(self._writers)
            for writer in () if silently else self._writers:
                writer.transport.abort()

        self._background.call(cut)

    def hang_up(self, code):
        """Send both ends a close frame, as a proxy does when it reloads."""

        def hang_up():
            frame = Frame(Opcode.CLOSE, Close(code, "").serialize())
            for writer, to_server in self._writers.items():
                self._deliver(writer, frame.serialize(mask=to_server))
                self._mute.add(writer)
                asyncio.get_running_loop().call_later(0.02, writer.close)

        self._background.call(hang_up)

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
                self._writers |= {writer: False, far_writer: True}
                self.connections += 1
                upstream = asyncio.create_task(self._pass(reader, far_writer))
                if self.stalls:
                    self.stalls -= 1
                    writer.write(await far_reader.readuntil(b"\r\n\r\n"))
                    self._mute.add(writer)
                await asyncio.gather(upstream, self._pass(far_reader, writer))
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
