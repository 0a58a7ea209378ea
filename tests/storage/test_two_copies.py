"""Kills in the middle of a write, and two copies of the game at once."""

import subprocess
import sys

import pytest
from helpers import STORED

from game import BadInput, from_picture, mode_registry
from game.formats.level import Level
from game.modes.arena.saves import ArcadeScore, ArcadeScores
from game.storage import library, paths
from game.storage.settings import Settings, SettingsFile


def python(source, *arguments):
    """Starts a process that can import the driver."""
    path = f"import sys; sys.path.insert(0, {str(STORED.parent)!r})\n"
    return subprocess.Popen([sys.executable, "-c", path + source, *arguments])


def test_a_kill_in_the_middle_of_a_save_leaves_the_old_level():
    board = from_picture("oo")
    path = library.save(Level({}, board.box, name="Mine"), board)
    source = """
import os, pathlib
from game.storage import atomic
atomic.write(pathlib.Path(sys.argv[1]), (p or os._exit(9) for p in (b"#" * 99_999, b"")))
"""
    assert python(source, str(path)).wait() == 9
    assert [entry.contents.board().picture() for entry in library.own()] == ["oo"]


def test_two_copies_racing_to_add_rows_lose_none():
    source = """
from game.modes.puzzle import progress
file = progress.ProgressFile()
file.path().with_name(sys.argv[1]).touch()
while not all(file.path().with_name(name).exists() for name in "ab"):
    pass
for number in range(25):
    assert not file.save(progress.Solved(f"{sys.argv[1]}{number}", 1, ()))
"""
    path = paths.progress_file()
    path.parent.mkdir(parents=True)
    copies = [python(source, name) for name in "ab"]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert path.read_text().count("[[solved]]") == 50


def test_two_equal_scores_are_both_kept():
    for file in (ArcadeScores(),) * 2:
        file.save(ArcadeScore(initials="AAA", points=10, won=1, date="2026-01-01"))
    assert len(ArcadeScores().rows) == 2


def test_two_copies_keep_each_others_settings():
    first, second = SettingsFile(mode_registry.options()), SettingsFile(mode_registry.options())
    first.settings.speed, second.settings.muted = 30, True
    first.store()
    second.store()
    assert SettingsFile(mode_registry.options()).settings == Settings(
        speed=30, muted=True, modes=mode_registry.options()
    )


def test_settings_that_a_newer_copy_wrote_meanwhile_are_left_alone(settings):
    file = SettingsFile(mode_registry.options())
    settings(format=2)
    file.settings.speed = 30
    with pytest.raises(BadInput, match="newer"):
        file.store()
    assert paths.settings_file().read_text() == "format = 2\n"
