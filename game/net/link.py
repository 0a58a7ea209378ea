"""A client's connection. It mends itself when it is lost, and nothing that it offers waits."""

import asyncio
import logging
import socket
import ssl
from collections import deque
from threading import Event
from time import monotonic
from typing import NamedTuple

from msgspec.structs import replace
from websockets import ConnectionClosed, WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from game.net import closing, limits, messages
from game.net.background import Background
from game.net.messages import Answer, Breach, Hello, Request, Welcome

_BETWEEN_TRIES = 0.5
_MOST_UNREAD = 200
_quiet = logging.Logger("websockets", logging.CRITICAL)


class Lost(NamedTuple):
    """It tries again until then, and a `Welcome` says that it is back."""

    until: float


class Closed(NamedTuple):
    reason: str


News = Answer | Lost | Closed


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """The game contacts nothing that the player did not name."""
        return exc


class Link:
    def __init__(self, url: str, hello: Hello) -> None:
        self._url, self._hello = url, hello
        self._news: deque[News] = deque()
        self._arrived = Event()
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._give_up_at: float | None = None
        self.background = Background(self._run())

    def send(self, request: Request) -> None:
        """What is sent while it is lost is dropped."""
        text = messages.encode(request)
        self.background.call(lambda: self._outbox.put_nowait(text))

    def take(self) -> News | None:
        return self._news.popleft() if self._news else None

    def wait(self, seconds: float) -> None:
        """For news. Only a program without a window does."""
        self._arrived.clear()
        if not self._news:
            self._arrived.wait(seconds)

    def close(self) -> None:
        self.background.stop()

    async def _run(self) -> None:
        while not (reason := await self._try()):
            if self._give_up_at is None:
                self._give_up_at = monotonic() + limits.TO_RETURN
                self._report(Lost(self._give_up_at))
            await asyncio.sleep(_BETWEEN_TRIES)
        self._report(Closed(messages.plain(reason)))

    async def _try(self) -> str:
        """Why it has ended for good. Empty if it is worth another try."""
        try:
            await self._talk(await self._open())
        except Breach as breach:
            return str(breach)
        except ConnectionClosed as closed:
            if not closing.lost(closed):
                return (closed.rcvd and closed.rcvd.reason.strip()) or "The server has hung up."
            if not self._hello.key:
                return "The connection was lost."
        except (OSError, ValueError, WebSocketException) as error:
            if not self._hello.key:
                return _explained(error)
        late = self._give_up_at is not None and monotonic() > self._give_up_at
        return "The connection was lost, and did not come back." if late else ""

    async def _open(self) -> ClientConnection:
        return await _Connect(
            self._url,
            proxy=None,
            compression=None,
            user_agent_header=None,
            max_size=limits.LARGEST_ANSWER,
            open_timeout=limits.TO_SAY_HELLO,
            ping_interval=limits.PING_EVERY,
            ping_timeout=limits.TO_ANSWER,
            close_timeout=limits.TO_CLOSE,
            logger=_quiet,
        )

    async def _talk(self, connection: ClientConnection) -> None:
        self._outbox = asyncio.Queue()
        self._outbox.put_nowait(messages.encode(self._hello))
        sending = asyncio.create_task(self._send_all(connection))
        try:
            self._hear(await asyncio.wait_for(connection.recv(), limits.TO_SAY_HELLO))
            while True:
                self._hear(await connection.recv())
                while len(self._news) > _MOST_UNREAD:
                    await asyncio.sleep(_BETWEEN_TRIES)
        finally:
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)
            await connection.close()

    async def _send_all(self, connection: ClientConnection) -> None:
        while True:
            await connection.send(await self._outbox.get())

    def _hear(self, text: str | bytes) -> None:
        answer = messages.decode(text, messages.ANSWERS)
        if isinstance(answer, Welcome):
            self._hello = replace(self._hello, room=answer.room, key=answer.key)
            self._give_up_at = None
        self._report(answer)

    def _report(self, news: News) -> None:
        self._news.append(news)
        self._arrived.set()


def _explained(error: Exception) -> str:
    match error:
        case ssl.SSLCertVerificationError():
            return f"The server's certificate is not trusted: {error.verify_message}."
        case socket.gaierror() | UnicodeError():
            return "No machine has that name. Check the invitation."
        case ConnectionRefusedError():
            return "No game is being hosted there. Check the invitation."
        case WebSocketException() | ssl.SSLError() | ValueError():
            return "What answers there is not a Cellfront server."
    return "Nobody answers there. Check the invitation, and the host's firewall."
