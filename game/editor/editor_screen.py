"""The editor's screen: a workbench on which time never runs, and whose level is edited too."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from pygame import Rect

from game import mode_registry
from game.editor import drafts
from game.editor.drafts import editing
from game.editor.shape_tools import MIRROR, NEXT_SHAPE, ShapeTools
from game.engine import Box, Edge
from game.formats.level import Level
from game.rules.sandbox import Sandbox
from game.screens import controls
from game.screens.board import tools
from game.screens.board.drawing_view import DrawingView
from game.screens.board.transport import TOOLBAR_HEIGHT
from game.screens.dialogs import Choices, MenuScreen, pause_menu, wait
from game.screens.readouts import draw_heading
from game.screens.screen import Host, Screen
from game.screens.workbench import copy_paste
from game.screens.workbench.palette import PALETTE_WIDTH
from game.screens.workbench.panel import PANEL_WIDTH, Panel, Tab
from game.screens.workbench.rows import ROW, SECTION, text_row
from game.screens.workbench.tabs import BoardTabs
from game.screens.workbench.workbench import Workbench
from game.session.session import Session
from game.storage import library
from game.storage.autosaver import Autosaver
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.choosers import Carousel
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent
from game.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget, heading, note
from game.view.look import Look
from game.view.music import SILENCE

TEST = controls.function_key("test", "F5", "T", "Test", "Test the level, and come back")
NEW_LEVEL = Level({}, Box(0, 0, 32, 24), Edge.DEAD)
_TOOLBAR = {
    controls.UNDO: Icon.UNDO,
    controls.REDO: Icon.REDO,
    controls.FIT: Icon.FIT,
    controls.ZOOM_OUT: Icon.ZOOM_OUT,
    controls.ZOOM_IN: Icon.ZOOM_IN,
}
_advice = lru_cache(maxsize=1)(drafts.advice)


class EditorScreen(Screen):
    help_page = "editor"
    music = SILENCE
    session: Session[Sandbox]
    view: DrawingView
    autosaver: Autosaver

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        session = Session(drafts.opened(NEW_LEVEL), boards=Sandbox.boards)
        marks = [tool for editing in drafts.editings() for tool in editing.tools()]
        hand = tools.Hand([*tools.brushes(), *marks, *tools.stamps()])
        view = DrawingView(lambda: session.state.board, self._look, hand)
        self.session, self.view = session, view
        self.autosaver = Autosaver("editor", session, drafts.finished)
        self.workbench = Workbench(self, session, view, self.autosaver, self._show_menu)
        self._shape_tools = ShapeTools(session, view, self.workbench.painting)
        level = Tab("level", "Level", partial(level_tab, session))
        added = (tab for editing in drafts.editings() for tab in editing.tabs(session))
        usual = BoardTabs(self, session, remembers=False)
        self._panel = Panel(self.rebuild, level, *added, usual.board, usual.plugins)
        self._status = ""
        self._wall = next(n for n, tool in enumerate(hand.tools) if tool.glyph == "#")
        hand.take(self._wall)
        view.annotate = self._annotate
        session.on_edit.append(self._follow_panel)
        session.on_undo.append(self._follow_panel)

    @property
    def state(self) -> Sandbox:
        return self.session.state

    def load(self, draft: Sandbox) -> None:
        self.workbench.load(draft, self._wall)

    def update(self, elapsed: float) -> bool:
        self.shared_bindings = {}  # Any test is over.
        return self.workbench.update()

    def close(self) -> None:
        self.workbench.leave_field()

    def drop(self, path: Path) -> None:
        wait(self.host, "Opening", path.name, partial(library.load, path), self._replace_with)

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            **self.workbench.bindings(),
            **self._shape_tools.bindings(),
            TEST: self._test,
            controls.SAVE: self._save,
            controls.PANEL: self._panel.toggle,
            controls.OPEN: lambda: self.host.push(self.host.level_browser(self._replace_with)),
        }

    def key_bar(self) -> Sequence[Intent]:
        own = TEST, NEXT_SHAPE, MIRROR, controls.NEXT_TOOL, controls.FOCUS
        *keys, way_out = self.workbench.key_bar((), *own)
        return *keys, controls.CANCEL if self._shape_tools.corner else way_out

    def build(self, area: Rect) -> Sequence[Widget]:
        area, workbench = Rect(12, 0, area.width - 24, area.height), self.workbench
        header = cut_top(area, 68, 0)
        menu = workbench.controls.menu_button(cut_left(header, PALETTE_WIDTH, 16).inflate(0, -30))
        test, save = columns(cut_right(header, PANEL_WIDTH, 10).inflate(0, -30), 2)
        palette = workbench.build_palette(cut_left(area, PALETTE_WIDTH, 16))
        bar = cut_bottom(area, TOOLBAR_HEIGHT, 8)
        shape_tools = self._shape_tools.build(bar)
        places = columns(cut_right(bar, len(_TOOLBAR) * (bar.height + 6) - 6), len(_TOOLBAR))
        panel = self._panel.build(area)
        return [
            *workbench.build_board(area),
            *panel,
            Button(test, "test", "Test", self._test, icon=Icon.PLAY, primary=True),
            self.button(save, controls.SAVE),
            *shape_tools,
            *map(self.button, places, _TOOLBAR, _TOOLBAR.values()),
            menu,
            palette,
            Drawing(header, self._draw_status),
        ]

    def _look(self) -> Look:
        return replace(self.host.look.for_teams(), grid=True)

    def _annotate(self, canvas: Canvas, look: Look) -> None:
        self.workbench.selection.draw(canvas, look)
        level = replace(self.state.level, box=self.state.frame)
        drafts.editing(level.mode).annotate(canvas, self.view, level)

    def _follow_panel(self, before: Sandbox) -> None:
        if _outline(before.level) != _outline(self.state.level):
            self.rebuild()

    def _show_menu(self) -> None:
        bindings = self.bindings()
        extras: Choices = {
            "Save": self._save,
            "Open a level": bindings[controls.OPEN],
            "Export": bindings[controls.EXPORT],
            "New level": partial(self._load_after_asking, NEW_LEVEL),
        }
        self.host.push(pause_menu(self.host, "Your level is kept while you are away.", extras))

    def _save(self, then: Callable[[], object] = lambda: None) -> None:
        def saved() -> None:
            level = self.workbench.level()
            if caution := drafts.editing(level.mode).caution(level):
                self.host.say(caution, bad=True)
            then()

        self.workbench.save(saved)

    def _test(self) -> None:
        host, level = self.host, self.workbench.level()
        if play_error := drafts.play_error(level):
            host.say(play_error, bad=True)
            return
        back = partial(host.show, self)
        exits = {"Back to the editor": back}
        own = drafts.editing(level.mode).test_screen(host, level, self.session, exits)
        host.push(own or mode_registry.screens(level.mode).play(host, level))
        self.shared_bindings = {controls.TO_EDITOR: back}

    def _replace_with(self, level: Level) -> None:
        self.host.show(self)
        self._load_after_asking(level)
        copy_paste.warn(self.host, level)

    def _load_after_asking(self, level: Level) -> None:
        """Once the changes to this one are saved or given up."""
        self.workbench.leave_field()
        load = partial(
            wait, self.host, "Opening", level.name, partial(drafts.opened, level), self.load
        )
        if not self.state.unsaved:
            load()
            return
        choices: Choices = {
            "Keep editing": lambda: None,
            "Save it first": partial(self._save, load),
            "Discard the changes": load,
        }
        text = "Its latest changes are not saved."
        self.host.push(MenuScreen(self.host, "Discard this level?", text, choices))

    def _draw_status(self, canvas: Canvas, rect: Rect) -> None:
        state = self.state
        if not self.view.drawing:  # It may run the whole level.
            self._status = _advice(state)
        name = state.level.name or "New level"
        text = "Choose the other corner. Esc cancels." if self._shape_tools.corner else self._status
        title = f"{name} *" if state.unsaved else name
        draw_heading(canvas, rect, title, self.workbench.subtitle(text), theme.DIM)


def _outline(level: Level) -> object:
    """What decides which controls the panel has."""
    return level.mode, [editing.layout(level) for editing in drafts.editings()]


def level_tab(session: Session[Sandbox], area: Rect) -> Iterator[Widget]:
    def get(key: str) -> str:
        return str(getattr(session.state.level, key))

    def put(key: str, text: str) -> None:
        if text != get(key):
            session.edit(session.state.described(**{key: text}))

    def choose(mode: str) -> None:
        session.edit(editing(mode).chosen(session.state.described(mode=mode)))

    def title(mode: str) -> str:
        return mode_registry.mode(mode).title

    modes, now = mode_registry.NAMES, editing(get("mode"))
    yield heading(cut_top(area, 16), "Mode")
    yield Carousel(cut_top(area, ROW), "mode", modes, partial(get, "mode"), choose, title)
    yield note(cut_top(area, 52, SECTION), now.about)
    for key, label in (("name", "Name"), ("about", "What to do, in one line")):
        yield from text_row(area, key, label, partial(get, key), partial(put, key))
    yield from now.fields(session, area)
