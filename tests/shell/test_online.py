"""Host, Join, the room and its matches, through the game's real loop."""

import socket
from contextlib import closing
from math import inf

import pytest
from helpers import GAMES, load_replay
from monkey import Monkey

from game import mode_registry
from game.flight.moves import Choose
from game.formats import files
from game.modes.arena.achievements import AchievementFile
from game.modes.raid import saves
from game.modes.raid.career import CareerFile
from game.modes.raid.scores import RaidScores
from game.net import bot_player, limits, room_settings
from game.net import messages as m
from game.net.client import Client
from game.net.invitation import Invitation
from game.rules.match import Side
from game.session.digest import digest
from game.storage import library, replays
from game.ui import clipboard
from game.view.synth import Cue
from game.work import FrameBudget


@pytest.fixture(autouse=True)
def repeatable(monkeypatch):
    """With one seed, and with frames that have time for all their ticks on any machine."""
    monkeypatch.setattr(FrameBudget, "seconds", lambda *_: 1)
    monkeypatch.setattr("secrets.randbits", lambda bits: 11)


TINY = m.RoomSettings(
    "duel", "classic", 'mode = "duel"\nboard = """\nRR....\nRR....\n......\n.....B"""'
)


class Table:
    """The game as blue, and a client without a window as red."""

    def __init__(self, game, network, proposal=None, friend="Ann"):
        self.game, self.network = game, network
        self.friend = network.join(friend)
        network.ask(self.friend, proposal or room_settings.default(mode_registry.online_games()))
        game.click("Join")
        game.enter("name", "Bea")
        game.enter("invitation", f"den/{self.friend.invitation.room}")
        self.run()

    def begin(self):
        self.friend.connection.send(m.Ready())
        self.game.click("ready")
        self.run()

    def run(self, updates=0):
        for update in range(updates + 4):
            self.network.settle()
            self.network.update(update < updates)
            self.game.wait(1 / limits.UPDATE_RATE)


def test_hosting_listens_only_until_the_host_leaves(start, monkeypatch):
    copied = []
    monkeypatch.setattr(clipboard, "put", copied.append)
    game = start()
    game.click("Host")
    room = game.scene
    game.until(lambda: room.client.in_room)
    game.keys("ctrl+c")
    invitation = Invitation.parse(*copied)
    with (
        closing(Client(mode_registry.online_games(), invitation, "Bea")) as guest,
        closing(Client(mode_registry.online_games(), Invitation(invitation.server))) as stranger,
    ):
        game.until(lambda: len(room.client.members) == 2)
        game.until(lambda: stranger.update(0, 0) and stranger.close_reason)
        assert "no free room" in stranger.close_reason
        game.keys("escape")
        game.click("End it")
        room.server.task.join()
        game.until(lambda: guest.update(0, 0) and guest.close_reason)
    assert (game.screen, guest.close_reason) == ("Title", "The host has closed the room.")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(invitation.server.split(":"))


def test_join_remembers_the_last_invitation_and_stays_open_on_a_wrong_one(start, network):
    game = start()
    game.click("Join")
    game.enter("invitation", "den/wrong")
    network.settle()
    game.wait(frames=3)
    assert game.screen == "Join"
    game = start()
    game.click("Join")
    assert game.field("invitation").text == "den/wrong"


def test_a_gamepad_alone_can_type_an_invitation(start, network):
    game = start()
    game.click("Join")
    game.plug()
    game.pad("a")
    game.pad("a down a right a x down down a y")
    assert (game.screen, game.field("invitation").text) == ("Join", "1AV")


def test_a_stamp_shows_and_sounds_at_once_and_the_match_goes_on_under_the_menu(
    start, network, heard
):
    table = Table(game := start(), network)
    table.begin()
    table.run(limits.COUNTDOWN * limits.UPDATE_RATE + 3)
    game.director.settings.reduced_motion = True
    game.keys("1")
    game.drag(game.at(70, 10))
    sent = game.scene.labels.remote.pending_move
    assert not game.session.inputs and heard.count(Cue.PLACE) == 1
    game.keys("left left left left")  # Or the forecast of the next one lies over it.
    red, _, blue = game.colour(sent.x, sent.y)
    assert blue > 200 > red
    game.keys("space escape")
    table.run(60)
    game.keys("escape")
    assert game.session.state.tick == 21 and heard.count(Cue.PLACE) == 1
    assert [one.move for one in table.friend.match.session.inputs] == [sent]


