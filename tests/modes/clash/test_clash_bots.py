"""Clash's computer players and its replays. The ladder is in the benchmarks."""

from dataclasses import replace

import pytest
from helpers import STORED, blank, level, read_replay

from game import BadInput
from game.formats import files
from game.modes.clash import GAME
from game.modes.clash.bots import STRATEGIES
from game.modes.clash.rules import ClashSettings
from game.session.bot import BOTS
from game.session.replay import new_session

YARD = level(blank(48, 32), "clash")
REPLAY = (STORED / "clash-1.replay").read_text("utf-8")


def match_with(bots, settings, seed):
    return new_session(GAME, replace(settings, seed=seed), bots)


def moves(session):
    return [(tick, str(move)) for tick, _, move in session.inputs]


@pytest.mark.parametrize("bot", BOTS)
def test_every_bot_spends_its_cells(bot):
    session = match_with((None, bot), ClashSettings(YARD, reserve=20, limit=120), 1)
    assert session.finish().reserves["blue"] < 10 and len(session.inputs) >= 4


def test_a_bot_that_saves_has_its_reserve_when_the_finale_begins():
    session = match_with(("rookie", "veteran"), ClashSettings(YARD, limit=230, refill=False), 1)
    while session.state.tick < 230 - STRATEGIES["veteran"].finale:
        session.advance()
    assert session.state.reserves["blue"] >= 35 > 30 > session.state.reserves["red"]


def test_how_thinking_is_spread_changes_nothing():
    slow, quick = (match_with(BOTS[1:], ClashSettings(YARD, 4, limit=30), 2) for _ in range(2))
    while not slow.state.over:
        while not slow.ready:
            slow.think(0)
        slow.advance()
    quick.finish()
    assert moves(slow) == moves(quick)
    assert len({move.team for *_, move in slow.inputs}) == 4


@pytest.mark.parametrize(
    "board", ['board = "RR#BB\\nRR#BB"', 'size = [800, 800]\nboard = "2R3.2B$2R3.2B"']
)
def test_bots_manage_a_full_board_and_a_vast_one(board):
    settings = ClashSettings(files.parse(f'mode = "clash"\n{board}'), limit=24)
    assert match_with(("master", "master"), settings, 0).finish().tick == 24


def test_a_stored_replay_is_what_its_bots_play_and_can_be_sought_in():
    recording = read_replay(REPLAY)
    played = match_with([name.lower() for name in recording.players.names], recording.settings, 7)
    end = played.finish()
    assert moves(played) == moves(recording) and GAME.result(end) == recording.result
    session = recording.playback().session
    for tick in (90, 20):
        session.jump(tick)
    assert session.finish().board.picture() == end.board.picture()
    assert recording.summary().about == "Clash on Yard"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("rules = 1", "rules = 2", "newer Cellfront"),
        ("seed = 7", "seed = 8", "damaged: (the move .* cannot be made|its moves do not lead)"),
        ("reserve = 15", "reserve = 3", "damaged: the move at tick .* only 3 cells left"),
        (" red ", " yellow ", "damaged: the move .* Yellow is not in this match"),
        (" red ", " red x", "not a Clash move"),
        ("teams = 3", "teams = 9", "'teams' should be at most 4"),
        ('"Scout", ', "", "a name for each player"),
        ('"wrap"', '"infinite"', "damaged: a Clash needs a bounded board"),
    ],
)
def test_a_damaged_replay_says_how(old, new, cause):
    assert old in REPLAY
    with pytest.raises(BadInput, match=cause):
        read_replay(REPLAY.replace(old, new, 1)).verify()
