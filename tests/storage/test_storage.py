import os
from dataclasses import replace

import pytest

from game import BadInput, from_picture, mode_registry
from game.formats.level import Level
from game.storage import atomic, library, paths
from game.storage.settings import Settings, SettingsFile


@pytest.fixture
def settings_path(home):
    home.mkdir(parents=True)
    return paths.settings_file()


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "level.toml"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        atomic.write_text(path, "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    "name", ["../../x", "/etc/x", "..", "a\\b:c", "NUL", "ライフ" * 40, "<b>\"'"]
)
def test_a_name_stays_text_and_never_steers_the_file(name):
    board = from_picture("o")
    path = library.save(Level({}, board.box, name=name), board)
    assert path.parent == paths.own_levels()
    assert [entry.contents.name for entry in library.own()] == [name]


def test_one_broken_level_does_not_hide_the_others():
    paths.own_levels().mkdir(parents=True)
    (paths.own_levels() / "bad.toml").write_text("board = 3")
    (paths.own_levels() / "good.toml").write_text('board = "o"')
    assert {type(entry.contents) for entry in library.own()} == {BadInput, Level}


def test_loading_refuses_what_would_make_no_board(tmp_path):
    (tmp_path / "bad.rle").write_text("x = 3, y = 1, rule = B3/S23:P999999,999999\n3o!")
    with pytest.raises(BadInput, match=r"bad\.rle: .*board"):
        library.load(tmp_path / "bad.rle")


def test_settings_are_stored_with_their_format_and_with_keys_unknown_here(settings_path):
    settings_path.write_text("format = 1\nvolume = 3")
    file = SettingsFile(mode_registry.options())
    file.settings.speed = 30
    file.store()
    assert SettingsFile(mode_registry.options()).settings == Settings(
        speed=30, modes=mode_registry.options()
    )
    assert settings_path.read_text().startswith("format = 1\n")
    assert "\nvolume = 3\n" in settings_path.read_text()


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("density = [", Settings()),
        ("density = 55\nspeed = -4", Settings(density=55)),
        ('density = true\nrule = "B9/S"\nedge = "infinite"', Settings(edge="infinite")),
    ],
)
def test_damaged_settings_are_copied_aside(settings_path, text, kept):
    settings_path.write_text(text)
    file = SettingsFile(mode_registry.options())
    assert file.settings == replace(kept, modes=mode_registry.options())
    assert "settings.damaged-1.toml" in file.problem
    assert settings_path.with_name("settings.damaged-1.toml").read_text() == text
    assert not SettingsFile(mode_registry.options()).problem


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("density = true", "'density' should be a whole number"),
        ("speed = -4", "'speed' cannot be -4"),
        ('muted = "yes"', "'muted' should be true or false"),
        ('duel_red = "nobody"', "'duel_red' cannot be 'nobody'"),
        ("keys = { undo = 1 }", "should be text in quotes"),
        ('rule = "B9/S"', "'rule': "),
    ],
)
def test_a_bad_setting_is_named_with_its_cause(settings_path, line, cause):
    settings_path.write_text(line)
    file = SettingsFile(mode_registry.options())
    assert cause in file.problem
    assert file.settings == Settings(modes=mode_registry.options())


def test_settings_from_a_newer_game_are_left_alone(settings_path):
    settings_path.write_text("format = 2")
    file = SettingsFile(mode_registry.options())
    file.settings.speed = 30
    file.store()
    assert "newer" in file.problem
    assert settings_path.read_text() == "format = 2"
