"""The title menu, over a living board."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game import mode_registry
from game.engine import Box, Edge
from game.formats.level import Level
from game.parts import controls
from game.parts.bench import copy_paste
from game.parts.dialogs import buttons
from game.parts.patterns.catalogue import CatalogueScreen
from game.parts.patterns.file_browser import FilesScreen
from game.parts.screen import Host, Screen
from game.parts.seeds import fresh_seed
from game.play.sandbox import Sandbox
from game.plugins.mutants import Mutants
from game.plugins.teams import Teams
from game.session.clock import Clock
from game.shell.replays import ReplaysScreen
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.intents import PASTE, Bindings, Intent
from game.ui.layout import centred, columns, cut_grid, cut_top
from game.ui.widget import Drawing, Widget
from game.view import painter
from game.view.camera import Camera
from game.view.look import Look
from game.view.tracks import Tracks

_SQUARE = 10
_SPEED = 10
_HEAD_START, _LIFETIME = 30, 900
_CARDS_HEIGHT = 360
_PATIENCE = 15
"""Seconds without input before a mode shows itself off."""
_LOOK = Look(cell=theme.DIM, track=theme.FAINT, background=theme.PAGE, grid=False)


class Backdrop:
    """Red against blue on a torus the size of the window, sown again before it gets dull."""

    def __init__(self, canvas: Canvas) -> None:
        self._camera = Camera()
        self._camera.viewport = canvas.surface.get_rect()
        side = max(4, canvas.px(_SQUARE))
        self._box = Box(0, 0, *(length // side + 2 for length in canvas.size))
        self._camera.fit(self._box)
        self._camera.zoom = side
        self._tracks, self._clock = Tracks(48), Clock()
        self._sow()
        for _ in range(_HEAD_START):
            self._step()

    def update(self, elapsed: float, seconds: float) -> bool:
        before = self.board
        self._clock.run(elapsed, _SPEED, self._step, seconds)
        return self.board is not before

    def draw(self, canvas: Canvas) -> None:
        painter.paint(canvas.surface, self._camera, self.board, _LOOK, self._tracks)

    def _sow(self) -> None:
        seed = fresh_seed()
        level = Level({}, self._box, Edge.WRAP, plugins=(Teams(), Mutants(rate=0.3)), seed=seed)
        self.board = Sandbox.of(level).filled(0.3, seed).board

    def _step(self) -> bool:
        self._tracks.record(self.board)
        self.board = self.board.step()
        if self.board.generation >= _LIFETIME:
            self._sow()
        return True


class TitleScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.form.wraps = True
        self.backdrop: Backdrop | None = None

    def resize(self, canvas: Canvas) -> None:
        self.backdrop = Backdrop(canvas)
        super().resize(canvas)

    def update(self, elapsed: float) -> bool:
        if self.host.look.calm:
            return False
        if self.host.devices.idle > _PATIENCE:
            demos = (screens.demo for screens in mode_registry.in_menu_order().values())
            if demo := next(filter(None, demos), None):
                self.host.push(demo(self.host))
        return bool(self.backdrop and self.backdrop.update(elapsed, self.host.budget.seconds()))

    def back(self) -> None:
        """There is nothing behind the title."""

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            controls.LIBRARY: self._show_library,
            controls.IMPORT: self._browse,
            PASTE: partial(copy_paste.read_clipboard, self.host, self.host.open),
        }

    def key_bar(self) -> Sequence[Intent]:
        keys = PASTE, controls.FULL_SCREEN, controls.HELP, controls.QUIT
        return controls.CHOOSE, controls.CONFIRM, *keys

    def draw_backdrop(self, canvas: Canvas) -> None:
        if self.backdrop:
            self.backdrop.draw(canvas)
        canvas.veil(canvas.rect, 0.25)

    def build(self, area: Rect) -> Sequence[Widget]:
        host = self.host
        plate = centred(area, 780, 584)
        room = plate.inflate(-64, -56)
        widgets: list[Widget] = [
            Drawing(plate, _draw_plate),
            Drawing(cut_top(room, 116), _draw_logo),
        ]
        entries = [entry for one in mode_registry.in_menu_order().values() for entry in one.menu]
        height = min(80, _CARDS_HEIGHT // -(-len(entries) // 2) - 10)
        for entry, rect in zip(entries, cut_grid(room, len(entries), 2, height, 10), strict=True):
            draw = partial(_draw_mode, entry.title, entry.about)
            widgets.append(Card(rect, entry.id, partial(entry.go, host), draw))
        others = {
            "How to play": host.bindings()[controls.HELP],
            "Patterns": self._show_library,
            "Open a file": self._browse,
            "Replays": lambda: host.push(ReplaysScreen(host)),
            "Settings": host.bindings()[controls.SETTINGS],
            "Quit": host.bindings()[controls.QUIT],
        }
        places = columns(cut_top(room, 46), len(others), 10)
        return [*widgets, *buttons(places, others)]

    def _show_library(self) -> None:
        self.host.push(CatalogueScreen(self.host))

    def _browse(self) -> None:
        self.host.push(FilesScreen(self.host, self.drop))


def _draw_plate(canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, theme.PAGE, theme.LINE, radius=16, thickness=2)


def _draw_logo(canvas: Canvas, rect: Rect) -> None:
    x = rect.centerx - canvas.measure("CELLFRONT", 68, bold=True) // 2
    for word, team in zip(("CELL", "FRONT"), Teams.layers, strict=False):
        canvas.text(word, (x, rect.top + 34), 68, team.colour, bold=True)
        x += canvas.measure(word, 68, bold=True)
    text = "Conway's Game of Life, with sides to take."
    canvas.text(text, (rect.centerx, rect.top + 84), 17, theme.DIM, "center")


def _draw_mode(name: str, text: str, canvas: Canvas, rect: Rect) -> None:
    canvas.text(name, (rect.left + 20, rect.centery - 11), 24, bold=True)
    canvas.text(text, (rect.left + 20, rect.centery + 16), colour=theme.DIM)
    canvas.icon(Icon.RIGHT, rect.move(-24, 0).midright, theme.FOCUS)
