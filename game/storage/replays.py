"""The replays that a player has saved."""

import os
from datetime import datetime
from itertools import count
from pathlib import Path

from game.formats import files, replay
from game.formats.level import Level
from game.formats.replay import Replay
from game.session.playback import Playback
from game.storage import atomic, library, paths


def saved() -> list[Path]:
    return paths.newest_first(paths.replays())


def load_level_or_replay(path: Path) -> Level | Playback:
    if path.suffix.lower() != replay.SUFFIX:
        return library.load(path, fitting=False)
    match = load(path)
    with files.naming(path):
        return Playback.of(match)


def load(path: Path, called: str = "") -> Replay:
    with files.naming(called or path):
        return replay.read(files.read_text(path))


def save(match: Replay) -> Path:
    """Always under a new name."""
    stem = f"{datetime.now():%Y-%m-%d-%H%M}-{match.level.mode}"
    names = (paths.replays() / f"{stem}-{n}{replay.SUFFIX}" for n in count(1))
    with files.naming(paths.replays()), atomic.alone_in(paths.replays()):
        path = next(name for name in names if not os.path.lexists(name))
        atomic.write_text(path, replay.write(match))
    return path
