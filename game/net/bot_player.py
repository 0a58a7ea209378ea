"""Plays a match on a server with a bot, and no window."""

from math import inf

from game.engine import BadInput
from game.net import messages as m
from game.net.client import Client
from game.net.client_match import ClientMatch
from game.session.state import Controller

_POLL_SECONDS = 0.25
"""Ctrl+C cannot interrupt a wait on every system, so each wait is short."""


def wait_for_room(client: Client) -> None:
    while not client.in_room:
        _update(client)


def play(client: Client, bot_name: str) -> ClientMatch:
    """Play the next match to its end. If both seats are taken, only watch it."""
    answered = None
    while not (match := client.match):
        me = client.me
        # Any change to the room clears everyone's ready mark, and sends a new roster.
        if me and me.side is not None and not me.ready and client.roster is not answered:
            answered = client.roster
            client.connection.send(m.Ready())
        _update(client)
    bot = None if match.side is None else match.game.bot(bot_name, match.state, match.side)
    while not match.finished:
        if bot:
            move(bot, match)
        _update(client)
    return match


def move(bot: Controller, match: ClientMatch) -> None:
    state = match.state
    if match.move_pending or match.paused or state.over or not match.caught_up:
        return
    bot.look(state)
    chosen = bot.move(state)
    if chosen is not None or state.turn is match.side:
        match.play(chosen)


def _update(client: Client) -> None:
    """Advance by at most one tick, or wait a moment for the server."""
    if client.update(inf, 0):
        return
    if client.close_reason:
        raise BadInput(client.close_reason)
    client.connection.wait(_POLL_SECONDS)
