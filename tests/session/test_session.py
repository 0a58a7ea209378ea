"""The session, with a state that only writes down what happens to it."""

import random
from dataclasses import dataclass, replace

import pytest

from game import BadInput, from_picture
from game.session.replay import Snapshots
from game.session.session import Session
from game.session.state import Input
from game.work import FrameBudget

BOARD = from_picture("o", edge="dead")


@dataclass(frozen=True)
class Diary:
    tick: int = 0
    entries: tuple = ()
    end: int = 200
    board = BOARD

    @property
    def over(self):
        return self.tick >= self.end

    def act(self, move):
        if move == "refused":
            raise BadInput("no")
        return replace(self, entries=(*self.entries, (self.tick, move)))

    def step(self):
        return replace(self, tick=self.tick + 1)


class Ample(FrameBudget):
    def seconds(self, urgency=None):
        return 60


def scripted(seed):
    rng = random.Random(seed)
    return [
        Input(tick, seat, f"{seat}") for tick in range(150) for seat in (0, 1) if rng.random() < 0.4
    ]


def queued(inputs, **options):
    session = Session(Diary(), **options)
    session.queue(inputs)
    return session


def test_queued_inputs_take_effect_in_their_ticks_and_in_their_order():
    inputs = sorted(scripted(1), key=lambda one: (one.tick, -one.seat))
    session = queued(inputs)
    assert session.finish().entries == tuple((tick, move) for tick, _, move in inputs)
    assert session.inputs == inputs


@pytest.mark.parametrize("frame", [1 / 240, 1 / 60, 1 / 7])
def test_sixty_ticks_a_second_at_any_frame_rate(frame):
    session = queued(scripted(3), speed=60)
    session.running = True
    for _ in range(round(3 / frame)):
        session.update(frame + 1e-9, Ample())
    assert session.state.tick == 180
    assert session.state.entries == queued(scripted(3)).finish().entries


def test_a_game_never_goes_on_without_a_queued_move_that_is_refused():
    session = queued([Input(0, 1, "kept"), Input(0, 0, "refused")])
    for _ in range(2):
        with pytest.raises(BadInput, match="the move at tick 0 cannot be made: no"):
            session.advance()
    assert (session.state.tick, session.inputs) == (0, [Input(0, 1, "kept")])


def test_any_tick_comes_back_and_plays_on_the_same():
    session, states = queued(scripted(4), checkpoints=Snapshots()), []
    while not session.state.over:
        states.append(session.state)
        session.advance()
    end = session.state
    for tick in random.Random(5).sample(range(200), 30):
        session.jump(tick)
        assert session.state == states[tick]
    assert (session.finish(), session.inputs) == (end, scripted(4))


def test_a_move_that_is_undone_leaves_the_record_and_a_tick_makes_it_final():
    session = Session(Diary())
    for move in "ab":
        session.act(move, undoable=True)
    assert session.undo() and session.undo() and session.undo(redo=True)
    session.advance()
    assert not session.undo() and not session.undo(redo=True)
    assert (session.inputs, session.state.entries) == ([Input(0, 0, "a")], ((0, "a"),))


def test_time_waits_while_paused_or_held_and_the_result_comes_once_after_a_delay():
    session, results = Session(Diary(end=2)), []
    session.on_result.append(lambda: results.append(session.state.tick))
    session.update(5, Ample())
    session.running, session.waiting = True, lambda: True
    session.update(5, Ample())
    assert session.state.tick == 0
    session.waiting = lambda: False
    seen = []
    for elapsed in (5, 1, 1, 1):
        session.update(elapsed, Ample())
        seen.append(len(results))
    assert (seen, results, session.running) == ([0, 0, 1, 1], [2], False)
