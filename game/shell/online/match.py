"""A match on a server, on its mode's own screen."""

from functools import partial

from game.net import messages as m
from game.net.client import Client
from game.net.follower import Follower
from game.parts.dialogs import Choices, MenuScreen
from game.parts.match.labels import MatchLabels
from game.parts.match.result import ResultScreen
from game.parts.match.style import style_of
from game.parts.screen import Host, Screen
from game.play.match import AnyMatch
from game.session.session import Session
from game.ui import theme

_BACK: Choices = {"Back to the room": lambda: None}


def match_screen(host: Host, client: Client, follower: Follower) -> Screen:
    you, send = follower.side, client.link.send

    def conclude(session: Session[AnyMatch]) -> None:
        rematch: Choices = {} if you is None else {"Rematch": partial(send, m.Ready())}
        choices = {**rematch, **_BACK}
        host.push(ResultScreen(host, session, labels, session.state.summary, choices))

    def ask_to_resign() -> None:
        choices: Choices = {"Play on": lambda: None, "Forfeit": partial(send, m.Resign())}
        host.push(MenuScreen(host, "Give up?", "Your rival wins the match.", choices))

    wins = client.roster.wins if client.roster else (0, 0)
    tally = "Wins: {} to {}".format(*wins) if any(wins) else ""
    labels = MatchLabels(
        follower.names,
        () if you is None else (you,),
        you,
        conclude,
        caption="Watching" if you is None else tally,
        menu={} if you is None else {"Give up": ask_to_resign},
        remote=follower,
        notice=lambda: client.notice,
    )
    return style_of(follower.match.mode).screen(host, follower.session, labels)


def forfeit_screen(host: Host, follower: Follower) -> Screen:
    assert follower.end and follower.end.forfeit is not None
    winner = follower.end.forfeit.rival
    title = "You win" if winner is follower.side else f"{follower.names[winner]} wins"
    return MenuScreen(host, title, follower.end.reason, _BACK, theme.FOCUS)
