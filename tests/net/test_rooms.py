"""Lobby and matches, with the real client at the other end and the clock in the test's hand."""

import logging
import random
from math import inf

import pytest
from helpers import GAMES, load_replay, read_replay, replay_of
from msgspec.structs import replace

from game import mode_registry
from game.formats import files
from game.modes.arena.rules.arena import SECOND
from game.net import bot_player, limits, lobby, room_settings
from game.net import messages as m
from game.net.limits import UPDATE_RATE
from game.rules.match import Side
from game.session import replay_file
from game.session.digest import digest
from game.session.online_game import Proposal
from game.storage import replays

START = limits.COUNTDOWN * UPDATE_RATE
TICK = UPDATE_RATE // SECOND
"""The updates in a tick of the Arena."""
TURN_TIME = mode_registry.online_games()["duel"].turn_time
BLOCKS = "red block 0 2 2", "blue block 0 70 2"


def refusals(client):
    heard = []
    client.on_refusal.append(heard.append)
    if client.match:
        client.match.on_refusal.append(heard.append)
    return heard


def mover_first(pair):
    return pair if pair[0].match.state.turn is Side.RED else pair[::-1]


@pytest.mark.parametrize(("mode", "lag"), [("arena", 9), ("duel", 0), ("duel", 9)])
@pytest.mark.slow
def test_bots_end_on_one_board_through_lag_and_cuts_and_their_replays_hold(network, mode, lag):
    players = network.pair(mode)
    network.lag, chance = lag, random.Random(lag)
    match = players[0].match.state
    bots = [GAMES[mode].bot("scout", match, side) for side in Side]
    watcher = None
    while any(one.active_match for one in network.clients):
        for one, bot in zip(players, bots, strict=True):
            bot_player.move(bot, one.match)
        network.update()
        if network.now in (5, 900, 2100):
            (wire := chance.choice(players).connection).cut(noticed=network.now != 900)
            network.update(120)
            wire.mend()
            watcher = watcher or network.join("Cy", players[0].invitation.room)
        assert network.now < 15000, [one.close_reason for one in network.clients]
    network.update(60)
    ends = [one.match for one in (*players, watcher)]
    assert all(end.state.over and end.end == m.End() for end in ends)
    assert len({digest(end.state) for end in ends}) == 1
    assert len({replay_file.write(replay_of(end.session, end.names)) for end in ends}) == 1
    assert {one.seat for one in ends[0].session.inputs} == set(Side)
    read_replay(replay_file.write(replay_of(ends[0].session, ends[0].names))).verify()


def test_the_server_runs_the_arena_at_its_own_speed_after_a_countdown(network):
    red, _ = network.pair()
    network.update(START)
    assert (red.match.state.tick, red.match.state.scoring) == (0, "hills")
    network.update(UPDATE_RATE)
    assert red.match.state.tick == SECOND


def test_of_two_moves_the_server_takes_the_first_and_says_why_not_the_second(network):
    red, blue = network.pair()
    network.update(START + TICK)
    heard = refusals(red)
    for move in (BLOCKS[0], "red block 0 8 8", "red block 0 70 2", "red nonsense"):
        red.connection.send(m.Move(1, move))
    network.update(TICK)
    assert [str(one.move) for one in blue.match.session.inputs] == [BLOCKS[0]]
    assert heard == [
        "One stamp a second at most.",
        "You cannot build in your rival's home.",
        "that is not an Arena move",
    ]


def test_whoever_moves_for_the_other_side_is_put_out_and_forfeits(network):
    red, blue = network.pair()
    network.update(START + TICK)
    network.ask(red, m.Move(1, BLOCKS[1]))
    assert red.close_reason == "Nobody moves for another player."
    assert blue.match.end == m.End(Side.RED, "Ann was put out by the server.")
    assert not blue.match.session.inputs


@pytest.mark.parametrize("request_", [m.Move(0, BLOCKS[0]), m.Resign()])
def test_a_watcher_that_moves_is_put_out_and_the_match_goes_on(network, request_):
    red, _ = network.pair()
    watcher = network.join("Cy", red.invitation.room)
    network.update(START + TICK)
    network.ask(watcher, request_)
    network.update(5 * TICK)
    assert watcher.close_reason == "A watcher cannot move."
    assert red.active_match.state.tick == 6 and not red.active_match.session.inputs


def test_a_duel_takes_no_move_out_of_turn_or_too_late(network):
    mover, other = mover_first(network.pair("duel"))
    heard = refusals(mover), refusals(other)
    network.ask(other, m.Move(0, ""))
    network.ask(mover, m.Move(2, ""))
    network.update()
    assert heard == (["That turn has passed."], ["It is not your turn."])
    assert mover.match.state.tick == 0


