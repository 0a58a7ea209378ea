"""Choosing the players and the map for a match, and starting it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pygame import Rect

from game import mode_registry
from game.engine import Board, Layer
from game.formats.files import naming
from game.formats.level import Level
from game.plugins.teams import Teams
from game.rules.match import AnyMatch, MatchSettings, Pair, with_entry
from game.rules.symmetry import mirrored
from game.screens import controls
from game.screens.dialogs import Choices, wait
from game.screens.levels import gallery
from game.screens.levels.maps import Maps
from game.screens.match.faces import Mood, draw_face
from game.screens.match.labels import MatchLabels
from game.screens.match.result import ResultScreen
from game.screens.match.style import setup_of, style_of
from game.screens.screen import Host, Screen, fresh_seed, page_header
from game.session.bot import BOTS
from game.session.game import AnyGame, RuleSet
from game.session.replay import Playback, new_session, play_until
from game.session.session import Session
from game.storage import library, replays
from game.storage.settings import HUMAN, PLAYERS
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.choosers import Segments
from game.ui.layout import centred, columns, cut_left, cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Drawing, Widget, heading

_LOPSIDED = "Uneven: one side may have the better half."
_LABEL, _SEAT = 64, 624


class MapCards:
    def __init__(self, screen: Screen, mode: str, choose: Callable[[Level], object]) -> None:
        self._choose, self._style = choose, setup_of(mode)
        self._maps = Maps(screen, self._style.posters)
        self._shipped = self._maps.shipped(mode)
        self._walls = self._maps.shipped() if self._style.wall_levels else []
        self._scroll = Scroll()

    def update(self) -> bool:
        return self._maps.update()

    def build(self, area: Rect, seats: int = 2) -> Widget:
        rest = area.copy()
        widgets: list[Widget] = []
        others = "Your levels" + " and the wall levels, without their cells" * bool(self._walls)
        others = "Reading your levels…" if self._maps.reading else others
        for title, found in (("Maps", self._shipped), (others, [*self._maps.own, *self._walls])):
            maps = [(path, level, cards[seats]) for path, level, cards in found if seats in cards]
            if not maps:
                continue
            widgets.append(heading(cut_top(rest, 22), title))
            rects = gallery.places(rest, len(maps), self._style.card_width)
            for rect, (path, level, poster) in zip(rects, maps, strict=True):
                widgets.append(Card(rect, path, partial(self._choose, level), poster.draw))
        return self._scroll.around(area, widgets)


def two_sided_posters(
    match: type[AnyMatch], picture: Callable[[Any], Board], level: Level
) -> dict[int, gallery.Poster]:
    """The level's card, if it can be a map. `picture` draws a match at its start."""
    if match.size_error(level):
        return {}
    about = level.about
    if level.mode != match.mode:
        about = "Fair to both sides." if mirrored(level.board()) else _LOPSIDED
    return {2: gallery.Poster(level.name, about, lambda: picture(match.start(level, seed=1)))}


class _Seat(Segments[str]):
    """Chooses who plays a side, and shows each choice with a face."""

    def __init__(
        self, rect: Rect, team: Layer, get: Callable[[], str], put: Callable[[str], object]
    ) -> None:
        super().__init__(rect, f"{team.name} player", PLAYERS, get, put)
        self._colour = team.colour

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.rect, theme.WELL, theme.LINE)
        for name, rect in zip(PLAYERS, columns(self.rect, len(PLAYERS), 0), strict=True):
            if chosen := name == self.get():
                canvas.box(rect, theme.RAISED, theme.FOCUS)
            draw_face(
                canvas,
                cut_left(rect, 42, 0).inflate(-12, 0).move(2, 0),
                name,
                self._colour,
                Mood(chosen),
            )
            canvas.text(name.title(), rect.midleft, 14, theme.TEXT if chosen else theme.DIM)


class SetupScreen(Screen):
    def __init__(self, host: Host, mode: str) -> None:
        super().__init__(host)
        self.help_page = self._mode = mode
        self._style, self._maps = setup_of(mode), MapCards(self, mode, self.start)

    def update(self, elapsed: float) -> bool:
        return self._maps.update()

    def build(self, area: Rect) -> Sequence[Widget]:
        header = page_header(
            area, mode_registry.mode(self._mode).title, self._style.subtitle, self.host.pop
        )
        seats = range(self._style.seats(self.host.settings))
        rows: list[Callable[[Rect], Sequence[Widget]]] = [partial(self._seat, n) for n in seats]
        rows.insert(
            0 if self._style.options_first else len(rows), partial(self._style.options, self)
        )
        options = [widget for row in rows for widget in row(area)]
        cut_top(area, 0, 10)
        return [self._maps.build(area, len(seats)), *header, *options]

    def start(self, level: Level) -> None:
        self.host.push(mode_registry.screens(self._mode).play(self.host, level))

    def drop(self, path: Path) -> None:
        """A level that is dropped here becomes the map, whatever it was made for."""

        def loaded(contents: Level | Playback) -> None:
            with naming(path):
                if isinstance(contents, Level):
                    contents.check_fits()
                    self.start(contents)
                else:
                    self.host.open(contents)

        read = partial(replays.load_level_or_replay, path, mode_registry.games())
        wait(self.host, "Opening", path.name, read, loaded)

    def _seat(self, seat: int, area: Rect) -> list[Widget]:
        rect = cut_top(area, 48)
        options, team = self.host.settings.modes[self._mode], Teams.layers[seat]
        get, put = partial(getattr, options, team.name), partial(setattr, options, team.name)
        choice = Rect(rect.left + _LABEL, rect.top, _SEAT, rect.height)
        return [Drawing(rect, partial(self._draw_label, seat)), _Seat(choice, team, get, put)]

    def _draw_label(self, seat: int, canvas: Canvas, rect: Rect) -> None:
        options, team = self.host.settings.modes[self._mode], Teams.layers[seat]
        text = self._style.player_notes[PLAYERS.index(getattr(options, team.name))]
        if self._style.two_humans and options.red == options.blue == HUMAN:
            text = self._style.two_humans[seat]
        canvas.text(team.name.upper(), rect.midleft, 15, team.colour, bold=True, width=_LABEL - 2)
        room = rect.copy()
        cut_left(room, _LABEL + _SEAT, 16)
        lines = min(2, len(canvas.wrap(text, room.width, 14)))
        canvas.paragraph(text, centred(room, room.width, 18 * lines), 14)


def show_setup(mode: str, host: Host) -> None:
    host.push(SetupScreen(host, mode))


def open_match(host: Host, level: Level) -> None:
    """Open a match on top of its mode's setup screen, so that Back leads to the other maps."""
    host.show(SetupScreen(host, level.mode), mode_registry.screens(level.mode).play(host, level))


def local_match(mode: str, host: Host, level: Level, wins: Pair = (0, 0)) -> Screen:
    """A match between the players last chosen. `wins` is the tally of the earlier rematches."""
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
