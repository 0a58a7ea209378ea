"""`cellfront match`."""

import json

import pytest
from helpers import python

from game.cli import main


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


def test_scores_are_listed_and_the_scoring_is_hills_unless_it_is_given(match, tmp_path):
    (tmp_path / "a.toml").write_text('size = [24, 16]\nboard = "."')
    line = "a.toml --mode arena --red scout --blue scout:180s --json --scores"
    classic = json.loads(match(f"{line} --scoring classic").out)
    assert classic == {"red": 1, "blue": 0, "draw": 0, "scores": [[90, 0]]}
    ((red, blue),) = json.loads(match(line).out)["scores"]
    assert red > 90 and blue == 0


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
        ("--mode duel --red= --blue scout", "unknown bot"),
        ("--mode duel --red master:glider --blue scout", "only Arena bots"),
        ("--mode duel --red scout --blue scout --games 0", "at least 1"),
        ("--mode clash --red scout --blue scout", "invalid choice"),
    ],
)
def test_bad_usage(match, capsys, line, cause):
    with pytest.raises(SystemExit, match="2"):
        match(line)
    assert cause in capsys.readouterr().err
