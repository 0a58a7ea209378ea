"""The way to a later generation, in short pieces, by whichever engine turns out to be faster.

The packed engine costs about the same for every generation. HashLife is far slower on fresh chaos
and far faster on anything regular, and only trying it tells which. So it gets a trial whenever a
share of the time that the packed engine still needs would pay for one. Both are exact, and
so the clock decides nothing but the speed.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from math import inf, log1p
from time import perf_counter
from typing import TYPE_CHECKING

from game.engine import leap, stepping
from game.engine.errors import BadInput
from game.engine.grid import Grid
from game.engine.hashlife import BYTES_A_FUTURE, HashLife
from game.engine.plane import Plane
from game.engine.rule import LargerThanLife
from game.engine.rule_table import TableRule
from game.engine.space import Edge
from game.engine.squares import WORD, Squares, Words
from game.engine.tiles import Tiles, compact
from game.engine.tree import Tree

if TYPE_CHECKING:
    from game.engine.board import Board

MEMORY = 512 << 20
"""The bytes that HashLife may fill. Then it forgets all but the pattern, and goes on."""
WORTH_LEAPING, WORTH_WATCHING = 32, 256
"""The generations from which a jump pays, on the infinite plane and on a bounded board."""
FAR = 10_000
"""Up to this many generations, nobody will miss HashLife."""

_TRIAL_SHARE = 1 / 8
_SHORTEST_TRIAL, _FIRST_TRIAL, _FIRST_REST = 0.015, 3.0, 0.002
"""In seconds."""
_SECONDS_A_CELL, _SECONDS_A_LEAF = 1e-6, 3e-5
"""A trial must be worth this much: to make a tree, and for HashLife's first steps on its leaves."""
_LOOK_EVERY = {True: 16, False: 512}
"""The generations between looks for a repeat, by whether the board is bounded."""


def hashlife_blocker(board: Board) -> str:
    """What rules HashLife out; empty if nothing does."""
    if board.bounded:
        return "a bounded board"
    if isinstance(board.rule, LargerThanLife):
        return "a Larger than Life rule"
    # HashLife's other layers are either a rule's or a plugin's.
    layered = board.rule.digits or isinstance(board.rule, TableRule)
    blocking = (
        one.name for one in board.plugins if not (one.idle or (one.hashable and not layered))
    )
    return ", ".join(blocking).replace("_", " ")


class Jump:
    def __init__(self, board: Board) -> None:
        self._hashable = not hashlife_blocker(board)
        vast = self._hashable and board.vast
        self._runner: _PackedRunner | _HashLifeRunner = (
            _HashLifeRunner(board) if vast else _PackedRunner(board)
        )
        self._first = board.generation
        self._cost = 0.0
        """The seconds that a packed generation has taken lately."""
        self._debt, self._allowance = 0.0, inf
        """How far HashLife is behind that, and how far it may be."""
        self._spent = self._wasted = 0.0
        self._trial_price = _SHORTEST_TRIAL
        self._next_trial, self._longest_trial = _FIRST_REST, _FIRST_TRIAL

    @property
    def generation(self) -> int:
        return self._runner.generation

    @property
    def board(self) -> Board:
        """Making it takes a while, so ask only to show it."""
        return self._runner.board()

    def share(self, goal: int) -> float:
        """Of the work. For HashLife, each doubling takes about as long as the last."""
        done, total = self.generation - self._first, goal - self._first
        return (
            log1p(done) / log1p(total)
            if isinstance(self._runner, _HashLifeRunner)
            else done / total
        )

    def advance(self, goal: int, horizon: int = 0) -> None:
        """One piece of work. `horizon` is how far it is likely to go on, if beyond the goal."""
        runner, before, start = self._runner, self.generation, perf_counter()
        runner.advance(goal - before)
        seconds, passed = perf_counter() - start, runner.generation - before
        self._spent += seconds
        if isinstance(runner, _HashLifeRunner):
            self._debt = max(0, self._debt + seconds - passed * self._cost)
            if self._debt > self._allowance + runner.stride * self._cost:
                self._end_trial()
        elif self._hashable:
            # It rises only slowly, since one slow piece may mean that another program had its turn.
            self._cost = min(seconds / passed, 1.25 * self._cost or inf)
            if self._spent > self._next_trial and runner.generation < goal:
                self._consider_trial(max(goal, horizon) - runner.generation)

    def _consider_trial(self, left: int) -> None:
        affordable = (self._spent + left * self._cost) * _TRIAL_SHARE - self._wasted
        if affordable < self._trial_price:
            return
        board = self.board
        price = _SECONDS_A_CELL * board.population
        if price < affordable:
            price = _SECONDS_A_LEAF * len(Tree.of_plane(board.cells).leaves)
        if price > affordable:
            self._trial_price = price
        else:
            self._debt, self._allowance = 0, min(affordable, self._longest_trial)
            self._runner = _HashLifeRunner(board)

    def _end_trial(self) -> None:
        if self.board.vast:
            self._allowance = inf
            return
        self._wasted += self._debt
        self._next_trial, self._longest_trial = (
            self._spent + self._debt / 2,
            2 * self._longest_trial,
        )
        self._runner = _PackedRunner(self.board)


