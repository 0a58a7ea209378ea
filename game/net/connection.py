"""A client's connection. It reconnects by itself, and the window never waits for it."""

import asyncio
import errno
import socket
import ssl
import threading
from collections import deque
from time import monotonic
from typing import NamedTuple

import truststore
from msgspec.structs import replace
from websockets import CloseCode, ConnectionClosed, InvalidStatus, WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from game.net import limits, messages, sockets
from game.net.messages import ClientMessage, Hello, ProtocolError, ServerMessage, Welcome

_RETRY_DELAY = 0.5
_MAX_QUEUED_EVENTS = 200
_NOT_OURS = "What answers there is not a Cellfront server."


class ConnectionLost(NamedTuple):
    """The connection is being retried. A `Welcome` follows if that succeeds."""

    retry_until: float


class ConnectionEnded(NamedTuple):
    reason: str


Event = ServerMessage | ConnectionLost | ConnectionEnded


class _NoWelcome(Exception):
    """The WebSocket opened, but the greeting was not answered as a server of ours answers it."""


class _ConnectWithoutRedirects(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """The game contacts only the address that the player gave."""
        return exc


class Connection:
    def __init__(self, url: str, hello: Hello) -> None:
        self._url, self._hello = url, hello
        self._events: deque[Event] = deque()
        self._event_arrived = threading.Event()
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._retry_until: float | None = None
        self._final = True
        self.task = sockets.BackgroundTask(self._run())

    def send(self, message: ClientMessage) -> None:
        """A message that is sent while the connection is lost is dropped."""
        text = messages.encode(message)
        self.task.call(lambda: self._outbox.put_nowait(text))

    def poll(self) -> Event | None:
        return self._events.popleft() if self._events else None

    def wait(self, seconds: float) -> None:
        """Block until there is an event. This is for programs without a window."""
        self._event_arrived.clear()
        if not self._events:
            self._event_arrived.wait(seconds)

    def close(self, *, final: bool = True) -> None:
        """If it is final, it leaves the room, which forfeits a match that is under way."""
        self._final = final
        self.task.stop()

    async def _run(self) -> None:
        reason = await self._stay_connected()
        self._report(ConnectionEnded(messages.one_line(reason)))

    async def _stay_connected(self) -> str:
        """Connect, and reconnect after each break. Returns why the connection has ended."""
        while True:
            try:
                await self._exchange_messages(await self._open())
            except ProtocolError as error:
                return str(error)
            except (OSError, ValueError, WebSocketException, _NoWelcome) as error:
                cause = _describe(error)
                final = isinstance(error, ConnectionClosed) and sockets.is_final(error)
                if final or not self._hello.key:
                    return cause
            if self._retry_until is None:
                self._retry_until = monotonic() + limits.RECONNECT_TIME
                self._report(ConnectionLost(self._retry_until))
            elif monotonic() > self._retry_until:
                return f"The connection was lost for {limits.RECONNECT_TIME} seconds. {cause}"
            await asyncio.sleep(_RETRY_DELAY)

    async def _open(self) -> ClientConnection:
        secure = self._url.startswith("wss:")
        return await _ConnectWithoutRedirects(
            self._url,
            ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if secure else None,
            proxy=None,
            user_agent_header=None,
            max_size=limits.MAX_SERVER_MESSAGE,
            **sockets.options(),
        )

    async def _exchange_messages(self, websocket: ClientConnection) -> None:
        """It ends only by raising."""
        self._outbox = asyncio.Queue()
        self._outbox.put_nowait(messages.encode(self._hello))
        sending = asyncio.create_task(self._send_all(websocket))
        close_code: int = CloseCode.TRY_AGAIN_LATER
        try:
            await self._receive_welcome(websocket)
            while True:
                self._report(messages.decode(await websocket.recv(), messages.SERVER_MESSAGES))
                while len(self._events) > _MAX_QUEUED_EVENTS:
                    await asyncio.sleep(_RETRY_DELAY)
        except (asyncio.CancelledError, ProtocolError):
            close_code = sockets.GOODBYE if self._final else close_code
            raise
        finally:
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)
            await websocket.close(close_code)

    async def _send_all(self, websocket: ClientConnection) -> None:
        while True:
            await websocket.send(await self._outbox.get())

    async def _receive_welcome(self, websocket: ClientConnection) -> None:
        try:
            async with asyncio.timeout(limits.HELLO_TIMEOUT):
                welcome = messages.decode(await websocket.recv(), messages.SERVER_MESSAGES)
        except TimeoutError:
            raise _NoWelcome("A server is there, but it did not answer in time.") from None
        except ProtocolError:
            raise _NoWelcome(_NOT_OURS) from None
        if not isinstance(welcome, Welcome):
            raise _NoWelcome(_NOT_OURS)
        self._hello = replace(self._hello, room=welcome.room, key=welcome.key)
        self._retry_until = None
        self._report(welcome)

    def _report(self, event: Event) -> None:
        self._events.append(event)
        self._event_arrived.set()


def _describe(error: BaseException) -> str:
    """Why a connection failed, in words for the player."""
    match error:
        case _NoWelcome():
            return str(error)
        case ConnectionClosed(rcvd=frame):
            return (frame and frame.reason.strip()) or "The connection was cut."
        case InvalidStatus(response=response):
            return f"{_describe_status(response.status_code)} (HTTP {response.status_code})."
        case WebSocketException(__cause__=OSError() as cause):
            return _describe(cause)
        case WebSocketException(__cause__=EOFError()) | ConnectionResetError():
            return (
                "The connection was dropped at once. Check that the server is running, "
                "and whether its address starts with wss://."
            )
        case ssl.SSLCertVerificationError():
            return f"The server's certificate is not trusted: {error.verify_message}."
        case ssl.SSLError():
            return "No encrypted connection could be made there. Check that it takes wss://."
        case socket.gaierror(errno=socket.EAI_AGAIN):
            return "The name could not be looked up. Check this machine's network."
        case socket.gaierror() | UnicodeError():
            return "No machine has that name. Check the invitation."
        case OSError(errno=errno.ENETUNREACH | errno.ENETDOWN):
            return "That address cannot be reached from here. Check this machine's network."
        case OSError() if _was_refused(error):
            return "No game is being hosted there. Check the invitation."
        case OSError():
            return "Nobody answers there. Check the invitation, and the host's firewall."
    return _NOT_OURS


def _describe_status(status: int) -> str:
    match status:
        case 502 | 503 | 504:
            return "A proxy answers there, but the server behind it does not"
        case 426:
            return "A proxy answers there, but it does not pass WebSockets on"
        case 401 | 403 | 407 | 429:
            return "A web server answers there, and refuses to let you in"
        case 301 | 302 | 303 | 307 | 308:
            return "That address redirects to another. Ask for the new one"
    return "A web server answers there, but not with Cellfront. Check the whole address"


def _was_refused(error: OSError) -> bool:
    # For a name with several addresses, asyncio joins their errors into the text of one.
    joined = f"[Errno {errno.ECONNREFUSED}]" in str(error)
    return joined or isinstance(error, ConnectionRefusedError)
