"""A server's rooms and real clients, joined without sockets, so that a test keeps the time."""

import random
from collections import deque
from math import inf

from game import mode_registry
from game.net import client, messages
from game.net.connection import ConnectionEnded, ConnectionLost
from game.net.invitation import Invitation
from game.net.limits import UPDATE_RATE
from game.net.lobby import Lobby


class Wire:
    """A client's connection at one end, and the server's peer at the other."""

    def __init__(self, network, hello):
        self.lag = 0
        """The updates that each message takes, beside the network's own delay."""
        self._network, self._hello, self._room = network, hello, None
        self._up, self._down = deque(), deque()
        self.said = []
        self.mend()

    def mend(self):
        self._cut = False
        self.send(self._hello)

    def cut(self, *, noticed=True):
        self._cut, self._up, self._down = True, deque(), deque([(0, ConnectionLost(inf))])
        room, self._room = self._room, None
        if noticed:
            room.hold_seat(self)

    def send(self, request):
        self.said.append(request)
        self._queue(self._up, messages.encode(request))

    def poll(self):
        if not self._down or self._down[0][0] > self._network.now:
            return None
        event = self._down.popleft()[1]
        event = (
            messages.decode(event, messages.SERVER_MESSAGES) if isinstance(event, str) else event
        )
        if isinstance(event, messages.Welcome):
            self._hello = messages.Hello("", self._hello.plugins, event.room, event.key)
        return event

    def close(self, final=True):
        if self._room:
            (self._room.leave if final else self._room.hold_seat)(self)
        self._cut, self._room, self._up = True, None, deque()

    def post(self, text):
        self._queue(self._down, text)

    def disconnect(self, reason, final=True):
        if self._room:  # Or it is the connection that this one has replaced.
            self._queue(self._down, ConnectionEnded(reason))

    def deliver(self):
        while self._up and self._up[0][0] <= self._network.now:
            request = messages.decode(self._up.popleft()[1], messages.CLIENT_MESSAGES)
            try:
                if self._room:
                    self._room.receive(self, request)
                else:
                    self._room = self._network.lobby.enter(self, "", request)
            except messages.ProtocolError as error:
                self._queue(self._down, ConnectionEnded(str(error)))
                self._up.clear()
                if self._room:
                    self._room.expel(self)

    def _queue(self, queue, item):
        if not self._cut:
            queue.append((self._network.now + self.lag + self._network.delay(), item))


class Network:
    def __init__(self, monkeypatch):
        self.lobby, self.now, self.lag = Lobby(mode_registry.online_games()), 0, 0
        """`lag` is the most updates that a message takes."""
        self.clients, self.wires, self._random = [], [], random.Random(1)
        monkeypatch.setattr(client, "Connection", self._connect)

    def delay(self):
        return self._random.randint(0, self.lag)

    def join(self, name="", room="", mode=""):
        self.clients.append(
            client.Client(mode_registry.online_games(), Invitation("test", room), name, mode)
        )
        self.settle()
        return self.clients[-1]

    def pair(self, mode=""):
        """Red and blue, at the start of a match."""
        red = self.join("Ann", mode=mode)
        blue = self.join("Bea", red.invitation.room)
        self.ask(red, messages.Ready())
        self.ask(blue, messages.Ready())
        return red, blue

    def ask(self, one, request):
        one.connection.send(request)
        self.settle()

    def settle(self, elapsed=0):
        for passed in (elapsed, 0, 0):
            for wire in self.wires:
                wire.deliver()
            for one in self.clients:
                changed = one.update(passed, inf)
                while changed:
                    changed = one.update(0, inf)

    def update(self, count=1):
        for _ in range(count):
            self.now += 1
            self.lobby.update()
            self.settle(1 / UPDATE_RATE)

    def _connect(self, url, hello):
        self.wires.append(Wire(self, hello))
        return self.wires[-1]
