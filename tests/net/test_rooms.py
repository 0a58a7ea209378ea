"""Rooms and matches, with the real client at the other end and the clock in the test's hand."""

import logging
import random
from math import inf

import pytest
from helpers import GAMES, load_replay, read_replay, replay_of
from msgspec.structs import replace

from game.formats import files
from game.modes.arena.rules.arena import SECOND
from game.net import bot_player, limits, rooms, terms
from game.net import messages as m
from game.net.limits import BEATS
from game.play.match import Side
from game.session import replay_file
from game.session.digest import digest
from game.storage import replays

START = limits.COUNTDOWN * BEATS
BLOCKS = "red block 0 2 2", "blue block 0 70 2"


def refusals(client):
    heard = []
    client.on_refusal.append(heard.append)
    if client.follower:
        client.follower.on_refusal.append(heard.append)
    return heard


def mover_first(pair):
    return pair if pair[0].follower.match.turn is Side.RED else pair[::-1]


@pytest.mark.parametrize(("mode", "lag"), [("arena", 3), ("duel", 0), ("duel", 3)])
def test_bots_end_on_one_board_through_lag_and_cuts_and_their_replays_hold(network, mode, lag):
    players = network.pair(mode)
    network.lag, chance = lag, random.Random(lag)
    match = players[0].follower.match
    bots = [GAMES[mode].bot("scout", match, side) for side in Side]
    watcher = None
    while any(one.playing for one in network.clients):
        for one, bot in zip(players, bots, strict=True):
            bot_player.move(bot, one.follower)
        network.beat()
        if network.now in (5, 300, 700):
            (wire := chance.choice(players).link).cut(noticed=network.now != 300)
            network.beat(40)
            wire.mend()
            watcher = watcher or network.join("Cy", players[0].invitation.room)
        assert network.now < 5000
    network.beat(10)
    ends = [one.follower for one in (*players, watcher)]
    assert all(end.match.over and end.end == m.End() for end in ends)
    assert len({digest(end.match) for end in ends}) == 1
    assert len({replay_file.write(replay_of(end.session, end.names)) for end in ends}) == 1
    assert {one.seat for one in ends[0].session.inputs} == set(Side)
    read_replay(replay_file.write(replay_of(ends[0].session, ends[0].names))).prove()


def test_the_server_runs_the_arena_at_its_own_speed_after_a_countdown(network):
    red, _ = network.pair()
    network.beat(START)
    assert (red.follower.match.tick, red.follower.match.scoring) == (0, "hills")
    network.beat(BEATS)
    assert red.follower.match.tick == SECOND


def test_of_two_moves_the_server_takes_the_first_and_says_why_not_the_second(network):
    red, blue = network.pair()
    network.beat(START + 1)
    heard = refusals(red)
    for move in (BLOCKS[0], "red block 0 8 8", "red block 0 70 2", "red nonsense"):
        red.link.send(m.Play(1, move))
    network.beat(2)
    assert [str(one.move) for one in blue.follower.session.inputs] == [BLOCKS[0]]
    assert heard == [
        "One stamp a second at most.",
        "You cannot build in your rival's home.",
        "that is not an Arena move",
    ]


def test_whoever_moves_for_the_other_side_is_put_out_and_forfeits(network):
    red, blue = network.pair()
    network.beat(START + 1)
    network.ask(red, m.Play(1, BLOCKS[1]))
    assert red.closed == "Nobody moves for the other side."
    assert blue.follower.end.forfeit is Side.RED and not blue.follower.session.inputs


@pytest.mark.parametrize("request_", [m.Play(0, BLOCKS[0]), m.Resign()])
def test_a_watcher_that_moves_is_put_out_and_the_match_goes_on(network, request_):
    red, _ = network.pair()
    watcher = network.join("Cy", red.invitation.room)
    network.beat(START + 1)
    network.ask(watcher, request_)
    network.beat(5)
    assert watcher.closed == "A watcher cannot move."
    assert red.playing.match.tick == 6 and not red.playing.session.inputs


