"""The sync test: each tick of a game is rolled back, and must come out the same again."""

from math import inf

from game import mode_registry
from game.net import room_settings
from game.session.digest import digest
from game.session.replay import Recorder


def played(mode, bot, ticks=inf):
    """A game between two bots. It yields each tick's moves, and the state after it."""
    games = mode_registry.online_games()
    first = room_settings.first_state(games, room_settings.default(games, mode), seed=3)
    session, made = Recorder(games[mode].game, first).session(), []
    session.on_input.append(made.append)
    session.attach(games[mode].game.bots([bot] * 2, first))
    yield [], first
    while not session.state.over and session.state.tick < ticks:
        session.advance()
        yield [*made], session.state
        made.clear()


def differences(course):
    """How many ticks differed, and of how many."""
    (_, before), count = next(course), 0
    for inputs, after in course:
        before.step()  # A wrong guess, which must leave no trace.
        for one in inputs:
            before = one.applied_to(before)
        count += digest(before.step()) != digest(after)
        before = after
    return count, before.tick
