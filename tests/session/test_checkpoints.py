"""Any generation of an edited run comes back, within the memory allowed."""

import random
import tracemalloc

import numpy as np
import pytest

from game import Mutants
from game.engine import Box, Edge, Rule, Squares
from game.formats.level import Level
from game.rules.sandbox import Sandbox
from game.session.checkpoints import Checkpoints
from game.session.session import Session


def facts(state):
    board = state.board
    return board.picture(), board.box, board.rule, repr(board.plugins), board.edge, state.frame


def soup(edge, side=24):
    level = Level({}, Box(0, 0, side, side), edge, seed=5)
    state = Sandbox.of(level).with_plugin(Mutants(rate=0.4)).filled(0.4, seed=1)
    return state.recorded(state, 0)


def meddled(state, rng):
    some = Squares.at(*np.array([rng.choices(range(-3, 27), k=9) for _ in "xy"]))
    edits = [
        lambda: state.draw(some, rng.choice("oRBG#@")),
        lambda: state.draw(some, rng.choice("oRBG#@")),
        lambda: state.erase(some),
        lambda: state.under(Rule.parse(rng.choice(["B3/S23", "B36/S23"]))),
        lambda: state.with_plugin_switched(
            rng.choice(["walls", "teams", "mutants"]), on=rng.random() < 0.5
        ),
        lambda: state.reshaped(rng.randint(20, 30), 24, rng.choice(list(Edge))),
    ]
    return rng.choice(edits)()


def rewindable(state, limit):
    return Session(state, checkpoints=Checkpoints(limit), boards=Sandbox.boards)


@pytest.mark.parametrize("edge", [Edge.WRAP, Edge.INFINITE])
@pytest.mark.parametrize("limit", [10**8, 10**6])
def test_any_generation_comes_back_exactly_through_edits_and_mutants(edge, limit):
    rng, session, seen = random.Random(limit), rewindable(soup(edge), limit), {}
    for _ in range(260):
        while rng.random() < 0.15:
            if (edited := meddled(session.state, rng)).board is not session.state.board:
                session.edit(edited)
                seen = {g: was for g, was in seen.items() if g < edited.tick}
        state = session.state
        assert seen.setdefault(state.tick, facts(state)) == facts(state)
        if rng.random() < 0.08:
            session.jump(max(state.edit_log.first, state.tick - rng.randint(1, 12)))
        else:
            session.advance()
    kept = [generation for generation in seen if generation >= session.state.edit_log.first]
    assert len(kept) > 20 and len(session.state.edit_log.segments) > 3
    for generation in rng.sample(kept, 20):
        session.jump(generation)
        assert facts(session.state) == seen[generation]


def test_a_long_run_with_many_edits_stays_under_the_cap():
    limit, rng = 2_000_000, random.Random(1)
    state = soup(Edge.WRAP, side=512).with_plugin_switched("mutants", on=False)
    session = rewindable(state.recorded(state, 0), limit)
    state.step()
    tracemalloc.start()
    for generation in range(1200):
        session.advance()
        if generation % 2 == 0:
            session.edit(session.state.draw(Squares.at(rng.randrange(512), 9), "o"), first=False)
    for back in (1, 2, 50, 100):
        session.jump(session.state.tick - back)
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert limit / 10 < used < limit
    assert session.state.edit_log.first > 0


def test_checkpoints_thin_out_and_keep_the_whole_run():
    session = rewindable(soup(Edge.WRAP), 30_000)
    wanted = session.state.board.after(333).picture()
    session.jump(1000)
    assert session.checkpoints.stride > 32
    assert (
        999 - session.checkpoints.start(session.state, 999).tick <= session.checkpoints.stride + 32
    )
    session.jump(333)
    assert session.state.board.picture() == wanted
