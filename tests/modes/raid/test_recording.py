"""Replays, saved runs and `cellfront raid`."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
from flying import SHORT, planned, text
from helpers import load_replay, python, read_replay
from msgspec import structs

from game import BadInput
from game.cli import main
from game.modes.raid import flights
from game.modes.raid.contract import GAME
from game.session.replay import Replay
from game.session.replay_file import to_table, write
from game.work import FrameBudget


@pytest.fixture(scope="module")
def flown():
    return Replay.of(flights.simulate(planned(SHORT * 3, players=2), "expert"))


@pytest.mark.parametrize("rate", [24, 144])
def test_a_replay_is_the_same_at_any_frame_rate(flown, rate):
    session, budget = read_replay(write(flown)).playback().session, FrameBudget()
    session.running = True
    while not session.state.over:
        budget.renew()
        session.update(1 / rate, budget)
    assert GAME.result(session.state) == flown.result and flown.result.won


def test_a_run_goes_on_from_a_rest_as_if_it_had_never_stopped(flown):
    for tick in flown.checkpoints:
        session = read_replay(write(flown)).playback().session
        session.jump(tick)
        assert session.state.offer and GAME.result(session.finish()) == flown.result
    assert len(flown.checkpoints) == 2


def test_it_survives_an_editor_that_changes_line_ends(flown):
    Path("a.replay").write_bytes(b"\xef\xbb\xbf" + write(flown).replace("\n", "\r\n").encode())
    assert to_table(load_replay(Path("a.replay"))) == to_table(flown)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("seed = 1\n", "seed = 2\n", "damaged: it has been changed"),
        (" choose ", " chose ", "damaged: it has been changed"),
        ("checksum", "sum", "damaged: 'checksum' is missing"),
        ("format = 3", "format = 4", "from a newer Cellfront"),
    ],
)
def test_a_damaged_replay_says_how(flown, old, new, cause):
    with pytest.raises(BadInput, match=cause):
        read_replay(write(flown).replace(old, new, 1))


def test_a_mangled_replay_is_refused_or_is_the_same(flown):
    rng, whole = random.Random(0), write(flown)
    for _ in range(100):
        cut = rng.randrange(len(whole))
        try:
            mangled = whole[:cut] + rng.choice(["", rng.choice('09"\n,[-') + whole[cut + 1 :]])
            assert to_table(read_replay(mangled)) == to_table(flown)
        except BadInput as error:
            assert "replay" in str(error) or "newer" in str(error)


def test_check_does_not_trust_the_checksum(flown, capsys):
    Path("a.replay").write_text(
        write(replace(flown, result=structs.replace(flown.result, scores=(9,))))
    )
    assert main(["check", "a.replay"]) == 1
    assert "do not lead to its result" in "".join(capsys.readouterr())


def test_the_command_reports_each_run_and_saves_the_last_without_pygame():
    Path("a.toml").write_text(text(SHORT))
    arguments = "raid a.toml --pilot average --games 2 --seed 7 --json -o a.replay"
    source = f"import sys; from game.cli import main; main({arguments.split()}); "
    done = python("-c", source + "assert 'pygame' not in sys.modules")
    first, last = map(json.loads, done.stdout.splitlines())
    result = load_replay(Path("a.replay")).result
    assert (done.returncode, first["seed"]) == (0, 7)
    seconds = round(result.tick / 60, 2)
    assert 0 <= last.pop("by_life") <= 1
    assert last == {
        "build": ["torpedo", "grenade"],
        "route": ["yard/turn"],
        "seed": 8,
        "score": result.scores[0],
        "wave": 1,
        "seconds": seconds,
        "won": True,
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("tiny.txt", "needs a bounded board"), ("-o a.toml", "should end in .replay"), ("no", "no")],
)
def test_the_command_names_bad_input(capsys, arguments, cause):
    Path("tiny.txt").write_text("ooo")
    assert main(["raid", "--pilot", "idle", *arguments.split()]) == 1
    assert cause in capsys.readouterr().err
