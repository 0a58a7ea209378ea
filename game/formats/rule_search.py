"""Finding the rule file that a pattern or a level names."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from game.engine import BadInput, Rule
from game.engine.notation import notation_of
from game.engine.rule_table import TableRule
from game.formats import decoding, rule_file

SUFFIX = ".rule"

Place = Path | Mapping[str, str]
"""A folder, or the texts of some rule files by their names in small letters."""

_BUILT_IN = {"life", "wireworld", "lifehistory", "immigration", "quadlife"}
"""The game runs these itself, with the same results as their files."""

_first: ContextVar[tuple[Place, ...]] = ContextVar("places", default=())
_usual: list[Callable[[], Sequence[Path]]] = []


class Missing(BadInput):
    """No rule has that name."""


def accept_folders(folders: Callable[[], Sequence[Path]]) -> None:
    """Set the folders that are always searched. The first is the player's own."""
    _usual[:] = [folders]


@contextmanager
def searching(*places: Place) -> Iterator[None]:
    """Look in these places too, and before any others."""
    token = _first.set((*places, *_first.get()))
    try:
        yield
    finally:
        _first.reset(token)


def find(name: str) -> TableRule | None:
    if name.lower() in _BUILT_IN or not rule_file.NAME.fullmatch(name):
        return None
    # Only a file of the player's takes the place of a rule that the game knows by that name.
    places = *_first.get(), *_usual[0]()[: 1 if notation_of(name) else None]
    try:
        if (text := _text(name, places)) is None:
            return None
        if "-" in name and not rule_file.colour_section(text):  # As in Golly.
            shared = _text(f"{name.rpartition('-')[0]}-shared", places) or ""
            text += "\n" + rule_file.colour_section(shared)
        return rule_file.read(text, name)
    except BadInput as error:
        raise BadInput(f"{name}{SUFFIX}: {error}") from None


def missing(name: str) -> Missing:
    return Missing(
        f"{name[:60]!r} is not a rule that the game runs, and there is no {name}{SUFFIX}; "
        f"put that file beside the pattern or in {_usual[0]()[0]}, or drop it on the window"
    )


def is_installed(rule: Rule) -> bool:
    """Whether its name is enough to find it again, wherever the pattern is."""
    token = _first.set(())
    try:
        return not isinstance(rule, TableRule) or find(rule.name) == rule
    except BadInput:
        return False
    finally:
        _first.reset(token)


def _text(name: str, places: Sequence[Place]) -> str | None:
    for place in places:
        if not isinstance(place, Path):
            if name.lower() in place:
                return place[name.lower()]
        elif path := _file_in(place, name + SUFFIX):
            try:
                return decoding.read(path, rule_file.MAX_BYTES).text
            except OSError as error:
                raise BadInput(error.strerror) from None
    return None


def _file_in(folder: Path, name: str) -> Path | None:
    """In any letter case, since patterns made on Windows or a Mac may not have the file's."""
    with suppress(OSError):
        if (folder / name).is_file():
            return folder / name
        alike = (path for path in folder.iterdir() if path.name.lower() == name.lower())
        return min((path for path in alike if path.is_file()), default=None)
    return None
