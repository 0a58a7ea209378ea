"""The sandbox screen: a workbench on which time runs, forwards and back."""

from collections.abc import Mapping, Sequence
from weakref import WeakKeyDictionary

from pygame import Rect

from game.engine import BadInput, Board, Box, Edge, Rule
from game.formats.level import Level
from game.modes.sandbox.controls import JUMP, RESET
from game.modes.sandbox.timeline import Reading, Timeline
from game.parts import controls
from game.parts.bench.panel import Tab
from game.parts.bench.tabs import BoardTabs
from game.parts.bench.workbench import PALETTE_WIDTH, PANEL_WIDTH, Workbench
from game.parts.board.board_controls import TOOLBAR_HEIGHT
from game.parts.dialogs import pause_menu
from game.parts.lens.graph import Graph
from game.parts.lens.lens_controls import LensControls
from game.parts.readouts import draw_figure, draw_heading, draw_share_bar
from game.parts.screen import Host
from game.parts.seeds import fresh_seed
from game.play.sandbox import Sandbox
from game.play.tape import Era
from game.plugins.teams import team_layers
from game.session import memory
from game.session.checkpoints import Checkpoints
from game.session.endings import Endings
from game.session.seeker import Seeker
from game.storage.settings import Settings
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.field import Field
from game.ui.icons import Icon
from game.ui.intents import PASTE, Bindings, Intent, legend
from game.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget

_GOAL = "Draw some cells, or take a Random fill (G). Then Play (Space)."
_PATTERN_GOAL = "Play it (Space), or draw on it and see what that changes."
_WORTH_TELLING = 20
"""An end that comes sooner than this after an edit shows only on the timeline."""
_FARTHEST = 10**12


def blank_level(settings: Settings) -> Level:
    box = Box(0, 0, settings.width, settings.height)
    return Level({}, box, Edge(settings.edge), Rule.parse(settings.rule), seed=fresh_seed())


