"""An arcade run that is under way, on disk."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from game.engine import BadInput
from game.formats import replay, tables
from game.formats.tables import required, required_count, typed
from game.modes.arena.rules import hills
from game.modes.arena.rules.arena import HILLS, Arena
from game.modes.arena.rules.route import PLAYER, Run, Stop
from game.session.bot import mind_called
from game.session.inputs import Input
from game.storage import library, paths, saved_runs

FORMAT = 1


class Begun(NamedTuple):
    """A match that was left. The bot's moves follow from the seed and the player's."""

    row: int
    opponent: str
    tick: int = 0
    inputs: tuple[Input, ...] = ()


def save(run: Run, begun: Begun | None = None) -> None:
    table: dict[str, Any] = {"format": FORMAT, **run._asdict()}
    table |= {"path": list(run.path), "missed": list(run.missed)}
    if begun:
        moves = [f"{one.tick} {one.move}" for one in begun.inputs if one.seat == PLAYER]
        table |= {"row": begun.row, "opponent": begun.opponent, "tick": begun.tick, "moves": moves}
    saved_runs.save(_path(), tables.dumps(table))


def load(route_of: Callable[[int], list[list[Stop]]]) -> tuple[Run, Begun | None] | None:
    return saved_runs.load(_path(), lambda text: _read(tables.parse(text), route_of))


def waits() -> bool:
    return _path().is_file()


def forget() -> None:
    library.remove(_path())


def _read(
    table: dict[str, Any], route_of: Callable[[int], list[list[Stop]]]
) -> tuple[Run, Begun | None]:
    tables.check_format(required_count(table, "format"), FORMAT, "saved run")
    path = tuple(typed(row, int) for row in required(table, "path", list))
    missed = tuple(typed(leg, int) for leg in typed(table.get("missed", []), list))
    counts = {key: required_count(table, key) for key in Run._fields[2:-1]}
    run, begun = Run(required(table, "seed", int), path, missed=missed, **counts), None
    if "row" in table:
        moves = map(replay.timed_move, required(table, "moves", list))
        inputs = tuple(Input(tick, PLAYER, Arena.parse(text)) for tick, text in moves)
        row, tick = (required_count(table, key) for key in ("row", "tick"))
        begun = Begun(row, required(table, "opponent", str), tick, inputs)
        mind_called(begun.opponent, Arena.mode, HILLS)
    legs, rows = route_of(run.seed), [*path, *([begun.row] if begun else [])]
    for leg, row in enumerate(rows):
        if row not in (stop.row for stop in run._replace(path=path[:leg]).choices(legs)):
            raise BadInput("its path is not on the route")
    if run.over or run.head_start > hills.SECONDS:
        raise BadInput("it is not a run that is under way")
    return run, begun


def _path() -> Path:
    return paths.mode_folder(Arena.mode) / "saved-run.toml"
