"""`cellfront run`: advance files without a window."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.analysis.endings import LONGEST_PERIOD, EndDetector, Settled
from game.analysis.survey import THOROUGH
from game.cli import flags, progress_bar
from game.engine import BadInput, Board, Edge, progress
from game.engine.jump import FAR, Jump, hashlife_blocker
from game.engine.notation import generations_in
from game.engine.pictures import MAX_PICTURE
from game.formats import decoding, files, rule_search
from game.formats.level import Level
from game.formats.universe import Universe
from game.plugins.mutants import Mutants
from game.plugins.teams import team_populations
from game.storage import assets
from game.view import export
from game.view.tracks import Tracks

_USUAL_CAP = 100_000
_STANDARD_INPUT = "-"
_GENERATIONS = f"0 by default; with --until-settled, the most to try, {_USUAL_CAP:,} by default"

Findings = dict[str, Any]


def main(argv: Sequence[str]) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(argv)
    options.files = flags.expanded(options.files)
    if options.output and len(options.files) > 1:
        parser.error("-o writes one file, so it takes one FILE")
    if options.size and options.edge is Edge.INFINITE:
        parser.error("the infinite plane has no --size")
    if options.rules and not options.rules.is_dir():
        raise BadInput(f"--rules: {options.rules} is not a folder")
    with rule_search.searching(*[options.rules] * bool(options.rules)):
        return _run_all(options)


def _run_all(options: Namespace) -> int:
    beside = [Path(name).parent for name in options.files]
    with rule_search.searching(*dict.fromkeys(beside)):
        options.rule = None if options.rule is None else Universe.parse(options.rule)

    if options.generations is None:
        options.generations = _USUAL_CAP if options.until_settled else 0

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
    add("files", metavar="FILE", nargs="+", help="a level or a pattern; - reads standard input")
    add("-g", "--generations", metavar="N", type=flags.explained(generations_in), help=_GENERATIONS)
    add("--rule", metavar="R", help="such as B36/S23, B2-a/S12, 345/2/4, HighLife or B3/S23:T60,40")
    add("--rules", metavar="FOLDER", type=Path, help="a folder of .rule files to look in")
    add("--edge", metavar="E", type=flags.explained(Edge.parse), help=", ".join(Edge))
    add("--size", metavar="WxH", type=flags.size, help="centre the pattern on a bounded board")
    add("--seed", metavar="S", type=int, help="decides where mutants land")
    add(
        "--mutants",
        metavar="RATE",
        type=flags.explained(lambda text: Mutants(rate=float(text))),
        help="the mean number of mutants a generation",
    )
    add("--until-settled", action="store_true", help="stop where it dies out or starts to repeat")
    add("--census", action="store_true", help="count the objects on the last board")
    add("--json", action="store_true", help="print one JSON object for each file")
    kinds = " ".join(export.SUFFIXES)
    add("-o", "--output", metavar="OUT", type=Path, help=f"write a file instead: {kinds}")
    return parser


def _run(name: str, options: Namespace) -> None:
    if options.output:
        export.check(options.output, Path(name))
    with files.naming(name):
        with progress_bar.showing(f"Reading {name}"):
            level = _overridden(_read(name), options)
        for warning in level.warnings:
            _warn(name, warning)
        tracks = Tracks() if options.output and options.output.suffix.lower() == ".png" else None
        with progress_bar.showing(name):
            board, findings = _studied(name, first := level.saved_board(), options, tracks)
    if options.output:
        with files.naming(options.output), progress_bar.showing(f"Writing {options.output}"):
            loss = export.write(
                options.output, level, board, (first, board.generation - first.generation), tracks
            )
        if loss:
            _warn(options.output, loss)
    if options.json:
        print(json.dumps(_summary(name, level, board) | findings), flush=True)
    elif not options.output:
        _print_picture(name, board, spaced=len(options.files) > 1)
    if findings and not options.json:
        print(f"{name}: {_as_text(findings, board)}", file=sys.stderr)


def _read(name: str) -> Level:
    if name != _STANDARD_INPUT:
        return files.read(Path(name))
    if not sys.stdin:
        raise BadInput("standard input is closed")
    return files.decoded(decoding.read_all(sys.stdin.buffer))


def _overridden(level: Level, options: Namespace) -> Level:
    if options.rule:
        level = options.rule.applied_to(level)
    if options.size:
        edge = Edge.DEAD if level.edge is Edge.INFINITE else level.edge
        level = replace(level.resized(*options.size), edge=edge)
    if options.mutants:
        level = replace(level, plugins=(*level.plugins, options.mutants))
    flags = {key: getattr(options, key) for key in ("edge", "seed")}
    return replace(level, **{key: value for key, value in flags.items() if value is not None})


def _studied(
    name: str, board: Board, options: Namespace, tracks: Tracks | None
) -> tuple[Board, Findings]:
    """The last board, and what the flags ask to know of it."""
    findings: Findings = {}
    if options.generations > FAR and not board.bounded and (why := hashlife_blocker(board)):
        _warn(name, f"HashLife cannot run with {why}, so it is slow unless the board repeats")
    effort, goal = THOROUGH, board.generation + options.generations
    if options.until_settled:
        start, (board, settled) = board, _until_settled(board, goal)
        if tracks:
            _advanced(start, board.generation, tracks)
        findings["settled_at"] = board.generation if settled else None
        findings["period"] = settled.period if settled else None
        if settled:
            effort = effort._replace(
                max_period=max(effort.max_period, min(settled.period, LONGEST_PERIOD))
            )
    else:
        board = _advanced(board, goal, tracks)
    if options.census:
        survey = assets.surveyed(board, effort)
        findings["census"] = survey.census
        if survey.changing:
            findings["changing"] = survey.changing
    return board, findings


def _until_settled(board: Board, cap: int) -> tuple[Board, Settled | None]:
    watch = EndDetector.of(board)
    while board.generation < cap and not watch.think():
        progress.report(board.generation, cap)
        watch.see(board := board.step())
    settled = watch.conclude()
    return settled.board if settled else board, settled


def _as_text(findings: Findings, board: Board) -> str:
    clauses = []
    if period := findings.get("period"):
        clauses.append(f"settled at generation {board.generation} with period {period}")
    elif "period" in findings:
        clauses.append(f"no end found by generation {board.generation}")
    if "census" in findings:
        clauses.append(
            ", ".join(f"{n} {name}" for name, n in findings["census"].items()) or "no objects"
        )
    if "changing" in findings:
        clauses.append(f"{findings['changing']} cells still changing")
    return "; ".join(clauses)


def _advanced(board: Board, goal: int, tracks: Tracks | None) -> Board:
    untracked, jump = goal - (tracks.length if tracks else 0), Jump(board)
    while jump.generation < untracked:
        progress.report(jump.share(untracked), 1)
        jump.advance(untracked)
    board = jump.board
    while tracks and board.generation < goal and not board.vast:
        tracks.record(board)
        board = board.step()
    return board.after(goal - board.generation)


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


def _warn(name: Path | str, warning: str) -> None:
    print(f"cellfront: {name}: warning: {warning}", file=sys.stderr)
