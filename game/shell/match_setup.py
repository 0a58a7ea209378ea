"""Choosing the players and the map for a match."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game import mode_registry
from game.engine import Layer
from game.formats.files import naming
from game.formats.level import Level
from game.screens import gallery
from game.screens.dialogs import wait
from game.screens.match.faces import Mood, draw_face
from game.screens.screen import Host, Screen, page_header
from game.session.replay import Playback
from game.shell.modes import setup_of
from game.storage import library, replays
from game.storage.settings import HUMAN, PLAYERS
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.choosers import Segments
from game.ui.layout import centred, columns, cut_left, cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Drawing, Widget, heading
from game.work import Task, Work

_LABEL, _SEAT = 64, 624


class _Map(NamedTuple):
    path: str
    level: Level
    posters: Mapping[int, gallery.Poster]
    """Its card for each number of seats that it suits."""


class MapCards:
    """The maps on offer: the game's at once, and the player's once they have been read."""

    def __init__(self, screen: Screen, mode: str, choose: Callable[[Level], object]) -> None:
        self._screen, self._choose, self._style = screen, choose, setup_of(mode)
        self._shipped = Task(self._read(library.shipped(mode))).result
        self._walls = Task(self._read(library.shipped() if self._style.wall_levels else ())).result
        self._own: list[_Map] = []
        self._reading = Task(self._read(library.own()))  # There may be thousands.
        self._scroll = Scroll()

    def update(self) -> bool:
        if self._reading.done or not self._reading.run(self._screen.host.budget.seconds()):
            return False
        self._own = self._reading.result
        self._screen.rebuild()
        return True

    def build(self, area: Rect, seats: int = 2) -> Widget:
        rest = area.copy()
        widgets: list[Widget] = []
        others = "Your levels" + " and the wall levels, without their cells" * bool(self._walls)
        others = others if self._reading.done else "Reading your levels…"
        for title, found in (("Maps", self._shipped), (others, [*self._own, *self._walls])):
            maps = [(path, level, cards[seats]) for path, level, cards in found if seats in cards]
            if not maps:
                continue
            widgets.append(heading(cut_top(rest, 22), title))
            rects = gallery.card_rects(rest, len(maps), self._style.card_width)
            for rect, (path, level, poster) in zip(rects, maps, strict=True):
                widgets.append(Card(rect, path, partial(self._choose, level), poster.draw))
        return self._scroll.around(area, widgets)

    def _read(self, entries: Iterable[library.Entry]) -> Work[list[_Map]]:
        found = []
        for entry in entries:
            yield
            level = None if entry.large else entry.contents
            if isinstance(level, Level) and (posters := self._style.posters(level)):
                found.append(_Map(str(entry.path), level, posters))
        return found


class _Seat(Segments[str]):
    """Chooses who plays a side, and shows each choice with a face."""

    def __init__(
        self,
        rect: Rect,
        name: str,
        team: Layer,
        get: Callable[[], str],
        put: Callable[[str], object],
    ) -> None:
        super().__init__(rect, f"{name} player", PLAYERS, get, put)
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
        options, (name, team) = self.host.settings.modes[self._mode], self._style.sides[seat]

        def put(player: str) -> None:
            setattr(options, name, player)
            self.rebuild()

        def draw_team(canvas: Canvas, rect: Rect) -> None:
            canvas.text(
                team.name.upper(), rect.midleft, 15, team.colour, bold=True, width=rect.width - 2
            )

        row = cut_top(area, 48)
        label = Drawing(cut_left(row, _LABEL, 0), draw_team)
        choice = _Seat(cut_left(row, _SEAT, 16), name, team, partial(getattr, options, name), put)
        beside = self._style.beside_seat(self, seat, row)
        return [label, choice, beside or Drawing(row, partial(self._draw_note, seat))]

    def _draw_note(self, seat: int, canvas: Canvas, rect: Rect) -> None:
        options, (name, _) = self.host.settings.modes[self._mode], self._style.sides[seat]
        text = self._style.player_notes[PLAYERS.index(getattr(options, name))]
        if self._style.two_humans and options.red == options.blue == HUMAN:
            text = self._style.two_humans[seat]
        lines = min(2, len(canvas.wrap(text, rect.width, 14)))
        canvas.paragraph(text, centred(rect, rect.width, 18 * lines), 14)
