"""Replays and high scores: what is stored comes back, and what is damaged is named and kept."""

import random
from dataclasses import replace
from pathlib import Path

import pytest
from test_contests import DUELS

from game import BadInput
from game.formats import replay
from game.modes.arena.scores import Score, ScoreFile
from game.session.playback import Playback, recorded
from game.session.tournament import Fixture
from game.storage import paths, replays

STORED = Path(__file__).parent / "stored"
DUEL = (STORED / "duel-1.replay").read_text("utf-8")


@pytest.mark.parametrize("name", ["arena-1", "duel-1"])
def test_format_1_replays_still_play(name):
    stored = replays.load(STORED / f"{name}.replay")
    session = Playback.of(stored).session
    session.finish()
    assert recorded(session, stored.players)[1:] == stored[1:]


def test_a_saved_match_keeps_any_text_and_never_replaces_another():
    level = replace(DUELS[2], name="\"\"\"ライフ\\n''' <b>/..")
    played = Fixture("duel", level, 8, ("scout", "tactician")).session()
    end = played.finish()
    first, second = (replays.save(recorded(played, ('Árvíz "', "\\"))) for _ in range(2))
    assert {first, second} == set(replays.saved()) and first != second
    playback, players = replays.load_level_or_replay(first)
    assert (players, playback.state.level.name) == (('Árvíz "', "\\"), level.name)
    playback.jump(3)
    assert playback.state.course == end.course[:4]
    assert playback.finish().board.picture() == end.board.picture()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1\nseed", "format = 2\nseed", "format 2, from a newer Cellfront"),
        ("seed = 3", "seed = 5", "damaged"),
        ("seed = 3", 'seed = "3"', "'seed' should be a whole number"),
        ('"0 ', '"0 jump ', r"move 1 \(jump .*not a Duel move"),
        ('"0 ', '7, "0 ', "7 is not a move"),
        ("]\nlevel", '"199 kill 1,1"]\nlevel', "do not lead to its result"),
        ("generation = ", "generation = 1", "do not lead to its result"),
        ("[result]", "[other]", "'result' is missing"),
        ('mode = "duel"', 'mode = "clash"', "clash, which has no replays"),
        ('mode = "duel"', 'mode = "arena"', "damaged: Arena maps are"),
        ("#", "?", "in its level, line"),
    ],
)
def test_a_damaged_replay_says_how(tmp_path, old, new, cause):
    path = tmp_path / "match.replay"
    assert old in DUEL
    path.write_text(DUEL.replace(old, new, 1))
    with pytest.raises(BadInput, match=f"match.replay: .*{cause}"):
        replays.load_level_or_replay(path)


def test_a_mangled_replay_is_refused_or_plays_the_same():
    rng, whole = random.Random(0), Playback.of(replay.read(DUEL)).session.finish()
    for _ in range(150):
        cut = rng.randrange(len(DUEL))
        text = DUEL[:cut] + rng.choice(["", rng.choice('09"\n,[-') + DUEL[cut + 1 :]])
        try:
            assert Playback.of(replay.read(text)).session.finish().course == whole.course
        except BadInput as error:
            assert "replay" in str(error)


def score(points, initials="ABC"):
    return Score(initials, points, 1, "2026-01-02")


@pytest.fixture
def table(home):
    home.mkdir(parents=True)
    return paths.scores_file()


def test_format_1_scores_still_open(table):
    table.write_bytes((STORED / "scores-1.toml").read_bytes())
    assert ScoreFile().rows == [score(2500, "ÉVA"), score(90)]


def test_the_ten_best_are_kept_even_by_two_games_at_once():
    first, second = ScoreFile(), ScoreFile()
    for points in range(10, 130, 10):
        (first if points % 20 else second).add(score(points))
    kept = ScoreFile()
    assert [one.points for one in kept.rows] == list(range(120, 20, -10))
    assert kept.admits(31) and not kept.admits(30)


@pytest.mark.parametrize(
    ("old", "new", "left"),
    [("points = 90", 'points = "x"', 1), ("[[scores]]", "[[scores", 0), ("format", "\0", 0)],
)
def test_a_damaged_score_file_is_named_and_kept(table, old, new, left):
    damaged = (STORED / "scores-1.toml").read_text("utf-8").replace(old, new)
    table.write_text(damaged, "utf-8")
    file = ScoreFile()
    file.add(score(5))
    assert "damaged" in file.problem and "scores.damaged-1.toml" in file.problem
    assert table.with_name("scores.damaged-1.toml").read_text("utf-8") == damaged
    assert len(ScoreFile().rows) == left + 1


def test_a_newer_score_file_is_left_alone(table):
    table.write_text("format = 2")
    assert "Not saved" in (message := ScoreFile().add(score(5))) and "newer Cellfront" in message
    assert table.read_text() == "format = 2"
