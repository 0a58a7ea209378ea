"""What the sandbox and the editor share: drawing, selecting, undo, the clipboard and files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.engine import CELL, EMPTY, Board, Box, Marks, Squares
from game.engine.squares import NOWHERE
from game.formats.level import Level
from game.parts import controls
from game.parts.bench import copy_paste
from game.parts.bench.about import AboutScreen
from game.parts.bench.autosaver import Autosaver
from game.parts.bench.export import ExportScreen
from game.parts.bench.palette import palette
from game.parts.bench.panel import Panel, Tab
from game.parts.bench.save import SaveScreen
from game.parts.bench.selection import Selection
from game.parts.board import tools
from game.parts.board.board_controls import BoardScreen
from game.parts.board.drawing_view import Stroke
from game.parts.levels.browser import BrowserScreen
from game.parts.patterns.catalogue import CatalogueScreen
from game.parts.patterns.file_browser import FilesScreen
from game.parts.screen import Host
from game.parts.seeds import fresh_seed
from game.play.placing import glyph_at, landed, on_board
from game.play.sandbox import Sandbox
from game.play.shapes import Square, Stamp
from game.plugins.guard import Guard
from game.session.history import History
from game.storage import library
from game.storage.unsaved import Bench
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.intents import PASTE, SELECT_ALL, Bindings, Intent, legend
from game.ui.layout import columns
from game.ui.scroll import Scroll
from game.ui.widget import Widget
from game.view.look import Look

PALETTE_WIDTH, PANEL_WIDTH = 148, 262
_ON_A_SELECTION = (controls.COPY, controls.CUT, controls.TURN, controls.FLIP, controls.EMPTY)


class Workbench(BoardScreen):
    bench = Bench.SANDBOX

    def __init__(self, host: Host, level: Level) -> None:
        super().__init__(host, tools.Hand(self.kit()), host.settings.speed)
        self.history = History(self.state_of(level), Sandbox.boards)
        self.autosaver = Autosaver(self.bench, self.level_of)
        self.autosaver.note(self.state)
        self.panel = Panel(self.tabs(), self.rebuild)
        self.panel_shown = True
        self.selection = Selection(self)
        self._strip_shown, self._tool_shown = False, 0
        self._palette = Scroll()
        self._tap_erases = False
        self.fit()

    @staticmethod
    def kit() -> list[tools.Tool]:
        return [*tools.brushes(), *tools.stamps()]

    @staticmethod
    def state_of(level: Level) -> Sandbox:
        return replace(Sandbox.of(level), own_name=library.has(level.name))

    @staticmethod
    def level_of(state: Sandbox) -> Level:
        """What is saved along with the board."""
        return state.level

    @property
    def state(self) -> Sandbox:
        return self.history.now

    @property
    def board(self) -> Board:
        return self.state.board

    def tabs(self) -> Mapping[str, Tab]:
        raise NotImplementedError

    def do(self, state: Sandbox) -> None:
        """Take a step that can be undone."""
        self.record(state, first=True)

    def record(self, state: Sandbox, *, first: bool) -> None:
        """All the stretches of a stroke are one step."""
        before = self.state
        self.history.do(state, first=first)
        self.autosaver.note(state)
        self.changed_from(before)

    def level(self) -> Level:
        return self.level_of(self.state)

    def hand_in(self) -> None:
        """Leave any field, so that what is being typed in it counts."""
        self.form.focus_on(self.view)

    def close(self) -> None:
        self.hand_in()

    def load(self, level: Level) -> None:
        self.running = False
        self.start_over(self.state_of(level))
        self.hand.take(0)
        self.form.focus_on(self.view)
        self.fit()

    def resume(self, level: Level) -> None:
        """Load work that was never saved. Undo must not take it off the screen, and so off disk."""
        self.load(level)
        self.record(self.state.unfiled(), first=False)
        self.autosaver.flush()
        self.history.forget()

    def stroke(self, stroke: Stroke) -> None:
        stamp = self.hand.tool.stamp
        if self.selection.active:
            self.selection.stroke(stroke)
        elif stroke.erasing or not stamp:
            self.brush(stroke)
        elif stroke.first and not copy_paste.offer_room(self, stamp, lambda: None, {}):
            self._put_down(stamp, stroke)

    def brush(self, stroke: Stroke) -> None:
        if stroke.first:
            self._tap_erases = self._holds_brush(stroke.end)
        self.paint({self.hand.glyph: self.footprint(stroke)}, stroke)

    def paint(self, marks: Marks, stroke: Stroke) -> None:
        state = self.state
        for glyph, squares in marks.items():
            state = self.painted(state, squares, glyph, erasing=stroke.erasing)
        self.record(state, first=stroke.first)

    def painted(self, state: Sandbox, squares: Squares, glyph: str, *, erasing: bool) -> Sandbox:
        return (state.erase if erasing or glyph == EMPTY else state.draw)(squares, glyph)

    def tap(self, square: Square) -> None:
        self.selection.settle()
        if self._tap_erases and self.hand.tool.glyph:
            self.stroke(Stroke(square, square, erasing=True, first=False))

    def can_reshape(self) -> bool:
        return super().can_reshape() or self.selection.box is not None

    def reshape(self, change: Callable[[Stamp], Stamp]) -> None:
        (self.selection.reshape if self.selection.active else self.hand.reshape)(change)

    def annotate(self, canvas: Canvas, look: Look) -> None:
        self.selection.draw(canvas, look)

    def update(self, elapsed: float) -> bool:
        if self._strip_shown != self._wants_strip:
            self.rebuild()
        if self._tool_shown != self.hand.index:
            self._reveal_tool()
        return super().update(elapsed) | self._switch_off_failed_plugins()

    def back(self) -> None:
        if self.selection.box and self.form.focus is self.view:
            self.selection.drop()
        else:
            super().back()

    def view_box(self) -> Box:
        box = self.board.box
        if self.board.bounded:
            return box
        return box.grown(4) if box.area else self.state.frame

    def bindings(self) -> Bindings:
        hold = partial(copy_paste.hold, self)
        return {
            **super().bindings(),
            controls.FILL: self._fill,
            controls.CLEAR: self._clear,
            controls.UNDO: lambda: self._travel(forward=False),
            controls.REDO: lambda: self._travel(forward=True),
            controls.SAVE: self.save,
            controls.OPEN: self.browse,
            controls.PANEL: self.toggle_panel,
            controls.IMPORT: self.browse_files,
            controls.EXPORT: self.export,
            controls.LIBRARY: lambda: self.host.push(CatalogueScreen(self.host, hold)),
            controls.ABOUT: lambda: self.host.push(AboutScreen(self.host, self.state.level)),
            PASTE: partial(copy_paste.read_clipboard, self.host, hold),
            controls.COPY: partial(copy_paste.copy, self),
            controls.CUT: partial(copy_paste.cut, self),
            controls.SELECT: self.selection.take_tool,
            SELECT_ALL: self.selection.everything,
            controls.EMPTY: self.selection.clear,
        }

    def key_bar(self) -> Sequence[Intent]:
        if not (self.selection.active and self.form.focus is self.view):
            return super().key_bar()
        keys = self.view.by_keyboard
        if self.selection.box:
            carry = [legend("Shift+Arrows", "Move") if keys else legend("Drag", "Move")]
            if self.selection.growing:
                carry = [controls.SPAN_BY_KEYS, controls.GRIP]
            return *carry, *_ON_A_SELECTION, controls.EXPORT, controls.HELP, controls.DESELECT
        span = (controls.CURSOR, controls.SPAN_BY_KEYS) if keys else (controls.SPAN,)
        return *span, SELECT_ALL, PASTE, controls.HELP, controls.MENU

    def build_palette(self, area: Rect) -> Widget:
        return self._palette.holding(area, palette(self, area))

    def show_tool(self) -> None:
        """Lay the palette out again, scrolled to the tool in hand."""
        self.rebuild()
        self._reveal_tool()

    def subtitle(self, text: str) -> str:
        """The selection's buttons take its place."""
        return "" if self._strip_shown else text

    def build_view(self, area: Rect) -> list[Widget]:
        """The board and, while there is a selection, a strip of what can be done to it."""
        self._strip_shown = self._wants_strip
        intents = (*_ON_A_SELECTION, PASTE) * self._strip_shown
        strip = Rect(area.left, area.top - 29, min(480, area.width), 26)
        return [self.view.place(area), *map(self.button, columns(strip, 6), intents)]

    @property
    def _wants_strip(self) -> bool:
        return self.selection.box is not None and not self.view.drawing

    def _reveal_tool(self) -> None:
        self._tool_shown = self.hand.index
        cards = [card for card in self._palette.children if isinstance(card, Card)]
        self._palette.reveal(cards[self.hand.index])

    def _switch_off_failed_plugins(self) -> bool:
        failed = [p for p in self.board.plugins if isinstance(p, Guard) and p.has_failed]
        for plugin in failed:
            off = self.state.switched(plugin.name, on=False)
            self.record(replace(off, saved=self.state.saved), first=False)
            plugin.has_failed = False  # Switching it on gives it another try.
        return bool(failed)

    def _put_down(self, stamp: Stamp, stroke: Stroke) -> None:
        board, box = self.board, stamp.box_at(stroke.end)
        marks = {
            g: landed(board, squares.moved(box.x, box.y)) for g, squares in stamp.marks.items()
        }
        if plain := marks.pop(CELL, None):
            ink = self.hand.glyph
            marks[ink] = Squares.union([plain, marks.get(ink, NOWHERE)])
        self.paint(marks, stroke)
        squares = Squares.union(marks.values())
        if board.bounded and (lost := len(squares) - len(squares.within(board.box))):
            self.host.say(
                f"{lost:,} of its cells fell off the board. {controls.UNDO.cap} undoes it."
            )

    def _holds_brush(self, square: Square) -> bool:
        """Whether a click there would only draw what is there already."""
        if self.hand.tool.stamp or not on_board(self.board, square):
            return False
        if self.hand.glyph == CELL:
            return self.board.cells.has(square)
        return glyph_at(self.board, square) == self.hand.glyph

    def changed_from(self, before: Sandbox) -> None:
        if before.frame != self.state.frame or before.board.bounded != self.board.bounded:
            self.view.wipe()
            self.view.cursor = None
            self.selection.drop()
            self.fit()

    def start_over(self, state: Sandbox) -> None:
        self.do(state)
        self.view.wipe()
        self.selection.drop()

    def _travel(self, *, forward: bool) -> None:
        before = self.state
        (self.history.redo if forward else self.history.undo)()
        if self.state is before:
            self.host.say(f"Nothing to {'redo' if forward else 'undo'}.")
        else:
            self.autosaver.note(self.state)
            self.undone(before)

    def undone(self, before: Sandbox) -> None:
        """An undo or a redo has replaced `before`."""
        self.running = False
        self.selection.drop()
        self.changed_from(before)
        if before.board.generation != self.board.generation:
            self.view.wipe()

    def _fill(self) -> None:
        self.start_over(self.state.filled(self.host.settings.density / 100, fresh_seed()))
        if not self.board.bounded:
            self.view.fit(self.state.frame)

    def _clear(self) -> None:
        self.running = False
        self.start_over(self.state.cleared())
        if any(self.board.planes.values()):
            self.host.say("The cells are gone. Clear again to remove the walls too.")

    def toggle_panel(self) -> None:
        self.panel_shown = not self.panel_shown
        self.rebuild()

    def browse(self) -> None:
        self.host.push(BrowserScreen(self.host))

    def browse_files(self) -> None:
        self.host.push(FilesScreen(self.host, self.drop))

    def export(self) -> None:
        self.hand_in()
        tracks, part = self.view.tracks, self.selection.box
        self.host.push(ExportScreen(self.host, self.level(), self.board, tracks, part))

    def save(self, then: Callable[[], None] = lambda: None) -> None:
        def saved(name: str) -> None:
            self.history.now = self.state.saved_as(name)
            self.history.revise(Sandbox.unfiled)  # The save may have replaced their file.
            self.autosaver.note(self.state)
            then()

        self.hand_in()
        self.host.push(SaveScreen(self.host, self.level(), self.board, saved))