class _PackedRunner:
    def __init__(self, board: Board) -> None:
        self._board, self.generation = board.into(board.space), board.generation
        self._patches: leap.Patches | None = None
        self._gap = _LOOK_EVERY[board.bounded]
        self._next_look = board.generation + self._gap if board.steady else inf
        self._earlier, self._patience = self._board, self._gap
        """A board to compare with, and for how many generations, which doubles each time."""

    def advance(self, most: int) -> None:
        goal = self.generation + most
        self._step(most)
        if self.generation >= self._next_look:
            self._skip_repeats(goal)

    def _step(self, most: int) -> None:
        board = self._board
        if not self._patches and most >= WORTH_LEAPING and _may_leap(board):
            plain = board.idle and not isinstance(board.rule, TableRule)
            layers = [plane.squares() for plane in (board.cells, *board.planes.values())]
            stepper = (
                leap.ByKernel(board.rule, board.generation)
                if plain
                else partial(_step_strip, board)
            )
            self._patches = leap.Patches(layers, stepper)
        if not self._patches or most < leap.HALO:
            self._board, self._patches = stepping.stepped(self.board()), None
            self.generation += 1
        elif self._patches.asleep:
            self.generation += most - most % leap.HALO
        else:
            self._patches.leap()
            self.generation += leap.HALO

    def _skip_repeats(self, goal: int) -> None:
        """Brent's method. Once a board has come back, whole periods need not be run."""
        board = self.board()
        period = self.generation - self._earlier.generation
        if board == self._earlier:
            self.generation = goal - (goal - self.generation) % period
            self._earlier = self._board = replace(board, generation=self.generation)
        elif period >= self._patience:
            self._earlier, self._patience = board, 2 * self._patience
        self._next_look = self.generation + self._gap

    def board(self) -> Board:
        if self._patches and self._board.generation != self.generation:
            layers = self._patches.layers()
            space = Tiles().including(Squares.union(layers))
            board = _holding(self._board, [Plane.of(space, squares) for squares in layers])
            self._board = replace(board, generation=self.generation)
        return self._board


class _HashLifeRunner:
    """Its strides double, so that it has something to show early, and can be judged."""

    def __init__(self, board: Board) -> None:
        self._board, self.generation, self.stride = board, board.generation, leap.HALO
        self._life = _hash_life(board)
        self._passed = 0
        self._forgot = False
        """Whether the memory has been full during this stride."""

    def advance(self, most: int) -> None:
        self.stride = min(self.stride, most)
        if self._life.advance(self.stride):
            self.generation += self.stride
            self._passed += self.stride
            # On multiples of its stride, it meets the same phases again.
            self.stride = self._passed & -self._passed
            self._forgot = False
        elif self._life.size * BYTES_A_FUTURE > MEMORY:
            self._forget()

    def board(self) -> Board:
        if self._board.generation != self.generation:
            cells, *layers = self._life.trees()
            board = self._board.holding(cells, dict(zip(self._board.planes, layers, strict=True)))
            self._board = replace(board, generation=self.generation)
        return self._board

    def _forget(self) -> None:
        if self._forgot and self.stride == 1:
            raise BadInput(f"one generation needs more than HashLife's {MEMORY >> 20} MB of memory")
        board = self.board()
        del self._life
        self._life = _hash_life(board)
        self.stride, self._passed, self._forgot = max(1, self.stride // 2), 0, True


def _hash_life(board: Board) -> HashLife:
    phases = [board.rule.at(board.generation + n) for n in range(len(board.rule.phases))]
    plugin = next((one for one in board.plugins if not one.idle), None)
    return HashLife(phases, [board.cells, *board.planes.values()], plugin)


def _may_leap(board: Board) -> bool:
    near = board.local and not isinstance(board.rule, LargerThanLife)
    return near and not board.bounded and compact(board.space)


def _step_strip(board: Board, strip: Words) -> None:
    """A `leap.Stepper` for any rule and any local plugins."""
    grid = Grid(WORD, strip.shape[1], Edge.DEAD)
    later = _holding(board, [Plane(grid, grid.column(rows)) for rows in strip]).after(leap.HALO)
    planes = later.cells, *(later[name] for name in board.planes)
    for rows, plane in zip(strip, planes, strict=True):
        rows[:] = grid.rows(plane.words)[:, 0]


def _holding(board: Board, planes: list[Plane]) -> Board:
    """With those as its cells and its layers."""
    return replace(board, cells=planes[0], planes=dict(zip(board.planes, planes[1:], strict=True)))
