"""The sandbox screen: a workbench on which time runs, forwards and back."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from pygame import Rect

from game.engine import Box, Edge, Rule
from game.formats.level import Level
from game.modes.sandbox.forecast import Forecast
from game.modes.sandbox.time_travel import TimeTravel
from game.plugins.teams import team_layers
from game.rules.edit_log import EditSegment
from game.rules.sandbox import Sandbox
from game.screens import controls
from game.screens.board import tools
from game.screens.board.drawing_view import DrawingView
from game.screens.board.transport import STRIDING_SPEEDS, TOOLBAR_HEIGHT, Transport
from game.screens.board_view import FollowMode
from game.screens.dialogs import pause_menu
from game.screens.lens.graph import Graph
from game.screens.lens.lens_controls import LensControls
from game.screens.readouts import draw_figure, draw_heading, draw_share_bar, figure
from game.screens.screen import Host, Screen, fresh_seed
from game.screens.workbench.palette import PALETTE_WIDTH
from game.screens.workbench.panel import PANEL_WIDTH, Panel
from game.screens.workbench.tabs import BoardTabs
from game.screens.workbench.workbench import Workbench
from game.session.session import Session
from game.storage import library
from game.storage.autosaver import Autosaver
from game.storage.settings import SPEEDS, Settings
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.intents import PASTE, Bindings, Intent, legend
from game.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget
from game.view.music import SILENCE

_GOAL = "Draw some cells, or take a Random fill ({fill}). Then Play ({play})."
_PATTERN_GOAL = "Play it ({play}), or draw on it and see what that changes."


def blank_level(settings: Settings) -> Level:
    box = Box(0, 0, settings.width, settings.height)
    return Level({}, box, Edge(settings.edge), Rule.parse(settings.rule), seed=fresh_seed())


def opened(level: Level) -> Sandbox:
    """One of the player's own levels keeps its mission, which saving over it would else remove."""
    state = Sandbox.of(level)
    if not library.has(level.name):
        return state
    return replace(state, level=replace(state.level, sections=level.sections), own_name=True)


