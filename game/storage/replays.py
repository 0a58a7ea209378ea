"""The replays that a player has saved."""

import os
from datetime import datetime
from itertools import count
from pathlib import Path

from game import mode_registry
from game.engine import BadInput
from game.engine.errors import one_of
from game.formats import files, replay
from game.formats.level import Level
from game.formats.tables import required
from game.session.match_recording import MatchRecording
from game.session.recording import Playback, Recording
from game.storage import atomic, library, paths


def saved() -> list[Path]:
    return paths.newest_first(paths.replays())


def load_level_or_replay(path: Path) -> Level | Playback:
    if path.suffix.lower() != replay.SUFFIX:
        return library.load(path, fitting=False)
    recording = load(path)
    with files.naming(path):
        return recording.playback()


def load(path: Path, called: str = "") -> Recording:
    with files.naming(called or path):
        return read(files.read_text(path))


def read(text: str) -> Recording:
    """A replay that names a mode is in that mode's own form. One that does not is of a match."""
    table = replay.parse(text)
    if "mode" not in table:
        return MatchRecording(replay.read(table))
    with replay.blaming_the_file():
        name = one_of(mode_registry.LEVEL_MODES, "mode", required(table, "mode", str))
        if not (reader := mode_registry.mode(name).recording):
            raise BadInput(f"the mode {name} has no replays of its own")
        return reader(table)


def save(recording: Recording, folder: Path | None = None) -> Path:
    """Always under a new name."""
    folder, stem = folder or paths.replays(), f"{datetime.now():%Y-%m-%d-%H%M}-{recording.mode}"
    names = (folder / f"{stem}-{n}{replay.SUFFIX}" for n in count(1))
    with files.naming(folder), atomic.alone_in(folder):
        path = next(name for name in names if not os.path.lexists(name))
        atomic.write_text(path, recording.text())
    return path
