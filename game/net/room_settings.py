"""Turns a proposal into the `RoomSettings` that are sent, and those back into a game."""

from dataclasses import replace
from typing import Any

from game.engine import BadInput
from game.engine.errors import one_of
from game.formats import tables, toml_level
from game.net.messages import RoomSettings, one_line
from game.session.online_game import AnyOnlineGame, OnlineGames, Proposal
from game.storage import library

_ALLOWED_KEYS = {"format", "name", "about", "mode", "rule", "edge", "seed", "board", "plugins"}
"""A map must be sent as a picture, since the compact form can hold a vast board in a few bytes."""
_MAX_TITLE = 60


def of(online: AnyOnlineGame, proposal: Proposal) -> RoomSettings:
    text = ""
    if online.maps and proposal.level:
        level = online.maps.map_of(proposal.level)
        level = replace(level, name=one_line(level.name, _MAX_TITLE), about=one_line(level.about))
        text = toml_level.write(level, level.board())
    return RoomSettings(online.game.id, proposal.variant, text, tables.plain(proposal.options))


def default(games: OnlineGames, mode: str = "") -> RoomSettings:
    """A game's first variant, on its first map."""
    online = games[one_of(games, "mode", mode or next(iter(games)))]
    level = library.shipped(online.game.id)[0].level if online.maps else None
    return of(online, Proposal(next(iter(online.variants)), level, online.options()))


def first_state(games: OnlineGames, settings: RoomSettings, seed: int) -> Any:
    """It raises `BadInput` if the settings are invalid."""
    online, proposal = _read(games, settings)
    state = online.game.start(online.settings(proposal, seed))
    if state.over:
        raise BadInput("there is no room on that map for the two sides' cells")
    return state


def validated(games: OnlineGames, settings: RoomSettings) -> tuple[RoomSettings, int]:
    """The settings, written anew so that only known content is passed on, and their seats."""
    state = first_state(games, settings, seed=0)
    online, proposal = _read(games, settings)
    return of(online, proposal), online.game.seats(state)


def _read(games: OnlineGames, settings: RoomSettings) -> tuple[AnyOnlineGame, Proposal]:
    online, level = games[one_of(games, "mode", settings.mode)], None
    if online.maps:
        if extra := tables.parse(settings.level).keys() - _ALLOWED_KEYS:
            raise BadInput(f"a map that is sent cannot have the key {min(extra)!r:.40}")
        level = toml_level.read(settings.level)
    variant = one_of(online.variants, "variant", settings.variant)
    return online, Proposal(variant, level, tables.convert(settings.options, online.options))