def test_a_duel_takes_no_move_out_of_turn_or_too_late(network):
    mover, other = mover_first(network.pair("duel"))
    heard = refusals(mover), refusals(other)
    network.ask(other, m.Play(0, ""))
    network.ask(mover, m.Play(2, ""))
    network.beat()
    assert heard == (["That turn has passed."], ["It is not your turn."])
    assert mover.follower.match.tick == 0


def test_the_turn_clock_passes_and_the_third_time_forfeits(network):
    idler, other = mover_first(network.pair("duel"))
    for turn in (1, 3):
        network.beat(limits.TO_MOVE * BEATS)
        assert (other.follower.seconds_to_move, other.follower.match.tick) == (1, turn - 1)
        network.beat()
        other.follower.play(None)
        network.beat(2)
        assert other.follower.match.tick == turn + 1
    network.beat(limits.TO_MOVE * BEATS + 1)
    assert other.follower.end.forfeit is idler.follower.side
    assert "3 times in a row" in other.follower.end.reason


def test_a_lost_connection_stops_the_match_and_it_goes_on_where_it_was(network):
    red, blue = network.pair()
    network.beat(START + 25)
    blue.link.cut()
    network.beat(10 * BEATS)
    assert red.notice == "Bea has lost the connection, and forfeits in 20 s."
    heard = refusals(red)
    network.ask(red, m.Play(25, BLOCKS[0]))
    assert heard == ["The match is standing still."]
    blue.link.mend()
    network.settle()
    network.beat(START)
    assert (red.notice, red.follower.match.tick) == ("The match goes on in 1.", 25)
    network.beat(5)
    assert red.follower.match.tick == blue.follower.match.tick == 30
    assert not red.notice and not blue.notice


@pytest.mark.parametrize("noticed", [True, False])
def test_whoever_does_not_return_forfeits_even_if_the_socket_stays_open(network, noticed):
    red, blue = network.pair()
    network.beat(START + 20)
    blue.link.cut(noticed=noticed)
    network.beat((limits.TO_RETURN + 4) * BEATS)
    assert red.follower.end == m.End(Side.BLUE, "Bea did not come back.")
    assert red.follower.match.tick == 20 + (0 if noticed else limits.FURTHEST_AHEAD + 1)


def test_leaving_over_and_over_cannot_stall_a_match(network):
    red, blue = network.pair()
    for _ in range(2):
        blue.link.cut()
        network.beat(20 * BEATS)
        blue.link.mend()
        network.settle()
        network.beat(BEATS)
    assert red.follower.end.forfeit is Side.BLUE


def test_a_held_seat_is_nobody_elses_and_goes_when_its_time_is_up(network):
    red = network.join("Ann")
    blue = network.join("Bea", red.invitation.room)
    blue.link.cut()
    third = network.join("Bea", red.invitation.room)
    heard = refusals(third)
    for request in (m.Sit(Side.BLUE), m.Sit(Side.RED), m.Swap(), terms.usual("duel")):
        network.ask(third, request)
    assert heard == ["That seat is taken."] * 2 + ["Only Ann can change that."] * 2
    network.beat(limits.TO_RETURN * BEATS + 1)
    network.ask(third, m.Sit(Side.BLUE))
    blue.link.mend()
    network.settle()
    assert third.own.side is Side.BLUE and "too long" in blue.closed


def test_a_change_of_map_or_sides_asks_for_ready_again_and_wins_follow_their_player(network):
    red, blue = network.pair()
    network.ask(blue, m.Resign())
    assert red.roster.wins == (1, 0) and red.follower.end.reason == "Bea has given up."
    for change in (m.Swap(), terms.usual("duel")):
        network.ask(blue, m.Ready())
        network.ask(red, change)
        assert not blue.own.ready
    network.ask(red, m.Ready())
    network.ask(blue, m.Ready())
    assert red.roster.wins == (0, 1) and red.playing.names == ("Bea", "Ann")
    assert blue.playing.match.mode == "duel"


def test_each_end_notices_a_board_that_differs(network):
    red, blue = network.pair()
    network.beat(START + 1)
    red.follower.session.act(red.follower.match.parse(BLOCKS[0]))
    network.beat(BEATS)
    assert red.closed == "This board differs from the server's in generation 10."
    network.ask(blue, m.Seen(1, 10, "0" * 16))
    assert blue.closed == "Your board differs from the server's in generation 10."


