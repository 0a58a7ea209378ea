"""A digest of a game's whole state, by which two machines see that they play the same game.

It follows every field of the state, so it changes whenever the code's records do. It is never
stored: a replay has a `Result` instead.
"""

from collections.abc import Iterator, Mapping, Set
from dataclasses import fields, is_dataclass
from enum import Enum
from numbers import Number

import numpy as np
from xxhash import xxh3_64

from game.analysis.endings import digest_of
from game.engine import Board
from game.formats.level import Level
from game.session.game import GameState


def digest(state: GameState) -> str:
    return xxh3_64("\n".join(_words(state)).encode(errors="replace")).hexdigest()


def _words(value: object) -> Iterator[str]:
    match value:
        case _ if type(value) is int:  # Most values are, and the other cases are slow to try.
            yield str(value)
        case Enum():
            yield value.name
        case None | str() | bytes() | Number():
            yield str(value)
        case Board():
            yield from _words((value.generation, value.seed, str(value.rule), digest_of(value)))
            yield from _words({plugin.name: plugin.values for plugin in value.plugins})
        case Level():
            yield "level"  # All that it decides is on the board, or in the settings.
        case np.ndarray():
            yield xxh3_64(value.astype("<i8").tobytes()).hexdigest()
        case _ if hasattr(value, "id"):  # A rule set, or a record of content.
            yield from _words(value.id)
        case Mapping():
            yield from _words(set(map(_line, value.items())))
        case Set():
            yield from _words(sorted(map(_line, value)))
        case tuple() | list():
            yield f"[{len(value)}"
            for item in value:
                yield from _words(item)
        case _ if is_dataclass(value):
            yield from _words([getattr(value, one.name) for one in fields(value)])
        case _:
            raise TypeError(f"a game's state cannot hold a {type(value).__name__}")


def _line(value: object) -> str:
    return " ".join(_words(value))
