"""One session runs any mode: its clock, its inputs, undo, rewind, and the delay before a result."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from math import inf
from typing import Generic, NamedTuple, Protocol, cast

from game.engine import Board, progress
from game.session.clock import Clock, ResultDelay
from game.session.history import History
from game.session.state import CheckpointStore, Controller, Input, InputLog, S
from game.work import FrameBudget, Task, Urgency, Work

Shortcut = Callable[[S, int], Iterator[S]]
"""Goes towards a tick without the steps between, and yields the state after each piece of work."""
_SLICES_A_FRAME = 3


class Seeker(Generic[S]):
    """Steps to another tick as a background task, making the recorded moves on the way."""

    def __init__(
        self, start: S, log: InputLog, target: int, step: Callable[[S], S], shortcut: Shortcut[S]
    ) -> None:
        self.reached, self.log, self.target = start, log, target
        self.slices = count()
        self.task = Task(self._travel(step, shortcut))

    def _travel(self, step: Callable[[S], S], shortcut: Shortcut[S]) -> Work[None]:
        first = self.reached.tick
        for state in shortcut(self.reached, self.target):
            self.reached = state
            yield
        while self.reached.tick < self.target and not self.reached.over:
            progress.report(self.reached.tick - first, self.target - first)
            yield
            self.log.make_due(self.reached.tick, self._make)
            self.reached = step(self.reached)

    def _make(self, one: Input) -> None:
        self.reached = one.applied_to(self.reached)
        self.log.made.append(one)


class Monitor(Protocol[S]):
    """Follows a session's run, and may stop it."""

    def stepped(self, session: Session[S], before: S, after: S) -> None: ...
    def update(self, session: Session[S], budget: FrameBudget) -> bool:
        """Called in every frame. Say whether there is something new to show."""
        return False


class Signal(list[Callable[..., object]]):
    """Functions to call, in order, when something has happened."""

    def __call__(self, *details: object) -> None:
        for listener in self:
            listener(*details)


class _UndoStep(NamedTuple, Generic[S]):
    state: S
    made: tuple[Input, ...] = ()
    """This tick's moves. They join the log when it ends, so until then they can be undone."""
    inputs_taken: bool = False


