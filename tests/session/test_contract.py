"""What holds for every game, through the one contract."""

from dataclasses import fields, is_dataclass, replace
from functools import cache
from pathlib import Path

import pytest
from helpers import ARENAS, GAMES, STORED, load_replay, read_replay

from game import BadInput
from game.modes.arena.rules.rule_sets import HILLS
from game.rules.match import MatchSettings
from game.rules.stamps import BOMB
from game.session import replay_file
from game.session.digest import digest
from game.session.replay import Players, Replay, new_session, play_until
from game.session.state import Input

SAMPLES = {
    "arena": STORED / "arena-2.replay",
    "duel": STORED / "duel-1.replay",
    "clash": STORED / "clash-1.replay",
    "dogfight": STORED / "dogfight" / "two-against-two.replay",
    "raid": STORED / "raid" / "first-ranks.replay",
}
MODES = [pytest.param(mode, marks=[pytest.mark.slow] * (mode == "dogfight")) for mode in GAMES]
each_game = pytest.mark.parametrize("mode", MODES)


@cache
def recorded(mode):
    """A stored replay, as this release would have recorded it."""
    old = load_replay(SAMPLES[mode])
    return Replay.of(old.verify(), old.players)


def halfway(replay):
    session = new_session(replay.game, replay.settings)
    session.queue(replay.inputs)
    play_until(session, replay.result.tick * 3 // 5)
    return session


@pytest.mark.parametrize(
    "mode", ["arena", "duel", "clash", pytest.param("dogfight", marks=pytest.mark.slow)]
)
def test_the_stored_replays_of_every_rule_set_lead_to_their_results(mode):
    """A failure means that a released rule has changed. Raid's tests check its own replays."""
    stored = [load_replay(path) for path in (STORED / mode).glob("*.replay")]
    assert {replay.settings.rules.id for replay in stored} == set(GAMES[mode].rule_sets)
    for replay in stored:
        assert replay.game.result(replay.verify().state) == replay.result


@each_game
def test_a_replay_reads_back_the_same(mode):
    text = replay_file.write(recorded(mode))
    assert replay_file.write(read_replay(text)) == text and recorded(mode).course


@each_game
def test_a_saved_game_goes_on_as_if_it_had_never_stopped(mode):
    whole, left = recorded(mode), halfway(recorded(mode))
    session = read_replay(replay_file.write(Replay.of(left, whole.players))).resumed()
    assert digest(session.state) == digest(left.state)
    session.queue(whole.inputs[len(session.inputs) :])
    session.finish()
    again = Replay.of(session)
    assert (again.result, again.course, again.inputs[-1].tick) == (
        whole.result,
        whole.course,
        whole.inputs[-1].tick,
    )


@each_game
def test_the_digest_follows_every_number_in_a_state(mode):
    def changed(value):
        """Copies of a record, each with one whole number in it raised by one."""
        if type(value) is int:
            yield value + 1
        elif type(value) in (tuple, list) and value:
            yield from (type(value)([one, *value[1:]]) for one in changed(value[0]))
        elif is_dataclass(value) and type(value).__name__ not in ("Level", "Field", "Board"):
            for name in (one.name for one in fields(value) if not hasattr(value, "id")):
                yield from (replace(value, **{name: one}) for one in changed(getattr(value, name)))

    state = halfway(recorded(mode)).state
    digests = [digest(one) for one in (state, state.step(), *changed(state))]
    assert len(set(digests)) == len(digests) > 3


@each_game
def test_a_replay_that_leaves_its_course_is_stopped_there(mode):
    replay = recorded(mode)
    tick = sorted(replay.course)[len(replay.course) // 2]
    with pytest.raises(BadInput, match=f"leaves its recorded course at tick {tick:,}"):
        replace(replay, course={**replay.course, tick: "000000"}).verify()


def test_in_the_window_a_run_stops_within_a_second_of_leaving_its_course(start):
    replay = recorded("raid")
    idle = [one for one in replay.inputs if one.tick < 200 or len(one.move) < 3]
    Path("a.replay").write_text(replay_file.write(replace(replay, inputs=tuple(idle))))
    game = start()
    game.resize((640, 480))
    game.director.open(Path("a.replay"))
    game.wait()
    for _ in range(2):  # Pressing Play again does not get past it.
        while game.session.running:
            game.director.update(0.25)
        assert "leaves its recorded course" in game.director.toast.message
        stopped = game.session.state.tick
        game.keys("space")
    other = new_session(replay.game, replay.settings)
    other.queue(replay.inputs)
    play_until(other, stopped // 60 * 60)
    game.session.jump(0)
    play_until(game.session, stopped // 60 * 60)
    assert replay.game.result(game.session.state) == replay.game.result(other.state)


def test_a_new_price_is_a_new_rule_set_and_old_replays_keep_theirs():
    dearer = replace(HILLS, id=3, prices={**HILLS.prices, BOMB: 16})
    game = replace(GAMES["arena"], rule_sets={**GAMES["arena"].rule_sets, 3: dearer})
    session = new_session(game, MatchSettings(ARENAS[0], 1, dearer))
    session.queue([Input(0, 0, game.parse_move(0, "red bomb 0 3 3"))])
    with pytest.raises(BadInput, match="The bomb costs 16 energy, and you have 15"):
        session.advance()
    text = replay_file.write(Replay.of(session, Players(("A", "B"))))
    assert replay_file.read(text, {"arena": game}).settings.rules is dearer
    replay_file.read(SAMPLES["arena"].read_text("utf-8"), {"arena": game}).verify()
    with pytest.raises(BadInput, match="rules 3, from a newer Cellfront"):
        read_replay(text)
