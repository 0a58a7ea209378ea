"""`cellfront check`: validate levels and their solutions, and play replays through."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from game import mode_registry
from game.cli import flags
from game.engine import BadInput
from game.formats.files import legible, naming
from game.session import replay_file
from game.storage import library, replays

_TRIALS = 1000


def main(argv: Sequence[str]) -> int:
    parser = ArgumentParser(
        prog="cellfront check",
        description="Validate levels and each puzzle's solution, and play replays through.",
    )
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", help="a level, a replay, or a folder of .toml files")
    add("--json", action="store_true", help="print one JSON object for each file")
    add("--random", action="store_true", help="also say how often random legal placement wins")
    add("--trials", metavar="N", type=flags.at_least(1), default=_TRIALS, help="for --random")
    options = parser.parse_intermixed_args(argv)

    status = 0
    for name in (name for path in flags.expanded(options.paths) for name in _files(path)):
        report = _checked(name, options)
        if not report["ok"]:
            status = 1
            print(f"cellfront: {report['error']}", file=sys.stderr, flush=True)
        print(json.dumps(report) if options.json else _line(report), flush=True)
    return status


def _files(name: str) -> Iterator[str]:
    """The levels in a folder, or else the name itself. So a folder without levels fails."""
    found = (path for path in Path(name).rglob("*") if path.suffix.lower() == ".toml")
    yield from sorted(str(path) for path in found if not path.is_dir()) or [name]


def _checked(name: str, options: Namespace) -> dict[str, object]:
    report: dict[str, object] = {"file": name, "mode": None, "ok": False}
    try:
        if Path(name).is_dir():
            raise BadInput(f"{name}: there is no .toml file in this folder")
        if Path(name).suffix.lower() == replay_file.SUFFIX:
            replay = replays.load(Path(name), mode_registry.games(), name)
            report["mode"] = replay.game.id
            with naming(name):
                replay.verify()
            return report | {"ok": True}
        level = library.load(Path(name), called=name)
        report["mode"], mode = level.mode, mode_registry.mode(level.mode)
        with naming(name):
            # A level may also be played in a mode for which it has a table.
            for one in map(mode_registry.mode, dict.fromkeys([level.mode, *level.sections])):
                if problem := one.level_error(level) or one.level_warning(level):
                    raise BadInput(problem)
    except BadInput as error:
        return report | {"error": str(error)}
    if options.random and mode.random_win_rate:
        report["random_wins"] = mode.random_win_rate(level, options.trials)
    return report | {"ok": True}


def _line(report: dict[str, object]) -> str:
    luck = f"  random placement wins {report['random_wins']:.1%}" if "random_wins" in report else ""
    name = legible(str(report["file"]))
    return f"{'ok    ' if report['ok'] else 'FAILED'} {report['mode'] or '':<8}{name}{luck}"
