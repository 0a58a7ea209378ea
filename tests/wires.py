"""A server's rooms and real clients, joined without sockets, so that a test keeps the time."""

import random
from collections import deque
from math import inf

from game.net import client, messages
from game.net.invitation import Invitation
from game.net.link import Closed, Lost
from game.net.rooms import Rooms


class Wire:
    """A client's link at one end, and the server's peer at the other."""

    def __init__(self, network, hello):
        self._network, self._hello, self._room = network, hello, None
        self._up, self._down = deque(), deque()
        self.said = []
        self.mend()

    def mend(self):
        self._cut = False
        self.send(self._hello)

    def cut(self, *, noticed=True):
        self._cut, self._up, self._down = True, deque(), deque([(0, Lost(inf))])
        room, self._room = self._room, None
        if noticed:
            room.lose(self)

    def send(self, request):
        self.said.append(request)
        self._queue(self._up, messages.encode(request))

    def take(self):
        if not self._down or self._down[0][0] > self._network.now:
            return None
        news = self._down.popleft()[1]
        news = messages.decode(news, messages.ANSWERS) if isinstance(news, str) else news
        if isinstance(news, messages.Welcome):
            self._hello = messages.Hello("", self._hello.plugins, news.room, news.key)
        return news

    def close(self):
        if self._room:
            self._room.leave(self)

    def post(self, text):
        self._queue(self._down, text)

    def dismiss(self, reason):
        if self._room:  # Or it is the connection that this one has replaced.
            self._queue(self._down, Closed(reason))

    def deliver(self):
        while self._up and self._up[0][0] <= self._network.now:
            request = messages.decode(self._up.popleft()[1], messages.REQUESTS)
            try:
                if self._room:
                    self._room.receive(self, request)
                else:
                    self._room = self._network.rooms.enter(self, "", request)
            except messages.Breach as breach:
                self._queue(self._down, Closed(str(breach)))
                self._up.clear()
                self.close()

    def _queue(self, queue, item):
        if not self._cut:
            queue.append((self._network.now + self._network.delay(), item))


class Network:
    def __init__(self, monkeypatch):
        self.rooms, self.now, self.lag = Rooms(), 0, 0
        """`lag` is the most beats that a message takes."""
        self.clients, self._wires, self._random = [], [], random.Random(1)
        monkeypatch.setattr(client, "Link", self._link)

    def delay(self):
        return self._random.randint(0, self.lag)

    def join(self, name="", room="", mode=""):
        self.clients.append(client.Client(Invitation("test", room), name, mode))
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
        one.link.send(request)
        self.settle()

    def settle(self):
        for _ in range(2):
            for wire in self._wires:
                wire.deliver()
            for one in self.clients:
                while one.update(inf, 0):
                    pass

    def beat(self, count=1):
        for _ in range(count):
            self.now += 1
            self.rooms.beat()
            self.settle()

    def _link(self, url, hello):
        self._wires.append(Wire(self, hello))
        return self._wires[-1]
