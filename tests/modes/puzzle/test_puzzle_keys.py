"""The stars on a player's own puzzle follow its data."""

import pytest

from game.formats import files, toml_level
from game.modes.puzzle.progress import ProgressFile, Solved, key_of

PUZZLE = r"""
name = "Erdő \"1\" \\u001b \u001b \u007f \t"
board = "R#B.\n....\n...."
[plugins.mutants]
rate = 0.00001
[plugins.player_cells]
enabled = false
[puzzle]
colour = "red"
budget = {wall = 1, cell = 2}
goals = [{kind = "survive", cells = 3}, {kind = "reach", area = "A", team = "red"}]
areas = "+A\n.b"
"""
KEY = "40e12e45463354fd"
RELEASED_KEYS = {
    "tomlkit 0.13.0": "9c8a5f03d35489fc",
    "tomlkit 0.13.2": "1ef99f24d969c536",
    "tomlkit 0.15.0": "2104bea3cccc5748",
}


def test_the_key_never_changes_with_the_wording_or_by_saving():
    level = files.parse(PUZZLE.replace("wall = 1, cell = 2", "cell=2, wall=1").replace("Erdő", "x"))
    assert key_of(level) == key_of(files.parse(toml_level.write(level, level.board()))) == KEY


@pytest.mark.parametrize(
    ("old", "new"),
    [("R#B.", "R#Bo"), ("+A", "A+"), ("wall = 1", "wall = 2"), ("= 3", "= 4"), ("0.00001", "1")],
)
def test_a_puzzle_that_plays_differently_has_another_key(old, new):
    assert key_of(files.parse(PUZZLE.replace(old, new))) != KEY


@pytest.mark.parametrize("old_key", RELEASED_KEYS.values(), ids=RELEASED_KEYS)
def test_stars_are_carried_over_and_never_replace_better_ones(old_key):
    level = files.parse(PUZZLE)
    ProgressFile().save(Solved(old_key, 2, ()))
    assert ProgressFile().key_for(level) == KEY
    assert ProgressFile().best(KEY).stars == 2
    ProgressFile().save(Solved(KEY, 3, ()))
    ProgressFile().key_for(level)
    assert ProgressFile().best(KEY).stars == 3
