"""`cellfront raid`: let a computer pilot fly without a window."""

import json
from argparse import ArgumentParser
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game import mode_registry
from game.cli import flags
from game.engine import BadInput
from game.formats.files import naming
from game.session.replay_file import SUFFIX
from game.session.tournament import outcomes
from game.storage import atomic, library

_MODE = mode_registry.mode("raid")
_LINE = "seed {seed:<10} score {score:>11,}  wave {wave:>2}  {seconds:>6.1f} s  {end}"


def main(argv: Sequence[str]) -> int:
    pilots = _MODE.pilots
    assert pilots
    options = _parser(pilots.names, pilots.difficulties, pilots.ships, pilots.threats).parse_args(
        argv
    )
    level = options.level and library.load(options.level)
    if level and (error := _MODE.level_error(level)):
        raise BadInput(f"{options.level}: {error}")
    if options.output and options.output.suffix.lower() != SUFFIX:
        raise BadInput(f"{options.output}: a replay's name should end in {SUFFIX}")

    chosen = options.pilot, options.difficulty, options.ship, options.threat
    fly, replay = partial(pilots.fly, level, *chosen), ""
    seeds = range(options.seed, options.seed + options.games)
    for report, replay in outcomes(fly, seeds, min(options.jobs, options.games)):  # noqa: B007
        line = _LINE.format(**report, end="won" if report["won"] else "lost")
        print(json.dumps(report) if options.json else line, flush=True)
    if options.output:
        with naming(options.output):
            atomic.write_text(options.output, replay)
    return 0


def _parser(
    pilots: Sequence[str], difficulties: Sequence[str], ships: Sequence[str], threats: range
) -> ArgumentParser:
    parser = ArgumentParser(prog="cellfront raid", description="Let a computer pilot fly Raid.")
    add = parser.add_argument
    about = "its waves, or endless ones if it has none; default: the main run"
    add("level", metavar="LEVEL", nargs="?", type=Path, help=about)
    add("--pilot", required=True, type=str.lower, choices=pilots)
    add("--difficulty", type=str.lower, choices=difficulties, default="normal")
    add("--ship", type=str.lower, choices=ships, default=ships[0])
    about = f"from {threats[0]} to {threats[-1]}; each level adds a hardship"
    add("--threat", metavar="N", type=int, choices=threats, default=threats[0], help=about)
    flags.add_series(parser, "run")
    add("--json", action="store_true", help="print one JSON object for each run")
    add("-o", "--output", metavar="OUT.replay", type=Path, help="save the last run's replay")
    return parser