class SandboxScreen(Workbench):
    help_page = "Controls"

    def __init__(self, host: Host, level: Level) -> None:
        super().__init__(host, level)
        self.lens_controls, self.endings, self.seeker = LensControls(self), Endings(), Seeker()
        self._graphs = WeakKeyDictionary[Era, Graph]()
        """For undo: the graph of each run that was left behind, by its last era."""
        self._jump = Field(Rect(0, 0, 0, 0), "go to", lambda: "", self._jump_to, longest=20)
        self._jump.placeholder = "Go to…"
        self._room = memory.allowed(self.board)
        self._outgrown: tuple[Board, str] | None = None
        """The board on which a run was paused for its size, and the words for that."""
        self._follow_history_setting()

    def tabs(self) -> Mapping[str, Tab]:
        return BoardTabs(self, remembers=True).all

    def record(self, state: Sandbox, *, first: bool) -> None:
        if state.board is not self.board:
            self.seeker.give_up()
            state = state.recorded(self.state, self.seeker.checkpoints.tape_limit)
            self._graphs[self.state.tape.eras[-1]] = self.lens_controls.graph
            self.lens_controls.graph = self.lens_controls.graph.before(state.board.generation)
            if not state.board.generation:
                self.seeker.checkpoints = Checkpoints(self.seeker.checkpoints.limit)
        super().record(state, first=first)

    def undone(self, before: Sandbox) -> None:
        self.seeker.give_up()
        self._graphs[before.tape.eras[-1]] = self.lens_controls.graph
        self.lens_controls.graph = self._graphs.get(self.state.tape.eras[-1]) or Graph()
        if self.board.generation != before.board.generation:
            self.host.say(f"That takes you to generation {self.board.generation:,}.")
        super().undone(before)

    def set_speed(self, speed: float) -> None:
        super().set_speed(speed)
        self.host.settings.speed = self.speed

    def advance(self) -> None:
        before = self.state
        self.history.now = state = before.step()
        self.seeker.checkpoints.offer(state.tape, state.board)
        self._watch(before.board, state.board)
        settled = self.endings.of(state) if self.host.settings.endings == "pause" else None
        if settled and settled.board.generation == state.board.generation:
            self.running = False  # Coming by again, after a rewind.
        if state.frame != before.frame:
            self.changed_from(before)

    def seek(self, generation: int) -> None:
        self.running = False
        if generation == self.board.generation:
            self.seeker.give_up()
        elif generation != self.seeker.target:
            if self.seeker.set_out(self.state, generation) is not self.board:
                self.view.wipe()
            self._travel_on()

    def update(self, elapsed: float) -> bool:
        self._follow_history_setting()
        if self.running:
            self.seeker.give_up()
        moved = self.seeker.target is not None
        if moved:
            self._travel_on()
        moved |= super().update(elapsed) | self._announce()
        self._mind_the_memory()
        self.autosaver.follow(self.state)
        return self.lens_controls.update(elapsed) or moved

    def halt(self) -> None:
        super().halt()
        self.seeker.give_up()

    def back(self) -> None:
        if self.seeker.target is None:
            super().back()
        self.seeker.give_up()

    def show_menu(self) -> None:
        extras = {
            "Save as a level": self.save,
            "Open a level": self.browse,
            "Open a file": self.browse_files,
            "Export": self.export,
            "New empty board": lambda: self.host.open(blank_level(self.host.settings)),
        }
        self.host.push(pause_menu(self.host, "Your board is kept while you are away.", extras))

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            **self.lens_controls.bindings(),
            RESET: self._reset,
            controls.STEP_BACK: self._step_back,
            JUMP: lambda: self.form.focus_on(self._jump),
        }

    def key_bar(self) -> Sequence[Intent]:
        return (controls.CANCEL,) if self.seeker.target is not None else super().key_bar()

    def board_keys(self) -> Sequence[Intent]:
        zoom = [controls.ZOOM_IN, controls.ZOOM_OUT]
        if not (self.view.by_keyboard or self.hand.tool.stamp):
            zoom = [legend("Wheel", "Zoom")]
        level = self.state.level
        about = [controls.ABOUT] if level.comments or level.author else []
        usual = controls.FILL, controls.CLEAR, controls.LENS, controls.FOCUS, *zoom, controls.PAN
        return controls.STEP, controls.STEP_BACK, *about, *usual, PASTE

    def build(self, area: Rect) -> Sequence[Widget]:
        area = Rect(12, 0, area.width - 24, area.height)
        header = cut_top(area, 68, 0)
        menu = self.menu_button(cut_left(header, PALETTE_WIDTH, 16).inflate(0, -30))
        palette = self.build_palette(cut_left(area, PALETTE_WIDTH, 16))
        bar = cut_bottom(area, TOOLBAR_HEIGHT, 6)
        toggle = self.button(cut_right(bar, bar.height), controls.PANEL, Icon.PANEL)
        extras = (
            (RESET, Icon.RESET),
            (controls.UNDO, Icon.UNDO),
            (controls.REDO, Icon.REDO),
        )
        toolbar = [*self.toolbar(bar, extras), toggle]
        timeline = self._timeline(cut_bottom(area, 32, 6))
        panel = []
        if self.lens_controls.counting or self.panel_shown:
            build = self.lens_controls.panel if self.lens_controls.counting else self.panel.build
            panel = build(cut_right(area, PANEL_WIDTH, 10))
        drawings = Drawing(header, self._draw_header), *self.lens_controls.captions(area)
        return [*self.build_view(area), *panel, *timeline, *toolbar, menu, palette, *drawings]

    def toggle_panel(self) -> None:
        if self.lens_controls.counting:  # It stands in the panel's place.
            self.panel_shown = True
            self.perform(controls.CENSUS)
        else:
            super().toggle_panel()

    def _timeline(self, row: Rect) -> list[Widget]:
        back = self.button(cut_left(row, TOOLBAR_HEIGHT, 10), controls.STEP_BACK, Icon.STEP_BACK)
        jump, lens, census = columns(cut_right(row, PANEL_WIDTH, 10), 3)
        self._jump.rect, self._jump.hint = jump, JUMP.hint
        bar = Timeline(row, self._reading, self.seek)
        return [back, bar, self._jump, *self.lens_controls.buttons(lens, census)]

    def _reading(self) -> Reading:
        state, seeker = self.state, self.seeker
        if seeker.target is not None:
            text = f"Going to generation {seeker.target:,}: {seeker.share:.0%}. Esc stops."
            ahead = seeker.target > state.end
            return Reading(
                state, self.board.generation if ahead else seeker.target, text, theme.FOCUS
            )
        if self._outgrown and self._outgrown[0] is self.board:
            return Reading(state, self.board.generation, self._outgrown[1], theme.BAD)
        if settled := self.endings.of(state):
            text = self.endings.text(state)
            return Reading(state, self.board.generation, text, theme.GOOD, settled.board.generation)
        text = (
            "Timeline: drag it, or press B, to rewind"
            if self.host.settings.history
            else "History is off"
        )
        if self.board.generation < state.end:
            text = "Play to replay from here, or draw to change what follows"
        return Reading(state, self.board.generation, text, theme.DIM)

    def _travel_on(self) -> None:
        """The boards on the way to an earlier one are not shown."""
        before, tracks = self.state, self.view.tracks
        target = self.seeker.target or 0

        def stepped(earlier: Board, later: Board) -> None:
            self._watch(earlier, later)
            if tracks and target - later.generation < tracks.length:
                tracks.record(earlier)

        board = self.seeker.go_on(stepped, self.host.budget.seconds())
        if board and (board.generation == target or board.generation > before.board.generation):
            self.history.now = before.showing(board)
            self.changed_from(before)

    def _watch(self, earlier: Board, later: Board) -> None:
        if self.host.settings.history or self.lens_controls.counting:
            self.lens_controls.graph.note(earlier)
        if self.host.settings.endings != "ignore":
            self.endings.follow(self.state.tape, earlier, later)

    def _step_back(self) -> None:
        target = self.seeker.target
        generation = self.board.generation if target is None else target
        if generation:
            self.seek(generation - 1)

    def _jump_to(self, text: str) -> None:
        digits = "".join(text.replace(",", "").split())
        if digits and not (digits.isdecimal() and int(digits) <= _FARTHEST):
            raise BadInput("type the number of a generation, such as 1000")
        if digits:
            self.seek(int(digits))
        if self.form.focus is self._jump:
            self._jump.enter()
            self.form.focus_on(self.view)

    def _announce(self) -> bool:
        settings, state = self.host.settings, self.state
        known = self.endings.of(state)
        watching = settings.endings != "ignore"
        settled = (
            self.endings.news(state, self.host.budget, running=self._under_way)
            if watching
            else None
        )
        if settled and settings.endings == "pause" and self.running:
            self.host.say(f"{self.endings.text(state)}. Paused there.")
            self.seek(settled.board.generation if settings.history else self.board.generation)
        elif (
            settled and settled.board.generation - state.tape.eras[-1].generation >= _WORTH_TELLING
        ):
            self.host.say(
                f"{self.endings.text(state)}. The Lens colours what is left; the Census counts it."
            )
        return known is not self.endings.of(state)

    @property
    def _under_way(self) -> bool:
        return self.running or self.seeker.target is not None

    def _mind_the_memory(self) -> None:
        if self._under_way and memory.taken(self.board) > self._room:
            self.halt()
            text = f"Paused at the memory limit of {self._room >> 20} MB a generation"
            self._outgrown = self.board, text
            self.host.say(f"{text}: the pattern keeps growing. Space allows it more.", bad=True)
        if not self._under_way:
            self._room = memory.allowed(self.board)

    def _follow_history_setting(self) -> None:
        if (limit := self.host.settings.history * 10**6) != self.seeker.checkpoints.limit:
            self.seeker.checkpoints = Checkpoints(limit)

    def _reset(self) -> None:
        self.running = False
        self.start_over(self.state.reset())

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        rect, board, level = rect.copy(), self.board, self.state.level
        text = level.about or " ".join(level.comments[:400].split())
        goal = _PATTERN_GOAL if board.population else _GOAL
        figures = cut_right(rect, PANEL_WIDTH, 10)
        population = cut_right(figures, PANEL_WIDTH // 2)
        draw_figure(canvas, figures, "Generation", f"{board.generation:,}")
        draw_figure(canvas, population, "Population", f"{board.population:,}")
        if team_layers(board):
            draw_share_bar(canvas, Rect(figures.left, rect.bottom - 11, PANEL_WIDTH, 5), board)
        draw_heading(
            canvas, rect, level.credit or "Sandbox", self.subtitle(text or goal), theme.DIM
        )
