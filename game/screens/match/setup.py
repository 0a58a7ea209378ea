"""What a mode tells the shared screens about its matches, and how one is started here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pygame import Rect

from game.engine import Board, Layer
from game.formats.level import Level
from game.plugins.teams import Teams
from game.rules.match import AnyMatch, MatchSettings, Pair, with_entry
from game.rules.symmetry import mirrored
from game.screens import controls
from game.screens.dialogs import Choices
from game.screens.gallery import Poster
from game.screens.match.labels import MatchLabels
from game.screens.match.result import Chart, ResultScreen
from game.screens.screen import Host, Screen, fresh_seed
from game.session.bot import BOTS
from game.session.game import AnyGame, RuleSet
from game.session.replay import new_session, play_until
from game.session.session import Session
from game.storage import library
from game.storage.settings import HUMAN, Settings
from game.ui.widget import Widget

_UNEVEN = "Uneven: one side may have the better half."
Players = tuple[str, str]
"""Red and blue: each is `HUMAN` or a bot's name."""


@dataclass(frozen=True)
class SetupStyle:
    """A mode's part of the screen on which the players and the map are chosen."""

    subtitle: str
    player_notes: Sequence[str]
    """A line of description for each of `PLAYERS`."""
    card_width: int
    posters: Callable[[Level], Mapping[int, Poster]]
    """A level's card for each number of seats that it is a map for."""
    wall_levels: bool = True
    """Whether the wall levels are offered as maps too."""
    seats: Callable[[Settings], int] = lambda settings: 2
    sides: tuple[tuple[str, Layer], ...] = tuple((team.name, team) for team in Teams.layers)
    """For each seat, the name of the option that says who plays it, and its team."""
    beside_seat: Callable[[Screen, int, Rect], Widget | None] = lambda screen, seat, rect: None
    """Builds a widget that takes the place of a seat's line of description, if it has one."""
    two_humans: tuple[str, str] | None = None
    """The lines for red and blue when two people play, if they have different keys."""
    options: Callable[[Screen, Rect], Sequence[Widget]] = lambda screen, area: ()
    """Builds more choices, which take their room from the top of an area."""
    options_first: bool = False
    """Whether those choices stand above the seats, as they must if they add or remove seats."""


@dataclass(frozen=True)
class MatchStyle:
    """A mode's part of a match between just red and blue, in which they place cells."""

    game: AnyGame
    screen: Callable[[Host, Session[Any], MatchLabels], Screen]
    chart: Callable[[Any], Chart]
    """Gives the chart of a match that has ended."""
    rules: Callable[[Settings], RuleSet]
    handicapped: Callable[[Host, Players], Players] = lambda host, players: players

    def result(
        self, host: Host, session: Session[Any], labels: MatchLabels, choices: Choices, note: str
    ) -> Screen:
        match = session.state
        return ResultScreen(
            host, session, labels, note or match.summary, choices, self.chart(match)
        )


@dataclass(frozen=True)
class OnlineStyle:
    """A mode's part of a room, and of the matches in it."""

    screen: Callable[[Host, Session[Any], MatchLabels], Screen]
    picture: Callable[[Any], Board]
    """Gives the board that stands for a match at its start."""
    about: Callable[[Any], str]
    """Gives a few words on it."""
    result: Callable[[Host, Session[Any], MatchLabels, Choices, str], Screen] | None = None
    """Any text replaces its usual note. Without this, the match's screen shows its own end."""
    stamps: Callable[[Host], Screen] | None = None
    """Makes the screen on which a player chooses the stamps to bring to a match."""
    options: Callable[[Screen, Rect, Callable[[Any], object]], Sequence[Widget]] | None = None
    """For a game without maps, builds the widgets that propose its options."""


def map_name(match: Any) -> str:
    return str(match.settings.level.name or "a map")


def two_sided_posters(
    match: type[AnyMatch], picture: Callable[[Any], Board], level: Level
) -> dict[int, Poster]:
    """The level's card, if it can be a map. `picture` draws a match at its start."""
    if match.maps.size_error(level):
        return {}
    about = level.about
    if level.mode != match.mode:
        about = "Fair to both sides." if mirrored(level.board()) else _UNEVEN
    return {2: Poster(level.name, about, lambda: picture(match.start(level, seed=1)))}


def show_setup(mode: str, host: Host) -> None:
    host.push(host.match_setup(mode))


def local_match(style: MatchStyle, host: Host, level: Level, wins: Pair = (0, 0)) -> Screen:
    """A match between the players last chosen. `wins` is the tally of the earlier rematches."""
    options = host.settings.modes[style.game.id]
    players = style.handicapped(host, (options.red, options.blue))
    labels = MatchLabels.of(players)

    def rematch(wins: Pair) -> None:
        host.push(local_match(style, host, level, wins))

    def restart() -> None:
        host.pop()
        rematch(wins)

    def conclude(session: Session[AnyMatch]) -> None:
        match = session.state
        winner = match.leader
        tally = wins if winner is None else with_entry(wins, winner, wins[winner] + 1)
        note = "Matches won: red {}, blue {}.".format(*tally) if any(wins) else ""
        choices: Choices = {
            "Rematch": partial(rematch, tally),
            "Title menu": host.bindings()[controls.TITLE],
            "Choose a map": lambda: None,
        }
        host.push(style.result(host, session, labels, choices, note))

    caption = "Wins: {} to {}".format(*wins) if any(wins) else ""
    menu = {"Start again": restart, "Choose a map": host.pop}
    labels = replace(labels, conclude=conclude, caption=caption, menu=menu)
    settings = MatchSettings(level, fresh_seed(), style.rules(host.settings))
    bots = [None if player == HUMAN else player for player in players]
    return style.screen(host, new_session(style.game, settings, bots), labels)


def demo_boards(game: AnyGame, rules: RuleSet) -> Iterator[Board]:
    """The boards of a match between weak bots on a game's second map."""
    settings = MatchSettings(library.shipped(game.id)[1].level, fresh_seed(), rules)
    session = new_session(game, settings, [BOTS[1]] * 2)
    while not session.state.over:
        session.advance()
        yield session.state.board


def demo_board(game: AnyGame, rules: RuleSet, ticks: int, level: Level) -> Board:
    """A match between rookies, for a picture."""
    session: Session[AnyMatch] = new_session(game, MatchSettings(level, 1, rules), [BOTS[0]] * 2)
    play_until(session, ticks)
    return session.state.board
