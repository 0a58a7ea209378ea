"""Runs a game ahead of what is certain, and goes back when a guess turns out to be wrong."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import islice
from math import inf
from typing import Generic, NamedTuple

from game.session.game import G
from game.session.online_game import Prediction
from game.session.session import Signal
from game.session.state import Controller, Input


class _Guess(NamedTuple, Generic[G]):
    inputs: list[Input]
    after: G


class Rollback(Generic[G]):
    """It makes the player's moves as the server will: in order, when due, and one in a tick."""

    def __init__(
        self, state: G, prediction: Prediction[G], send: Callable[[Input], object]
    ) -> None:
        self._prediction, self._send = prediction, send
        self.state = self.confirmed = state
        """`state` is the one to show."""
        self.seat: int | None = None
        self.controller: Controller | None = None
        self.delay = 0
        """The ticks from asking for a move to making it."""
        self.on_step, self.on_correction = Signal(), Signal()
        """These get the state that was shown, and the one that follows it or takes its place."""
        self._guesses: deque[_Guess[G]] = deque()
        self._unconfirmed: deque[Input] = deque()
        self._expected: list[Input] = []
        """Those of the other players."""
        self._wrong_from: float = inf
        """The first tick that was guessed wrongly."""
        self._asked_at = -1

    @property
    def predicted(self) -> list[G]:
        """The states after the confirmed one."""
        return [guess.after for guess in self._guesses]

    def restart(self, state: G, seat: int | None) -> None:
        """Forget all guesses, and the moves that the server has not confirmed."""
        self.confirmed, self.seat, self._asked_at = state, seat, -1
        self._unconfirmed.clear()
        self._expected.clear()
        self._guesses.clear()
        self._correct()

    def expect(self, one: Input) -> None:
        """Another player has asked for that move. The server has yet to confirm it."""
        self._expected.append(one)
        if one.tick < self._newest.tick:
            self._wrong_from = min(self._wrong_from, one.tick)

    def confirm(self, inputs: Sequence[Input], after: G) -> None:
        """Take the next tick as it really was."""
        before, self.confirmed = self.confirmed, after
        own = (one.seat == self.seat and self._prediction.is_controls(one.move) for one in inputs)
        if any(own) and self._unconfirmed:
            self._unconfirmed.popleft()
        if self._prediction.stage(after) != self._prediction.stage(before):
            self._guesses.clear()
            self._asked_at = -1
        self._expected = [one for one in self._expected if one.tick >= after.tick]
        if not self._guesses:
            self._wrong_from = inf
            self._show(after)
        elif _moves(self._guesses.popleft().inputs) != _moves(inputs):
            self._wrong_from = min(self._wrong_from, before.tick)

    def advance(self) -> bool:
        """Show the next tick, unless it would begin a stage. Say whether it did."""
        if self._wrong_from < inf:
            while self._guesses and self._newest.tick > self._wrong_from:
                self._guesses.pop()
            while self._newest.tick < self.state.tick and self._guess():
                pass
            self._correct()
        self._ask()
        if advanced := self._guess():
            self._show(self._newest)
        return advanced

    @property
    def _newest(self) -> G:
        return self._guesses[-1].after if self._guesses else self.confirmed

    def _waiting(self) -> list[Input]:
        """The player's moves that are in no guess yet."""
        made = sum(one.seat == self.seat for guess in self._guesses for one in guess.inputs)
        return [*islice(self._unconfirmed, made, None)]

    def _ask(self) -> None:
        """The controller sees its own latest move, even while that is being delayed."""
        state = self.state
        if not self.controller or self.seat is None or state.tick <= self._asked_at:
            return
        self._asked_at = state.tick
        self.controller.look(state)
        waiting = self._waiting()
        move = self.controller.move(waiting[-1].applied_to(state) if waiting else state)
        if self._prediction.is_controls(move):
            self._unconfirmed.append(one := Input(state.tick + self.delay, self.seat, move))
            self._send(one)

    def _guess(self) -> bool:
        state, stage = self._newest, self._prediction.stage
        inputs = [one for one in self._waiting()[:1] if one.tick <= state.tick]
        inputs += [one for one in self._expected if one.tick == state.tick]
        inputs.sort(key=lambda one: one.seat)
        after = reduce(lambda now, one: one.applied_to(now), inputs, state).step()
        if same_stage := stage(after) == stage(state):
            self._guesses.append(_Guess(inputs, after))
        return same_stage

    def _show(self, state: G) -> None:
        before, self.state = self.state, state
        self.on_step(before, state)

    def _correct(self) -> None:
        before, self.state, self._wrong_from = self.state, self._newest, inf
        self.on_correction(before, self.state)


def _moves(inputs: Sequence[Input]) -> list[object]:
    """A move that came late is right all the same, if it was guessed in the same tick."""
    return [one.move for one in inputs]
