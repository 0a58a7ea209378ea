"""Putting a match on screen: a friendly one with rematches, or a replay."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from game.engine import Board
from game.formats.level import Level
from game.formats.replay import CLASSIC, LONE_HUMAN
from game.parts import controls
from game.parts.dialogs import Choices
from game.parts.match.labels import MatchLabels
from game.parts.match.result import ResultScreen
from game.parts.match.style import Players, style_of
from game.parts.screen import Host, Screen
from game.parts.seeds import fresh_seed
from game.play.match import AnyMatch, Pair, Side, with_entry
from game.session.bot import BOTS, match_with
from game.session.recording import Playback
from game.session.session import Session
from game.storage import library
from game.storage.settings import HUMAN, Settings


def chosen_players(settings: Settings, mode: str) -> Players:
    return settings.modes[mode].red, settings.modes[mode].blue


def new_match(
    mode: str, level: Level, players: Players, seed: int | None = None, scoring: str = CLASSIC
) -> Session[Any]:
    bots = {side: players[side] for side in Side if players[side] != HUMAN}
    return match_with(bots, mode, level, fresh_seed() if seed is None else seed, scoring)


def labels_for(players: Players) -> MatchLabels:
    humans = tuple(side for side in Side if players[side] == HUMAN)
    people = ("Player 1", "Player 2") if len(humans) > 1 else (LONE_HUMAN,) * 2
    red, blue = (people[s] if s in humans else players[s].partition(":")[0].title() for s in Side)
    return MatchLabels((red, blue), humans, humans[0] if len(humans) == 1 else None)


def friendly(mode: str, host: Host, level: Level, wins: Pair = (0, 0)) -> Screen:
    """A match between the players last chosen. `wins` are those of the matches before it."""
    players = style_of(mode).handicapped(host, chosen_players(host.settings, mode))
    labels = labels_for(players)

    def rematch(wins: Pair) -> None:
        host.push(friendly(mode, host, level, wins))

    def restart() -> None:
        host.pop()
        rematch(wins)

    def conclude(session: Session[AnyMatch]) -> None:
        match = session.state
        winner = match.leader
        tally = wins if winner is None else with_entry(wins, winner, wins[winner] + 1)
        note = "Matches won: red {}, blue {}.".format(*tally) if any(wins) else match.summary
        choices: Choices = {
            "Rematch": partial(rematch, tally),
            "Title menu": host.bindings()[controls.TITLE],
            "Choose a map": lambda: None,
        }
        host.push(ResultScreen(host, session, labels, note, choices))

    caption = "Wins: {} to {}".format(*wins) if any(wins) else ""
    menu = {"Start again": restart, "Choose a map": host.pop}
    labels = replace(labels, conclude=conclude, caption=caption, menu=menu)
    session = new_match(mode, level, players, scoring=style_of(mode).scoring(host.settings))
    return style_of(mode).screen(host, session, labels)


def rerun(host: Host, playback: Playback) -> Screen:
    session, (red, blue) = playback
    you = next((side for side in Side if playback.players[side] == LONE_HUMAN), None)
    return style_of(session.state.mode).screen(
        host, session, MatchLabels((red, blue), you=you, replay=True, caption="Replay")
    )


def played_out(mode: str, place: int, start: int, scoring: str = CLASSIC) -> Iterator[Board]:
    """The boards of a match between weak bots on one of a mode's maps, from that tick on."""
    level = library.shipped(mode)[place].level
    session = new_match(mode, level, (BOTS[1], BOTS[1]), scoring=scoring)
    while not session.state.over:
        session.advance()
        if session.state.tick >= start or session.state.over:
            yield session.state.board


def under_way(level: Level, ticks: int) -> Board:
    """A match between rookies, for a picture."""
    session: Session[AnyMatch] = new_match(level.mode, level, (BOTS[0], BOTS[0]), seed=1)
    for _ in range(ticks):
        session.advance()
    return session.state.board
