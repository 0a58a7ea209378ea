"""From a level to the terms of a match, and from terms that have arrived to a level."""

from dataclasses import replace
from functools import cache

from game import mode_registry
from game.engine import BadInput
from game.engine.errors import one_of
from game.formats import tables, toml_level
from game.formats.level import Level
from game.net.messages import Terms, plain
from game.play.match import AnyMatch
from game.storage import library

_KEYS = {"format", "name", "about", "mode", "rule", "edge", "seed", "board", "plugins"}
"""A map is a picture. The compact form can hold a vast board in a few bytes."""
_LONGEST_TITLE = 60


def terms_for(mode: str, scoring: str, level: Level) -> Terms:
    level = mode_registry.matches()[mode].map_of(level)
    level = replace(level, name=plain(level.name, _LONGEST_TITLE), about=plain(level.about))
    return Terms(mode, scoring, toml_level.write(level, level.board()))


def usual(mode: str = "") -> Terms:
    """A mode's first map, under its usual scoring."""
    modes = [*mode_registry.matches()]
    return _usual(one_of(modes, "mode", mode or modes[0]))


@cache
def _usual(mode: str) -> Terms:
    scoring = next(iter(mode_registry.matches()[mode].scorings))
    return terms_for(mode, scoring, library.shipped(mode)[0].read())


def started(terms: Terms, seed: int) -> AnyMatch:
    """Raises `BadInput` unless they make a match."""
    matches = mode_registry.matches()
    kind = matches[one_of(matches, "mode", terms.mode)]
    rules = kind.scorings[one_of(kind.scorings, "scoring", terms.scoring)]
    if extra := tables.parse(terms.level).keys() - _KEYS:
        raise BadInput(f"a map that is sent cannot have the key {min(extra)!r:.40}")
    match = kind.start(toml_level.read(terms.level), seed, rules)
    if match.over:
        raise BadInput("there is no room on that map for the two sides' cells")
    return match


def checked(terms: Terms) -> Terms:
    """As this game would have written them."""
    match = started(terms, seed=0)
    return terms_for(match.mode, match.scoring, match.level)
