"""Replays on disk."""

import os
from datetime import datetime
from itertools import count
from pathlib import Path

from game.formats import files
from game.formats.level import Level
from game.session import replay_file
from game.session.game import Games
from game.session.replay import Playback, Replay
from game.storage import atomic, library, paths


def saved() -> list[Path]:
    return paths.newest_first(paths.replays())


def load_level_or_replay(path: Path, games: Games) -> Level | Playback:
    if path.suffix.lower() != replay_file.SUFFIX:
        return library.load(path, fitting=False)
    replay = load(path, games)
    with files.naming(path):
        return replay.playback()


def load(path: Path, games: Games, called: str = "") -> Replay:
    with files.naming(called or path):
        return replay_file.read(files.read_text(path), games)


def save(replay: Replay) -> Path:
    """Save it among the player's replays, always under a new name."""
    folder, stem = paths.replays(), f"{datetime.now():%Y-%m-%d-%H%M}-{replay.game.id}"
    names = (folder / f"{stem}-{n}{replay_file.SUFFIX}" for n in count(1))
    with files.naming(folder), atomic.locked(folder):
        path = next(name for name in names if not os.path.lexists(name))
        write(path, replay)
    return path


def write(path: Path, replay: Replay) -> None:
    with files.naming(path):
        atomic.write_text(path, replay_file.write(replay))
