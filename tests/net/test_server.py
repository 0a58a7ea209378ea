"""The real server and real sockets, on the loopback address."""

import json
import random
import shutil
import socket
import ssl
import subprocess
import sys
import time
import tomllib
from contextlib import ExitStack, closing, suppress
from http import HTTPStatus
from pathlib import Path
from threading import Thread

import pytest
import truststore
from proxy import Proxy
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect
from websockets.sync.server import serve

from game import mode_registry
from game.net import limits, room_settings, server
from game.net import messages as m
from game.net.client import Client
from game.net.invitation import Invitation
from game.net.sockets import BackgroundTask

HELLO = m.Hello("Eve", m.installed_plugins())


class Bench:
    def __init__(self, stack, **options):
        self._stack, listener = stack, server.listen("127.0.0.1", 0)
        self.port, self.server = (
            listener.getsockname()[1],
            server.Server(mode_registry.online_games(), **options),
        )
        self.address, self.clients = f"127.0.0.1:{self.port}", []
        self.task = BackgroundTask(self.server.run(listener, "Good night."))
        stack.callback(self.task.join)

    def raw(self, *messages, **options):
        connection = self._stack.enter_context(
            connect(f"ws://{self.address}", proxy=None, close_timeout=0.1, **options)
        )
        with suppress(ConnectionClosed):  # The server need not hear them all out.
            for message in messages:
                connection.send(m.encode(message) if isinstance(message, m.Message) else message)
        return connection

    def client(self, room="", address=""):
        client = Client(mode_registry.online_games(), Invitation(address or self.address, room))
        self.clients.append(self._stack.enter_context(closing(client)))
        self.until(lambda: client.in_room or client.close_reason)
        return client

    def match(self, address=""):
        red = self.client()
        blue = self.client(red.invitation.room, address)
        for one in (red, blue):
            one.connection.send(m.Ready())
        self.until(lambda: red.active_match and blue.active_match)
        return red, blue

    def goes_on(self, client):
        tick = client.active_match.state.tick
        self.until(lambda: client.active_match.state.tick > tick + 2)

    def until(self, done):
        deadline = time.monotonic() + 10
        while not done():
            assert time.monotonic() < deadline
            if not sum(one.update(0, 0.01) for one in self.clients):
                time.sleep(0.002)


@pytest.fixture
def stack(monkeypatch):
    monkeypatch.setattr(limits, "COUNTDOWN", 0)
    monkeypatch.setattr(server, "UPDATE_SECONDS", 0.007)
    monkeypatch.setattr("game.net.connection._RETRY_DELAY", 0.02)
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def bench(stack):
    return Bench(stack)


def impostor(stack, handler=bool, **options):
    """The address of a WebSocket server that is not Cellfront's."""
    other = stack.enter_context(serve(handler, "127.0.0.1", 0, **options))
    Thread(target=other.serve_forever, daemon=True).start()
    return f"127.0.0.1:{other.socket.getsockname()[1]}"


def farewell(connection):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            connection.recv(5)
    return closed.value.rcvd.reason


def test_each_offence_closes_one_connection_with_its_reason_and_a_match_goes_on(bench, monkeypatch):
    red, _ = bench.match()
    greeting = json.loads(m.encode(HELLO))
    for messages, reason in (
        (["junk"], "not a Cellfront message"),
        ([b"\xff\x00"], "not a Cellfront message"),
        (['{"version": 2, "x": ' + "[" * 30_000], "not a Cellfront message"),
        ([json.dumps(greeting | {"version": 9, "new": 1})], "different versions, 4 and 9"),
        ([json.dumps(greeting | {"version": 3})], "different versions, 4 and 3"),
        ([json.dumps(greeting | {"release": "9.0"})], "and you have 9.0"),
        ([json.dumps(greeting | {"release": "9.0", "new": 1})], "and you have 9.0"),
        ([json.dumps(greeting | {"name": "a\nb"})], "name"),
        ([json.dumps(greeting | {"name": "\ud800"})], "not a Cellfront message"),
        ([json.dumps(greeting | {"mode": "clash"})], "unknown mode"),
        ([m.Ready()], "must be a greeting"),
        ([HELLO, HELLO], "in a room already"),
        ([HELLO, " " * (limits.MAX_CLIENT_MESSAGE + 1)], "exceeds limit"),
        ([HELLO, *[m.Resign()] * 160], "so short a time"),
    ):
        assert reason in farewell(bench.raw(*messages))
    monkeypatch.setattr(limits, "HELLO_TIMEOUT", 0.05)
    assert farewell(bench.raw()) == "The greeting did not reach the server in time."
    bench.goes_on(red)


