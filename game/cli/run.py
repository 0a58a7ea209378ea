"""`cellfront run`: advance files without a window."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from game.cli import bar, values
from game.engine import BadInput, Board, Edge
from game.engine.board import MAX_PICTURE
from game.engine.errors import one_of
from game.formats import files, progress
from game.formats.level import Level
from game.plugins.mutants import Mutants
from game.plugins.teams import team_populations
from game.storage import assets, atomic
from game.view.look import Look
from game.view.tracks import Tracks

_IMAGES = (".png", ".gif")


def main(argv: Sequence[str]) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(argv)
    if options.output and len(options.files) > 1:
        parser.error("-o writes one file, so it takes one FILE")
    if options.size and options.edge is Edge.INFINITE:
        parser.error("the infinite plane has no --size")
    options.rule = None if options.rule is None else assets.rule_called(options.rule)

    status = 0
    for name in options.files:
        try:
            _run(name, options)
        except BadInput as error:
            status = 1
            print(f"cellfront: {error}", file=sys.stderr)
            if options.json:
                print(json.dumps({"file": name, "error": str(error)}), flush=True)
    return status


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="cellfront run", description="Advance levels or patterns and print the result."
    )
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help="a level, or a pattern in any format")
    add("-g", "--generations", metavar="N", type=values.at_least(0), default=0, help="default 0")
    add("--rule", metavar="R", help="a Life-like rule, such as B36/S23 or HighLife")
    add("--edge", metavar="E", type=values.explained(Edge.parse), help=", ".join(Edge))
    add("--size", metavar="WxH", type=values.size, help="centre the pattern on a bounded board")
    add("--seed", metavar="S", type=int, help="decides where mutants land")
    add(
        "--mutants",
        metavar="RATE",
        type=values.explained(lambda text: Mutants(rate=float(text))),
        help="the mean number of mutants a generation",
    )
    add("--json", action="store_true", help="print one JSON object for each file")
    kinds = " ".join([*files.FORMATS, *_IMAGES])
    add("-o", "--output", metavar="OUT", type=Path, help=f"write a file instead: {kinds}")
    return parser


def _run(name: str, options: Namespace) -> None:
    if options.output:
        with files.naming(options.output):
            one_of([*files.FORMATS, *_IMAGES], "extension", options.output.suffix)
    with files.naming(name):
        with bar.showing(f"Reading {name}"):
            level = _overridden(files.read(Path(name)), options)
        for warning in level.warnings:
            _warn(name, warning)
        tracks = Tracks() if options.output and options.output.suffix.lower() == ".png" else None
        with bar.showing(name):
            board = _advanced(level.board(), options.generations, tracks)
    if options.output:
        with files.naming(options.output), bar.showing(f"Writing {options.output}"):
            _write(options.output, level, board, tracks)
    if options.json:
        print(json.dumps(_summary(name, level, board)), flush=True)
    elif not options.output:
        _print_picture(name, board, spaced=len(options.files) > 1)


def _overridden(level: Level, options: Namespace) -> Level:
    if options.size:
        edge = Edge.DEAD if level.edge is Edge.INFINITE else level.edge
        level = replace(level.resized(*options.size), edge=edge)
    if options.mutants:
        level = replace(level, plugins=(*level.plugins, options.mutants))
    flags = {key: getattr(options, key) for key in ("rule", "edge", "seed")}
    return replace(level, **{key: value for key, value in flags.items() if value is not None})


def _advanced(board: Board, generations: int, tracks: Tracks | None) -> Board:
    for generation in range(generations):
        progress.report(generation, generations)
        if tracks and generations - generation <= tracks.length:
            tracks.record(board)
        board = board.step()
    return board


def _summary(name: str, level: Level, board: Board) -> dict[str, object]:
    summary = {"file": name, "generation": board.generation, "population": board.population}
    extras = {"teams": team_populations(board), "warnings": level.warnings}
    return summary | {key: value for key, value in extras.items() if value}


def _print_picture(name: str, board: Board, *, spaced: bool) -> None:
    if board.box.area > MAX_PICTURE:
        raise BadInput(
            f"{name}: {board.box.width:,} x {board.box.height:,} squares are too many to print; "
            "use --json for the figures, or -o to write a file"
        )
    if picture := board.picture():
        print(picture)
    if spaced:
        print()


def _write(path: Path, level: Level, board: Board, tracks: Tracks | None) -> None:
    if kind := files.FORMATS.get(path.suffix.lower()):
        atomic.write_text(path, kind.write(level, board))
        if losses := kind.losses(board):
            _warn(path, f"this format does not hold {', '.join(losses)}")
        return
    from game.view import film  # Pillow is slow to import.

    if path.suffix.lower() == ".gif":
        image = film.gif(level.board(), board.generation, Look(), Tracks())
    else:
        image = film.png(board, Look(), tracks)
    atomic.write(path, [image])


def _warn(name: Path | str, warning: str) -> None:
    print(f"cellfront: {name}: warning: {warning}", file=sys.stderr)
