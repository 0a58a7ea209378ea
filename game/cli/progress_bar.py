"""A progress bar on standard error, for work that turns out to be long."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from game.engine import progress

_PATIENCE = 0.5
"""The seconds that work may take before it shows its progress."""


@contextmanager
def showing(what: str) -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    from tqdm import tqdm  # Slow to import, and scripts have no use for it.

    layout = "{l_bar}{bar}| {remaining} left"
    with (
        tqdm(desc=what, total=1, delay=_PATIENCE, leave=False, bar_format=layout) as bar,
        progress.watched(lambda share: bar.update(share - bar.n)),
    ):
        yield
