"""The real server and real sockets, on the loopback address."""

import json
import random
import socket
import time
from contextlib import ExitStack, closing, suppress
from http import HTTPStatus
from math import inf
from threading import Thread

import pytest
from proxy import Proxy
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect
from websockets.sync.server import serve

from game.net import limits, link, rooms, server, terms
from game.net import messages as m
from game.net.background import Background
from game.net.client import Client
from game.net.invitation import Invitation

HELLO = m.Hello("Eve", rooms.plugins())


class Bench:
    def __init__(self, stack, **options):
        self._stack, listener = stack, server.listen("127.0.0.1", 0)
        self.port, self.server = listener.getsockname()[1], server.Server(**options)
        self.address, self.clients = f"127.0.0.1:{self.port}", []
        self.background = Background(self.server.run(listener, "Good night."))
        stack.callback(self.background.join)

    def raw(self, *messages, **options):
        connection = self._stack.enter_context(
            connect(f"ws://{self.address}", proxy=None, close_timeout=0.1, **options)
        )
        with suppress(ConnectionClosed):  # The server need not hear them all out.
            for message in messages:
                connection.send(m.encode(message) if isinstance(message, m.Message) else message)
        return connection

    def client(self, room="", address=""):
        client = Client(Invitation(address or self.address, room))
        self.clients.append(self._stack.enter_context(closing(client)))
        self.until(lambda: client.inside or client.closed)
        return client

    def match(self, address=""):
        red = self.client()
        blue = self.client(red.invitation.room, address)
        for one in (red, blue):
            one.link.send(m.Ready())
        self.until(lambda: red.playing and blue.playing)
        return red, blue

    def goes_on(self, client):
        tick = client.playing.match.tick
        self.until(lambda: client.playing.match.tick > tick + 2)

    def until(self, done):
        deadline = time.monotonic() + 10
        while not done():
            assert time.monotonic() < deadline
            if not sum(one.update(inf, 0.01) for one in self.clients):
                time.sleep(0.002)


@pytest.fixture
def stack(monkeypatch):
    monkeypatch.setattr(limits, "COUNTDOWN", 0)
    monkeypatch.setattr(server, "BEAT", 0.02)
    monkeypatch.setattr(link, "_BETWEEN_TRIES", 0.02)
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def bench(stack):
    return Bench(stack)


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
        ([json.dumps(greeting | {"version": 9, "new": 1})], "different versions, 3 and 9"),
        ([json.dumps(greeting | {"name": "a\nb"})], "name"),
        ([json.dumps(greeting | {"name": "\ud800"})], "not a Cellfront message"),
        ([json.dumps(greeting | {"mode": "raid"})], "unknown mode"),
        ([m.Ready()], "must be a greeting"),
        ([HELLO, HELLO], "in a room already"),
        ([HELLO, " " * (limits.LARGEST_MESSAGE + 1)], "exceeds limit"),
        ([HELLO, *[m.Resign()] * 160], "so short a time"),
    ):
        assert reason in farewell(bench.raw(*messages))
    monkeypatch.setattr(limits, "TO_SAY_HELLO", 0.05)
    assert farewell(bench.raw()) == "No greeting came."
    bench.goes_on(red)


def test_bytes_that_never_make_a_message_are_limited_too(bench, monkeypatch):
    monkeypatch.setattr(limits, "TO_CLOSE", 0.2)
    monkeypatch.setattr(limits, "for_bytes", lambda: limits.Allowance(3000, 1))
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


def test_random_and_malformed_messages_never_stop_the_server(bench, caplog):
    red, _ = bench.match()
    chance, owner = random.Random(0), bench.client()
    requests = [
        *(m.Ready(), m.Ready(), m.Sit(None), m.Sit(0), m.Swap(), m.Resign(), m.Rename("x")),
        *(terms.usual("duel"), m.Play(0, "kill 1,1"), m.Play(0, "blue surge 1 1"), m.Play(0, "")),
        m.Seen(1, 0, ""),
    ]
    owner.link.send(m.Ready())
    for _ in range(60):
        hello = m.Hello("Eve", rooms.plugins(), chance.choice(("", owner.invitation.room)), "", "")
        script = [hello, *chance.choices(requests, k=12)]
        texts = [json.dumps(mangled(chance, json.loads(m.encode(one)))) for one in script]
        connection = bench.raw()
        with pytest.raises(ConnectionClosed):
            for text in (*texts, chance.randbytes(40)):
                connection.send(text)
            while True:
                connection.recv(5)
        bench.until(lambda: not sum(one.update(inf, 1) for one in bench.clients))
    with socket.create_connection(("127.0.0.1", bench.port)) as stranger:
        stranger.sendall(chance.randbytes(9000))
    bench.goes_on(red)
    assert not caplog.records and not owner.closed


def test_a_reader_that_stops_is_dropped_before_the_server_holds_much_for_it(bench):
    watcher = bench.raw(HELLO, max_queue=1)
    code = json.loads(watcher.recv(5))["room"]
    [member], held = bench.server.rooms.by_code[code].members, []
    peer = member.peer

    def flood():
        while not peer.transport.is_closing():
            held.append(peer.transport.get_write_buffer_size())
            peer.post(" " * 50_000)

    bench.background.call(flood)
    bench.until(lambda: not member.peer)
    assert 0 < max(held) <= limits.MOST_UNREAD


def test_connections_are_limited_in_all_and_by_address(stack, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 4)
    monkeypatch.setattr(limits, "FROM_ONE_ADDRESS", 2)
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
    hello = m.Hello("", rooms.plugins(), "WRONG")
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
    assert proxy.connections == 2 and len(red.people) == 2


def test_leaving_forfeits_at_once_and_a_server_that_stops_says_so(bench):
    red, blue = bench.match()
    blue.close()
    bench.until(lambda: not red.playing)
    assert red.follower.end.reason == "Player 2 has left."
    bench.background.join()
    bench.until(lambda: red.closed)
    assert red.closed == "Good night."
    assert "No game is being hosted" in bench.client().closed


def test_a_client_follows_no_redirect_and_no_proxy_setting(bench, stack, monkeypatch):
    elsewhere = stack.enter_context(closing(Proxy(bench.port)))

    def redirect(connection, request):
        response = connection.respond(HTTPStatus.FOUND, "")
        response.headers["Location"] = f"ws://{elsewhere.address}"
        return response

    other = stack.enter_context(serve(bool, "127.0.0.1", 0, process_request=redirect))
    Thread(target=other.serve_forever, daemon=True).start()
    for name in ("ws_proxy", "http_proxy", "https_proxy"):
        monkeypatch.setenv(name, f"http://{elsewhere.address}")
    monkeypatch.setenv("no_proxy", "")
    client = bench.client(address=f"127.0.0.1:{other.socket.getsockname()[1]}")
    assert client.closed == "What answers there is not a Cellfront server."
    assert bench.client().inside and not elsewhere.connections