def test_other_plugins_are_refused_by_name(network):
    for mine, reason in (
        ((*rooms.plugins(), "wind"), "only you have 'wind'"),
        (rooms.plugins()[1:], "only the server has 'held_ground'"),
    ):
        with pytest.raises(m.Breach, match=reason):
            network.rooms.enter(None, "", m.Hello("", mine))
    assert not network.rooms.by_code


def test_after_six_wrong_codes_even_the_right_one_waits_but_a_player_may_return(
    network, monkeypatch
):
    red, blue = network.pair()
    assert {network.join(room=f"GUESS{n}").closed[:7] for n in range(6)} == {"No room"}
    assert "too many" in network.join(room=red.invitation.room).closed
    blue.link.cut()
    blue.link.mend()
    network.settle()
    assert not (blue.closed or blue.own.away)
    later = limits.monotonic() + 11
    monkeypatch.setattr(limits, "monotonic", lambda: later)
    assert network.join(room=red.invitation.room.lower()).inside


def test_rooms_and_their_places_are_limited_and_empty_or_idle_ones_go(network):
    network.rooms = rooms.Rooms(most=2)
    first, second, third = (network.join() for _ in range(3))
    assert "no free room" in third.closed
    guests = [network.join(room=first.invitation.room) for _ in range(limits.IN_A_ROOM)]
    assert [bool(guest.closed) for guest in guests] == [False] * 9 + [True]
    second.close()
    network.beat()
    assert list(network.rooms.by_code) == [first.invitation.room]
    for _ in range(limits.IDLE_ROOM * BEATS):
        network.rooms.beat()
    network.settle()
    assert "30 minutes" in first.closed and not network.rooms.by_code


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
    before, heard = owner.opening, refusals(owner)
    network.ask(owner, replace(terms.usual(), level=level))
    assert owner.opening is before and not owner.closed
    with pytest.raises(ValueError, match=cause):
        raise ValueError(*heard)


def test_the_largest_map_fits_a_message_and_arrives_square_for_square(network):
    chance = random.Random(0)
    rows = ["".join(chance.choices(".#@", (8, 1, 1), k=160)) for _ in range(120)]
    level = files.parse(f'name = "a\\u001b[2J\\nb"\nboard = """\n{chr(10).join(rows)}"""')
    owner = network.join()
    guest = network.join(room=owner.invitation.room)
    network.ask(owner, sent := terms.terms_for("arena", "hills", level))
    assert len(m.encode(sent)) < limits.LARGEST_MESSAGE
    assert guest.opening.board.picture().split() == rows
    assert guest.opening.level.name == "a [2J b"


@pytest.mark.parametrize("name", ['../../x"', "%s{0}\\n", "ラ😀", "You", "a'''", "<b>x</b>"])
def test_a_name_stays_text_in_the_log_and_the_replay(network, caplog, home, name):
    caplog.set_level(logging.INFO)
    red = network.join(name, mode="duel")
    blue = network.join("a\nb\x1b", red.invitation.room)
    network.ask(
        red, m.Terms("duel", "classic", 'mode = "duel"\n' + picture(6, 4).replace(".", "RB", 1))
    )
    for one in (red, blue):
        network.ask(one, m.Ready())
    mover_first((red, blue))[0].follower.play(None)
    network.settle()
    network.beat()
    path = replays.save(replay_of(blue.follower.session, blue.follower.names))
    assert load_replay(path).players.names == (name, "a b")
    assert path.parent == home / "replays"
    assert f"room 1: {name!r} joins" in caplog.messages
    assert red.invitation.room not in caplog.text


@pytest.mark.parametrize(
    "lie",
    [
        m.Step(("red bomb 0 999 0",)),
        m.Step((), "wrong"),
        m.Terms("puzzle", "classic", ""),
        m.Start(
            9,
            m.Terms("arena", "hills", picture(500, 20)),
            0,
            (m.Person(1, "", 0, False, False),) * 2,
        ),
    ],
    ids=range(4),
)
def test_a_client_leaves_a_server_that_lies(network, lie):
    red, _ = network.pair()
    red.link.post(m.encode(lie))
    while red.update(inf, 0):
        pass
    assert red.closed and not red.playing
