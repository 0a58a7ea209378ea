"""Prediction against the plain game, which is its oracle."""

import random
from collections import Counter, deque

import pytest
from sync import differences, played

from game import mode_registry
from game.flight.events import Shot
from game.flight.new_events import NewEvents
from game.modes.dogfight.rules.state import Downed
from game.session.digest import digest
from game.session.rollback import Rollback

GAMES = mode_registry.online_games()


@pytest.mark.parametrize(("mode", "bot"), [("dogfight", "master"), ("raid", "average")])
def test_every_tick_that_is_rolled_back_and_run_again_comes_out_the_same(mode, bot):
    assert differences(played(mode, bot, 400)) == (0, 400)


def test_a_prediction_heals_and_shows_each_event_once_and_only_real_downs():
    course, chance = played("dogfight", "master", 1500), random.Random(0)
    rollback = Rollback(next(course)[1], GAMES["dogfight"].prediction, pytest.fail)
    events, shown, real, corrections = NewEvents((Downed,)), [], [], []
    rollback.on_step.append(lambda *_: shown.extend(events.take(rollback.predicted)))
    rollback.on_correction.append(lambda old, new: corrections.append(old.tick == new.tick))
    late = deque()
    for tick in course:
        late.append(tick)
        rollback.advance()
        while len(late) > chance.randint(4, 10) or (late and tick[1].tick == 1500):
            inputs, state = late.popleft()
            real.extend(state.events)
            events.confirm(state)
            rollback.confirm(inputs, state)
    rollback.advance()
    assert digest(rollback.state) == digest(state.step())
    assert len(corrections) > 50 and all(corrections)
    downs = [[one for one in some if isinstance(one, Downed)] for some in (shown, real)]
    assert downs[0] == downs[1] != []
    shots = [Counter(map(type, some))[Shot] for some in (shown, real)]
    assert shots[1] <= shots[0] <= 1.2 * shots[1]  # A few were guessed, and never came.


class Ticks:
    def __init__(self, tick, *events):
        self.tick, self.events = tick, events


def test_an_event_that_a_correction_moves_is_not_shown_again():
    events, shot = NewEvents(()), Shot((0, 0), seat=1)
    assert events.take([Ticks(1, shot)]) == (shot,)
    assert events.take([Ticks(1), Ticks(2, shot)]) == ()
    events.confirm(Ticks(3, shot))
    assert events.take([]) == ()
    events.confirm(Ticks(4, shot))
    assert events.take([]) == (shot,)
