"""Dogfight and Raid on a server, with bots at the controls and the clock in the test's hand."""

import random
from itertools import count

import pytest
from helpers import read_replay
from msgspec.structs import replace

from game import mode_registry
from game.flight.moves import Choose
from game.flight.ships import FULL_THROTTLE, ShipInput
from game.modes.raid.content import workshop
from game.net import bot_player, limits, pacing, room_settings
from game.net import messages as m
from game.net.limits import UPDATE_RATE
from game.session import replay_file
from game.session.digest import digest
from game.storage import held_seats

START = limits.COUNTDOWN * UPDATE_RATE
GAMES = mode_registry.online_games()


class Script:
    """A controller that sends the given controls, each at its tick."""

    def __init__(self, moves):
        self.moves = moves

    def look(self, state):
        pass

    def move(self, state):
        return self.moves.pop(state.tick, None)


class Flight:
    def __init__(self, network, players, bot):
        self._network, self._name, self._bots = network, bot, {}
        for one in players:
            self.seat(one)

    def seat(self, client):
        self._bots[client] = bot_player.seat_bot(self._name, client.match)

    def until(self, done, *, choosing=True, seconds=600):
        for update in count():
            if done():
                return
            assert update < seconds * UPDATE_RATE
            for client, bot in self._bots.items() if choosing else ():
                bot_player.move(bot, client.match)
            self._network.update()


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 11)


def refusals(client):
    client.match.on_refusal.append((heard := []).append)
    client.on_refusal.append(heard.append)
    return heard


def agree(*clients):
    """They are on one state, and have one replay, which holds."""
    assert not any(one.close_reason for one in clients)
    assert len({digest(one.match.state) for one in clients}) == 1
    (text,) = {replay_file.write(one.match.replay()) for one in clients}
    return read_replay(text).verify()


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "bot"), [("dogfight", "veteran"), ("raid", "novice")])
def test_a_whole_game_through_lag_a_cut_and_a_crash_ends_alike_for_a_late_watcher_too(
    network, mode, bot
):
    first, second = network.pair(mode)
    flight, room, network.lag = Flight(network, (first, second), bot), first.invitation.room, 3
    flight.until(lambda: first.match.state.tick > 600)
    first.connection.cut(noticed=False)
    network.update(60)
    first.connection.mend()
    flight.until(lambda: first.match.turn is not None)
    later = first.match.state.tick + 300
    flight.until(lambda: first.match.state.tick > later)
    network.clients.remove(second)
    second.close(keep_seat=True)
    second = network.join("Bea", room)
    network.update(30)
    watcher = network.join("Cy", room)
    network.update(30)
    assert (second.match.seat, watcher.match.seat) == (1, None)
    flight = Flight(network, (first, second), bot)
    later = first.match.state.tick + 600
    flight.until(lambda: first.match.state.tick > later)
    for one in (first, second):  # They stop flying, so that a raid soon ends.
        one.match.rollback.controller = None
    flight.until(lambda: all(one.match.finished for one in network.clients))
    assert agree(first, second, watcher).state.over and not held_seats.waiting()


