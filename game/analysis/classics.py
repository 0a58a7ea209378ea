"""Well-known patterns, and how to recognise one by its shape in any phase and orientation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from math import gcd

import numpy as np

from game.analysis.groups import Groups
from game.engine import LIFE
from game.formats import rle
from game.formats.level import Level
from game.work import Work


@dataclass(frozen=True, eq=False)
class Classic:
    name: str
    kind: str
    about: str
    cells: str
    """In RLE."""
    period: int = 0
    moves: Sequence[int] = (0, 0)
    lifespan: int = 0
    rule: str = str(LIFE)

    @property
    def level(self) -> Level:
        level = rle.read(f"x = 0, y = 0, rule = {self.rule}\n{self.cells}")
        return replace(level, name=self.name, about=f"{self.facts}. {self.about}")

    @property
    def facts(self) -> str:
        facts = [self.kind.capitalize()]
        facts += [f"period {self.period}"] if self.period > 1 else []
        facts += [speed(self.moves, self.period)] if any(self.moves) else []
        facts += [f"lasts {self.lifespan:,} generations"] if self.lifespan else []
        facts += [f"in {self.rule}"] if self.rule != str(LIFE) else []
        return ", ".join(facts)


def speed(moves: Sequence[int], period: int) -> str:
    """As Life players write it: `c` is a square a generation, so a glider goes at c/4."""
    slow, fast = sorted(map(abs, moves))
    if 0 < slow < fast:
        return f"({fast},{slow})c/{period} oblique"
    shared = gcd(fast, period)
    squares = "" if fast == shared else fast // shared
    generations = "" if period == shared else f"/{period // shared}"
    return f"{squares}c{generations} {'diagonal' if slow else 'straight'}"


Names = dict[tuple[int, int, bool], str]
"""By shape, period, and whether it moves. Under another rule a shape may do something else."""


def names_of(classics: Iterable[Classic]) -> Work[Names]:
    names: Names = {}
    for classic in classics:
        yield
        boards = islice(classic.level.board().generations(), classic.period)
        phases = [np.array(board.cells.squares().points()) for board in boards]
        points = np.concatenate(phases, axis=1)
        owners = np.arange(len(phases)).repeat([phase.shape[1] for phase in phases])
        for order, across, down in product((1, -1), repeat=3):
            xs, ys = points[::order]
            for shape in Groups(xs * across, ys * down, owners, len(phases)).shapes:
                names[shape, classic.period, any(classic.moves)] = classic.name.lower()
    return names
