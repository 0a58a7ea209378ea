"""Somebody else's plugin, wrapped so that a fault in it stops the plugin and not the game."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from traceback import extract_tb
from typing import Any, Self, TypeVar

from game import notices
from game.engine import BadInput, Board, Change, Plane, Plugin, Proposal

T = TypeVar("T")


def guarded(kind: type[Plugin]) -> type[Plugin]:
    members = {name: getattr(kind, name) for name in ("parameters", "steady", "local")}
    return type(kind.__name__, (Guard, kind), {**members, "unguarded": kind})


class Guard(Plugin):
    """Once a hook has raised, or returned the wrong kind of thing, every hook does nothing."""

    unguarded: type[Plugin]
    has_failed = False

    def __init__(self, **values: object) -> None:
        try:
            super().__init__(**values)
            _ = self.active_layers, self.steady, self.local  # Now, since no step can do without.
        except BadInput:
            raise
        except Exception as error:
            raise BadInput(f"the plugin {self.name!r} fails: {_cause(error)}") from error

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.unguarded, self.values)

    def covering(self, glyphs: Collection[str]) -> Self:
        covering = super().covering
        return self.__tried(lambda: _checked(covering(glyphs), type(self))) or self

    def forbid(self, board: Board) -> Plane | None:
        forbid = super().forbid
        return self.__tried(lambda: _plane(forbid(board), board))

    def crowd(self, board: Board) -> Plane | None:
        crowd = super().crowd
        return self.__tried(lambda: _plane(crowd(board), board))

    def propose(self, board: Board) -> Proposal | None:
        propose = super().propose
        return self.__tried(lambda: _proposal(propose(board), board))

    def label(self, board: Board, change: Change) -> Mapping[str, Plane] | None:
        label = super().label
        return self.__tried(lambda: _labels(label(board, change), board))

    def relabel(self, board: Board, after: Board) -> Mapping[str, Plane] | None:
        relabel = super().relabel
        return self.__tried(lambda: _labels(relabel(board, after), board))

    def act(self, board: Board, move: object) -> Board | None:
        act = super().act
        return self.__tried(lambda: _checked(act(board, move), Board), may_refuse=True)

    def __tried(self, hook: Callable[[], T], *, may_refuse: bool = False) -> T | None:
        try:
            return None if self.has_failed else hook()
        except Exception as error:
            if isinstance(error, MemoryError) or (may_refuse and isinstance(error, BadInput)):
                raise
            self.has_failed = True
            notices.report(f"The plugin {self.name!r} is switched off: {_cause(error)}")
            return None


class _WrongResult(TypeError):
    pass


def _checked(result: T | None, kind: type[T]) -> T | None:
    if result is None or isinstance(result, kind):
        return result
    raise _WrongResult(f"a hook returned {type(result).__name__} in place of {kind.__name__}")


def _plane(result: Plane | None, board: Board) -> Plane | None:
    if (plane := _checked(result, Plane)) is not None and plane.space is not board.space:
        raise _WrongResult("a hook returned a plane of another board")
    return plane


def _proposal(result: Proposal | None, board: Board) -> Proposal:
    return Proposal(*(_plane(plane, board) for plane in _checked(result, Proposal) or ()))


def _labels(result: Mapping[str, Plane] | None, board: Board) -> Mapping[str, Plane]:
    labels = {name: _plane(plane, board) for name, plane in dict(result or {}).items()}
    return {name: plane for name, plane in labels.items() if plane is not None}


def _cause(error: Exception) -> str:
    """With the place in the plugin's own code, for its author."""
    game = Path(__file__).parents[1]
    frames = [f for f in extract_tb(error.__traceback__) if game not in Path(f.filename).parents]
    place = f" ({Path(frames[0].filename).name}, line {frames[0].lineno})" if frames else ""
    kind = "" if isinstance(error, _WrongResult) else f"{type(error).__name__}: "
    return f"{kind}{str(error)[:200]}{place}"


def _unpickled(kind: type[Plugin], values: Mapping[str, float]) -> Plugin:
    return guarded(kind)(**values)
