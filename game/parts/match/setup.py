"""Choosing the players and the map for a match of two sides."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from game import mode_registry
from game.formats.files import naming
from game.formats.level import Level
from game.parts.match import start_match
from game.parts.match.faces import Mood, draw_face
from game.parts.match.map_cards import MapCards
from game.parts.match.style import style_of
from game.parts.page import page_header
from game.parts.screen import Host, Screen
from game.parts.waiting import wait
from game.play.match import Side
from game.session.recording import Playback
from game.storage import replays
from game.storage.settings import HUMAN, PLAYERS
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.choosers import Segments
from game.ui.layout import centred, columns, cut_left, cut_top
from game.ui.widget import Drawing, Widget

_SEAT = 624


class _Seat(Segments[str]):
    """Who plays a side, each with a face."""

    def __init__(
        self, rect: Rect, side: Side, get: Callable[[], str], put: Callable[[str], object]
    ) -> None:
        super().__init__(rect, f"{side} player", PLAYERS, get, put)
        self._colour = side.team.colour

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
        self._style, self._maps = style_of(mode), MapCards(self, mode, self.start)

    def update(self, elapsed: float) -> bool:
        return self._maps.update()

    def build(self, area: Rect) -> Sequence[Widget]:
        header = page_header(
            area, mode_registry.mode(self._mode).title, self._style.invitation, self.host.pop
        )
        options = [widget for side in Side for widget in self._seat(side, cut_top(area, 48))]
        options += self._style.options(self, area)
        cut_top(area, 0, 10)
        return [self._maps.build(area), *header, *options]

    def start(self, level: Level) -> None:
        self.host.push(start_match.friendly(self._mode, self.host, level))

    def drop(self, path: Path) -> None:
        """A level that is dropped here becomes the map, whatever it was made for."""

        def loaded(contents: Level | Playback) -> None:
            with naming(path):
                if isinstance(contents, Level):
                    contents.check_fits()
                    self.start(contents)
                else:
                    self.host.open(contents)

        wait(self.host, "Opening", path.name, partial(replays.load_level_or_replay, path), loaded)

    def _seat(self, side: Side, rect: Rect) -> list[Widget]:
        seats = self.host.settings.modes[self._mode]
        get, put = partial(getattr, seats, str(side)), partial(setattr, seats, str(side))
        choice = Rect(rect.left + 56, rect.top, _SEAT, rect.height)
        label = Drawing(rect, partial(self._draw_label, side))
        return [label, _Seat(choice, side, get, put)]

    def _draw_label(self, side: Side, canvas: Canvas, rect: Rect) -> None:
        players = start_match.chosen_players(self.host.settings, self._mode)
        text = self._style.habits[PLAYERS.index(players[side])]
        if self._style.two_humans and players == (HUMAN, HUMAN):
            text = self._style.two_humans[side]
        canvas.text(str(side).upper(), rect.midleft, 15, side.team.colour, bold=True)
        room = rect.copy()
        cut_left(room, 56 + _SEAT, 16)
        lines = min(2, len(canvas.wrap(text, room.width, 14)))
        canvas.paragraph(text, centred(room, room.width, 18 * lines), 14)


def show_setup(mode: str, host: Host) -> None:
    host.push(SetupScreen(host, mode))


def open_match(host: Host, level: Level) -> None:
    """Over its mode's setup, so that there is a way to another map."""
    host.show(SetupScreen(host, level.mode), start_match.friendly(level.mode, host, level))
