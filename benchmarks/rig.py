"""The real game with a home folder of its own, on SDL's dummy display unless another is set."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
TESTS = Path(__file__).parents[1] / "tests"
sys.path += str(TESTS), str(TESTS / "modes/raid")  # For the driver, the monkey and small fields.


@contextmanager
def private_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as home:
        import homes

        os.environ |= homes.variables(Path(home))
        yield Path(home)
