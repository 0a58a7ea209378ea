"""The server's sockets and its clock. The game and `cellfront serve` both run this."""

import asyncio
import logging
import os
import socket
from collections import Counter
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import Any, cast

from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.server import ServerConnection, broadcast, serve

from game.engine import BadInput
from game.net import closing, limits, messages
from game.net.messages import Breach
from game.net.room import Room
from game.net.rooms import Rooms, log

BEAT = 1 / limits.BEATS
_TOO_FAST = "That is more than this server takes in so short a time."
_quiet = logging.Logger("websockets", logging.CRITICAL)
"""It would log a traceback for every stranger who is not a WebSocket."""


def listen(address: str, port: int) -> socket.socket:
    try:
        family, *_, place = socket.getaddrinfo(address, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(place, family=family)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        why = os.strerror(number) if number > 0 else "it is not an address of this machine"
        raise BadInput(f"cannot listen on {address}, port {port}: {why}") from None


class _Connection(ServerConnection):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._bytes, self._messages = limits.for_bytes(), limits.for_messages()
        self._dismissal: asyncio.Task[None] | None = None

    def data_received(self, data: bytes) -> None:
        """Pings and fragments never become messages, so the bytes have a limit of their own."""
        if self._bytes.take(len(data)):
            super().data_received(data)
        else:
            self.dismiss(_TOO_FAST)
            self.transport.pause_reading()
        self._drop_if_slow()

    async def request_within(self, seconds: float | None) -> messages.Request:
        try:
            text = await asyncio.wait_for(self.recv(), seconds)
        except TimeoutError:
            raise Breach("No greeting came.") from None
        request = messages.decode(text, messages.REQUESTS)
        if not self._messages.take(limits.MAP_COST if isinstance(request, messages.Terms) else 1):
            raise Breach(_TOO_FAST)
        return request

    def post(self, text: str) -> None:
        broadcast([self], text)
        self._drop_if_slow()

    def dismiss(self, reason: str) -> None:
        if not self._dismissal:
            closed = self.close(CloseCode.POLICY_VIOLATION, closing.fitted(reason))
            self._dismissal = asyncio.create_task(closed)
            # Closing waits for what is unsent, and a peer may never read it.
            self.loop.call_later(limits.TO_CLOSE, self.transport.abort)

    def _drop_if_slow(self) -> None:
        if self.transport.get_write_buffer_size() > limits.MOST_UNREAD:
            self.transport.abort()


class Server:
    def __init__(self, most_rooms: int = limits.ROOMS, *, behind_proxy: bool = False) -> None:
        self.rooms, self._behind_proxy = Rooms(most_rooms), behind_proxy
        self._connected: Counter[str] = Counter()

    async def run(self, listener: socket.socket, farewell: str) -> None:
        """Until it is cancelled."""
        async with serve(
            self._attend,
            sock=listener,
            create_connection=_Connection,
            origins=[None],  # No web page, or any site that a player visits could knock.
            compression=None,
            server_header=None,
            max_size=limits.LARGEST_MESSAGE,
            max_queue=4,
            open_timeout=limits.TO_SAY_HELLO,
            ping_interval=limits.PING_EVERY,
            ping_timeout=limits.TO_ANSWER,
            close_timeout=limits.TO_CLOSE,
            logger=_quiet,
        ):
            try:
                await self._keep_time()
            finally:
                self.rooms.close(farewell)
                await asyncio.sleep(0)

    async def _keep_time(self) -> None:
        now = asyncio.get_running_loop().time
        due = now()
        while True:
            due = max(due + BEAT, now())
            await asyncio.sleep(due - now())
            self.rooms.beat()

    async def _attend(self, plain_connection: ServerConnection) -> None:
        connection = cast(_Connection, plain_connection)
        address = self._address_of(connection)
        room: Room | None = None
        self._connected[address] += 1
        try:
            self._check_crowd(address)
            hello = await connection.request_within(limits.TO_SAY_HELLO)
            if not isinstance(hello, messages.Hello):
                raise Breach("The first message must be a greeting.")
            room = self.rooms.enter(connection, address, hello)
            while True:
                room.receive(connection, await connection.request_within(None))
        except ConnectionClosed as closed:
            if room and closing.lost(closed):
                room.lose(connection)
        except Breach as breach:
            log.info(
                "%s is turned away: %s", address or "this machine", messages.plain(str(breach))
            )
            connection.dismiss(str(breach))
        except Exception:  # A bug, or a plugin's.
            log.exception("a connection has failed")
            connection.dismiss("The server has met a fault.")
        finally:
            self._connected -= Counter([address])
            if room:
                room.leave(connection)
        with suppress(ConnectionClosed):
            async for _ in connection:  # Its answer to a dismissal is behind what else it sent.
                pass

    def _check_crowd(self, address: str) -> None:
        if self._connected.total() > limits.CONNECTIONS:
            raise Breach("This server is full.")
        if address and self._connected[address] > limits.FROM_ONE_ADDRESS:
            raise Breach("There are too many connections from your address.")

    def _address_of(self, connection: ServerConnection) -> str:
        """Empty for this machine. A household has a whole block of IPv6, so that counts as one."""
        address = ip_address(connection.remote_address[0])
        if self._behind_proxy and connection.request:
            forwarded = ",".join(connection.request.headers.get_all("X-Forwarded-For"))
            with suppress(ValueError):
                address = ip_address(forwarded.rpartition(",")[2].strip())
        address = getattr(address, "ipv4_mapped", None) or address
        if address.is_loopback:
            return ""
        return str(ip_network((address, 64), strict=False) if address.version == 6 else address)
