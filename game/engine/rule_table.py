"""Rules that list a square's next state for each arrangement of the states around it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from game.engine import kernel, states
from game.engine.plane import Plane, Tally
from game.engine.plugin import Colour
from game.engine.quadtree import numbered
from game.engine.rule import Rule
from game.engine.squares import Mask, pack, unpack
from game.engine.states import States

Lookup = Callable[[Sequence[States]], States]
"""From an array of states for each of a rule's `places`, the next states."""

_MOST_BYTES = 64 << 20
"""When the tree that is grown from a list of transitions is this large, it starts again."""
_growing = threading.Lock()


@dataclass(frozen=True, kw_only=True)
class TableRule(Rule):
    """The rule in a rule file. It has no counts of births and survivals."""

    name: str
    text: str = field(repr=False)
    """The file, from which a saved level makes the rule again."""
    places: tuple[int, ...] = field(compare=False)
    """The squares of a 3 x 3 block that it looks at, numbered in reading order."""
    lookup: Lookup = field(compare=False)
    colours: Mapping[int, Colour] = field(compare=False, repr=False)
    state_names: Mapping[int, str] = field(compare=False, repr=False)
    fades: ClassVar[bool] = False

    def __str__(self) -> str:
        return self.name

    @property
    def life_like(self) -> bool:
        return False

    def neighbours(self, plane: Plane, *, at_most: int = 8) -> Tally:
        return super().neighbours(plane)

    def apply(self, alive: Plane, digits: Sequence[Plane] = ()) -> tuple[Plane, list[Plane]]:
        """Only the squares that are near something are looked up, so empty space costs little."""
        space, planes = alive.space, (alive, *digits)
        results = np.zeros((len(planes), len(space.inside)), np.uint64)
        frames = (space.frames(one.words, with_edge=not n) for n, one in enumerate(planes))
        for strip in zip(*frames, strict=True):
            where = strip[0][0]
            nines = (kernel.nine(frame) for _, frame in strip)
            around = np.array([[nine[place] for place in self.places] for nine in nines])
            near = np.bitwise_or.reduce(around, (0, 1)) & space.inside[where]
            words = np.flatnonzero(near)
            squares = np.flatnonzero(unpack(near[words]))
            before = states.from_masks(unpack(one[:, words]) for one in around)
            after = np.zeros(before.shape[1], np.uint8)
            after[squares] = self.lookup([*before.take(squares, axis=1)])
            results[:, where.start + words] = pack(states.to_masks(after, len(digits)))
        cells, *higher = (Plane(space, words) for words in results)
        return cells, higher


class DecisionTree:
    """A `Lookup`. Each node has a row with an entry for every state of the square that it tests.

    An entry is the number of the next node or, for the last square, the next state.
    """

    def __init__(self, rows: NDArray[np.int32], is_last: Mask) -> None:
        """The last row is the root."""
        width = rows.shape[1]
        self._entries = np.where(is_last[:, None], rows, rows * width).ravel().astype(np.intp)
        self._root = (len(rows) - 1) * width

    def __call__(self, around: Sequence[States]) -> States:
        return _walk(self._entries, self._root, around).astype(np.uint8)


class Transitions:
    """A `Lookup` for a list of transitions, of which the first that matches is used.

    Its whole decision tree could be huge, so a branch is made only when a board first needs it. A
    node stands for the transitions that still match, as the bits of an integer.
    """

    def __init__(self, sets: Mask, inputs: NDArray[np.int32], outputs: NDArray[np.int32]) -> None:
        """`sets` is `[set, state]`, and `inputs` has the number of a set at `[transition, place]`.

        Some transition must match every arrangement.
        """
        self._width, self._outputs = sets.shape[1], outputs
        self._matching = [[_as_int(has[column]) for has in sets.T] for column in inputs.T]
        self._node_bytes = 8 * self._width + len(outputs) // 8
        self._forget()

    def __call__(self, around: Sequence[States]) -> States:
        found = _walk(self._entries, self._width, around)
        if not found.all():
            missing = np.flatnonzero(found == 0)
            unknown = np.array([one[missing] for one in around])
            firsts, places = numbered(*unknown)
            with _growing:
                found[missing] = np.array([*map(self._grow, unknown.T[firsts].tolist())])[places]
        return (found - 1).astype(np.uint8)

    def _forget(self) -> None:
        """Node 0 stands for every branch that is not made yet, and node 1 is the root."""
        self._entries = np.zeros(4 * self._width, np.intp)
        self._candidates = [0, (1 << len(self._outputs)) - 1]
        self._nodes: dict[tuple[int, int], int] = {}

    def _grow(self, around: list[int]) -> int:
        """Make the branch for one arrangement. Its last entry is the next state plus one."""
        if len(self._candidates) * self._node_bytes > _MOST_BYTES:
            self._forget()
        node, width = 1, self._width
        for place, state in enumerate(around[:-1]):
            entry = node * width + state
            if not self._entries[entry]:
                child = self._node(place, self._candidates[node] & self._matching[place][state])
                self._entries[entry] = child * width
            node = int(self._entries[entry]) // width
        left = self._candidates[node] & self._matching[-1][around[-1]]
        result = int(self._outputs[(left & -left).bit_length() - 1]) + 1
        self._entries[node * width + around[-1]] = result
        return result

    def _node(self, place: int, candidates: int) -> int:
        node = self._nodes.setdefault((place, candidates), len(self._candidates))
        if node == len(self._candidates):
            self._candidates.append(candidates)
            if node * self._width == len(self._entries):
                self._entries = np.pad(self._entries, (0, len(self._entries)))
        return node


def _walk(entries: NDArray[np.intp], root: int, around: Sequence[States]) -> NDArray[np.intp]:
    found = entries[root:].take(around[0])
    for column in around[1:]:
        found += column
        found = entries.take(found)
    return found


def _as_int(bits: Mask) -> int:
    return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")
