"""Knowing an object by its shape, in any phase and any orientation."""

from collections.abc import Iterable
from itertools import islice, product

import numpy as np

from game.analysis.classics import Classic
from game.analysis.groups import Groups
from game.work import Work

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
