"""How long work says how far it has come, without every reader on the way having to pass it on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[float], object]
"""Hears the share that is done, and may stop the work by raising."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(done: float, total: float) -> None:
    if watcher := _watcher.get():
        watcher(done / total)
