"""Writing a board in the format that an extension names, and never a picture over other work."""

from pathlib import Path

from game.engine import BadInput, Board
from game.engine.errors import one_of
from game.formats import files
from game.formats.level import Level
from game.storage import atomic
from game.view.look import Look
from game.view.tracks import Tracks

_PICTURES = (".png", ".gif")
SUFFIXES = (*files.FORMATS, *_PICTURES)
_SIGNATURES = (b"\x89PNG", b"GIF8", b"\xff\xd8\xff")


def check(target: Path, source: Path | None = None) -> None:
    """Before the work starts. `source` is the file that the board comes from."""
    with files.naming(target):
        suffix = one_of(SUFFIXES, "extension", target.suffix)
    if suffix in _PICTURES:
        check_picture(target, source)


def check_picture(target: Path, source: Path | None) -> None:
    """A picture may replace another, or an empty file."""
    with files.naming(target):
        if target.is_file() and target.stat().st_size and not _is_picture(target, source):
            raise BadInput("this file is not a picture, and would be lost; choose another name")


def write(
    path: Path, level: Level, board: Board, run: tuple[Board, int], tracks: Tracks | None = None
) -> str:
    """Returns what the file lacks, if anything. `run` is a GIF's first board, and its length."""
    if kind := files.FORMATS.get(path.suffix.lower()):
        atomic.write_text(path, kind.write(level, board))
        losses = kind.losses(board)
        return f"this format does not hold {', '.join(losses)}" if losses else ""
    from game.view import film  # Pillow is slow to import.

    moving = path.suffix.lower() == ".gif"
    image = film.gif(*run, Look(), Tracks()) if moving else film.png(board, Look(), tracks)
    atomic.write(path, [image])
    return ""


def _is_picture(path: Path, source: Path | None) -> bool:
    with path.open("rb") as file:
        if file.read(4).startswith(_SIGNATURES):
            return True
    if source and source.exists() and path.samefile(source):
        return False
    try:
        files.read(path)
    except BadInput:  # A damaged picture or a damaged pattern: only its name can say.
        return path.resolve().suffix.lower() in _PICTURES
    return False
