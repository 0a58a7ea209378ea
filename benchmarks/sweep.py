"""Every pattern file in a folder through the real loop: lens, census, rewind, selection, export.

    python benchmarks/sweep.py FOLDER

Exits with 1 if any file raises, or does not come back from the rewind or the export as it was.
"""

import sys
import traceback
from pathlib import Path
from time import perf_counter

from rig import private_home  # isort: skip

import pygame
from driver import Driver
from verdicts import report

from game import BadInput
from game.formats import files

GENERATIONS = 12
EXPORTS = ".rle", ".cells", ".lif", ".toml", ".png", ".gif"


def surveyed(game: Driver) -> None:
    lens = game.scene.lens_controls.lens
    while not (lens.survey and lens.survey.board is game.board):
        game.wait(0.05)


def same(first, second) -> bool:
    """Wherever on the plane they are."""
    squares = (board.cells.squares() for board in (first, second))
    one, other = (each.moved(-each.bounds().x, -each.bounds().y) for each in squares)
    return one.equals(other)


def played(game: Driver, path: Path, out: Path, export: int) -> None:
    game.post(pygame.DROPFILE, file=str(path))
    game.wait()
    assert game.screen == "Sandbox", game.screen
    start = game.board
    game.keys("l u")
    surveyed(game)
    game.post(pygame.MOUSEMOTION, pos=game.scene.view.rect.center)
    game.keys("n " * GENERATIONS)
    surveyed(game)
    game.keys("b " * GENERATIONS)
    while game.board.generation:
        game.wait()
    assert same(game.board, start), "the rewind gave another board"
    game.keys("ctrl+a ctrl+c")
    game.keys("f f")
    game.director.settings.folder = str(out)
    game.keys("ctrl+e" + " right" * export + " enter")
    for written in out.iterdir():
        if written.suffix in files.FORMATS:
            assert same(files.read(written).board(), start), f"{written.suffix} gave another board"
    assert any(out.iterdir()) or "Not exported" in game.director.toast.message


def readable(path: Path) -> bool:
    try:
        return bool(files.read(path))
    except BadInput:
        return False


if __name__ == "__main__":
    found = sorted(path for path in Path(sys.argv[1]).resolve().rglob("*") if path.is_file())
    patterns, failed, times = [*filter(readable, found)], 0, {}
    for number, pattern in enumerate(patterns):
        with private_home() as home:
            (home / "out").mkdir()
            player, began = Driver(), perf_counter()
            try:
                played(player, pattern, home / "out", number % len(EXPORTS))
            except Exception:
                failed += 1
                print(f"       {pattern}\n{traceback.format_exc()}", flush=True)
            times[pattern.name] = perf_counter() - began
            player.app.close()
    slowest = max(times, key=times.__getitem__)
    print(f"       {len(patterns)} of {len(found)} files are patterns; {slowest} took the longest,")
    print(f"       {times[slowest]:.1f} s")
    sys.exit(not report("files that failed", failed, "", most=0))
