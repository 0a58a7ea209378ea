"""The game contract for a `Match` between red and blue."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from game.formats.digest import of_text
from game.rules.match import AnyMatch, MatchSettings, Side
from game.session.bot import Bot, BotStrategy, parse_bot
from game.session.game import Game, Result, RuleSet

Strategies = Callable[[str, str, Any], BotStrategy]
"""Gives a strategy for a bot's name, its handicap (which may be empty) and the rule set."""


@dataclass(frozen=True, kw_only=True)
class MatchGame(Game[Any]):
    state_type: type[AnyMatch]


MatchGames = Mapping[str, MatchGame]


def match_game(
    match: type[AnyMatch], tick_rate: float, rule_sets: Iterable[RuleSet], strategy: Strategies
) -> MatchGame:
    return MatchGame(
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
        state_type=match,
    )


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
