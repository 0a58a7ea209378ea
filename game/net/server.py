"""The server's sockets and its clock, for `cellfront serve` and for hosting inside the game."""

import asyncio
import errno
import os
import socket
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address, ip_network
from time import thread_time
from typing import Any, cast

import ifaddr
from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.server import ServerConnection, broadcast, serve

from game.engine import BadInput
from game.net import limits, messages, sockets
from game.net.invitation import PORT, server_at
from game.net.lobby import Lobby, log
from game.net.messages import ProtocolError
from game.net.room import Room
from game.session.online_game import OnlineGames

UPDATE_SECONDS = 1 / limits.UPDATE_RATE
_MAX_CATCH_UP = 0.25
"""The seconds of lost time that are made up for, so that a hitch slows no match."""
ALL_ADDRESSES, LOOPBACK = "0.0.0.0", "127.0.0.1"
_TOO_FAST = "That is more than this server takes in so short a time."


def listen(address: str, port: int) -> socket.socket:
    """A listening socket. On `::` it takes IPv4 as well as IPv6."""
    try:
        family, *_, place = socket.getaddrinfo(address.strip("[]"), port, 0, socket.SOCK_STREAM)[0]
        dual_stack = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
        return socket.create_server(place, family=family, dualstack_ipv6=dual_stack)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        foreign = number <= 0 or number == errno.EADDRNOTAVAIL
        why = "it is not an address of this machine" if foreign else os.strerror(number)
        raise BadInput(f"cannot listen on {address}, port {port}: {why}") from None


