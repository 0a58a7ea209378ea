"""`cellfront run`: advance files without a window."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from game.cli import values
from game.engine import BadInput, Board, Edge
from game.engine.board import MAX_PICTURE
from game.formats import files
from game.formats.level import Level
from game.plugins.mutants import Mutants
from game.plugins.teams import team_populations
from game.storage import assets, atomic

_PATIENCE = 0.5
"""The seconds that a run may take before it shows its progress."""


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
    add("files", metavar="FILE", nargs="+", help="a level, an RLE file or a bare picture")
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
    add("-o", "--output", metavar="OUT", type=Path, help="write a .toml, .rle or .txt file")
    return parser


def _run(name: str, options: Namespace) -> None:
    if options.output:
        with files.naming(options.output):
            files.writer(options.output)  # Refuse an unknown format before a long run.
    with files.naming(name):
        level = _overridden(files.read(Path(name)), options)
        board = level.board()
        for _ in _progress(options.generations, name):
            board = board.step()
    if options.output:
        _write(options.output, level, board)
    if options.json:
        print(json.dumps(_summary(name, board)), flush=True)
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


def _progress(generations: int, name: str) -> Iterable[int]:
    if not sys.stderr.isatty():
        return range(generations)
    from tqdm import trange  # Slow to import, and scripts have no use for it.

    return trange(generations, desc=name, unit=" gen", delay=_PATIENCE, leave=False)


def _summary(name: str, board: Board) -> dict[str, object]:
    summary = {"file": name, "generation": board.generation, "population": board.population}
    teams = team_populations(board)
    return {**summary, "teams": teams} if teams else summary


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


def _write(path: Path, level: Level, board: Board) -> None:
    with files.naming(path):
        text, losses = files.writer(path)(level, board)
        atomic.write_text(path, text)
    if losses:
        print(f"cellfront: {path}: this format does not hold {', '.join(losses)}", file=sys.stderr)
