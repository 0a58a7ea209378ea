"""All that a player stored with the first release opens whole."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest
from helpers import STORED, load_replay, replay_of

from game import mode_registry
from game.modes.arena.saves import ClassicScores
from game.modes.puzzle import campaign
from game.modes.puzzle.progress import ProgressFile
from game.modes.puzzle.rules.attempt import Attempt
from game.plugins.teams import team_populations
from game.storage import library, paths, replays, unsaved
from game.storage.settings import SettingsFile

RELEASE = STORED / "release-1"


@pytest.fixture(autouse=True)
def player(home):
    for folder in ("config", "data"):
        shutil.copytree(RELEASE / folder / "cellfront", home, dirs_exist_ok=True)
    yield
    assert not list(home.rglob("*.damaged-*"))


def stored(path):
    return tomllib.loads(path.read_text("utf-8"))


def test_levels_and_the_autosave_run_as_they_did():
    expected = {}
    for line in (RELEASE / "at-50.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        expected[Path(row["file"]).name] = row["population"], row.get("teams", {})
    found = {}
    for path in [*(entry.path for entry in library.own()), *unsaved.autosaves()]:
        level = library.load(path)
        assert not level.warnings and level.name == stored(path).get("name", path.stem)
        board = level.board().after(50)
        found[path.name] = board.population, team_populations(board)
    assert found == expected


def test_replays_lead_to_their_results():
    assert len(replays.saved()) == 3
    for match in map(load_replay, replays.saved()):
        again = replay_of(match.verify())
        assert (again.inputs, again.result) == (match.inputs, match.result)


def test_scores():
    expected, file = stored(paths.scores_file())["scores"], ClassicScores()
    assert [file.written(row) for row in file.rows] == expected and not file.problem


def test_settings():
    expected, file = stored(paths.settings_file()), SettingsFile(mode_registry.options())
    assert expected.items() <= {"format": 1, **file.settings.table()}.items() and not file.problem


def test_every_star_belongs_to_a_puzzle_that_its_solution_still_wins():
    count, file = len(stored(paths.progress_file())["solved"]), ProgressFile()
    stops = (stop for chapter in campaign.chapters() for stop in chapter.puzzles)
    levels = {stop.key: stop.entry.read() for stop in stops if file.best(stop.key).stars}
    own = library.load(library.path_for("My shelter"))
    levels[file.key_for(own)] = own
    assert len(levels) == count and not file.problem
    for key, level in levels.items():
        best = file.best(key)
        assert Attempt.start(level).placed(*best.solution).stars == best.stars == 3


def test_the_screens_that_show_them_open(start):
    game = start()
    game.director.show_title()
    for label in ("Puzzles", "Arcade run", "Records", "Replays", "Wall levels", "Settings"):
        game.click(label)
        assert game.screen != "Title" and "damaged" not in game.director.toast.message
        game.director.show_title()


def test_an_own_puzzle_opens_with_its_solution_in_place(start):
    game = start(library.path_for("My shelter").read_text("utf-8"))
    assert game.scene.attempt.stars == 3
