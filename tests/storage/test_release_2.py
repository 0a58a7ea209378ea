"""All that a player stored with the second release opens whole.

Its long Raid replays are played through by `.ci/run`.
"""

import shutil
import tomllib
from dataclasses import replace

import pytest
from helpers import STORED, load_replay

from game import mode_registry, notices
from game.engine import Squares
from game.modes.arena import saves as arcade
from game.modes.puzzle.progress import ProgressFile
from game.modes.raid import saves
from game.modes.raid.scores import Medal, RaidScores, Table, level_key
from game.modes.raid.screens.setup import RaidSetupScreen
from game.storage import library, paths, replays, unsaved
from game.storage.settings import SettingsFile

RELEASED_MAZE = "1c72a6fef8df2992"
"""The key of that level as it was released."""


@pytest.fixture(autouse=True)
def player(home):
    for folder in ("config", "data"):
        shutil.copytree(STORED / "release-2" / folder / "cellfront", home, dirs_exist_ok=True)
    yield
    assert not list(home.rglob("*.damaged-*")) and not notices.take()


def stored(path):
    return tomllib.loads(path.read_text("utf-8"))


def shipped(name):
    return next(level for level in library.maps(".") if level.name == name)


def test_the_matches_lead_to_their_results():
    matches = [load_replay(path) for path in replays.saved() if "raid" not in path.name]
    assert len({match.verify().state.mode for match in matches}) == 3


def test_every_score_is_in_the_table_of_its_replay():
    expected = stored(RaidScores.path())["scores"]
    for _ in range(2):  # The second time, the file has been migrated.
        file = RaidScores()
        for row, old in zip(file.rows, expected, strict=True):
            assert file.written(row) == old | {"field": row.field}
            replay = load_replay(file.replay_path(row))
            assert (row.table, row.points) == (Table.of(replay.settings), *replay.result.scores)
    medals = [level.name for level in library.maps(".") if file.medal(level)]
    assert sorted(medals) == ["Carousel", "Fortress", "Maze", "Ricochet"]


@pytest.mark.parametrize("has_replay", [True, False])
def test_a_score_under_a_name_goes_to_the_level_that_was_flown(has_replay):
    """The player has a Maze of their own too. One score was won on another level of that name."""
    own = replace(shipped("Maze"), marks={"#": Squares.at(3, 3)})
    library.save(own, own.board())
    scores = RaidScores.path()
    scores.write_text(scores.read_text().replace('"Fortress"', '"Maze"'))
    if not has_replay:
        shutil.rmtree(scores.with_name("replays"))
    fields = {row.points: row.field for row in RaidScores().rows}
    assert fields[81_380] == RELEASED_MAZE
    assert fields[46_740] == (level_key(own) if has_replay else RELEASED_MAZE)


def test_old_tables_and_medals_stay_on_show_as_they_were_won(start):
    """The medals follow from the released files: 81,380 in the Maze was over gold's 65,000."""
    assert RaidScores().medal(shipped("Maze")) is Medal.GOLD
    game = start()
    game.director.push(RaidSetupScreen(game.director, shipped("Maze")))
    game.wait()
    assert "score 1" not in [widget.id for widget in game.scene.form.widgets]
    game.click("earlier")
    game.click("score 1")
    game.until(lambda: game.screen == "Replay")
    assert game.session.state.rules.id == 1


def test_the_saved_raid_goes_on_where_it_was_left_and_is_saved_again(start):
    old = stored(paths.mode_folder("raid") / "saved-run.toml")
    game = start()
    game.director.show_title()
    game.click("raid")
    raid = game.session.state
    assert (raid.tick, raid.wave) == (old["left_at"], len(old["rests"]))
    game.director.show_title()
    (run,) = saves.under_way()
    assert len(run.replay.inputs) == len(old["moves"].splitlines())
    assert run.resumed().state.board.picture() == raid.board.picture()


def test_the_arcade_run_goes_on_with_the_players_moves(start):
    path = paths.mode_folder("arena") / "saved-run.toml"
    old = stored(path) | {"tick": 60, "moves": ["12 red glider 0 3 3"]}
    lines = 'tick = 60\nmoves = ["12 red glider 0 3 3"]'
    path.write_text(path.read_text().partition("tick = ")[0] + lines)
    game = start()
    game.director.show_title()
    game.click("Arcade run")
    game.keys("enter")
    inputs, match = game.session.inputs, game.session.state
    assert (match.tick, match.seed, match.rules.id) == (60, old["seed"], 2)
    assert [f"{tick} {move}" for tick, seat, move in inputs if not seat] == old["moves"]
    assert any(one.seat for one in inputs)
    game.director.show_title()
    assert (saved := arcade.latest("AAA")[1]).match.resumed(saved.run).inputs == inputs
    assert str(saved.run.side) == "red"


def test_settings_progress_and_the_autosave():
    expected, file = stored(paths.settings_file()), SettingsFile(mode_registry.options())
    assert expected.items() <= {"format": 1, **file.settings.table()}.items() and not file.problem
    assert len(ProgressFile().rows) == len(stored(paths.progress_file())["solved"])
    (autosave,) = unsaved.autosaves()
    assert library.load(autosave).board().population


def test_the_screens_that_show_them_open(start):
    game = start()
    game.director.show_title()
    for label in ("More raids", "Arcade run", "Records", "Replays", "Wall levels", "Settings"):
        game.click(label)
        assert game.screen != "Title" and "damaged" not in game.director.toast.message
        game.director.show_title()
