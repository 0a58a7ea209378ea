from types import SimpleNamespace

import pytest

from game import BadInput
from game.net import server
from game.net.invitation import Invitation

HOME = "ws://192.168.1.20:23323"


@pytest.mark.parametrize(
    ("typed", "url", "room"),
    [
        ("192.168.1.20/KQZ7MP", HOME, "KQZ7MP"),
        (' "192.168.1.20 / kqz7mp".\r\n', HOME, "KQZ7MP"),
        ("192.168.1.20\u00a0kqz7mp", HOME, "KQZ7MP"),
        ("\uff11\uff19\uff12.168.1.20\uff0fKQZ7MP", HOME, "KQZ7MP"),
        ("192.168.1.20/", HOME, ""),
        ("Den.local:99#AB", "ws://den.local:99", "AB"),
        ("kqz7mp:7", "ws://kqz7mp:7", ""),
        ("[::1]/AB", "ws://[::1]:23323", "AB"),
        ("[::1]:7", "ws://[::1]:7", ""),
        ("WSS://example.org/Life", "wss://example.org/Life", ""),
        ("wss://example.org/Life#ab", "wss://example.org/Life", "AB"),
        ("wss://example.org AB", "wss://example.org", "AB"),
    ],
)
def test_an_invitation_is_read_as_people_type_it_and_as_the_game_writes_it(typed, url, room):
    invitation = Invitation.parse(typed)
    assert (invitation.url, invitation.room) == (url, room)
    assert Invitation.parse(str(invitation)) == invitation


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "looks like"),
        ("192.168.1/AB", "not a whole address"),
        ("192.168.1.256/AB", "not a whole address"),
        (" kqz7mp.", "needs the address"),
        ("den:70000", "port"),
        ("den/A/B", "code"),
        ("https://example.org/AB", "not an invitation"),
        ("me:secret@den/AB", "not an invitation"),
    ],
)
def test_what_is_no_invitation_is_told_why(typed, cause):
    with pytest.raises(BadInput, match=cause):
        Invitation.parse(typed)


@pytest.mark.parametrize(
    ("listed", "offered"),
    [
        (
            [
                "127.0.0.1",
                "172.17.0.1",
                ("fe80::1", 0, 2),
                ("fd00::2", 0, 0),
                "169.254.3.3",
                "10.8.0.2",
                "192.168.0.9",
            ],
            ["192.168.0.9", "10.8.0.2", "172.17.0.1"],
        ),
        (["127.0.0.1"], ["127.0.0.1"]),
    ],
)
def test_the_hosts_likeliest_address_comes_first(monkeypatch, listed, offered):
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=one)]) for one in listed]
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: adapters)
    assert server.own_addresses() == offered
    assert server.own_addresses(ipv6=True) == offered + ["fd00::2"] * (len(listed) > 1)


def test_an_invitation_knows_whether_it_works_only_on_this_machine():
    hosts = "127.0.0.1:7", "[::1]", "localhost", "[::]:7", "192.168.1.127", "wss://127.example"
    assert [Invitation(host).is_local for host in hosts] == [True] * 4 + [False] * 2
