"""The keys to seats in online matches, with which a game that is started again can go back."""

import os
import time
from contextlib import ExitStack, suppress
from math import inf
from typing import NamedTuple

from msgspec import Struct

from game.engine import BadInput
from game.formats import files, tables
from game.formats.digest import of_text
from game.storage import atomic, paths

FORMAT = 1
_REFRESH_INTERVAL, _LIFETIME = 5, 45
"""In seconds. A file that has not been touched for its lifetime is for a seat that has gone."""


class _File(Struct):
    format: int
    invitation: str
    key: str


class Key(NamedTuple):
    invitation: str
    secret: str


class HeldSeat:
    """Its file is locked while this game runs. Play goes on if it cannot be stored."""

    def __init__(self, key: Key) -> None:
        self._text = tables.dumps(tables.plain(_File(FORMAT, *key)))
        self._path = paths.held_seats() / f"{of_text(key.secret)}.toml"
        self._lock, self._touched_at = ExitStack(), -inf

    def hold(self) -> None:
        """Call it in every frame of the match."""
        if time.monotonic() < self._touched_at + _REFRESH_INTERVAL:
            return
        new, self._touched_at = self._touched_at == -inf, time.monotonic()
        with suppress(OSError):
            if new:
                self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
                self._lock.enter_context(atomic.owning(self._path))
                atomic.write_text(self._path, self._text)
            os.utime(self._path)

    def release(self, *, keep: bool = False) -> bool:
        """Say whether it was being held. With `keep`, the next game that starts may take it."""
        held, self._touched_at = self._touched_at > -inf, -inf
        with self._lock, suppress(OSError):
            if held and not keep:
                self._path.unlink()
        return held


def waiting() -> list[Key]:
    """Those that no running game holds, with the newest first. Old ones are removed."""
    keys = []
    for path in paths.newest_first(paths.held_seats()):
        with suppress(OSError, BadInput), atomic.owning(path):
            file = tables.convert(tables.parse(files.read_text(path)), _File)
            if time.time() - path.stat().st_mtime > _LIFETIME:
                path.unlink()
            elif file.format == FORMAT:
                keys.append(Key(file.invitation, file.key))
    return keys