def test_a_client_that_keeps_the_server_busy_is_put_out(bench, monkeypatch):
    red, _ = bench.match()
    monkeypatch.setattr(limits, "work_limiter", lambda: limits.RateLimiter(0.05, 0))
    raid = room_settings.default(mode_registry.online_games(), "raid")
    assert "so short a time" in farewell(bench.raw(HELLO, *[raid] * 50))
    bench.goes_on(red)


def test_the_release_in_a_greeting_is_the_projects():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert project["project"]["version"] == HELLO.release


def test_bytes_that_never_make_a_message_are_limited_too(bench, monkeypatch):
    monkeypatch.setattr(limits, "CLOSE_TIMEOUT", 0.2)
    monkeypatch.setattr(limits, "byte_limiter", lambda: limits.RateLimiter(3000, 1))
    connection = bench.raw(HELLO)
    connection.socket.sendall(b"\x89\x80\0\0\0\0" * 1000)  # Pings.
    assert "so short a time" in farewell(connection)


def mangled(chance, value):
    odd = None, -1, 1, 10**30, 0.5, "", "red", "\0", "x" * 99, [], [[]], {}, True
    if isinstance(value, dict) and chance.random() < 0.95:
        kept = {key: one for key, one in value.items() if chance.random() < 0.99}
        return {k: mangled(chance, v) if chance.random() < 0.08 else v for k, v in kept.items()}
    if isinstance(value, str) and value and chance.random() < 0.7:
        at = chance.randrange(len(value))
        return value[:at] + chance.choice('"[]=9-R#\n ') + value[at + 1 :]
    return chance.choice(odd)


@pytest.mark.slow
def test_random_and_malformed_messages_never_stop_the_server(bench, caplog):
    red, _ = bench.match()
    chance, owner = random.Random(0), bench.client()
    requests = [
        *(
            m.Ready(),
            m.Ready(),
            m.TakeSeat(None),
            m.TakeSeat(0),
            m.SwapSides(),
            m.Resign(),
            m.Rename("x"),
        ),
        *(
            room_settings.default(mode_registry.online_games(), "duel"),
            m.Move(0, "kill 1,1"),
            m.Move(0, "blue surge 1 1"),
            m.Move(0, ""),
        ),
        *(m.Confirm(1, 0, ""), m.Fetch(1, 0), m.Ping(1), m.Pause(True), m.Controls(0, "0 4 0 100")),
        room_settings.default(mode_registry.online_games(), "raid"),
    ]
    owner.connection.send(m.Ready())
    for _ in range(60):
        hello = m.Hello(
            "Eve", m.installed_plugins(), chance.choice(("", owner.invitation.room)), "", ""
        )
        script = [hello, *chance.choices(requests, k=12)]
        texts = [json.dumps(mangled(chance, json.loads(m.encode(one)))) for one in script]
        connection = bench.raw()
        with pytest.raises(ConnectionClosed):
            for text in (*texts, chance.randbytes(40)):
                connection.send(text)
            while True:
                connection.recv(5)
        bench.until(lambda: not sum(one.update(0, 1) for one in bench.clients))
    with socket.create_connection(("127.0.0.1", bench.port)) as stranger:
        stranger.sendall(chance.randbytes(9000))
    bench.goes_on(red)
    assert not caplog.records and not owner.close_reason


def test_a_reader_that_stops_is_dropped_before_the_server_holds_much_for_it(bench):
    watcher = bench.raw(HELLO, max_queue=1)
    code = json.loads(watcher.recv(5))["room"]
    [member], held = bench.server.lobby.rooms[code].members, []
    peer = member.peer

    def flood():
        while not peer.transport.is_closing():
            held.append(peer.transport.get_write_buffer_size())
            peer.post(" " * 50_000)

    bench.task.call(flood)
    bench.until(lambda: not member.peer)
    assert 0 < max(held) <= limits.MAX_UNSENT


