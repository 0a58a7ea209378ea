"""Replay files: a match as its level, seed and moves, with the result that they must lead to."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from game.engine import BadInput
from game.formats import tables, toml_level
from game.formats.level import Level
from game.formats.tables import required, required_count

FORMAT = 2
CLASSIC = "classic"
"""The only scoring that format 1 had."""
SUFFIX = ".replay"
LONE_HUMAN = "You"
"""What a file calls a person who played the computer."""


class Result(NamedTuple):
    generation: int
    red: int
    blue: int
    board: str
    """A digest of the last board."""


class Replay(NamedTuple):
    level: Level
    seed: int
    players: tuple[str, str]
    moves: tuple[tuple[int, str], ...]
    """Each with the generation in which it was made."""
    result: Result
    scoring: str = CLASSIC


def write(replay: Replay) -> str:
    import tomlkit

    moves = tomlkit.array()
    moves.extend(f"{generation} {move}" for generation, move in replay.moves)
    level = toml_level.write(replay.level, replay.level.board())
    return tomlkit.dumps(
        {
            "format": FORMAT,
            "seed": replay.seed,
            "scoring": replay.scoring,
            "red": replay.players[0],
            "blue": replay.players[1],
            "moves": moves.multiline(True),
            "level": tomlkit.string(level, multiline=True),
            "result": replay.result._asdict(),
        }
    )


def parse(text: str) -> dict[str, Any]:
    with blaming_the_file():
        table = tables.parse(text)
        tables.check_format(required_count(table, "format"), FORMAT, "replay")
        return table


def read(table: dict[str, Any]) -> Replay:
    with blaming_the_file():
        result = required(table, "result", dict)
        numbers = (required_count(result, key) for key in Result._fields[:3])
        return Replay(
            level_of(required(table, "level", str)),
            required(table, "seed", int),
            (required(table, "red", str), required(table, "blue", str)),
            tuple(map(timed_move, required(table, "moves", list))),
            Result._make((*numbers, required(result, "board", str))),
            required(table, "scoring", str) if table["format"] > 1 else CLASSIC,
        )


@contextmanager
def blaming_the_file() -> Iterator[None]:
    try:
        yield
    except tables.Newer:
        raise
    except BadInput as error:
        raise damaged(str(error)) from None


def damaged(cause: str) -> BadInput:
    return BadInput(f"this replay is damaged: {cause}")


def level_of(text: str) -> Level:
    try:
        return toml_level.read(text)
    except BadInput as error:
        raise BadInput(f"in its level, {error}") from None


def timed_move(line: object) -> tuple[int, str]:
    if not (isinstance(line, str) and (match := re.fullmatch(r"([0-9]{1,9}) (.+)", line))):
        raise BadInput(f"{line!r:.40} is not a move")
    return int(match[1]), match[2]
