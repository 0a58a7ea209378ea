"""High scores: what is stored comes back, and what is damaged is named and kept."""

import pytest
from helpers import STORED

from game.modes.arena.saves import ArcadeScore, ArcadeScores, ClassicScores
from game.storage import paths


def score(points, initials="ABC"):
    return ArcadeScore(initials=initials, points=points, won=1, date="2026-01-02")


@pytest.fixture
def table(home):
    paths.mode_folder("arena").mkdir(parents=True)
    return paths.mode_folder("arena") / "scores.toml"


def test_format_1_scores_still_open(table):
    paths.scores_file().write_bytes((STORED / "scores-1.toml").read_bytes())
    assert not ArcadeScores().rows
    assert ClassicScores().rows == [score(2500, "ÉVA"), score(90)]


def test_the_ten_best_are_kept_even_by_two_games_at_once():
    first, second = ArcadeScores(), ArcadeScores()
    for points in range(10, 130, 10):
        (first if points % 20 else second).save(score(points))
    kept = ArcadeScores()
    assert [one.points for one in kept.rows] == list(range(120, 20, -10))
    assert kept.admits(score(31)) and not kept.admits(score(30, "NEW"))


@pytest.mark.parametrize(
    ("old", "new", "left"),
    [("points = 90", 'points = "x"', 1), ("[[scores]]", "[[scores", 0), ("format", "\0", 0)],
)
def test_a_damaged_score_file_is_named_and_kept(table, old, new, left):
    damaged = (STORED / "scores-1.toml").read_text("utf-8").replace(old, new)
    table.write_text(damaged, "utf-8")
    file = ArcadeScores()
    file.save(score(5))
    assert "damaged" in file.problem and "scores.damaged-1.toml" in file.problem
    assert table.with_name("scores.damaged-1.toml").read_text("utf-8") == damaged
    assert len(ArcadeScores().rows) == left + 1


def test_a_newer_score_file_is_left_alone(table):
    table.write_text("format = 3")
    assert (
        "Not saved" in (message := ArcadeScores().save(score(5))) and "newer Cellfront" in message
    )
    assert table.read_text() == "format = 3"