def test_connections_are_limited_in_all_and_by_address(stack, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 4)
    monkeypatch.setattr(limits, "MAX_PER_ADDRESS", 2)
    bench = Bench(stack, behind_proxy=True)

    def knock(address):
        connection = bench.raw(additional_headers={"X-Forwarded-For": f"1.1.1.1, {address}"})
        try:
            connection.send(m.encode(HELLO))
            return json.loads(connection.recv(5))["type"]
        except ConnectionClosed as closed:
            return closed.rcvd.reason

    assert [knock(f"2001:db8::{n}")[:12] for n in (1, 2, 3)] == ["welcome"] * 2 + ["There are to"]
    assert [knock(f"192.0.2.{n}") for n in (1, 2, 3)] == ["welcome"] * 2 + ["This server is full."]


def test_without_a_proxy_nobody_can_guess_under_another_address(bench):
    hello = m.Hello("", m.installed_plugins(), "WRONG")
    headers = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in range(7))
    assert "too many" in [farewell(bench.raw(hello, additional_headers=h)) for h in headers][-1]


def test_a_web_page_cannot_connect(bench):
    with pytest.raises(InvalidStatus, match="403"):
        bench.raw(origin="http://example.org")


def test_a_client_comes_back_by_itself_after_a_cut(bench, stack):
    proxy = stack.enter_context(closing(Proxy(bench.port, round_trip=0.02)))
    red, blue = bench.match(proxy.address)
    bench.goes_on(blue)
    proxy.cut(0.3)
    bench.until(lambda: "Player 2 has lost" in red.notice and "Trying again" in blue.notice)
    bench.goes_on(blue)
    assert proxy.connections == 2 and len(red.members) == 2


@pytest.mark.slow
def test_no_close_code_of_a_proxys_forfeits_the_match(bench, stack):
    proxy = stack.enter_context(closing(Proxy(bench.port)))
    red, blue = bench.match(proxy.address)
    for count, code in enumerate((1000, 1001, 1002, 1008, 1011, 1012, 1013, 1014), 2):
        proxy.hang_up(code)
        bench.until(lambda count=count: proxy.connections == count or blue.close_reason)
        assert not blue.close_reason, code
        bench.goes_on(blue)
    assert red.active_match


def test_a_welcome_that_comes_too_late_is_asked_for_again(bench, stack, monkeypatch):
    proxy = stack.enter_context(closing(Proxy(bench.port)))
    red, blue = bench.match(proxy.address)
    monkeypatch.setattr(limits, "HELLO_TIMEOUT", 0.2)
    monkeypatch.setattr(limits, "CLOSE_TIMEOUT", 0.05)
    proxy.stalls = 1
    proxy.cut()
    bench.until(lambda: proxy.connections >= 3 or not red.active_match)
    assert red.active_match
    bench.goes_on(blue)


def test_a_delayed_greeting_of_an_earlier_attempt_does_not_take_the_seat(bench):
    red, blue = bench.match()
    late = bench.raw(blue.connection._hello)
    assert "another connection" in farewell(late)
    bench.goes_on(blue)
    assert red.active_match


def test_a_player_may_return_to_a_server_that_has_filled_up(bench, stack, monkeypatch):
    proxy = stack.enter_context(closing(Proxy(bench.port)))
    _, blue = bench.match(proxy.address)
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 1)
    assert bench.client().close_reason == "This server is full."
    proxy.cut()
    bench.until(lambda: proxy.connections == 2)
    bench.goes_on(blue)


def test_a_restarted_server_says_so(bench, stack):
    proxy = stack.enter_context(closing(Proxy(bench.port)))
    client = bench.client(address=proxy.address)
    proxy._target = Bench(stack).port
    proxy.cut()
    bench.until(lambda: client.close_reason)
    assert client.close_reason == "The server has been restarted, so the room is gone."


def answering(status):
    return lambda connection, request: connection.respond(status, "")