def test_the_turn_clock_passes_and_the_third_time_forfeits(network):
    idler, other = mover_first(network.pair("duel"))
    for turn in (1, 3):
        network.update(TURN_TIME * UPDATE_RATE)
        assert (other.match.seconds_to_move, other.match.state.tick) == (1, turn - 1)
        network.update()
        other.match.play(None)
        network.update(2)
        assert other.match.state.tick == turn + 1
    network.update(TURN_TIME * UPDATE_RATE + 1)
    assert other.match.end.forfeit == idler.match.side
    assert "3 times in a row" in other.match.end.reason


def test_a_lost_connection_stops_the_match_and_it_goes_on_where_it_was(network):
    red, blue = network.pair()
    network.update(START + 25 * TICK)
    blue.connection.cut()
    network.update(10 * UPDATE_RATE)
    assert red.notice == "Bea has lost the connection, and has 17 s to come back."
    heard = refusals(red)
    network.ask(red, m.Move(25, BLOCKS[0]))
    assert heard == ["The match is standing still."]
    blue.connection.mend()
    network.settle()
    network.update(START)
    assert (red.notice, red.match.state.tick) == ("The match goes on in 1.", 25)
    network.update(5 * TICK)
    assert red.match.state.tick == blue.match.state.tick == 30
    assert not red.notice and not blue.notice


@pytest.mark.parametrize("noticed", [True, False])
def test_whoever_does_not_return_forfeits_even_if_the_socket_stays_open(network, noticed):
    red, blue = network.pair()
    network.update(START + 20 * TICK)
    blue.connection.cut(noticed=noticed)
    network.update(26 * UPDATE_RATE)
    assert ("has lost the connection" if noticed else "is not responding") in red.notice
    network.update(5 * UPDATE_RATE)
    assert red.match.end == m.End(Side.BLUE, "Bea did not come back.")
    assert red.match.state.tick == 20 + (0 if noticed else limits.MAX_LAG * SECOND + 1)


def test_leaving_over_and_over_cannot_stall_a_match(network):
    red, blue = network.pair()
    for _ in range(2):
        blue.connection.cut()
        network.update(20 * UPDATE_RATE)
        blue.connection.mend()
        network.settle()
        network.update(UPDATE_RATE)
    assert red.match.end.forfeit == Side.BLUE


def test_a_held_seat_is_nobody_elses_and_goes_when_its_time_is_up(network):
    red = network.join("Ann")
    blue = network.join("Bea", red.invitation.room)
    blue.connection.cut()
    third = network.join("Bea", red.invitation.room)
    heard = refusals(third)
    for request in (
        m.TakeSeat(Side.BLUE),
        m.TakeSeat(Side.RED),
        m.SwapSides(),
        room_settings.default(mode_registry.online_games(), "duel"),
    ):
        network.ask(third, request)
    assert heard == ["That seat is taken."] * 2 + ["Only Ann can change that."] * 2
    network.update(limits.RECONNECT_TIME * UPDATE_RATE + 1)
    network.ask(third, m.TakeSeat(Side.BLUE))
    blue.connection.mend()
    network.settle()
    assert third.me.seat == Side.BLUE and "too long" in blue.close_reason


def test_a_change_of_map_or_sides_asks_for_ready_again_and_wins_follow_their_player(network):
    red, blue = network.pair()
    network.ask(blue, m.Resign())
    assert red.roster.wins == (1, 0) and red.match.end.reason == "Bea has given up."
    for change in (m.SwapSides(), room_settings.default(mode_registry.online_games(), "duel")):
        network.ask(blue, m.Ready())
        network.ask(red, change)
        assert not blue.me.ready
    network.ask(red, m.Ready())
    network.ask(blue, m.Ready())
    assert red.roster.wins == (0, 1) and red.active_match.names == ("Bea", "Ann")
    assert blue.active_match.state.mode == "duel"


def test_each_end_notices_a_board_that_differs(network):
    red, blue = network.pair()
    network.update(START + TICK)
    red.match.session.act(red.match.state.parse(BLOCKS[0]))
    network.update(UPDATE_RATE)
    assert red.close_reason == "This board differs from the server's at tick 10."
    network.ask(blue, m.Confirm(1, 10, "0" * 16))
    assert blue.close_reason == "Your board differs from the server's at tick 10."


@pytest.mark.parametrize(
    "message",
    [
        m.Upcoming(1, 2, ""),
        m.Countdown(m.WaitingFor.RETURN, 9, 2),
        m.StandIn(2, ""),
        m.End(2),
    ],
)
def test_a_client_refuses_a_seat_that_the_match_lacks(network, message):
    red, _ = network.pair()
    with pytest.raises(m.ProtocolError, match="seat that is not there"):
        red.match.receive(message)


def test_other_plugins_are_refused_by_name(network):
    for mine, reason in (
        ((*m.installed_plugins(), "wind"), "only you have 'wind'"),
        (m.installed_plugins()[1:], "only the server has 'charge'"),
    ):
        with pytest.raises(m.ProtocolError, match=reason):
            network.lobby.enter(None, "", m.Hello("", mine))
    assert not network.lobby.rooms


