"""No value in a stored file takes a screen, or the start, down."""

import re
import shutil
from pathlib import Path

import pytest
from helpers import STORED, load_replay

from game import BadInput, mode_registry
from game.modes.arena.achievements import AchievementFile
from game.modes.arena.saves import ArcadeScores, ClassicScores
from game.modes.puzzle.progress import ProgressFile
from game.modes.raid.scores import RaidScores
from game.storage import library, paths
from game.storage.settings import SettingsFile

UNPRINTABLE = {
    "long": "9" * 5000,
    "hex": "0x" + "f" * 5000,
    "hex in a list": "[0x" + "f" * 5000 + "]",
    "nested lists": "[" * 2000 + "]" * 2000,
    "nested keys": "{" + "a." * 1200 + "a = 1}",
}
ODD = UNPRINTABLE | {
    "large": "9" * 4300,
    "negative": "-5",
    "not a number": "nan",
    "control codes": r'"\u0000\u001b\n\U0010ffff"',
    "long text": '"' + "W" * 20_000 + '"',
}


def each(values):
    return pytest.mark.parametrize("value", values.values(), ids=values)


def changed(name, key, value):
    """A stored file with that as the first value of a key."""
    text = (STORED / name).read_text("utf-8")
    text, found = re.subn(rf"(?m)^{key} = .*", lambda _: f"{key} = {value}", text, count=1)
    assert found
    return text


def store(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def test_a_replay_with_a_negative_length_is_a_card_that_can_be_deleted(start):
    paths.replays().mkdir(parents=True)
    path = Path(shutil.copy(STORED / "negative.replay", paths.replays()))
    with pytest.raises(BadInput, match="damaged: 'generation' should be at least 0"):
        load_replay(path)
    game = start()
    game.click("Replays")
    game.tab_to("negative.replay")
    game.keys("delete")
    game.click("Delete it")
    assert game.screen == "Replays" and not path.exists()


@each(ODD)
def test_a_replay_plays_or_is_called_damaged(tmp_path, value):
    for key in ("format", "seed", "red", "generation"):
        path = store(tmp_path / "a.replay", changed("duel-1.replay", key, value))
        try:
            (match := load_replay(path)).summary()
            match.playback()
        except BadInput as error:
            assert "damaged" in str(error) and len(str(error)) < 500


@each(ODD)
def test_a_bad_number_in_a_score_or_a_star_is_named_and_kept(value):
    for file, path, key in [
        (ClassicScores, paths.scores_file(), "points"),
        (ArcadeScores, paths.mode_folder("arena") / "scores.toml", "won"),
        (ProgressFile, paths.progress_file(), "stars"),
        (ProgressFile, paths.progress_file(), "solution"),
    ]:
        text = changed(f"{path.stem}-1.toml", key, value)
        store(path, text)
        problem = file().problem
        assert "damaged" in problem and len(problem) < 500
        assert path.with_name(problem.split()[-1][:-1]).read_text("utf-8") == text
        assert not file().problem


def test_a_score_whose_replay_has_an_impossible_name_says_that_it_is_missing():
    row = r'{initials = "A", points = 5, date = "", won = 0, replay = "a\u0000.replay"}'
    store(ArcadeScores.path(), f"format = 2\nscores = [{row}]")
    file = ArcadeScores()
    with pytest.raises(BadInput, match="No such file"):
        load_replay(file.replay_path(file.rows[0]))


def test_a_vast_score_does_not_cost_the_others():
    store(paths.scores_file(), changed("scores-1.toml", "points", ODD["hex"]))
    assert len(ClassicScores().rows) == 1


@each(UNPRINTABLE)
def test_unprintable_settings_are_set_aside_at_the_start_and_left_alone_later(value):
    text = f"unknown = {value}"
    path = store(paths.settings_file(), text)
    file = SettingsFile(mode_registry.options())
    assert "settings.damaged-1.toml" in file.problem
    store(path, text)
    file.settings.speed = 30
    with pytest.raises(BadInput, match="damaged, and is left as it is"):
        file.store()
    assert path.read_text() == text


@each(UNPRINTABLE)
def test_a_level_with_an_unprintable_value_is_refused(tmp_path, value):
    for line in ("seed = @", "size = [@, 1]", "plugins.mutants.rate = @", "puzzle.solution = [@]"):
        with pytest.raises(BadInput):
            library.load(store(tmp_path / "a.toml", 'board = "o"\n' + line.replace("@", value)))


@pytest.mark.parametrize("name", ["hex", "large", "nested keys", "control codes", "long text"])
@pytest.mark.parametrize("keys", [("points", "stars", "generation"), ("date", "puzzle", "red")])
def test_every_screen_that_reads_a_stored_file_opens(start, name, keys):
    value = ODD[name]
    store(paths.scores_file(), changed("scores-1.toml", keys[0], value))
    store(paths.progress_file(), changed("progress-1.toml", keys[1], value))
    store(paths.replays() / "a.replay", changed("duel-1.replay", keys[2], value))
    settings = (f"{key} = {value}" for key in ("folder", "initials", "background", "unknown"))
    store(paths.settings_file(), "\n".join(settings))
    game = start()
    for label in ("Arcade run", "Puzzles", "Records", "Replays", "Settings", "Open a file"):
        game.click(label)
        assert game.screen != "Title"
        game.director.show_title()
    game.director.settings.speed = 30
    game.wait(3)
    assert SettingsFile(mode_registry.options()).settings.speed == 30


@pytest.mark.parametrize(
    "screen", ["Records", "More raids", "Wall levels", "Puzzles", "Arcade run"]
)
def test_a_file_that_is_cut_short_is_named_whichever_screen_meets_it(start, screen):
    met = {
        "More raids": RaidScores,
        "Wall levels": RaidScores,
        "Puzzles": ProgressFile,
        "Arcade run": ArcadeScores,
    }
    game = start()
    kinds = (
        [met[screen]]
        if screen in met
        else [RaidScores, ArcadeScores, AchievementFile, ProgressFile]
    )
    for kind in kinds:
        store(kind.path(), "format = 1\n[[sco")
    game.click(screen)
    if screen == "Arcade run":
        game.click("High scores")
    game.wait()
    for kind in kinds:
        assert f"{kind.title}, {kind.path().name}, is damaged" in game.director.toast.message