class Session(Generic[S]):
    def __init__(
        self,
        state: S,
        *,
        speed: float = 1,
        checkpoints: CheckpointStore[S] | None = None,
        boards: Callable[[S], Iterable[Board]] = lambda state: [state.board],
    ) -> None:
        """`boards` gives the boards in a state, so that undo can limit the memory that it uses."""
        self.speed, self.checkpoints = speed, checkpoints
        """`speed` is in ticks a second."""
        self.clock = Clock()
        self.monitors: list[Monitor[S]] = []
        self.waiting: Callable[[], bool] = lambda: False
        """Whether time stands still for a reason of the screen's own."""
        self.shortcut: Shortcut[S] = lambda state, tick: iter(())
        self.shows_moves = False
        """Whether a tick takes two beats: one that shows its moves, and one that steps."""
        self.on_input = Signal()
        self.on_end, self.on_result = Signal(), Signal()
        """`on_end` fires as the game ends, and `on_result` once the player has seen the end."""
        self.on_step, self.on_seek_step = Signal(), Signal()
        """These get the states before and after a tick: one that is shown, or one in a seek."""
        self.on_edit, self.on_undo, self.on_seek = Signal(), Signal(), Signal()
        """These get the state before the change."""
        self.on_seek_start = Signal()
        """Fires when a seek begins from a state other than the present one."""
        self.controllers: Mapping[int, Controller] = {}
        self.last_tick = inf
        """A replay of a game that was forfeited ends here, although its state is not over."""
        self._boards = boards
        self.restart(state)

    def restart(self, state: S, made: Iterable[Input] = ()) -> None:
        """Begin again from that state, paused, with nothing to undo. `made` have led to it."""
        self.running = self._undo_ends_with_tick = False
        self.seeker: Seeker[S] | None = None
        self.result_delay = ResultDelay(self.on_result)
        self.furthest = state.tick
        self._history = History(_UndoStep(state), lambda moment: self._boards(moment.state))
        self._log = InputLog(made)
        self._begin_tick()

    @property
    def state(self) -> S:
        return self._history.now.state

    @property
    def over(self) -> bool:
        return self.state.over or self.state.tick >= self.last_tick

    @property
    def inputs(self) -> list[Input]:
        """Every move that has led here from the first state. A replay stores these."""
        return [*self._log.made, *self._history.now.made]

    @property
    def inputs_taken(self) -> bool:
        """Whether the queued moves and the controllers' moves have been made in this tick."""
        return self._history.now.inputs_taken

    @property
    def under_way(self) -> bool:
        return self.running or self.seeker is not None

    @property
    def ahead(self) -> float:
        """The share of the next tick's time that has passed."""
        return self.clock.owed if self.running and not self.waiting() else 0

    @property
    def ready(self) -> bool:
        """Whether the controllers can move without more thought."""
        return all(controller.ready(self.state) for controller in self.controllers.values())

    def act(self, move: object, seat: int = 0, *, undoable: bool = False) -> None:
        """Make a move at once. One that is `undoable` can be taken back until the next tick."""
        now = self._history.now
        one = Input(now.state.tick, seat, move)
        after = now._replace(state=one.applied_to(now.state), made=(*now.made, one))
        self._history.do(after, first=undoable)
        self._undo_ends_with_tick |= undoable
        self.on_input(one)

    def attach(self, controllers: Mapping[int, Controller]) -> None:
        """From now on these controllers move for their seats in every tick, in this order."""
        self.controllers = controllers
        for controller in controllers.values():
            controller.look(self.state)

    def queue(self, inputs: Iterable[Input]) -> None:
        """Queue recorded moves, in order. Each is made at the end of its tick."""
        self._log.waiting.extend(inputs)

    def edit(self, state: S, *, first: bool = True) -> None:
        """Make a change that is not a move. It is a new undo step only if it is the `first`."""
        before = self.state
        if state.board is not before.board:
            self.seeker = None
            state = self.checkpoints.edited(before, state) if self.checkpoints else state
        self._history.do(_UndoStep(state), first=first)
        self.on_edit(before)

    def show(self, state: S) -> None:
        """Put another state in the place of this one, with nothing to undo."""
        ends, self._history.now = state.over and not self.state.over, _UndoStep(state)
        if ends:
            self.on_end()

    def undo(self, *, redo: bool = False) -> bool:
        """Say whether there was anything to undo."""
        before = self._history.now
        (self._history.redo if redo else self._history.undo)()
        if changed := self._history.now is not before:
            self.seeker = None
            self.on_undo(before.state)
        return changed

    def forget_undo(self) -> None:
        self._history.forget()

    def toggle(self) -> None:
        self.running = not (self.running or self.over)

    def stop(self) -> None:
        self.running, self.seeker = False, None

    def update(self, elapsed: float, budget: FrameBudget) -> bool:
        """Let time pass, and say whether there is something new to show."""
        before = self._history.now
        if self.running:
            self.seeker = None
        sought = self.seeker is not None and self._seek_on(budget.seconds())
        if self.state.over:
            self.result_delay.wait(elapsed)
        else:
            self.result_delay.renew()
        if self.running:
            self.think(budget.seconds(Urgency.SOON if self.ready else Urgency.NOW))
            if not self.waiting():
                self.clock.run(elapsed, self.speed, self._beat, budget.seconds())
        news = sum(monitor.update(self, budget) for monitor in self.monitors)
        return bool(news) or sought or self._history.now is not before

    def think(self, seconds: float) -> None:
        for controller in self.controllers.values():
            controller.think(seconds / len(self.controllers))

    def advance(self) -> None:
        """Run one whole tick, however long the controllers need."""
        if not self.over:
            self._take_inputs()
            before, made, _ = self._history.now
            after = self._stepped(before)
            self._log.made += made
            self.show(after)
            if self._undo_ends_with_tick:
                self._history.forget()
            self.result_delay.renew()
            self._begin_tick()
            self.on_step(before, self.state)
        self.running &= not self.over

    def finish(self) -> S:
        while not self.over:
            self.advance()
        return self.state

    def seek(self, tick: int) -> None:
        """Start going to another tick, which may take many frames. Pressing Play cancels it."""
        if self.seeker and self.seeker.target == tick:
            return
        self.seeker = None
        if self.checkpoints and tick != self.state.tick:
            start = self.checkpoints.start(self.state, tick)
            log = self._log.at(start.tick, self._history.now.made)
            self.seeker = Seeker(start, log, tick, self._passed, self.shortcut)
            if start.board is not self.state.board:
                self.on_seek_start()

    def jump(self, tick: int) -> None:
        """Seek, and arrive at once."""
        self.seek(tick)
        while self.seeker:
            self._seek_on(1)

    def _beat(self) -> bool:
        """Run one beat of the clock, and say whether another may follow."""
        if self.waiting() or not self.ready:
            return False
        if self.shows_moves and not self.inputs_taken:
            self._take_inputs()
        else:
            self.advance()
        return self.running

    def _take_inputs(self) -> None:
        if self.inputs_taken:
            return
        self._log.make_due(self.state.tick, lambda one: self.act(one.move, one.seat))
        for seat, controller in self.controllers.items():
            if (move := controller.move(self.state)) is not None:
                self.act(move, seat)
        self._history.now = self._history.now._replace(inputs_taken=True)

    def _stepped(self, before: S) -> S:
        after = before.step()
        self.furthest = max(self.furthest, after.tick)
        for monitor in self.monitors:
            monitor.stepped(self, before, after)
        return after

    def _begin_tick(self) -> None:
        if self.checkpoints:
            self.checkpoints.note(self.state)
        for controller in self.controllers.values():
            controller.look(self.state)

    def _passed(self, before: S) -> S:
        after = self._stepped(before)
        if self.checkpoints:
            self.checkpoints.note(after)
        self.on_seek_step(before, after)
        return after

    def _seek_on(self, seconds: float) -> bool:
        """Work on the seek, and say whether to draw. Drawing every frame would slow it down."""
        seeker, before = cast(Seeker[S], self.seeker), self.state
        if seeker.task.run(seconds):
            self.seeker = None
            _ = seeker.task.result  # Raises, if the way was barred.
        elif next(seeker.slices) % _SLICES_A_FRAME:
            return False
        # The states on the way to an earlier one are not shown.
        if seeker.task.done or seeker.reached.tick > before.tick:
            self._log = seeker.log
            self.show(seeker.reached)
            self.running &= not self.over
            self.on_seek(before)
        return True
