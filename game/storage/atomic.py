"""Writing that loses nothing: either the old file is left, or the whole new one."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

_PIECE = 1 << 20
_PATIENCE, _TRIES = 2, 40
"""How many seconds to wait for another program to release a file, and how often to try."""


def write_text(path: Path, *texts: str) -> None:
    # In pieces, so that a large level is never held twice over.
    pieces = (text[n : n + _PIECE] for text in texts for n in range(0, len(text), _PIECE))
    write(path, (piece.encode(errors="replace") for piece in pieces))


def write(path: Path, pieces: Iterable[bytes]) -> None:
    target = path.resolve()
    # Replacing a file needs no right to write it, so that must be asked for here.
    if target.is_file() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only")
    draft = target.with_name(f".cellfront-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        _replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while another program, such as a virus scanner, has either file open."""
    for _ in range(_TRIES):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(_PATIENCE / _TRIES)
    draft.replace(target)


def keep_damaged(path: Path) -> Path:
    """Copy a file that is about to be replaced, under a name that is not taken."""
    names = (path.with_suffix(f".damaged-{n}{path.suffix}") for n in count(1))
    aside = next(name for name in names if not name.exists())
    write(aside, [path.read_bytes()])
    return aside


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make the folder, and keep other copies of the game out between reading and writing there."""
    from filelock import FileLock, Timeout  # Slow to import, and most runs never need it.

    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / ".lock", timeout=_PATIENCE):
            yield
    except Timeout:
        raise OSError(errno.EBUSY, "another copy of the game is writing there") from None


@contextmanager
def owning(path: Path) -> Iterator[None]:
    """Raises `OSError` if another has it. The system frees the lock when its process is killed."""
    from filelock import FileLock  # Slow to import, and most runs never need it.

    lock = path.with_name(f".{path.stem}.lock")
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(lock, timeout=0, thread_local=False):
        yield
    with suppress(OSError):
        lock.unlink()