def test_after_six_wrong_codes_even_the_right_one_waits_but_a_player_may_return(
    network, monkeypatch
):
    red, blue = network.pair()
    assert {network.join(room=f"GUESS{n}").close_reason[:7] for n in range(6)} == {"No room"}
    assert "too many" in network.join(room=red.invitation.room).close_reason
    blue.connection.cut()
    blue.connection.mend()
    network.settle()
    assert not (blue.close_reason or blue.me.away)
    later = limits.monotonic() + 11
    monkeypatch.setattr(limits, "monotonic", lambda: later)
    assert network.join(room=red.invitation.room.lower()).in_room


def test_rooms_and_their_places_are_limited_and_empty_or_idle_ones_go(network):
    network.lobby = lobby.Lobby(mode_registry.online_games(), max_rooms=2)
    first, second, third = (network.join() for _ in range(3))
    assert "no free room" in third.close_reason
    guests = [network.join(room=first.invitation.room) for _ in range(limits.MAX_MEMBERS)]
    assert [bool(guest.close_reason) for guest in guests] == [False] * 9 + [True]
    second.close()
    network.update()
    assert list(network.lobby.rooms) == [first.invitation.room]
    for _ in range(limits.IDLE_TIMEOUT * UPDATE_RATE):
        network.lobby.update()
    network.settle()
    assert "30 minutes" in first.close_reason and not network.lobby.rooms


def picture(width, height, more=""):
    return 'board = """\n' + ("." * width + "\n") * height + f'"""\n{more}'


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        (picture(161, 20), "this one is 161 x 20"),
        (picture(8, 8), "this one is 8 x 8"),
        ('size = [99999, 99999]\nboard = "999999999o"', "cannot have the key 'size'"),
        ('board = """' + "o" * 12000 + "\n" * 8000 + 'o"""', "4,096|squares"),
        (picture(30, 20, "[plugins.os]"), "unknown plugin 'os'"),
        (picture(30, 20, "[raid]"), "cannot have the key 'raid'"),
        ("../../etc/passwd", "not valid TOML"),
    ],
    ids=range(7),
)
def test_a_map_goes_through_the_reader_and_the_modes_limits(network, level, cause):
    owner = network.join()
    before, heard = owner.preview, refusals(owner)
    network.ask(owner, replace(room_settings.default(mode_registry.online_games()), level=level))
    assert owner.preview is before and not owner.close_reason
    with pytest.raises(ValueError, match=cause):
        raise ValueError(*heard)


def test_the_largest_map_fits_a_message_and_arrives_square_for_square(network):
    chance = random.Random(0)
    rows = ["".join(chance.choices(".#@", (8, 1, 1), k=160)) for _ in range(120)]
    level = files.parse(f'name = "a\\u001b[2J\\nb"\nboard = """\n{chr(10).join(rows)}"""')
    owner = network.join()
    guest = network.join(room=owner.invitation.room)
    network.ask(
        owner,
        sent := room_settings.of(mode_registry.online_games()["arena"], Proposal("hills", level)),
    )
    assert len(m.encode(sent)) < limits.MAX_CLIENT_MESSAGE
    assert guest.preview.board.picture().split() == rows
    assert guest.preview.level.name == "a [2J b"


@pytest.mark.parametrize("name", ['../../x"', "%s{0}\\n", "ラ😀", "You", "a'''", "<b>x</b>"])
def test_a_name_stays_text_in_the_log_and_the_replay(network, caplog, home, name):
    caplog.set_level(logging.INFO)
    red = network.join(name, mode="duel")
    blue = network.join("a\nb\x1b", red.invitation.room)
    network.ask(
        red,
        m.RoomSettings("duel", "classic", 'mode = "duel"\n' + picture(6, 4).replace(".", "RB", 1)),
    )
    for one in (red, blue):
        network.ask(one, m.Ready())
    mover_first((red, blue))[0].match.play(None)
    network.settle()
    network.update()
    path = replays.save(replay_of(blue.match.session, blue.match.names))
    assert load_replay(path).players.names == (name, "a b")
    assert path.parent == home / "replays"
    assert f"room 1: {name!r} joins" in caplog.messages
    assert red.invitation.room not in caplog.text


@pytest.mark.parametrize(
    "lie",
    [
        m.Ticks(1, ("0 0 red bomb 0 999 0",)),
        m.Ticks(1, (), "wrong"),
        m.Ticks(1, ("1 0 red block 0 2 2",)),
        m.Ticks(1, ("0 2 red block 0 2 2",)),
        m.End(2),
        m.RoomSettings("puzzle", "classic", ""),
        m.Start(
            9,
            m.RoomSettings("arena", "hills", picture(500, 20)),
            0,
            (m.Player("", 1),) * 2,
        ),
    ],
    ids=range(7),
)
def test_a_client_leaves_a_server_that_lies(network, lie):
    red, _ = network.pair()
    red.connection.post(m.encode(lie))
    while red.update(inf, 0):
        pass
    assert red.close_reason and not red.active_match
