"""Turns a level into the `RoomSettings` that are sent, and those back into a match."""

from dataclasses import replace
from functools import cache

from game.engine import BadInput
from game.engine.errors import one_of
from game.formats import tables, toml_level
from game.formats.level import Level
from game.net.messages import RoomSettings, one_line
from game.rules.match import AnyMatch
from game.session.match_game import MatchGames
from game.storage import library

_ALLOWED_KEYS = {"format", "name", "about", "mode", "rule", "edge", "seed", "board", "plugins"}
"""A map must be sent as a picture, since the compact form can hold a vast board in a few bytes."""
_MAX_TITLE = 60


def from_level(kind: type[AnyMatch], scoring: str, level: Level) -> RoomSettings:
    level = kind.maps.map_of(level)
    level = replace(level, name=one_line(level.name, _MAX_TITLE), about=one_line(level.about))
    return RoomSettings(kind.mode, scoring, toml_level.write(level, level.board()))


def default(games: MatchGames, mode: str = "") -> RoomSettings:
    """A mode's first map, with its default scoring."""
    return _default(games[one_of(games, "mode", mode or next(iter(games)))].state_type)


@cache
def _default(kind: type[AnyMatch]) -> RoomSettings:
    scoring = next(iter(kind.scorings))
    return from_level(kind, scoring, library.shipped(kind.mode)[0].read())


def start_match(games: MatchGames, settings: RoomSettings, seed: int) -> AnyMatch:
    """The match's first state. It raises `BadInput` if the settings are invalid."""
    kind = games[one_of(games, "mode", settings.mode)].state_type
    rules = kind.scorings[one_of(kind.scorings, "scoring", settings.scoring)]
    if extra := tables.parse(settings.level).keys() - _ALLOWED_KEYS:
        raise BadInput(f"a map that is sent cannot have the key {min(extra)!r:.40}")
    match = kind.start(toml_level.read(settings.level), seed, rules)
    if match.over:
        raise BadInput("there is no room on that map for the two sides' cells")
    return match


def validated(games: MatchGames, settings: RoomSettings) -> RoomSettings:
    """Check a client's settings and write them anew, so that only known content is passed on."""
    match = start_match(games, settings, seed=0)
    return from_level(type(match), match.scoring, match.level)
