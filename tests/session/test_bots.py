"""The computer players. Tournaments are in the benchmarks."""

import random
from dataclasses import replace

import pytest
from helpers import ARENAS, BLUE, DUELS, GAMES, RED, blank, fixture, level

from game.modes.arena.rules.arena import Arena
from game.rules.stamps import GLIDER
from game.session.bot import BOTS
from game.session.tournament import schedule

SMALL = level(blank(36, 24))


def played(match, generations):
    for _ in range(generations):
        match.advance()
    return [(generation, str(move)) for generation, _, move in match.inputs]


@pytest.mark.parametrize(("mode", "map_"), [("arena", ARENAS[7]), ("duel", DUELS[1])])
def test_how_thinking_is_spread_changes_nothing(mode, map_):
    match, rng = fixture(mode, map_, 3, ("master", "tactician")), random.Random(1)
    slow, pieces_of_work = match.session(), 0
    for _ in range(60):
        for _ in range(rng.randrange(20)):
            slow.think(0)
        while not slow.ready:
            slow.think(0)
            pieces_of_work += 1
        slow.advance()
    assert played(slow, 0) == played(match.session(), 60) != []
    assert pieces_of_work > 0


@pytest.mark.parametrize(
    ("match", "digest"),
    [
        (fixture("arena", ARENAS[9], 3, ("scout", "tactician")), "7013ccbe98e9d168"),
        (fixture("duel", DUELS[1], 3, ("master", "tactician")), "33cecbb47fc57ec2"),
    ],
)
def test_a_seed_gives_the_same_match_on_every_machine(match, digest):
    """When a bot is changed on purpose, these change too, and so do the published figures."""
    assert match.play().result.digest == digest


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_cannot_see_the_mutants_to_come(bot):
    """Two storms that differ from the first generation on get the same answer."""
    storm = level(blank(36, 24), more="[plugins.mutants]\nrate = 0.4")
    choices = set()
    for seed in range(4):
        arena = Arena.start(storm, seed)
        player = GAMES["arena"].bot(bot, replace(arena, seed=7), RED)
        player.look(arena)
        choices.add(player.move(replace(arena, board=replace(arena.board, generation=5))))
    assert len(choices) == 1 and None not in choices


@pytest.mark.parametrize(("weaker", "stronger"), [("rookie", "scout"), ("scout", "master")])
def test_the_stronger_arena_bot_takes_more_ground(weaker, stronger):
    match = fixture("arena", ARENAS[0], 1, (weaker, stronger)).session()
    played(match, 300)
    assert match.state.shares[BLUE] > match.state.shares[RED]


@pytest.mark.parametrize("bot", ["tactician", "master"])
def test_a_duel_bot_finds_the_kill_that_wins(bot):
    blinker = level("RR...... RR...... ........ ....BBB. ........", "duel")
    match = fixture("duel", blinker, 0, (bot, "rookie")).session()
    assert (match.finish().leader, match.state.generation) == (RED, 1)


def test_handicaps():
    match = fixture("arena", SMALL, 0, ("scout:glider", "scout:8s")).session()
    played(match, 120)
    moves = [(tick, move) for tick, _, move in match.inputs]
    assert {move.stamp for _, move in moves if move.side is RED} == {GLIDER}
    assert min(at for at, move in moves if move.side is BLUE) == 80


def test_a_bot_with_nowhere_to_build_waits():
    walled = level(blank(24, 16).replace(".", "#"))
    assert played(fixture("arena", walled, 0, ("master", None)).session(), 20) == []


def test_alternating_gives_each_bot_each_colour_and_each_opening_on_each_map():
    fixtures = schedule(GAMES["duel"], None, DUELS, ("a", "b"), range(5, 21), alternate=True)
    assert (
        len({(one.settings.level.name, one.settings.seed % 2, one.bots) for one in fixtures}) == 16
    )