class SandboxScreen(Screen):
    help_page = "controls"
    music = SILENCE
    session: Session[Sandbox]
    view: DrawingView
    autosaver: Autosaver

    def __init__(self, host: Host, state: Sandbox) -> None:
        super().__init__(host)
        session = Session(state, speed=host.settings.speed, boards=Sandbox.boards)
        hand = tools.Hand([*tools.brushes(), *tools.stamps()])
        view = DrawingView(lambda: session.state.board, lambda: host.look, hand)
        self.session, self.view = session, view
        self.autosaver = Autosaver("sandbox", session, lambda state: state.level)
        self._transport = Transport(self, session, view)
        self._transport.speeds += STRIDING_SPEEDS
        self._transport.on_speed = self._remember_speed
        self.workbench = Workbench(self, session, view, self.autosaver, self._show_menu)
        self.time_travel = TimeTravel(self, session, view, lambda: self._transport.stride)
        self._forecast = Forecast(self, session, view)
        self.lens_controls = LensControls(self, session, view)
        tabs = BoardTabs(self, session, remembers=True)
        self._panel = Panel(self.rebuild, tabs.board, tabs.plugins, tabs.look, tabs.more)
        self._graphs = WeakKeyDictionary[EditSegment, Graph]()
        """For undo: the graph of each run that was left behind, by its last segment."""
        session.on_step.append(self._extend_graph)
        session.on_seek_step.append(self._extend_graph)
        self.time_travel.strides.on_skip.append(self._extend_graph)
        session.on_edit.append(self._cut_graph)
        session.on_undo.append(self._swap_graph)

    @property
    def state(self) -> Sandbox:
        return self.session.state

    def update(self, elapsed: float) -> bool:
        self.time_travel.follow_settings()
        moved = self._transport.update(elapsed) | self.time_travel.update(elapsed)
        self.view.follow()
        return (
            moved | self.workbench.update() | self.lens_controls.update() | self._forecast.update()
        )

    def close(self) -> None:
        self.workbench.leave_field()
        if self not in self.host.persistent_screens.values():  # It only tested the editor's level.
            self.workbench.shelve()

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            **self.workbench.bindings(),
            **self._transport.bindings(),
            **self.lens_controls.bindings(),
            **self.time_travel.bindings(),
            controls.RESET: self._reset,
            controls.FOLLOW: self._follow,
            controls.PANEL: self._toggle_panel,
            controls.OPEN: lambda: self.host.push(self.host.level_browser()),
        }

    def key_bar(self) -> Sequence[Intent]:
        if self.session.seeker:
            return (controls.CANCEL,)
        zoom = [controls.ZOOM_IN, controls.ZOOM_OUT]
        if not (self.view.by_keyboard or self.view.hand.tool.stamp):
            zoom = [legend("Wheel", "Zoom")]
        level = self.state.level
        about = [controls.ABOUT] if level.comments or level.author else []
        usual = controls.FILL, controls.CLEAR, controls.LENS, controls.FOCUS, *zoom, controls.PAN
        keys = controls.STEP, controls.STEP_BACK, *about, *usual, PASTE
        return self.workbench.key_bar(self._transport.keys, *keys)

    def build(self, area: Rect) -> Sequence[Widget]:
        area, workbench, lens = (
            Rect(12, 0, area.width - 24, area.height),
            self.workbench,
            self.lens_controls,
        )
        header = cut_top(area, 68, 0)
        menu = workbench.controls.menu_button(cut_left(header, PALETTE_WIDTH, 16).inflate(0, -30))
        palette = workbench.build_palette(cut_left(area, PALETTE_WIDTH, 16))
        bar = cut_bottom(area, TOOLBAR_HEIGHT, 6)
        toggle = self.button(cut_right(bar, bar.height), controls.PANEL, Icon.PANEL)
        extras = (
            (controls.RESET, Icon.RESET),
            (controls.UNDO, Icon.UNDO),
            (controls.REDO, Icon.REDO),
        )
        toolbar = [*self._transport.toolbar(bar, *extras), toggle]
        row = cut_bottom(area, 32, 6)
        jump, *watching = columns(cut_right(row, PANEL_WIDTH, 10), 3)
        follow = self.button(cut_right(row, 76, 6), controls.FOLLOW)
        follow.chosen = lambda: self.view.following is not FollowMode.NOTHING
        timeline = [*self.time_travel.build(row, jump), follow, *lens.buttons(*watching)]
        if lens.counting:
            panel = lens.panel(cut_right(area, PANEL_WIDTH, 10))
        else:
            panel = self._panel.build(area)
        drawings = Drawing(header, self._draw_header), *lens.captions(area)
        return [*workbench.build_board(area), *panel, *timeline, *toolbar, menu, palette, *drawings]

    def _show_menu(self) -> None:
        bindings = self.bindings()
        extras = {
            "Save as a level": bindings[controls.SAVE],
            "Open a level": bindings[controls.OPEN],
            "Open a file": bindings[controls.IMPORT],
            "Export": bindings[controls.EXPORT],
            "New empty board": lambda: self.host.open(blank_level(self.host.settings)),
        }
        self.host.push(pause_menu(self.host, "Your board is kept while you are away.", extras))

    def _toggle_panel(self) -> None:
        if self.lens_controls.counting:  # It stands in the panel's place.
            self._panel.shown = True
            self.perform(controls.CENSUS)
        else:
            self._panel.toggle()

    def _remember_speed(self, rate: float) -> None:
        if rate in SPEEDS:
            self.host.settings.speed = int(rate)

    def _follow(self) -> None:
        if self.state.board.bounded and self.view.following is FollowMode.NOTHING:
            self.host.say("The view follows a pattern on the infinite plane only.", bad=True)
        else:
            self.view.following = self.view.following.next
            self.host.say(self.view.following.value)

    def _reset(self) -> None:
        self.session.stop()
        self.workbench.start_over(self.state.reset())

    def _extend_graph(self, before: Sandbox, after: Sandbox) -> None:
        if self.host.settings.history or self.lens_controls.counting:
            self.lens_controls.graph.note(before.board)

    def _cut_graph(self, before: Sandbox) -> None:
        if before.board is not self.state.board:
            graph = self._graphs[before.edit_log.segments[-1]] = self.lens_controls.graph
            self.lens_controls.graph = graph.before(self.state.tick)

    def _swap_graph(self, before: Sandbox) -> None:
        self._graphs[before.edit_log.segments[-1]] = self.lens_controls.graph
        self.lens_controls.graph = self._graphs.get(self.state.edit_log.segments[-1]) or Graph()

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        rect, board, level = rect.copy(), self.state.board, self.state.level
        text = level.about or " ".join(level.comments[:400].split())
        goal = _PATTERN_GOAL if board.population else _GOAL
        goal = goal.format(fill=controls.FILL.cap, play=controls.PLAY.cap)
        figures = cut_right(rect, PANEL_WIDTH, 10)
        population = cut_right(figures, PANEL_WIDTH // 2)
        draw_figure(canvas, figures, "Generation", figure(board.generation))
        draw_figure(canvas, population, "Population", figure(board.population))
        if team_layers(board):
            draw_share_bar(canvas, Rect(figures.left, rect.bottom - 11, PANEL_WIDTH, 5), board)
        draw_heading(
            canvas,
            rect,
            level.credit or "Sandbox",
            self.workbench.subtitle(text or goal),
            theme.DIM,
        )
