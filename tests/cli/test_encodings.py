"""Names that the system's file names, or its output, cannot hold."""

import io
import os
import sys
from pathlib import Path

import pytest

from game import BadInput
from game.cli import main
from game.storage import folders, library


@pytest.fixture
def latin_1(monkeypatch):
    monkeypatch.setattr(os, "fsencode", lambda path: os.fspath(path).encode("latin-1"))


def test_a_file_name_keeps_every_letter_that_the_system_has(latin_1):
    stems = [library.stem_for(name) for name in ("Erdő", "Café", "生命")]
    assert stems == ["erdo", "café", "u751fu547d"]


def test_save_and_export_keep_the_name_inside_the_file(start, latin_1, tmp_path):
    game = start('name = "Erdő"\nboard = "ooo"')
    game.keys("ctrl+s enter")
    game.keys("ctrl+e enter")
    for path in (library.own()[0].path, tmp_path / "erdo.rle"):
        assert (path.stem, library.load(path).name) == ("erdo", "Erdő")


def test_a_typed_path_that_no_file_can_have_is_refused(latin_1):
    with pytest.raises(BadInput, match="file names cannot hold"):
        folders.typed("~/Erdő.rle", Path())


def test_output_escapes_what_its_encoding_lacks(monkeypatch):
    Path("Erdő.toml").write_text('board = "o"')
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(output := io.BytesIO(), "cp1252"))
    assert main(["check", "Erdő.toml"]) == 0
    assert rb"Erd\u0151.toml" in output.getvalue()
