"""A board that can be edited: its tools, selection, undo, clipboard, files and autosave."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import Rect

from game.engine import BadInput, Board
from game.formats.level import Level, Origin
from game.plugins.guard import Guard
from game.rules import regions
from game.rules.regions import PasteMode
from game.rules.sandbox import Sandbox
from game.rules.shapes import Stamp, on_board
from game.screens import controls
from game.screens.board.board_controls import BoardControls
from game.screens.board.drawing_view import DrawingView
from game.screens.board.tools import Tool
from game.screens.patterns.catalogue import CatalogueScreen
from game.screens.patterns.file_browser import FilesScreen
from game.screens.readouts import draw_tag
from game.screens.screen import Screen, fresh_seed
from game.screens.workbench.about import AboutScreen
from game.screens.workbench.copy_paste import CopyPaste, read_clipboard
from game.screens.workbench.edits import Edits
from game.screens.workbench.export import ExportScreen
from game.screens.workbench.painting import Painting
from game.screens.workbench.palette import Palette
from game.screens.workbench.save import SaveScreen
from game.screens.workbench.selection import Selection
from game.session.session import Session
from game.storage import library
from game.storage.autosaver import Autosaver
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.choosers import Segments
from game.ui.intents import PASTE, SELECT_ALL, Bindings, Intent, legend
from game.ui.layout import columns, cut_left
from game.ui.widget import Drawing, Widget

_ON_A_SELECTION = (controls.COPY, controls.CUT, controls.TURN, controls.FLIP)
_ON_ONE_SIDE = (controls.FILL_SELECTION, controls.STEP_SELECTION, controls.EMPTY)
_STRIP_WIDTH, _ROOMY_STRIP = 740, 640


class Workbench:
    def __init__(
        self,
        screen: Screen,
        session: Session[Sandbox],
        view: DrawingView,
        autosaver: Autosaver,
        show_menu: Callable[[], object],
    ) -> None:
        self._screen, self._host, self._session, self._view = screen, screen.host, session, view
        self._autosaver = autosaver
        self.controls = BoardControls(screen, view, show_menu)
        self._edits = edits = Edits(self._host, session)
        self.selection = selection = Selection(session, view, edits)
        self.copy_paste = CopyPaste(self._host, session, view, selection, edits, self._show_tool)
        self.painting = Painting(self._host, session, view, selection, self.copy_paste, edits)
        self._palette = Palette(screen, view)
        self._strip_shown: Callable[[Rect], list[Widget]] | None = None
        self._family = type(session.state.board.rule)
        view.annotate, view.turn = selection.draw, self._turn
        for signal in (session.on_edit, session.on_undo, session.on_seek, session.on_step):
            signal.append(self._follow_frame)
        self._fit()

    @property
    def state(self) -> Sandbox:
        return self._session.state

    def level(self) -> Level:
        """As it would be saved. Any field is left first, so that what is being typed counts."""
        self.leave_field()
        return self._autosaver.level_of(self.state)

    def leave_field(self) -> None:
        self._screen.form.focus_on(self._view)

    def shelve(self) -> None:
        """The board is about to be replaced, and its owner has not been asked."""
        try:
            if self._autosaver.shelve():
                self._host.say("The board that you left is kept at the end of Wall levels.")
        except BadInput as error:
            text = f"The board that you left is not saved; undo brings it back. {error}"
            self._host.say(text, bad=True)

    def load(self, state: Sandbox, tool: int = 0) -> None:
        self._session.stop()
        self.start_over(state)
        self._session.show(state)  # With its own log, and not as an edit on the old one.
        self._view.hand.take(tool)
        self.leave_field()
        self._fit()

    def mark_recovered(self, path: Path) -> None:
        """The board is the unsaved work in that file. Undo must not take it off screen and disk."""
        self._session.edit(self.state.marked_unsaved(), first=False)
        self._session.forget_undo()
        self._autosaver.adopt(path)
        state = self.state
        if state.tick > state.start.generation:
            self._host.say(
                f"This is generation {state.tick:,}. {controls.RESET.cap} shows the start."
            )

    def start_over(self, state: Sandbox) -> None:
        vast = self.state.board.vast
        self._session.edit(state)
        if vast:  # What is left would be a speck.
            self._fit()
        self._view.wipe()
        self.selection.drop()

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        def write(name: str) -> Path:
            level = replace(self._autosaver.level_of(state), name=name)
            return library.save(level, state.board, state.history[:1])

        def saved(name: str, origin: Origin) -> None:
            self._session.edit(state.saved_as(name, origin), first=False)
            then()

        self.leave_field()
        state = self.state
        self._host.push(SaveScreen(self._host, state.level.name, write, saved))

    def back(self) -> None:
        if self.selection.box and self._view.focused:
            self.selection.drop()
        else:
            self.controls.back()

    def update(self) -> bool:
        if self._family is not (family := type(self.state.board.rule)):
            self._family = family
            self._screen.rebuild()
        if self._view.hand.update_brushes(self.state.board) or self._strip_shown != self._strip:
            self._screen.rebuild()
        self._palette.follow_hand()
        return self._switch_off_failed_plugins()

    def bindings(self) -> Bindings:
        host, hold = self._host, self.copy_paste.hold
        return {
            **self.controls.bindings(),
            controls.BACK: self.back,
            controls.FIT: self._fit,
            controls.TURN: partial(self._turn, 1),
            controls.FLIP: self._flip,
            controls.FILL: self._fill,
            controls.CLEAR: self._clear,
            controls.UNDO: partial(self._undo, redo=False),
            controls.REDO: partial(self._undo, redo=True),
            controls.SAVE: self.save,
            controls.IMPORT: lambda: host.push(FilesScreen(host, self._screen.drop)),
            controls.EXPORT: self._export,
            controls.LIBRARY: lambda: host.push(CatalogueScreen(host, hold)),
            controls.ABOUT: lambda: host.push(AboutScreen(host, self.state.level)),
            PASTE: partial(read_clipboard, host, hold),
            controls.COPY: self.copy_paste.copy,
            controls.COPY_CODE: self.copy_paste.copy_code,
            controls.LATER_PHASE: self._age_stamp,
            controls.EARLIER_PHASE: self._view.hand.previous_phase,
            controls.CUT: self.copy_paste.cut,
            controls.SELECT: self.selection.take_tool,
            SELECT_ALL: self.selection.everything,
            controls.EMPTY: self.selection.clear,
            controls.FILL_SELECTION: self._fill,
            controls.STEP_SELECTION: self.selection.step,
            controls.OUTSIDE: self.selection.switch_side,
            controls.PASTE_MODE: self._next_paste_mode,
        }

    def key_bar(self, time_keys: Sequence[Intent], *own_keys: Intent) -> Sequence[Intent]:
        if not (self.selection.active and self._view.focused):
            phase = [controls.LATER_PHASE] if self._view.hand.tool.stamp else []
            phase += [controls.PASTE_MODE] if self._view.hand.holding else []
            return self.controls.key_bar(time_keys, *phase, *own_keys)
        keys = self._view.by_keyboard
        if self.selection.box:
            carry = [legend("Shift+Arrows" if keys else "Drag", "Move")]
            if self.selection.growing:
                carry = [controls.SPAN_BY_KEYS, controls.GRIP]
            return (
                *carry,
                *_ON_A_SELECTION,
                *_ON_ONE_SIDE,
                controls.OUTSIDE,
                controls.HELP,
                controls.DESELECT,
            )
        span = (controls.CURSOR, controls.SPAN_BY_KEYS) if keys else (controls.SPAN,)
        return *span, SELECT_ALL, PASTE, controls.HELP, controls.MENU

    def build_palette(self, area: Rect) -> Widget:
        buttons = partial(self.controls.stamp_buttons, also=lambda: self.selection.box)
        return self._palette.build(area, buttons)

    def build_board(self, area: Rect) -> list[Widget]:
        """The board and, above it, any controls for the selection or for a pasted stamp."""
        self._strip_shown = build = self._strip
        strip = Rect(area.left, area.top - 29, min(_STRIP_WIDTH, area.width), 26)
        widgets = build(strip) if build else []
        return [self._view.place(area), *widgets, Drawing(area, self._draw_position)]

    def subtitle(self, text: str) -> str:
        """The strip takes its place."""
        return "" if self._strip_shown else text

    @property
    def _strip(self) -> Callable[[Rect], list[Widget]] | None:
        if self._view.hand.holding:
            return self._paste_strip
        return self._selection_strip if self.selection.box and not self._view.drawing else None

    def _selection_strip(self, strip: Rect) -> list[Widget]:
        selection, button = self.selection, self._screen.button
        # If there is little room, Turn and Flip are left to the palette.
        intents = *_ON_A_SELECTION[: None if strip.width >= _ROOMY_STRIP else 2], PASTE
        width = strip.width * len(intents) // (len(intents) + 6)
        editing = columns(cut_left(strip, width, 16), len(intents))
        sides = Segments(
            cut_left(strip, strip.width * 43 // 100, 6),
            "side",
            [False, True],
            lambda: selection.outside,
            partial(setattr, selection, "outside"),
            lambda outside: "Outside" if outside else "Inside",
        )
        first = map(button, editing, intents)
        return [*first, sides, *map(button, columns(strip, 3), _ON_ONE_SIDE)]

    def _paste_strip(self, strip: Rect) -> list[Widget]:
        hand, label = self._view.hand, cut_left(strip, 64)
        get, put = partial(getattr, hand, "paste_mode"), partial(setattr, hand, "paste_mode")
        modes = Segments(
            cut_left(strip, min(270, strip.width)), "paste mode", [*PasteMode], get, put
        )
        return [Drawing(label, lambda canvas, at: canvas.text("Paste by", at.midleft, 14)), modes]

    def _next_paste_mode(self) -> None:
        hand, modes = self._view.hand, [*PasteMode]
        if not hand.holding:
            raise BadInput("Paste a pattern first.")
        hand.paste_mode = modes[(modes.index(hand.paste_mode) + 1) % len(modes)]

    def _draw_position(self, canvas: Canvas, area: Rect) -> None:
        view, box = self._view, self.selection.box
        facts = ["{:,} x {:,} selected".format(*box.size)] if box else []
        if view.pointing and on_board(self.state.board, view.square):
            facts.append("x {:,}   y {:,}".format(*view.square))
        if text := "   ·   ".join(facts):
            draw_tag(canvas, text, area.move(4, -4).bottomleft, "bottomleft", theme.DIM)

    def _show_tool(self) -> None:
        self._screen.rebuild()
        self._palette.follow_hand(anyway=True)

    def _fit(self) -> None:
        board = self.state.board
        if board.bounded:
            self._view.fit(board.box)
        else:
            self._view.fit(board.box.grown(4) if board.box.area else self.state.frame)

    def _follow_frame(self, before: Sandbox, *_: object) -> None:
        state = self.state
        if before.frame != state.frame or before.board.bounded != state.board.bounded:
            self._view.wipe()
            self._view.cursor = None
            self.selection.drop()
            self._fit()

    def _turn(self, steps: int) -> None:
        self._reshape(partial(Stamp.turned, steps=steps, rule=self.state.board.rule))

    def _flip(self) -> None:
        self._reshape(partial(Stamp.flipped, rule=self.state.board.rule))

    def _reshape(self, change: Callable[[Stamp], Stamp]) -> None:
        if self.selection.active:
            self.selection.reshape(change)
        else:
            self._change_tool(lambda tool: tool.reshaped(change))

    def _age_stamp(self) -> None:
        self._change_tool(partial(Tool.aged, rule=self.state.board.rule))

    def _change_tool(self, change: Callable[[Tool], Tool]) -> None:
        hand = self._view.hand
        self._edits.compute(partial(change, hand.tool), hand.swap, hand.tool.stamp)

    def _switch_off_failed_plugins(self) -> bool:
        failed = [p for p in self.state.board.plugins if isinstance(p, Guard) and p.has_failed]
        for plugin in failed:
            off = self.state.with_plugin_switched(plugin.name, on=False)
            self._session.edit(replace(off, saved=self.state.saved), first=False)
            plugin.has_failed = False  # Switching it on gives it another try.
        return bool(failed)

    def _undo(self, *, redo: bool) -> None:
        before = self.state
        if not self._session.undo(redo=redo):
            self._host.say("Nothing to redo." if redo else "Nothing to undo.")
            return
        self._session.stop()
        self.selection.follow_undo()
        if before.tick != self.state.tick:
            self._view.wipe()
            self._host.say(f"That takes you to generation {self.state.tick:,}.")

    def _fill(self) -> None:
        def show(state: Sandbox) -> None:
            self.start_over(state)
            if not state.board.bounded:
                self._view.fit(state.frame)

        density = self._host.settings.density / 100
        if self.selection.box:
            self.selection.fill(density, fresh_seed())
        else:
            self._edits.compute(partial(self.state.filled, density, fresh_seed()), show)

    def _clear(self) -> None:
        def show(state: Sandbox) -> None:
            self.start_over(state)
            if any(state.board.glyph_planes().values()):
                self._host.say("The cells are gone. Clear again to remove the walls too.")

        self._session.stop()
        if self.selection.box:
            self.selection.clear()
        else:
            self._edits.compute(self.state.cleared, show)

    def _export(self) -> None:
        self.leave_field()
        state, part = self.state, self.selection.box

        def pattern() -> tuple[Level, Board]:
            level = self._autosaver.level_of(state)
            if not part:
                return level, state.board
            level = regions.as_pattern(level, state.board, part)
            return level, level.saved_board()

        def show(made: tuple[Level, Board]) -> None:
            self._host.push(ExportScreen(self._host, *made, self._view, part))

        self._edits.compute(pattern, show)
