"""A bot in a person's place, with no window."""

from collections.abc import Callable
from math import inf

from game.engine import BadInput
from game.net import messages as m
from game.net.client import Client
from game.net.follower import Follower
from game.session.state import Controller

_GLANCE = 0.25
"""A signal such as Ctrl+C cannot always end a longer wait."""


def enter(client: Client) -> None:
    _until(client, lambda: client.inside)


def play(client: Client, name: str) -> Follower:
    """The next match, to its end. With both seats taken, it only watches."""
    last = client.follower if not client.playing else None
    _until(client, lambda: client.follower is not last, _Readiness(client))
    follower = client.follower
    assert follower
    match, side = follower.match, follower.side
    if side is None:
        _until(client, lambda: follower.finished)
    else:
        bot = follower.game.bot(name, match, side)
        _until(client, lambda: follower.finished, lambda: move(bot, follower))
    return follower


class _Readiness:
    """Asks once for each roster, since any change to the room makes everyone unready."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._answered: m.Roster | None = None

    def __call__(self) -> None:
        client, own = self._client, self._client.own
        if own and own.side is not None and not own.ready and client.roster is not self._answered:
            self._answered = client.roster
            client.link.send(m.Ready())


def move(bot: Controller, follower: Follower) -> None:
    match = follower.match
    if follower.unanswered or follower.held or match.over or not follower.caught_up:
        return
    bot.look(match)
    chosen = bot.move(match)
    if chosen is not None or match.turn is follower.side:
        follower.play(chosen)


def _until(
    client: Client, done: Callable[[], object], meanwhile: Callable[[], None] = lambda: None
) -> None:
    while not done():
        meanwhile()
        if client.update(inf, 0):  # One generation at a time.
            continue
        if client.closed:
            raise BadInput(client.closed)
        client.link.wait(_GLANCE)
