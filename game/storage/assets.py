"""The stamps and classic patterns that come with the game."""

import tomllib
from functools import cache
from typing import Any

from game.analysis.classics import Classic, Names, names_of
from game.analysis.survey import THOROUGH, Effort, ObjectType, Survey, Surveyor
from game.engine import LIFE, Board
from game.formats.picture import from_picture
from game.rules.shapes import Stamp
from game.storage import paths
from game.work import Task


@cache
def stamps() -> dict[str, Stamp]:
    boards = {name: from_picture(picture) for name, picture in _table("stamps").items()}
    return {name: Stamp.of(board.marks(), board.box) for name, board in boards.items()}


@cache
def classics() -> list[Classic]:
    return [Classic(**entry) for entry in _table("patterns")["patterns"]]


@cache
def object_names() -> Task[Names]:
    kinds = set(ObjectType) - {ObjectType.GUN}
    repeating = [classic for classic in classics() if classic.kind in kinds]
    repeating = [classic for classic in repeating if classic.rule == str(LIFE)]
    more = [
        Classic(name, ObjectType.STILL, "", cells, 1) for name, cells in _table("objects").items()
    ]
    return Task(names_of([*repeating, *more]))


def surveyed(board: Board, effort: Effort = THOROUGH) -> Survey:
    """Survey a board at once, and name its objects."""
    return Task(Surveyor(object_names().result).survey(board, effort)).result


def _table(name: str) -> dict[str, Any]:
    return tomllib.loads((paths.shipped("assets") / f"{name}.toml").read_text("utf-8"))