@pytest.mark.slow
def test_a_late_watcher_starts_from_a_checkpoint_and_gets_the_past_in_parts(network, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MOVES_A_MESSAGE", 40)
    players = red, blue = network.pair("raid")
    flight = Flight(network, players, "expert")
    flight.until(lambda: red.match.state.wave == 1)
    network.update(2 * UPDATE_RATE)
    watcher = network.join("Cy", red.invitation.room)
    network.settle()
    ticks = []
    watcher.match.session.on_step.append(lambda _, state: ticks.append(state.tick))
    network.update(UPDATE_RATE)
    assert sum(isinstance(one, m.Fetch) for one in watcher.connection.said) > 5
    assert ticks[0] == max(red.match.replay().checkpoints) + 1
    network.ask(blue, m.Resign())
    assert agree(red, blue, watcher).state.wave == 1


@pytest.mark.parametrize(("lag", "delayed"), [(0, False), (1, False), (4, True)])
def test_controls_arrive_in_time_and_only_a_long_way_delays_them(network, lag, delayed):
    red, blue = network.pair("dogfight")
    red.connection.lag = lag
    network.update(START + 4 * UPDATE_RATE)
    rollback, moves = red.match.rollback, [ShipInput(0, 64, FULL_THROTTLE), ShipInput(0)]
    now = rollback.state.tick
    rollback.controller = Script({now + 2: moves[0], now + 3: moves[1]})
    shown = []
    rollback.on_step.append(lambda _, state: shown.append(state))
    rollback.on_correction.append(lambda *_: pytest.fail("nothing was guessed wrongly"))
    network.update(UPDATE_RATE)
    made = now + 2 + rollback.delay
    assert [(one.tick, one.move) for one in blue.match.session.inputs] == [*enumerate(moves, made)]
    assert [state.tick for state in shown if state.ships[0].input == moves[0]] == [made + 1]
    assert bool(rollback.delay) == delayed
    assert len(rollback.predicted) <= pacing.MAX_PREDICTION * 60 + 1


def test_late_controls_change_no_past_tick_and_a_short_press_is_not_lost(network):
    red, blue = network.pair("dogfight")
    network.update(START + 4 * UPDATE_RATE)
    now = blue.match.state.tick
    for text in ("0 0 0 010", "0 0 0 000"):
        red.connection.send(m.Controls(1, text))
    network.settle()
    network.update(2)
    assert [one.tick for one in blue.match.session.inputs] == [now, now + 1]
    assert blue.match.state.ships[0].dashes_at > now


@pytest.mark.parametrize(
    ("mode", "requests", "reason"),
    [
        ("raid", [m.Move(0, "resign")], "Nobody moves for another player."),
        ("raid", [m.Move(0, "leave")], "Nobody moves for another player."),
        ("dogfight", [m.Controls(0, "choose 0")], "That kind of move is not sent in that way."),
        ("dogfight", [m.Move(0, "0 4 0 000")], "That kind of move is not sent in that way."),
        ("arena", [m.Controls(0, "red block 0 2 2")], "That kind of move is not sent in that way."),
        ("dogfight", [m.Controls(9999, "0 4 0 000")] * 121, "more controls than there are ticks"),
        ("dogfight", [m.Fetch(1, 0)], "You have that part of the match already."),
    ],
    ids=range(7),
)
def test_a_player_who_cheats_is_put_out(network, mode, requests, reason):
    red, blue = network.pair(mode)
    network.update(START + 3)
    for request in requests:
        red.connection.send(request)
    network.settle()
    assert reason in red.close_reason and not blue.match.state.over
    assert blue.match.end == m.End(0, "Ann was put out by the server.")


@pytest.mark.parametrize("mode", ["dogfight", "raid"])
@pytest.mark.slow
def test_no_controls_that_can_be_spelt_break_a_match(network, mode):
    red, blue = network.pair(mode)
    chance = random.Random(0)
    network.update(START + 3 * UPDATE_RATE)
    for _ in range(200):
        numbers = [chance.choice((0, n, chance.randint(0, n))) for n in (999, 4, 999, 7, 9, 999)]
        red.connection.send(m.Controls(0, "{} {} {} {:03b} {} {}".format(*numbers)))
        network.update()
    assert len(blue.active_match.session.inputs) >= 199


def test_a_pause_stops_everybody_until_it_is_used_up(network):
    red, blue = network.pair("dogfight")
    network.update(START + 10)
    heard, tick = refusals(red), blue.match.state.tick
    network.ask(red, m.Pause(True))
    network.update(7 * UPDATE_RATE + 1)
    assert blue.notice == "Ann has paused the game, for at most 50 s."
    network.update(50 * UPDATE_RATE)
    assert (blue.notice, blue.match.state.tick) == ("The match goes on in 3.", tick)
    network.ask(red, m.Pause(True))
    network.update(START + 5)
    assert heard == ["You have used up your pauses, so the game goes on."]
    assert blue.match.state.tick > tick


@pytest.mark.parametrize("trick", ["pause", "cut"])
def test_many_short_breaks_cannot_stall_a_match(network, trick):
    red, blue = network.pair("dogfight")
    network.update(START + 10)
    tick = blue.match.state.tick
    for _ in range(25):
        network.ask(red, m.Pause(True)) if trick == "pause" else red.connection.cut()
        network.update()
        network.ask(red, m.Pause(False)) if trick == "pause" else red.connection.mend()
        network.update(START - 5)
    assert blue.match.end or blue.match.state.tick > tick + 300


def test_a_silent_line_stops_the_ships_within_a_second(network):
    red, blue = network.pair("dogfight")
    network.update(START + 10)
    tick = red.match.state.tick
    blue.connection.cut(noticed=False)
    network.update(3 * UPDATE_RATE)
    assert "Bea is not responding" in red.notice and red.match.state.tick <= tick + 60


@pytest.mark.slow
def test_raiders_choose_in_turn_and_the_clock_chooses_for_one_who_will_not(network):
    players = network.pair("raid")
    flight, match = Flight(network, players, "expert"), players[0].match
    flight.until(lambda: match.turn is not None, choosing=False)
    chooser, other = players[match.turn], players[1 - match.turn]
    heard, card = refusals(other), match.state.offer[0]
    other.match.play(Choose(1))
    network.update(GAMES["raid"].turn_time * UPDATE_RATE + 2)
    assert heard == ["It is not your turn."] and match.state.ranks[card]
    assert match.turn == other.match.seat != chooser.match.seat
    other.match.play(Choose(1))
    network.update(5)
    assert match.state.wave == 1


def two_against_two(network, seats):
    owner = network.join("Ann", mode="dogfight")
    network.ask(owner, replace(owner.settings, variant="2v2"))
    players = [owner]
    for seat in seats:
        players.append(network.join(f"P{seat}", owner.invitation.room))
        network.ask(players[-1], m.TakeSeat(seat))
    for one in players:
        network.ask(one, m.Ready())
    network.update(START + 5 * UPDATE_RATE)
    return players


def test_bots_fill_two_against_two_and_stand_in_until_a_side_has_nobody_left(network):
    ann, partner = two_against_two(network, [2])
    assert ann.match.names == ("Ann & P2", "Tactician & Tactician")
    assert {one.seat for one in ann.match.session.inputs} == {1, 3}
    network.ask(partner, m.Resign())
    network.update(UPDATE_RATE)
    assert partner.match.seat is None and ann.active_match.names[0] == "Ann & Tactician"
    assert {one.seat for one in ann.match.session.inputs} == {1, 2, 3}
    network.ask(ann, m.Resign())
    agree(ann, partner)
    assert ann.match.replay().result.leader == 1 and ann.roster.wins == (0, 1)


@pytest.mark.parametrize("mode", [*GAMES])
@pytest.mark.parametrize("updates", [0, START + 40])
def test_a_forfeit_keeps_a_replay_that_stops_where_the_match_did(network, mode, updates):
    red, blue = network.pair(mode)
    network.update(updates)
    network.ask(red, m.Resign())
    agree(red, blue)
    session = read_replay(replay_file.write(blue.match.replay())).playback().session
    assert session.finish().tick == blue.match.state.tick
    session.toggle()
    assert not session.running


def test_only_a_game_that_has_gone_leaves_its_seat_to_be_taken_back(network):
    red, blue = network.pair("dogfight")
    network.update(START + 30)
    blue.connection.cut()
    assert network.join("Cy", red.invitation.room).me.seat is None
    blue.close(keep_seat=True)
    assert [key.invitation for key in held_seats.waiting()] == [str(red.invitation)]
    again = network.join("Bea", red.invitation.room)
    network.update(START + 30)
    assert again.match.seat == 1 and again.match.state.tick == red.active_match.state.tick > 100


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"design": "b2o$2o$bo!"}, ""),
        ({"design": "b2o$2o$bo!", "cost": 1}, "unknown field"),
        ({"design": "20o!"}, "must fit in 9 x 9"),
        ({"design": "9o$9o$9o$9o$9o$9o$9o$9o$9o!"}, "the design would cost"),
        ({"ship": "yacht"}, "unknown ship"),
        ({"threat": -1}, "the threat should be"),
        ({"locked": ["x"]}, "unknown upgrade"),
    ],
    ids=range(7),
)
def test_the_server_prices_a_design_and_checks_the_rest_of_a_raid(network, options, cause):
    owner = network.join()
    owner.on_refusal.append((heard := []).append)
    network.ask(owner, replace(room_settings.default(GAMES, "raid"), options=options))
    if cause:
        assert cause in heard[0] and owner.settings.mode == "arena"
    else:
        assert owner.preview.ships[0].seeds[-1].cost == workshop.appraised(options["design"]).cost


