"""Replays, saved runs and `cellfront raid`."""

import json
import random
from pathlib import Path

import pytest
from flying import SHORT, planned, text
from helpers import python

from game import BadInput
from game.cli import main
from game.modes.raid import flights
from game.modes.raid.recording import RaidRecording, Result
from game.storage import replays
from game.work import FrameBudget


@pytest.fixture(scope="module")
def flown():
    return RaidRecording.of(flights.simulate(planned(SHORT * 3, players=2), "expert"))


@pytest.mark.parametrize("rate", [24, 144])
def test_a_replay_is_the_same_at_any_frame_rate(flown, rate):
    session, budget = replays.read(flown.text()).playback().session, FrameBudget()
    session.running = True
    while not session.state.over:
        budget.renew()
        session.update(1 / rate, budget)
    assert Result.of(session.state) == flown.result and flown.result.won


def test_a_run_goes_on_from_a_rest_as_if_it_had_never_stopped(flown):
    for checkpoint in flown.checkpoints:
        session = replays.read(flown.text()).session()
        session.jump(checkpoint.tick)
        assert session.state.offer and Result.of(session.finish()) == flown.result
    assert len(flown.checkpoints) == 2


def test_it_survives_an_editor_that_changes_line_ends(flown):
    Path("a.replay").write_bytes(b"\xef\xbb\xbf" + flown.text().replace("\n", "\r\n").encode())
    assert replays.load(Path("a.replay"))[1:] == flown[1:]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("seed = 1\n", "seed = 2\n", "damaged: it has been changed"),
        (" choose ", " chose ", "damaged: it has been changed"),
        ("checksum", "sum", "damaged: 'checksum' is missing"),
        ("rules = 1", "rules = 2", "rules of a newer Cellfront"),
        ("format = 2", "format = 3", "from a newer Cellfront"),
    ],
)
def test_a_damaged_replay_says_how(flown, old, new, cause):
    with pytest.raises(BadInput, match=cause):
        replays.read(flown.text().replace(old, new, 1))


def test_a_mangled_replay_is_refused_or_is_the_same(flown):
    rng, whole = random.Random(0), flown.text()
    for _ in range(100):
        cut = rng.randrange(len(whole))
        try:
            mangled = whole[:cut] + rng.choice(["", rng.choice('09"\n,[-') + whole[cut + 1 :]])
            assert replays.read(mangled)[1:] == flown[1:]
        except BadInput as error:
            assert "replay" in str(error) or "newer" in str(error)


def test_check_does_not_trust_the_checksum(flown, capsys):
    Path("a.replay").write_text(flown._replace(result=flown.result._replace(points=9)).text())
    assert main(["check", "a.replay"]) == 1
    assert "do not lead to its result" in "".join(capsys.readouterr())


def test_the_command_reports_each_run_and_saves_the_last_without_pygame():
    Path("a.toml").write_text(text(SHORT))
    arguments = "raid a.toml --pilot average --games 2 --seed 7 --json -o a.replay"
    source = f"import sys; from game.cli import main; main({arguments.split()}); "
    done = python("-c", source + "assert 'pygame' not in sys.modules")
    first, last = map(json.loads, done.stdout.splitlines())
    result = replays.load(Path("a.replay")).result
    assert (done.returncode, first["seed"]) == (0, 7)
    seconds = round(result.tick / 60, 2)
    assert last == {"seed": 8, "score": result.points, "wave": 1, "seconds": seconds, "won": True}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("tiny.txt", "needs a bounded board"), ("-o a.toml", "should end in .replay"), ("no", "no")],
)
def test_the_command_names_bad_input(capsys, arguments, cause):
    Path("tiny.txt").write_text("ooo")
    assert main(["raid", "--pilot", "idle", *arguments.split()]) == 1
    assert cause in capsys.readouterr().err
