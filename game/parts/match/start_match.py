"""Putting a match on screen: a friendly one with rematches, or one between bots for a picture."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game import mode_registry
from game.engine import Board
from game.formats.level import Level
from game.parts import controls
from game.parts.dialogs import Choices
from game.parts.match.labels import MatchLabels
from game.parts.match.result import ResultScreen
from game.parts.match.style import style_of
from game.parts.screen import Host, Screen, fresh_seed
from game.play.match import AnyMatch, MatchSettings, Pair, with_entry
from game.session.bot import BOTS
from game.session.game import AnyGame, RuleSet
from game.session.replay import new_session, play_until
from game.session.session import Session
from game.storage import library
from game.storage.settings import HUMAN


def local_match(mode: str, host: Host, level: Level, wins: Pair = (0, 0)) -> Screen:
    """A match between the players last chosen. `wins` are those of the matches before it."""
    style, options = style_of(mode), host.settings.modes[mode]
    players = style.handicapped(host, (options.red, options.blue))
    labels = MatchLabels.of(players)

    def rematch(wins: Pair) -> None:
        host.push(local_match(mode, host, level, wins))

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
    settings = MatchSettings(level, fresh_seed(), style.rules(host.settings))
    bots = [None if player == HUMAN else player for player in players]
    return style.screen(host, new_session(mode_registry.games()[mode], settings, bots), labels)


def demo_boards(game: AnyGame, rules: RuleSet, start: int) -> Iterator[Board]:
    """The boards of a match between weak bots on a game's second map, from that tick on."""
    settings = MatchSettings(library.shipped(game.id)[1].level, fresh_seed(), rules)
    session = new_session(game, settings, [BOTS[1]] * 2)
    while not session.state.over:
        session.advance()
        if session.state.tick >= start or session.state.over:
            yield session.state.board


def demo_board(game: AnyGame, rules: RuleSet, ticks: int, level: Level) -> Board:
    """A match between rookies, for a picture."""
    session: Session[AnyMatch] = new_session(game, MatchSettings(level, 1, rules), [BOTS[0]] * 2)
    play_until(session, ticks)
    return session.state.board
