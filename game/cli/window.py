"""`cellfront [FILE]`: open the game's window."""

import gc
import os
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from game import mode_registry
from game.cli import flags, progress_bar
from game.storage import replays
from game.view import export


def main(argv: Sequence[str]) -> int:
    parser = ArgumentParser(
        prog="cellfront",
        description="An arcade Game of Life. With no FILE, it opens the title menu.",
        epilog="Without a window, 'cellfront run' advances a file, 'cellfront check' validates "
        "levels, 'cellfront match' plays bots against each other, and 'cellfront raid' lets a "
        "computer pilot fly. 'cellfront serve' and 'cellfront join' are for matches between "
        "machines. Each has its own --help.",
    )
    add = parser.add_argument
    add("file", metavar="FILE", nargs="?", type=Path, help="a level, pattern or replay to open")
    add("--frames", metavar="N", type=flags.at_least(1), help="quit after N frames")
    add("--screenshot", metavar="PNG", type=Path, help="save the last frame")
    options = parser.parse_args(argv)
    if options.screenshot:
        export.check_picture(options.screenshot, options.file)
    contents = None
    if options.file:
        with progress_bar.showing(f"Reading {options.file}"):
            contents = replays.load_level_or_replay(options.file, mode_registry.games())

    with importing():
        from game.shell.app import play
    play(contents, options.frames, options.screenshot)
    return 0


@contextmanager
def importing() -> Iterator[None]:
    """Wraps the import of the screens, which is late so that other commands never load pygame."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    gc.disable()  # Importing makes many objects and no garbage.
    yield
    gc.enable()