def test_a_client_retries_a_proxys_errors_and_then_names_the_last(bench, stack, monkeypatch):
    proxy = stack.enter_context(closing(Proxy(bench.port)))
    client = bench.client(address=proxy.address)
    monkeypatch.setattr(limits, "RECONNECT_TIME", 0.3)
    proxy._target = int(impostor(stack, process_request=answering(502)).partition(":")[2])
    proxy.cut()
    bench.until(lambda: client.close_reason)
    assert "lost for 0.3 seconds. A proxy answers there" in client.close_reason
    assert proxy.connections > 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"process_request": answering(502)}, "the server behind it does not (HTTP 502)"),
        ({"process_request": answering(426)}, "does not pass WebSockets on"),
        ({"process_request": answering(403)}, "refuses to let you in"),
        ({"process_request": answering(404)}, "not with Cellfront"),
        ({"handler": lambda ws: [ws.send("Hi!") for _ in ws]}, "not a Cellfront server"),
        ({"handler": lambda ws: [ws.send(m.encode(m.End())) for _ in ws]}, "not a Cellfront"),
        ({"handler": list}, "did not answer in time"),
    ],
    ids=range(7),
)
def test_what_is_not_our_server_is_named_for_what_it_is(bench, stack, monkeypatch, options, cause):
    monkeypatch.setattr(limits, "HELLO_TIMEOUT", 0.3 if "in time" in cause else 5)
    assert cause in bench.client(address=impostor(stack, **options)).close_reason


def test_a_tunnel_to_nowhere_and_a_server_without_tls_are_named(bench, stack):
    proxy = stack.enter_context(closing(Proxy(bench.port)))
    proxy.cut(60)
    assert "dropped at once" in bench.client(address=proxy.address).close_reason
    assert "wss://" in bench.client(address=f"wss://{bench.address}").close_reason


@pytest.mark.skipif(not shutil.which("openssl"), reason="it makes a certificate with openssl")
@pytest.mark.skipif(sys.platform == "win32", reason="it cannot add to the system's store")
def test_wss_trusts_what_the_systems_store_trusts(bench, stack, monkeypatch):
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
        "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem "
        "-config openssl.cnf"
    )
    Path("openssl.cnf").write_text("[req]\ndistinguished_name = req\n")  # Some builds have none.
    subprocess.run(command.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    address = "wss://" + impostor(stack, lambda ws: ws.close(4000, "Trusted."), ssl=context)
    assert "certificate is not trusted" in bench.client(address=address).close_reason

    store = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    store.load_verify_locations("cert.pem")
    monkeypatch.setattr(truststore, "SSLContext", lambda protocol: store)
    assert bench.client(address=address).close_reason == "Trusted."


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this system has no IPv6")
@pytest.mark.skipif(sys.platform == "win32", reason="asyncio needs the `bind` that it patches")
@pytest.mark.parametrize("typed", ["::", "[::]"])
def test_a_host_on_all_of_ipv6_takes_ipv4_too(bench, stack, monkeypatch, typed):
    # To stay on the loopback address, `::` is bound as 127.0.0.1 in IPv6's spelling.
    with monkeypatch.context() as patch:
        bind, name = socket.socket.bind, socket.socket.getsockname
        patch.setattr(socket.socket, "bind", lambda s, at: bind(s, ("::ffff:127.0.0.1", at[1])))
        patch.setattr(socket.socket, "getsockname", lambda s: ("::", *name(s)[1:]))
        patch.setattr(server, "own_addresses", lambda ipv6: ["2001:db8::1"] * ipv6)
        hosted = server.HostedServer(mode_registry.online_games(), typed)
    stack.callback(hosted.task.join)
    assert hosted.addresses[0].startswith("[2001:db8::1]")
    assert bench.client(address=hosted.local_address).in_room


def test_leaving_forfeits_at_once_and_a_server_that_stops_says_so(bench):
    red, blue = bench.match()
    blue.close()
    bench.until(lambda: not red.active_match)
    assert red.match.end.reason == "Player 2 has left."
    bench.task.join()
    bench.until(lambda: red.close_reason)
    assert red.close_reason == "Good night."
    assert "No game is being hosted" in bench.client().close_reason


def test_a_client_follows_no_redirect_and_no_proxy_setting(bench, stack, monkeypatch):
    elsewhere = stack.enter_context(closing(Proxy(bench.port)))

    def redirect(connection, request):
        response = connection.respond(HTTPStatus.FOUND, "")
        response.headers["Location"] = f"ws://{elsewhere.address}"
        return response

    other = impostor(stack, process_request=redirect)
    for name in ("ws_proxy", "http_proxy", "https_proxy"):
        monkeypatch.setenv(name, f"http://{elsewhere.address}")
    monkeypatch.setenv("no_proxy", "")
    client = bench.client(address=other)
    assert "redirects to another" in client.close_reason
    assert bench.client().in_room and not elsewhere.connections