@pytest.mark.parametrize("lag", [0, 1, 2])
def test_a_near_and_a_far_player_learn_of_each_other_equally_soon(network, lag):
    players = network.pair("dogfight")
    players[0].connection.lag = lag
    network.update(START + 8 * UPDATE_RATE)
    rollbacks, seen = [one.match.rollback for one in players], {}
    now = max(one.state.tick for one in rollbacks)
    for seat, rollback in enumerate(rollbacks):
        rollback.controller = Script({now + 2: ShipInput(seat, 64, FULL_THROTTLE)})

        def note(_, state, seat=seat):
            if state.ships[1 - seat].input.throttle:
                seen.setdefault(seat, state.tick - now - 2)

        rollback.on_step.append(note)
    network.update(UPDATE_RATE)
    one_way = 2 * lag + 1
    assert abs(seen[0] - seen[1]) <= 2 and max(seen.values()) <= one_way + 3


def test_controls_for_a_far_future_are_not_passed_on(network):
    red, blue = network.pair("dogfight")
    network.update(START + 3)
    for _ in range(2):
        red.connection.send(m.Controls(2**31 - 1, "0 4 0 000"))
    network.update(3)
    assert blue.active_match and not blue.close_reason


def test_a_claim_to_be_far_away_delays_nobody_else(network):
    red, blue = network.pair("dogfight")
    for _ in range(START + 4 * UPDATE_RATE):
        red.connection.send(m.Ping(0, round_trip=10**9))
        network.update()
    rollback = blue.match.rollback
    assert not rollback.delay and 5 < len(rollback.predicted) <= pacing.MAX_PREDICTION * 60 + 1
