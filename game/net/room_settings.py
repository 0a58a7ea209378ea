"""Turns a level into the `RoomSettings` that are sent, and those back into a match."""

from dataclasses import replace
from functools import cache

from game import mode_registry
from game.engine import BadInput
from game.engine.errors import one_of
from game.formats import tables, toml_level
from game.formats.level import Level
from game.net.messages import RoomSettings, one_line
from game.rules.match import AnyMatch
from game.storage import library

_ALLOWED_KEYS = {"format", "name", "about", "mode", "rule", "edge", "seed", "board", "plugins"}
"""A map must be sent as a picture, since the compact form can hold a vast board in a few bytes."""
_MAX_TITLE = 60


def from_level(mode: str, scoring: str, level: Level) -> RoomSettings:
    level = mode_registry.matches()[mode].map_of(level)
    level = replace(level, name=one_line(level.name, _MAX_TITLE), about=one_line(level.about))
    return RoomSettings(mode, scoring, toml_level.write(level, level.board()))


def default(mode: str = "") -> RoomSettings:
    """A mode's first map, with its default scoring."""
    modes = [*mode_registry.matches()]
    return _default(one_of(modes, "mode", mode or modes[0]))


@cache
def _default(mode: str) -> RoomSettings:
    scoring = next(iter(mode_registry.matches()[mode].scorings))
    return from_level(mode, scoring, library.shipped(mode)[0].read())


def start_match(settings: RoomSettings, seed: int) -> AnyMatch:
    """The match's first state. It raises `BadInput` if the settings are invalid."""
    matches = mode_registry.matches()
    kind = matches[one_of(matches, "mode", settings.mode)]
    rules = kind.scorings[one_of(kind.scorings, "scoring", settings.scoring)]
    if extra := tables.parse(settings.level).keys() - _ALLOWED_KEYS:
        raise BadInput(f"a map that is sent cannot have the key {min(extra)!r:.40}")
    match = kind.start(toml_level.read(settings.level), seed, rules)
    if match.over:
        raise BadInput("there is no room on that map for the two sides' cells")
    return match


def validated(settings: RoomSettings) -> RoomSettings:
    """Check a client's settings and write them anew, so that only known content is passed on."""
    match = start_match(settings, seed=0)
    return from_level(match.mode, match.scoring, match.level)
