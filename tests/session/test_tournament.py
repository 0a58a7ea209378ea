"""Matches that are played in other processes."""

import multiprocessing
import os

import pytest
from helpers import GAMES

from game import BadInput
from game.modes.duel.rules import RULES
from game.session import tournament
from game.session.tournament import outcomes
from game.storage import library


class Fatal(tournament.BotGame):
    def session(self):
        os._exit(1)


def fixtures(count):
    maps, bots = library.maps("duel"), ("rookie", "rookie")
    return tournament.schedule(GAMES["duel"], RULES, maps, bots, range(count), alternate=False)


def test_a_worker_that_dies_ends_the_tournament():
    with pytest.raises(BadInput, match="worker process died"):
        list(outcomes(tournament.BotGame.play, (Fatal(*fixture) for fixture in fixtures(3)), 2))
    assert not multiprocessing.active_children()


class FatalPlay:
    """Where workers are spawned, it ends one before that has taken its end of the pipe."""

    def __reduce__(self):
        return os._exit, (1,)

    def __call__(self, game):
        os._exit(1)


def test_a_worker_that_dies_as_it_starts_ends_the_tournament():
    with pytest.raises(BadInput, match="could not start"):
        list(outcomes(FatalPlay(), range(3), 2))
    assert not multiprocessing.active_children()


def test_an_endless_tournament_can_be_left():
    results = outcomes(tournament.BotGame.play, fixtures(10**15), 2)
    next(results)
    results.close()
    assert not multiprocessing.active_children()
