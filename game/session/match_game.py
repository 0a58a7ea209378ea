"""The game contract for a `Match` between red and blue."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import attrgetter
from typing import Any

from game.formats.digest import of_text
from game.rules.match import AnyMatch, MatchSettings, Side
from game.session.bot import Bot, BotStrategy, parse_bot
from game.session.game import AnyGame, Game, Result, RuleSet
from game.session.online_game import AnyOnlineGame, OnlineGame, Proposal

Strategies = Callable[[str, str, Any], BotStrategy]
"""Gives a strategy for a bot's name, its handicap (which may be empty) and the rule set."""


def match_game(
    match: type[AnyMatch], tick_rate: float, rule_sets: Iterable[RuleSet], strategy: Strategies
) -> AnyGame:
    return Game(
        match.mode,
        match.title,
        tick_rate,
        {rules.id: rules for rules in rule_sets},
        MatchSettings,
        start=partial(_start, match),
        seats=_seats,
        result=_result,
        bot=partial(_bot, strategy),
        parse_move=partial(_parse_move, match),
    )


def online_match(match: type[AnyMatch], game: AnyGame) -> AnyOnlineGame:
    """Its variants are its scorings."""
    usual, *others = match.scorings
    return OnlineGame(
        game,
        {usual: match.title} | {name: f"{match.title}, {name}" for name in others},
        partial(_settings, match),
        allows=lambda state, seat, move: state.side_of(move) == seat,
        turn=attrgetter("turn"),
        maps=match.maps,
    )


def _settings(match: type[AnyMatch], proposal: Proposal, seed: int) -> MatchSettings:
    assert proposal.level
    return MatchSettings(proposal.level, seed, match.scorings[proposal.variant])


def _start(match: type[AnyMatch], settings: MatchSettings) -> AnyMatch:
    return match.start(settings.level, settings.seed, settings.rules)


def _seats(match: AnyMatch) -> int:
    return len(Side)


def _result(match: AnyMatch) -> Result:
    """The digest is of text, so that no change to the packing can outdate a replay."""
    text = "\n".join([match.board.picture(), *(f"{red} {blue}" for red, blue in match.course)])
    return Result(match.tick, match.score, of_text(text), drawn=match.drawn)


def _bot(strategy: Strategies, name: str, match: AnyMatch, seat: int) -> Bot:
    return Bot(strategy(*parse_bot(name), match.rules), Side(seat), match.seed)


def _parse_move(match: type[AnyMatch], seat: int, text: str) -> object:
    return match.parse(text)