class _ClientSocket(ServerConnection):
    """One client's WebSocket, with its rate limits. A room knows it as a `Peer`."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._bytes, self._messages = limits.byte_limiter(), limits.message_limiter()
        self._work = limits.work_limiter()
        self._closing: asyncio.Task[None] | None = None

    def data_received(self, data: bytes) -> None:
        """Pings and fragments never become messages, so bytes have a limit of their own."""
        if self._bytes.take(len(data)):
            super().data_received(data)
        else:
            self.disconnect(_TOO_FAST)
            self.transport.pause_reading()
        self._drop_if_slow()

    async def receive(self) -> messages.ClientMessage:
        message = messages.decode(await self.recv(), messages.CLIENT_MESSAGES)
        cost = 1 if isinstance(message, messages.Controls) else limits.MESSAGE_COST
        if not self._messages.take(cost):
            raise ProtocolError(_TOO_FAST)
        return message

    @contextmanager
    def charged(self) -> Iterator[None]:
        """The processor time that is spent meanwhile counts against this client."""
        began = thread_time()
        yield
        if not self._work.take(thread_time() - began):
            raise ProtocolError(_TOO_FAST)

    def post(self, text: str) -> None:
        broadcast([self], text)
        self._drop_if_slow()

    def disconnect(self, reason: str, *, final: bool = True) -> None:
        if not self._closing:
            code = sockets.GOODBYE if final else CloseCode.TRY_AGAIN_LATER
            self._closing = asyncio.create_task(self.close(code, sockets.close_reason(reason)))
            # Closing waits until everything is sent, and the client may never read it.
            self.loop.call_later(limits.CLOSE_TIMEOUT, self.transport.abort)

    def _drop_if_slow(self) -> None:
        if self.transport.get_write_buffer_size() > limits.MAX_UNSENT:
            self.transport.abort()


class Server:
    def __init__(
        self, games: OnlineGames, max_rooms: int = limits.MAX_ROOMS, *, behind_proxy: bool = False
    ) -> None:
        self.lobby, self._behind_proxy = Lobby(games, max_rooms), behind_proxy
        self._connections: Counter[str] = Counter()
        """How many each address has open."""

    async def run(self, listener: socket.socket, farewell: str) -> None:
        """Serve until cancelled, and then disconnect everyone with the farewell as the reason."""
        async with serve(
            self._handle,
            sock=listener,
            create_connection=_ClientSocket,
            origins=[None],  # Refuse browsers, or any site that a player visits could connect.
            server_header=None,
            max_size=limits.MAX_CLIENT_MESSAGE,
            max_queue=4,
            **sockets.options(),
        ):
            try:
                await self._update_forever()
            finally:
                self.lobby.close(farewell)
                await asyncio.sleep(0)

    async def _update_forever(self) -> None:
        now = asyncio.get_running_loop().time
        due = now()
        while True:
            due = max(due + UPDATE_SECONDS, now() - _MAX_CATCH_UP)
            await asyncio.sleep(due - now())
            self.lobby.update()

    async def _handle(self, websocket: ServerConnection) -> None:
        """Serve one connection. Its seat is held unless the player left or broke the protocol."""
        client = cast(_ClientSocket, websocket)
        address = self._address_of(client)
        room: Room | None = None
        self._connections[address] += 1
        try:
            room = await self._admit(client, address)
            while True:
                message = await client.receive()
                with client.charged():
                    room.receive(client, message)
        except ConnectionClosed as closed:
            if room and sockets.is_final(closed):
                (room.leave if closed.rcvd_then_sent else room.expel)(client)
        except ProtocolError as error:
            reason = messages.one_line(str(error))
            log.info("%s is turned away: %s", address or "this machine", reason)
            client.disconnect(reason)
            if room:
                room.expel(client)
        except TimeoutError:
            client.disconnect("The greeting did not reach the server in time.", final=False)
        except Exception:  # A bug here or in a plugin must not stop the server.
            log.exception("a connection has failed")
            client.disconnect("The server has met a fault.", final=False)
        finally:
            self._connections -= Counter([address])
            if room:
                room.hold_seat(client)
        with suppress(ConnectionClosed):
            async for _ in client:  # Its close frame is queued behind whatever else it sent.
                pass

    async def _admit(self, client: _ClientSocket, address: str) -> Room:
        hello = await asyncio.wait_for(client.receive(), limits.HELLO_TIMEOUT)
        if not isinstance(hello, messages.Hello):
            raise ProtocolError("The first message must be a greeting.")
        if not hello.key:  # A full server must not cost a returning player the match.
            self._check_capacity(address)
        return self.lobby.enter(client, address, hello)

    def _check_capacity(self, address: str) -> None:
        if self._connections.total() > limits.MAX_CONNECTIONS:
            raise ProtocolError("This server is full.")
        if address and self._connections[address] > limits.MAX_PER_ADDRESS:
            raise ProtocolError("There are too many connections from your address.")

    def _address_of(self, websocket: ServerConnection) -> str:
        """It is empty for this machine. An IPv6 /64 counts as one, since a household has one."""
        address = ip_address(websocket.remote_address[0])
        if self._behind_proxy and websocket.request:
            forwarded = ",".join(websocket.request.headers.get_all("X-Forwarded-For"))
            with suppress(ValueError):
                address = ip_address(forwarded.rpartition(",")[2].strip())
        address = getattr(address, "ipv4_mapped", None) or address
        if address.is_loopback:
            return ""
        return str(ip_network((address, 64), strict=False) if address.version == 6 else address)


class HostedServer:
    """A server with one room, which runs inside the game."""

    def __init__(self, games: OnlineGames, address: str = "") -> None:
        """Without an address, it listens on all the machine's IPv4 addresses."""
        try:
            listener = listen(address or ALL_ADDRESSES, PORT)
        except BadInput:
            listener = listen(address or ALL_ADDRESSES, 0)
        address, port = listener.getsockname()[:2]
        everywhere = ip_address(address).is_unspecified
        self.local_address = server_at(LOOPBACK if everywhere else address, port)
        """Where the host's own client connects."""
        self.addresses = [
            server_at(one, port).removesuffix(f":{PORT}")
            for one in (own_addresses(ipv6=":" in address) if everywhere else [address])
        ]
        """Where a friend may connect, with the likeliest first."""
        run = Server(games, max_rooms=1).run(listener, "The host has closed the room.")
        self.task = sockets.BackgroundTask(run)

    def close(self) -> None:
        self.task.stop()


def own_addresses(*, ipv6: bool = False) -> list[str]:
    """The addresses of this machine's interfaces, with the likeliest to reach it first."""
    listed = (one.ip for adapter in ifaddr.get_adapters() for one in adapter.ips)
    found = {ip_address(one if isinstance(one, str) else one[0]) for one in listed}
    usable = [str(one) for one in found if not (one.is_loopback or one.is_link_local)]
    # Home routers give out 192.168, and containers take 172.
    usable.sort(key=lambda ip: (":" in ip, not ip.startswith("192.168."), ip[:4] == "172.", ip))
    return [one for one in usable if ipv6 or ":" not in one] or [LOOPBACK]
