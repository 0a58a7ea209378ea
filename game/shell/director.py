"""The stack of screens, and the ways from one to another."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import Surface

from game.engine import BadInput, Edge
from game.engine.board import check_rule
from game.engine.errors import cause
from game.formats.level import Level, Mode
from game.modes import validity
from game.modes.clash.match_screen import ClashScreen, terms_for
from game.modes.clash.rules import suits
from game.modes.clash.setup_screen import ClashSetupScreen
from game.modes.editor.editor_screen import EditorScreen
from game.modes.puzzle.chapters_screen import lone_puzzle
from game.modes.sandbox.sandbox_screen import SandboxScreen, blank_level, opened
from game.modes.validity import MATCHES
from game.parts.bench import copy_paste
from game.parts.dialogs import Choices, MenuScreen
from game.parts.levels import recovery
from game.parts.levels.browser import BrowserScreen
from game.parts.match import start_match
from game.parts.match.setup import SetupScreen
from game.parts.screen import Screen
from game.parts.waiting import wait
from game.session.playback import Playback
from game.shell.help import HelpScreen
from game.shell.settings import SettingsScreen
from game.shell.title import TitleScreen
from game.storage import replays, unsaved
from game.storage.settings import Settings
from game.storage.unsaved import Bench
from game.ui.canvas import Canvas
from game.ui.devices import Devices
from game.ui.toast import Toast
from game.view.look import Look
from game.view.speaker import Speaker
from game.view.synth import Cue
from game.work import FrameBudget


class Director:
    """The `Host` of every screen."""

    def __init__(self, settings: Settings, canvas: Canvas) -> None:
        self.settings = settings
        self.canvas = canvas
        self.copied: tuple[str, Level] | None = None
        self.toast = Toast()
        self.stack: list[Screen] = []
        self.sandbox: SandboxScreen | None = None
        """Kept while other screens show, so that leaving it loses nothing."""
        self.editor: EditorScreen | None = None
        self.testing = False
        """Whether the editor waits under a test of its level."""
        self.finished = False
        self.budget = FrameBudget()
        self.devices = Devices()
        self._leftovers = unsaved.abandoned()
        self._floor: tuple[object, Surface] | None = None
        self._speaker = Speaker()
        self._title = TitleScreen(self)

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    @property
    def look(self) -> Look:
        s = self.settings
        colours = s.cell_colour, s.track_colour, s.background
        return Look.named(*colours, s.grid, s.glow, s.colour_blind, s.reduced_motion)

    def resize(self, canvas: Canvas) -> None:
        self.canvas = canvas
        for screen in self.stack:
            screen.resize(canvas)

    def update(self, elapsed: float) -> bool:
        """Let time pass, and say whether anything moved."""
        screen = self.screen
        self.budget.renew()
        for bench in self._benches():
            with self.reporting():
                bench.autosaver.update(elapsed)
        try:
            moved = screen.update(elapsed)
        except (BadInput, MemoryError) as error:
            screen.halt()
            self.say(f"Stopped: {cause(error)}.", bad=True)
            moved = True
        return moved | self.toast.update(elapsed) | (screen is not self.screen)

    def draw(self) -> None:
        if self.screen.floats:
            self._draw_floor()
        self.screen.draw(self.canvas)
        self.toast.draw(self.canvas, high=self.screen.floats)

    def push(self, screen: Screen) -> None:
        self._show(*self.stack, screen)

    def pop(self) -> None:
        if len(self.stack) > 1:
            self._show(*self.stack[:-1])
        else:
            self.show_title()

    def say(self, message: str, *, bad: bool = False) -> None:
        self.toast.show(message, bad=bad)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Say what could not be done, and go on."""
        try:
            yield
        except (BadInput, MemoryError) as error:
            self.say(cause(error), bad=True)

    def sound(self, cue: Cue, across: float = 0.5) -> bool:
        """False if it should have been heard, and there is no device."""
        volume = 0 if self.settings.muted else self.settings.sound_volume / 100
        self._speaker.play(cue, volume**2, across)  # Squared, so that the steps sound even.
        return not volume or self._speaker.works

    def begin(self, level: Level | Playback | None) -> None:
        if not level:
            self.show_title()
            return
        if self._leftovers:
            self.say("Your unsaved work from last time waits behind Menu, Title menu.")
        self.open(level)

    def open_file(self, path: Path) -> None:
        wait(self, "Opening", path.name, partial(replays.load_level_or_replay, path), self.open)

    def watch(self, playback: Playback) -> None:
        self.push(start_match.rerun(self, playback))

    def open(self, level: Level | Playback) -> None:
        if isinstance(level, Playback):
            self.watch(level)
        else:
            self.leave(partial(self._open, level))

    def leave(self, go: Callable[[], None]) -> None:
        """Go somewhere that closes every screen, after asking if that would end something."""
        if stake := next((screen.stake for screen in self.stack if screen.stake), None):
            choices: Choices = {"Play on": lambda: None, "End it": go}
            self.push(MenuScreen(self, *stake, choices))
        else:
            go()

    def _open(self, level: Level) -> None:
        if level.mode is Mode.SANDBOX:
            self._open_in_sandbox(level)
        elif fault := validity.fault(level):
            self._keep(self.editor)
            self._editor().load(level)
            self.show_editor()
            self.say(f"This level opens in the editor, because {fault}.", bad=True)
        elif level.mode in MATCHES:
            self._show(SetupScreen(self, level.mode), self.screen_for(level))
        else:
            self._show(self.screen_for(level))

    def resume(self, bench: Bench, level: Level) -> None:
        screen = self._editor() if bench is Bench.EDITOR else self._sandbox()
        self._keep(screen)
        if isinstance(screen, EditorScreen):
            screen.load(level)
        else:
            screen.bench.load(opened(level))
        screen.bench.mark_recovered()
        self._show(screen)

    def screen_for(self, level: Level) -> Screen:
        """A new screen that plays a level in its own mode."""
        if level.mode in MATCHES:
            return start_match.friendly(self, level.mode, level)
        if level.mode is Mode.CLASH:
            terms = terms_for(level, self.settings)
            return ClashScreen(
                self, replace(terms, teams=terms.teams if suits(level, terms.teams) else 2)
            )
        return lone_puzzle(self, level) if level.mode is Mode.PUZZLE else SandboxScreen(self, level)

    def try_out(self, screen: Screen) -> None:
        """Play the editor's level, with a way back."""
        self.testing = True
        self.push(screen)

    def show_editor(self) -> None:
        self._show(self._editor())

    def show_levels(self) -> None:
        self._show(BrowserScreen(self))

    def show_title(self) -> None:
        self.leave(self._show_title)

    def _show_title(self) -> None:
        self._show(self._title)
        autosaves, self._leftovers = self._leftovers, []
        with self.reporting():
            recovery.offer(self, autosaves)

    def show_sandbox(self) -> None:
        self._show(self._sandbox())

    def show_clash(self) -> None:
        self._show(ClashSetupScreen(self))

    def show_setup(self, mode: Mode) -> None:
        self._show(SetupScreen(self, mode))

    def show_settings(self) -> None:
        self.push(SettingsScreen(self))

    def show_help(self) -> None:
        pages = (screen.help_page for screen in reversed(self.stack) if screen.help_page)
        self.push(HelpScreen(self, next(pages, "Rules")))

    def toggle_full_screen(self) -> None:
        self.settings.full_screen = not self.settings.full_screen

    def quit(self) -> None:
        self.leave(partial(setattr, self, "finished", True))

    def close(self) -> None:
        """Each bench keeps its work, whatever else goes wrong."""
        with ExitStack() as lastly:
            for bench in self._benches():
                lastly.callback(bench.autosaver.close)
            self._show()

    def _draw_floor(self) -> None:
        """What lies under a dialog stands still, so it is drawn once."""
        canvas, key = self.canvas, (self.canvas, self.look)
        if not self._floor or self._floor[0] != key:
            next(screen for screen in reversed(self.stack) if not screen.floats).draw(canvas)
            self._floor = key, canvas.surface.copy()
        canvas.surface.blit(self._floor[1], (0, 0))

    def _benches(self) -> list[SandboxScreen | EditorScreen]:
        return [bench for bench in (self.sandbox, self.editor) if bench]

    def _sandbox(self) -> SandboxScreen:
        self.sandbox = self.sandbox or SandboxScreen(self, blank_level(self.settings))
        return self.sandbox

    def _editor(self) -> EditorScreen:
        self.editor = self.editor or EditorScreen(self)
        return self.editor

    def _open_in_sandbox(self, level: Level) -> None:
        try:
            level.check_fits()
        except BadInput as error:
            self._offer_the_plane(level, str(error))
            return
        check_rule(level.rule, level.edge)
        self._keep(self.sandbox)
        if self.sandbox:
            self.sandbox.bench.load(opened(level))
        else:
            self.sandbox = SandboxScreen(self, level)
        self._show(self.sandbox)
        copy_paste.warn(self, level)

    def _offer_the_plane(self, level: Level, why: str) -> None:
        if not self.stack:
            self.show_title()
        free = replace(level, edge=Edge.INFINITE, box=level.extent)
        choices: Choices = {
            "Use the infinite plane": partial(self.open, free),
            "Cancel": lambda: None,
        }
        self.push(
            MenuScreen(self, "Too large for its board", f"{why[:1].upper()}{why[1:]}.", choices)
        )

    def _keep(self, screen: SandboxScreen | EditorScreen | None) -> None:
        """Its board is about to be replaced."""
        if screen:
            screen.bench.shelve()

    def _show(self, *stack: Screen) -> None:
        if self.stack:
            self.screen.form.let_go()
        for screen in stack:
            if screen not in self.stack:
                screen.resize(self.canvas)
        for screen in self.stack:
            if screen not in stack:
                screen.close()
        self.stack, self.devices.idle, self._floor = list(stack), 0, None
        self.testing &= self.editor in self.stack[:-1]
