"""Plays a match on a server with a bot, and no window."""

from math import inf
from time import monotonic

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
    """Play the next match to its end. If all seats are taken, only watch it."""
    answered = None
    while not (match := client.match):
        me = client.me
        # Any change to the room clears everyone's ready mark, and sends a new roster.
        if me and me.seat is not None and not me.ready and client.roster is not answered:
            answered = client.roster
            client.connection.send(m.Ready())
        _update(client)
    bot, last = seat_bot(bot_name, match), monotonic()
    while not match.finished:
        if bot:
            move(bot, match)
        before, last = last, monotonic()
        _update(client, last - before)
    return match


def seat_bot(name: str, match: ClientMatch) -> Controller | None:
    """A predicted match asks it for its controls. `move` asks it for any other move."""
    bot = None if match.seat is None else match.game.bot(name, match.state, match.seat)
    if match.rollback:
        match.rollback.controller = bot
    return bot


def move(bot: Controller, match: ClientMatch) -> None:
    state, own_turn = match.state, match.turn is not None and match.turn == match.seat
    if match.move_pending or match.paused or state.over or not match.caught_up:
        return
    if own_turn or not match.rollback:
        bot.look(state)
        if (chosen := bot.move(state)) is not None or own_turn:
            match.play(chosen)


def _update(client: Client, elapsed: float = 0) -> None:
    """Advance, or wait a moment for the server. A bot that does not predict sees every tick."""
    match = client.match
    predicts = match and match.rollback
    if client.update(elapsed, inf if predicts else 0):
        return
    if client.close_reason:
        raise BadInput(client.close_reason)
    client.connection.wait(1 / match.game.tick_rate if match and predicts else _POLL_SECONDS)
