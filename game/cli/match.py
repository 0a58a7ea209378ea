"""`cellfront match`: play bots against each other without a window."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from tqdm import tqdm

from game import mode_registry
from game.cli import flags
from game.engine import BadInput
from game.engine.errors import one_of
from game.formats.files import naming
from game.formats.level import Level
from game.rules.match import Maps, Side
from game.session.bot import BOTS
from game.session.tournament import BotGame, Outcome, outcomes, schedule
from game.storage import library

_PATIENCE = 0.5


def main(argv: Sequence[str]) -> int:
    parser = _parser()
    options = parser.parse_args(argv)
    mode = mode_registry.mode(options.mode)
    assert mode.game and mode.versus
    game, scorings = mode.game, mode.versus.scorings
    bots, maps = (options.red, options.blue), _maps(options.level, mode.versus.maps)
    try:
        scoring = options.scoring or next(iter(scorings))
        rules = scorings[one_of(scorings, f"scoring for the {game.id}", scoring)]
        game.bots(bots, game.start(game.settings(maps[0], options.seed, rules)))
    except BadInput as error:
        parser.error(str(error))

    seeds = range(options.seed, options.seed + options.games)
    fixtures = schedule(game, rules, maps, bots, seeds, alternate=options.alternate)
    results = outcomes(BotGame.play, fixtures, min(options.jobs, options.games))
    progress = tqdm(results, total=options.games, unit=" match", delay=_PATIENCE, file=sys.stderr)
    _report(progress, options)
    return 0


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="cellfront match",
        description="Play computer players against each other.",
        epilog=f"The bots are {', '.join(BOTS)}. In the Arena, master:glider has only that "
        "stamp, master:30s does nothing for 30 seconds, and master:until30s nothing after them. "
        "Dogfight also has painter, hunter, gunner and turret, which each have one trick.",
    )
    add = parser.add_argument
    add(
        "level",
        metavar="LEVEL",
        nargs="?",
        type=Path,
        help="a file or a map's name; default: each in turn",
    )
    modes = [name for name in mode_registry.NAMES if mode_registry.mode(name).versus]
    add("--mode", required=True, type=str.lower, choices=modes)
    add("--red", metavar="BOT", required=True, type=str.lower)
    add("--blue", metavar="BOT", required=True, type=str.lower)
    flags.add_series(parser, "match")
    add("--scoring", help="the Arena's: hills (the default) or classic")
    add("--scores", action="store_true", help="give each match's score too")
    add("--alternate", action="store_true", help="the bots change colour in half of the matches")
    add("--json", action="store_true", help="print one JSON object")
    return parser


def _maps(path: Path | None, maps: Maps) -> list[Level]:
    if path is None:
        return library.maps(maps.mode)
    if not path.exists() and (
        named := [m for m in library.maps(maps.mode) if m.name.lower() == str(path).lower()]
    ):
        return named
    level = library.load(path)
    with naming(path):
        return [maps.map_of(level)]


def _report(results: Iterable[Outcome], options: Namespace) -> None:
    colours = dict.fromkeys(("red", "blue", "draw"), 0)
    bots: dict[str | None, int] = dict.fromkeys((options.red, options.blue), 0)
    scores: list[tuple[int, ...]] = []
    for names, result in results:
        side = result.leader
        colours["draw" if side is None else str(Side(side))] += 1
        if side is not None:
            bots[names[side]] += 1
        scores += [result.scores] * options.scores
    if options.json:
        more = {"bots": options.alternate and bots, "scores": scores}
        print(json.dumps({**colours, **{key: value for key, value in more.items() if value}}))
        return
    for red, blue in scores:
        print(f"red {red}, blue {blue}")
    if options.alternate and len(bots) > 1:
        rows = [*bots.items(), *((f"as {side}", colours[str(side)]) for side in Side)]
    else:
        rows = [(f"{side} ({getattr(options, str(side))})", colours[str(side)]) for side in Side]
    for name, wins in [*rows, ("draw", colours["draw"])]:
        print(f"{name:<24}{wins:>6}  {wins / options.games:>4.0%}")
