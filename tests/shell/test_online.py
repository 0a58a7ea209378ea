"""Host, Join, the room and its matches, through the game's real loop."""

import socket
from contextlib import closing
from math import inf

import pytest
from helpers import load_replay
from monkey import Monkey

from game import mode_registry
from game.formats import files
from game.modes.arena.achievements import AchievementFile
from game.net import limits, room_settings
from game.net import messages as m
from game.net.client import Client
from game.net.invitation import Invitation
from game.rules.match import Side
from game.storage import library, replays
from game.ui import clipboard
from game.view.synth import Cue

TINY = m.RoomSettings(
    "duel", "classic", 'mode = "duel"\nboard = """\nRR....\nRR....\n......\n.....B"""'
)


class Table:
    """The game as blue, and a client without a window as red."""

    def __init__(self, game, network, proposal=None, friend="Ann"):
        self.game, self._network = game, network
        self.friend = network.join(friend)
        network.ask(self.friend, proposal or room_settings.default(mode_registry.matches()))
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
            self._network.settle()
            self._network.update(update < updates)
            self.game.wait(0.1)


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
        closing(Client(mode_registry.matches(), invitation, "Bea")) as guest,
        closing(Client(mode_registry.matches(), Invitation(invitation.server))) as stranger,
    ):
        game.until(lambda: len(room.client.members) == 2)
        game.until(lambda: stranger.update(inf, 0) and stranger.close_reason)
        assert "no free room" in stranger.close_reason
        game.keys("escape")
        game.click("End it")
        room.server.task.join()
        game.until(lambda: guest.update(inf, 0) and guest.close_reason)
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
    table.run(limits.COUNTDOWN * limits.UPDATE_RATE + 1)
    game.director.settings.reduced_motion = True
    game.keys("1")
    game.drag(game.at(70, 10))
    sent = game.scene.labels.remote.pending_move
    assert not game.session.inputs and heard.count(Cue.PLACE) == 1
    game.keys("left left left left")  # Or the forecast of the next one lies over it.
    red, _, blue = game.colour(sent.x, sent.y)
    assert blue > 200 > red
    game.keys("space escape")
    table.run(20)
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
    table.run(30)
    game.click("Save replay")
    assert load_replay(*replays.saved()).players.names == ("Master", "Bea")
    game.click("Rematch")
    table.run()
    assert game.screen == "Room" and table.friend.seated(Side.BLUE).ready
    network.ask(table.friend, m.Ready())
    table.run()
    assert (game.screen, game.scene.labels.caption) == ("Duel", "Wins: 1 to 0")


def test_a_friend_with_a_bots_name_unlocks_nothing(start, network):
    table = Table(game := start(), network, friend="Master")
    table.begin()
    game.keys("escape")
    while table.friend.active_match:
        network.update(20)
        for _ in range(3):
            game.director.stack[0].client.update(inf, 1)
    game.keys("escape")
    game.wait(3, frames=3)
    assert game.screen == "Result" and not AchievementFile().rows


def test_the_player_is_told_of_a_cut_a_forfeit_and_a_closed_room(start, network):
    table = Table(game := start(), network, room_settings.default(mode_registry.matches(), "duel"))
    table.begin()
    table.friend.connection.cut()
    table.run(1)
    assert game.scene.labels.notice() == "Ann has lost the connection, and forfeits in 30 s."
    network.update(limits.RECONNECT_TIME * limits.UPDATE_RATE)
    table.run()
    game.click("Back to the room")
    assert game.screen == "Room"
    network.lobby.close("Good night.")
    table.run()
    game.click("OK")
    assert game.screen == "Title"


def test_giving_up_asks_first(start, network):
    table = Table(game := start(), network, room_settings.default(mode_registry.matches(), "duel"))
    table.begin()
    for answer, forfeit in (("Play on", None), ("Forfeit", Side.BLUE)):
        game.keys("escape")
        game.click("Give up")
        game.click(answer)
        table.run(1)
        end = table.friend.match.end
        assert (end and end.forfeit) is forfeit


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
    game.keys("left")
    game.wait(frames=3)
    game.choose(path.name)
    network.settle()
    assert (guest.preview.mode, guest.preview.level.name) == ("duel", "Mine")
    assert len(guest.preview.board.forbidden) == 6


@pytest.mark.parametrize(("seed", "mode"), [(0, "arena"), (1, "duel")])
def test_random_input_breaks_no_match_on_a_server(start, network, tmp_path, seed, mode):
    table = Table(game := start(), network, room_settings.default(mode_registry.matches(), mode))
    game.resize((800, 600))
    table.begin()
    table.run(31)
    room, monkey = game.director.stack[0], Monkey(game, seed, tmp_path)
    for _ in range(12):
        monkey.play(15)
        table.run(2)
    assert not (room.client.close_reason or table.friend.close_reason)