def test_a_duel_to_its_result_its_replay_and_a_rematch(start, network):
    table = Table(game := start(), network, TINY, friend="Master")
    table.begin()
    if game.session.state.turn is Side.RED:
        table.friend.match.play(None)
    else:
        game.keys("p space")
    table.run(90)
    game.click("Save replay")
    assert load_replay(*replays.saved()).players.names == ("Master", "Bea")
    game.click("Rematch")
    table.run()
    assert game.screen == "Room" and table.friend.seated(Side.BLUE).ready
    network.ask(table.friend, m.Ready())
    table.run()
    assert (game.screen, game.scene.labels.caption) == ("Duel", "Wins: 1 to 0")


@pytest.mark.slow
def test_a_friend_with_a_bots_name_unlocks_nothing(start, network):
    table = Table(game := start(), network, friend="Master")
    table.begin()
    game.keys("escape")
    while table.friend.active_match:
        network.update(60)
        for _ in range(3):
            game.director.stack[0].client.update(0, 1)
    game.keys("escape")
    game.wait(3, frames=3)
    assert game.screen == "Result" and not AchievementFile().rows


def test_the_player_is_told_of_a_cut_a_forfeit_and_a_closed_room(start, network):
    table = Table(
        game := start(), network, room_settings.default(mode_registry.online_games(), "duel")
    )
    table.begin()
    table.friend.connection.cut()
    table.run(1)
    assert game.scene.labels.notice() == "Ann has lost the connection, and has 30 s to come back."
    network.update(limits.RECONNECT_TIME * limits.UPDATE_RATE)
    table.run()
    game.click("Back to the room")
    assert game.screen == "Room"
    network.lobby.close("Good night.")
    table.run()
    game.click("OK")
    assert game.screen == "Title"


def test_giving_up_asks_first(start, network):
    table = Table(
        game := start(), network, room_settings.default(mode_registry.online_games(), "duel")
    )
    table.begin()
    for answer, forfeit in (("Play on", None), ("Forfeit", Side.BLUE)):
        game.keys("escape")
        game.click("Give up")
        game.click(answer)
        table.run(1)
        end = table.friend.match.end
        assert (end and end.forfeit) == forfeit


def test_the_owner_sends_a_wall_level_of_their_own(start, network):
    level = files.parse('name = "Mine"\nboard = """\n' + "..#...\n" * 6 + '"""')
    path = library.save(level, level.board())
    game = start()
    game.click("Join")
    game.enter("invitation", "den")
    network.settle()
    game.wait(frames=3)
    guest = network.join("Bea", game.scene.client.invitation.room)
    game.click("map")
    game.keys("right right")
    game.wait(frames=3)
    game.choose(path.name)
    network.settle()
    assert (guest.preview.mode, guest.preview.level.name) == ("duel", "Mine")
    assert len(guest.preview.board.forbidden) == 6


@pytest.mark.parametrize(
    ("seed", "mode"), [(0, "arena"), (1, "duel"), (2, "dogfight"), (3, "raid")]
)
@pytest.mark.slow
def test_random_input_breaks_no_match_on_a_server(start, network, tmp_path, seed, mode):
    table = Table(
        game := start(), network, room_settings.default(mode_registry.online_games(), mode)
    )
    game.resize((800, 600))
    table.begin()
    table.run(93)
    room, monkey = game.director.stack[0], Monkey(game, seed, tmp_path)
    for _ in range(12):
        monkey.play(15)
        table.run(6)
    assert not (room.client.close_reason or table.friend.close_reason)


def ships(start, network, mode, lag=0):
    table = Table(start(), network, room_settings.default(mode_registry.online_games(), mode))
    table.begin()
    table.client = table.game.director.stack[0].client
    network.wires[-1].lag = lag
    table.run(limits.COUNTDOWN * limits.UPDATE_RATE + 100)
    return table


