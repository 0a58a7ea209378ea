"""Putting a match on screen: a friendly one with rematches, or a replay."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from game.formats.level import Level, Mode
from game.formats.replay import LONE_HUMAN
from game.modes.arena import lesson
from game.modes.arena.match_screen import ArenaScreen
from game.modes.duel.match_screen import DuelScreen
from game.parts.dialogs import Choices
from game.parts.match.labels import MatchLabels
from game.parts.match.result import ResultScreen
from game.parts.screen import Host, Screen
from game.parts.seeds import fresh_seed
from game.play.match import AnyMatch, Pair, Side, with_entry
from game.session.bot import match_with
from game.session.playback import Playback
from game.session.session import Session
from game.storage.settings import HUMAN, Settings

Players = tuple[str, str]
"""Red and blue: each is `HUMAN` or a bot's name."""

_SCREENS: Mapping[Mode, type[ArenaScreen | DuelScreen]] = {
    Mode.ARENA: ArenaScreen,
    Mode.DUEL: DuelScreen,
}


def chosen_players(settings: Settings, mode: Mode) -> Players:
    return getattr(settings, f"{mode}_red"), getattr(settings, f"{mode}_blue")


def new_match(mode: Mode, level: Level, players: Players, seed: int | None = None) -> Session[Any]:
    bots = {side: players[side] for side in Side if players[side] != HUMAN}
    return match_with(bots, mode, level, fresh_seed() if seed is None else seed)


def labels_for(players: Players) -> MatchLabels:
    humans = tuple(side for side in Side if players[side] == HUMAN)
    people = ("Player 1", "Player 2") if len(humans) > 1 else ("You", "You")
    red, blue = (people[s] if s in humans else players[s].partition(":")[0].title() for s in Side)
    return MatchLabels((red, blue), humans, humans[0] if len(humans) == 1 else None)


def friendly(host: Host, mode: Mode, level: Level, wins: Pair = (0, 0)) -> Screen:
    """A match between the players last chosen. `wins` are those of the matches before it."""
    players = chosen_players(host.settings, mode)
    if mode is Mode.ARENA and host.settings.arena_lesson and HUMAN in players:
        red, blue = (name if name == HUMAN else f"{name}:{lesson.SECONDS}s" for name in players)
        players = red, blue
    labels = labels_for(players)

    def rematch(wins: Pair) -> None:
        host.push(friendly(host, mode, level, wins))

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
            "Title menu": host.show_title,
            "Choose a map": lambda: None,
        }
        host.push(ResultScreen(host, session, labels, note, choices))

    caption = "Wins: {} to {}".format(*wins) if any(wins) else ""
    menu = {"Start again": restart, "Choose a map": host.pop}
    billed = replace(labels, conclude=conclude, caption=caption, menu=menu)
    return _SCREENS[mode](host, new_match(mode, level, players), billed)


def rerun(host: Host, playback: Playback) -> Screen:
    you = next((side for side in Side if playback.players[side] == LONE_HUMAN), None)
    session: Session[Any] = playback.session
    return _SCREENS[session.state.mode](
        host, session, MatchLabels(playback.players, you=you, replay=True, caption="Replay")
    )
