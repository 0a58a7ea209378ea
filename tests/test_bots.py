"""The computer players, and `cellfront match`. Tournaments are in the benchmarks."""

import json
import random
from dataclasses import replace

import pytest
from test_cli import python
from test_contests import ARENAS, BLUE, DUELS, RED, level
from test_engine import blank

from game.cli import main
from game.modes.arena.rules import Arena
from game.play.stamps import StampKind
from game.session.bot import BOTS, Bot, mind_called
from game.session.playback import recorded
from game.session.session import Session
from game.session.tournament import Fixture, schedule

SMALL = level(blank(36, 24))


def played(match, generations):
    for _ in range(generations):
        match.advance()
    return [(generation, str(move)) for generation, _, move in match.inputs]


@pytest.mark.parametrize(("mode", "map_"), [("arena", ARENAS[7]), ("duel", DUELS[1])])
def test_how_thinking_is_spread_changes_nothing(mode, map_):
    fixture, rng = Fixture(mode, map_, 3, ("master", "tactician")), random.Random(1)
    slow, pieces_of_work = fixture.session(), 0
    for _ in range(60):
        for _ in range(rng.randrange(20)):
            slow.think(0)
        while not slow.ready:
            slow.think(0)
            pieces_of_work += 1
        slow.advance()
    assert played(slow, 0) == played(fixture.session(), 60) != []
    assert pieces_of_work > 0


@pytest.mark.parametrize(
    ("fixture", "digest"),
    [
        (Fixture("arena", ARENAS[9], 3, ("scout", "tactician")), "7013ccbe98e9d168"),
        (Fixture("duel", DUELS[1], 3, ("master", "tactician")), "33cecbb47fc57ec2"),
    ],
)
def test_a_seed_gives_the_same_match_on_every_machine(fixture, digest):
    """When a bot is changed on purpose, these change too, and so do the published figures."""
    session = fixture.session()
    session.finish()
    assert recorded(session, fixture.bots).result.board == digest


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_cannot_see_the_mutants_to_come(bot):
    """Two storms that differ from the first generation on get the same answer."""
    storm = level(blank(36, 24), more="[plugins.mutants]\nrate = 0.4")
    choices = set()
    for seed in range(4):
        arena, player = Arena.start(storm, seed), Bot(mind_called(bot, "arena"), RED, 7)
        player.look(arena)
        choices.add(player.move(replace(arena, board=replace(arena.board, generation=5))))
    assert len(choices) == 1 and None not in choices


@pytest.mark.parametrize(("weaker", "stronger"), [("rookie", "scout"), ("scout", "master")])
def test_the_stronger_arena_bot_takes_more_ground(weaker, stronger):
    match = Fixture("arena", ARENAS[0], 1, (weaker, stronger)).session()
    played(match, 300)
    assert match.state.shares[BLUE] > match.state.shares[RED]


@pytest.mark.parametrize("bot", ["tactician", "master"])
def test_a_duel_bot_finds_the_kill_that_wins(bot):
    blinker = level("RR...... RR...... ........ ....BBB. ........", "duel")
    match = Fixture("duel", blinker, 0, (bot, "rookie")).session()
    assert (match.finish().leader, match.state.generation) == (RED, 1)


def test_handicaps():
    match = Fixture("arena", SMALL, 0, ("scout:glider", "scout:8s")).session()
    played(match, 120)
    moves = [(tick, move) for tick, _, move in match.inputs]
    assert {move.stamp for _, move in moves if move.side is RED} == {StampKind.GLIDER}
    assert min(at for at, move in moves if move.side is BLUE) == 80


def test_a_bot_with_nowhere_to_build_waits():
    arena = Arena.start(level(blank(24, 16).replace(".", "#")), 0)
    bots = {RED: Bot(mind_called("master", "arena"), RED, 0)}
    assert played(Session(arena, computers=bots), 20) == []


def test_alternating_gives_each_bot_each_colour_and_each_opening_on_each_map():
    fixtures = schedule("duel", DUELS, ("a", "b"), range(5, 21), alternate=True)
    assert len({(one.level.name, one.seed % 2, one.bots) for one in fixtures}) == 16


@pytest.fixture
def match(capsys):
    def match(line, status=0):
        assert main(["match", "--jobs", "1", *line.split()]) == status
        return capsys.readouterr()

    return match


def test_match_counts_by_colour(match):
    out = match("--mode duel --red rookie --blue tactician --games 4 --json").out
    assert json.loads(out) == {"red": 0, "blue": 4, "draw": 0}
    out = match("--mode duel --red rookie --blue tactician --games 4 --json --alternate").out
    assert json.loads(out) == {
        "red": 2,
        "blue": 2,
        "draw": 0,
        "bots": {"rookie": 0, "tactician": 4},
    }
    assert match("--mode arena --red scout --blue scout:180s").out.split()[:4] == [
        *("red", "(scout)", "1", "100%")
    ]


def test_several_processes_give_the_same_result_without_pygame(match):
    line = "--mode duel --red scout --blue scout --games 9 --seed 11 --json"
    script = "import sys; from game.cli import main; main(); assert 'pygame' not in sys.modules"
    done = python("-c", script, "match", "--jobs", "2", *line.split())
    assert (done.returncode, done.stdout) == (0, match(line).out)


def test_match_names_a_level_that_does_not_fit(match, tmp_path):
    (tmp_path / "tiny.toml").write_text('board = "#.#"')
    error = match(f"{tmp_path / 'tiny.toml'} --mode arena --red scout --blue scout", 1).err
    assert "tiny.toml: Arena maps are from 24 x 16" in error


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--mode arena --red mastr --blue scout", "did you mean 'master'?"),
        ("--mode arena --red master:glidr --blue scout", "did you mean 'glider'?"),
        ("--mode duel --red master:glider --blue scout", "only Arena bots"),
        ("--mode duel --red scout --blue scout --games 0", "at least 1"),
        ("--mode clash --red scout --blue scout", "invalid choice"),
    ],
)
def test_bad_usage(match, capsys, line, cause):
    with pytest.raises(SystemExit, match="2"):
        match(line)
    assert cause in capsys.readouterr().err
