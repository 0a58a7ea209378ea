"""No command writes a picture over a pattern or a level."""

from contextlib import suppress
from pathlib import Path

import pytest

from game.cli import main

GLIDER = "x = 3, y = 3\nbo$2bo$3o!"
COMMANDS = pytest.mark.parametrize("line", ["{} --frames 1 --screenshot {}", "run {} -o {}"])


@COMMANDS
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize("source", ["a.rle", "b.rle"])
def test_a_link_does_not_lead_a_picture_onto_a_pattern(capsys, line, link, source):
    for name in ("a.rle", "b.rle"):
        Path(name).write_text(GLIDER)
    with suppress(OSError):
        link(Path("link.png"), "a.rle")
    if not Path("link.png").exists():
        pytest.skip("Windows lets only some users make such a link")
    assert main(line.format(source, "link.png").split()) == 1
    assert "link.png: this file is not a picture" in capsys.readouterr().err
    assert Path("a.rle").read_text() == GLIDER


@pytest.mark.parametrize("target", ["a.rle", "damaged.toml"])
def test_a_screenshot_spares_a_pattern_even_a_damaged_one(target):
    Path("a.rle").write_text(GLIDER)
    Path("damaged.toml").write_text("board = ")
    before = Path(target).read_text()
    assert main(["a.rle", "--frames", "1", "--screenshot", target]) == 1
    assert Path(target).read_text() == before


def test_a_screenshot_takes_any_name_where_nothing_is_lost():
    Path("empty.tmp").touch()
    Path("damaged.png").write_bytes(b"stale")
    for name in ("new.out", "new.out", "empty.tmp", "damaged.png"):
        assert main(["--frames", "1", "--screenshot", name]) == 0
        assert Path(name).read_bytes().startswith(b"\x89PNG")
