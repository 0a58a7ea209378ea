"""Paths as Windows and file managers give them."""

import json
import sys
from pathlib import Path
from threading import Timer

import platformdirs
import pytest

from game.cli import main
from game.storage import atomic, folders, paths

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has them")


def test_the_tests_see_none_of_the_real_folders(tmp_path):
    used = (
        paths.settings_file(),
        paths.own_levels(),
        Path.home(),
        platformdirs.user_downloads_path(),
    )
    assert all(tmp_path in path.parents for path in used)


def test_a_link_from_a_file_manager_is_a_path(tmp_path):
    path = tmp_path / "a b#é.rle"
    for link in (path.as_uri(), path.as_uri().replace("file://", "FILE://localhost"), f'"{path}"'):
        assert folders.is_path(link) and folders.typed(link, Path.home()) == path


def test_wildcards_work_where_the_shell_leaves_them(tmp_path, capsys):
    (folder := tmp_path / "[mine]").mkdir()
    for name in ("b.rle", "a.rle", "c.txt"):
        (folder / name).write_text("o!")
    assert main(["run", str(folder / "*.rle"), "*.none", "--json"]) == 1
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    assert [Path(line["file"]).name for line in lines] == ["a.rle", "b.rle", "*.none"]
    assert main(["check", str(paths.shipped("levels") / "0?-maze.toml")]) == 0


def test_a_save_gets_past_a_file_that_is_held_for_a_moment(tmp_path, monkeypatch):
    (path := tmp_path / "held").write_text("old")
    held, replace = path.open(), Path.replace

    def as_on_windows(draft, target):
        if not held.closed:
            raise PermissionError
        replace(draft, target)

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", as_on_windows)
    Timer(0.15, held.close).start()
    atomic.write_text(path, "new")
    assert [one.read_text() for one in tmp_path.iterdir()] == ["new"]


@on_windows
def test_drives_and_hidden_files(tmp_path):
    import ctypes

    assert folders.is_path("C:") and folders.typed("C:", tmp_path) == Path("C:/")
    assert {item.path for item in folders.items(Path("C:/"))} >= set(folders._drives()) - {
        Path("C:/")
    }
    for name in ("seen", "unseen"):
        (tmp_path / name).write_text("o")
    assert ctypes.windll.kernel32.SetFileAttributesW(str(tmp_path / "unseen"), 2)
    assert [item.name for item in folders.items(tmp_path) if item.hidden] == ["unseen"]