def test_a_ship_answers_at_once_over_a_slow_line_and_a_menu_pauses_for_both(start, network):
    game = (table := ships(start, network, "dogfight", lag=1)).game
    before = game.session.state.ships[1].at
    game.key_down("w")
    game.wait(1 / 40)
    assert game.session.state.ships[1].at[1] < before[1]
    assert not table.friend.match.session.inputs
    table.run(5)
    game.keys("escape")
    game.key_up("w")
    table.run(10)
    assert "Bea has paused" in table.friend.notice
    game.keys("escape")
    table.run(limits.COUNTDOWN * limits.UPDATE_RATE + 20)
    assert not table.friend.notice and not table.friend.match.state.ships[1].input.throttle


def test_a_game_that_is_closed_in_a_match_is_offered_its_seat_when_it_starts_again(start, network):
    table = ships(start, network, "dogfight")
    table.game = start()
    table.game.click("Go back to it")
    table.run(limits.COUNTDOWN * limits.UPDATE_RATE + 10)
    assert table.game.screen == "Dogfight" and [*table.game.scene.players.by_seat] == [1]
    assert table.friend.active_match and not table.friend.notice


def test_a_forfeited_dogfight_has_a_result_and_a_replay(start, network):
    game = (table := ships(start, network, "dogfight")).game
    network.ask(table.friend, m.Resign())
    table.run()
    game.click("Save replay")
    assert load_replay(*replays.saved()).result.leader == Side.BLUE


def fly_until(table, done):
    """Pilots fly both ships, and the window is updated only now and then."""
    matches = table.friend.match, table.client.match
    bot, _ = (bot_player.seat_bot("expert", match) for match in matches)
    for update in range(20_000):
        if done():
            return table.run()
        bot_player.move(bot, matches[0])
        table.network.update()
        table.client.update(1 / limits.UPDATE_RATE, inf)
        if not update % 200:
            table.game.wait()
    raise AssertionError("it never happened")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "server_lives"), [("Fly on alone", False), ("Save it for later", True)]
)
def test_a_raider_whose_partner_has_gone_flies_on_alone(start, network, answer, server_lives):
    game = (table := ships(start, network, "raid")).game
    fly_until(table, lambda: table.client.match.state.score.points > 500)
    network.ask(table.friend, m.Resign()) if server_lives else network.lobby.close("Good night.")
    table.run()
    points = table.client.match.state.score.points
    game.click(answer)
    if answer != "Fly on alone":
        (game := start()).click("raid")
    raid = game.session.state
    assert (game.screen, len(raid.ships), raid.score.points) == ("Flight", 1, points)
    game.session.attach({0: GAMES["raid"].bot("expert", raid, 0)})
    while game.session.state.wave < 1:
        game.session.advance()
    game.keys("escape")
    (run,) = saves.under_way()
    assert digest(run.resumed().state) == digest(game.director.stack[-2].session.state)


@pytest.mark.slow
def test_both_raiders_see_a_choice_that_only_one_can_make(start, network):
    game = (table := ships(start, network, "raid")).game
    fly_until(table, lambda: table.client.match.turn == 1)
    assert game.screen in ("Upgrade", "Route")
    tick = table.friend.match.state.tick
    game.wait(0.5)
    game.keys("2")
    table.run(2)
    assert table.friend.match.state.tick > tick
    assert Choose(1) in [one.move for one in table.friend.match.session.inputs if one.seat == 1]
    if table.client.match.turn == 0:
        game.wait(0.5)
        game.keys("1")
        assert game.screen == "Route"
        table.friend.match.play(Choose(0))
    table.run(5)
    assert game.screen == "Flight" and game.session.state.wave == 1


@pytest.mark.slow
def test_a_raid_together_enters_the_score_and_the_unlocks_here(start, network):
    game = (table := ships(start, network, "raid")).game
    fly_until(table, lambda: table.client.match.state.score.zoo)
    for match in (table.friend.match, table.client.match):
        match.rollback.controller = None
    while not table.client.match.finished:
        network.update()
        table.client.update(1 / limits.UPDATE_RATE, inf)
    game.wait(3, frames=15)
    (row,) = RaidScores().rows
    assert (game.screen, row.players) == ("Ending", 2) and not saves.under_way()
    assert row.points == table.friend.match.state.score.points and CareerFile().career.zoo
    game.click("Fly again")
    table.run()
    assert game.screen == "Room" and table.friend.seated(1).ready
