"""The stack of screens, and the ways from one to another."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from weakref import ref

import numpy as np
from pygame import Rect, Surface

from game import mode_registry
from game.editor import screens as editor
from game.engine import BadInput, Edge
from game.engine.errors import cause
from game.formats.level import Level
from game.screens import controls
from game.screens.dialogs import Choices, MenuScreen, wait
from game.screens.replay import ReplayScreen
from game.screens.screen import Screen, reporting
from game.screens.workbench.unsaved_work import after_autosaving
from game.session.replay import Playback, Replay
from game.shell import clips, recovery
from game.shell.help import HelpScreen
from game.shell.level_browser import BrowserScreen
from game.shell.match_setup import SetupScreen
from game.shell.settings import SettingsScreen
from game.shell.title import TitleScreen
from game.storage import own_rules, replays, unsaved
from game.storage.autosaver import Autosaver
from game.storage.settings import Settings
from game.ui.canvas import Canvas
from game.ui.devices import Devices
from game.ui.intents import Bindings
from game.ui.popups import Toast
from game.view.look import Look
from game.view.music import MENU_MUSIC, SILENCE, Music
from game.view.music.player import MusicPlayer
from game.view.speaker import Speaker
from game.view.synth import Cue
from game.work import FrameBudget

TRANSITION_SECONDS = 0.22
_COLUMNS, _ROWS = 24, 15
_BLOCK_JITTER = np.random.default_rng(0).uniform(0, 0.4, (_ROWS, _COLUMNS))
_BLOCK_LIFETIMES = np.linspace(0, 0.6, _COLUMNS) + _BLOCK_JITTER
"""For each block, the share of the transition for which it stays."""


class Director:
    """The `Host` of every screen."""

    def __init__(self, settings: Settings, canvas: Canvas, devices: Devices) -> None:
        self.settings, self.canvas, self.devices = settings, canvas, devices
        self.copied: tuple[str, Level] | None = None
        self.toast = Toast()
        self.stack: list[Screen] = []
        self.persistent_screens: dict[str, Screen] = {}
        self.finished = self._has_drawn = False
        self.budget = FrameBudget()
        self._abandoned = unsaved.abandoned()
        self._backdrop: tuple[object, Surface] | None = None
        self._question: Callable[[], Screen | None] = lambda: None
        self._quitting: Callable[[], Screen | None] = lambda: None
        self._speaker = Speaker()
        self._music_player = MusicPlayer(self._speaker)
        self._title = TitleScreen(self)
        self._transition = Transition()

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    @property
    def look(self) -> Look:
        s = self.settings
        colours = s.cell_colour, s.track_colour, s.background
        look = Look.named(*colours, s.grid, s.glow, s.colour_blind, s.reduced_motion)
        return look.wearing(s.palette, s.hull)

    @property
    def music(self) -> Music | None:
        music = next(filter(None, (screen.music for screen in reversed(self.stack))), MENU_MUSIC)
        return None if music == SILENCE else music

    def resize(self, canvas: Canvas) -> None:
        if canvas.size != self.canvas.size:
            self._transition = Transition()
        self.canvas = canvas
        for screen in self.stack:
            screen.resize(canvas)

    def update(self, elapsed: float) -> bool:
        """Let time pass, and say whether anything moved."""
        self.budget.renew()
        moved_in_background = sum(screen.background_update(elapsed) for screen in self.stack)
        screen = self.screen
        if self._has_drawn:  # The first picture need not wait for the sound device.
            self._play_music(elapsed)
        for autosaver in self._autosavers():
            with reporting(self):
                autosaver.update(elapsed)
        try:
            moved = screen.update(elapsed)
        except (BadInput, MemoryError) as error:
            screen.stop_running()
            self.say(f"Stopped: {cause(error)}.", bad=True)
            moved = True
        moved |= (
            screen is not self.screen
            or self._transition.update(elapsed)
            or bool(moved_in_background)
        )
        return moved | self.toast.update(elapsed)

    def draw(self) -> None:
        self._has_drawn = True
        with reporting(self):
            if self.screen.is_overlay:
                self._draw_backdrop()
            self.screen.draw(self.canvas)
        self._transition.draw(self.canvas.surface)
        self.toast.draw(self.canvas, high=self.screen.is_overlay or self.screen.messages_at_top)

    def show(self, *screens: Screen) -> None:
        if self.stack:
            self.screen.form.drop_pointer()
            if (
                screens
                and not self.look.calm
                and _full_window_screen(screens) is not _full_window_screen(self.stack)
            ):
                self._transition.begin(self.canvas.surface)
        for screen in screens:
            if screen not in self.stack:
                screen.resize(self.canvas)
        for screen in self.stack:
            if screen not in screens:
                screen.close()
        uncovered = screens and screens[-1] in self.stack[:-1]
        self.stack, self.devices.idle, self._backdrop = list(screens), 0, None
        if uncovered:
            self.screen.on_uncovered()

    def push(self, screen: Screen) -> None:
        self.show(*self.stack, screen)

    def pop(self) -> None:
        if len(self.stack) > 1:
            self.show(*self.stack[:-1])
        else:
            self.show_title()

    def say(self, message: str, *, bad: bool = False) -> None:
        self.toast.show(message, bad=bad)

    def sound(self, cue: Cue, across: float = 0.5) -> bool:
        """Play a cue. Return False if it should have been heard but there is no sound device."""
        volume = self._volume(self.settings.sound_volume)
        self._speaker.play(cue, volume, across)
        return not volume or self._speaker.works

    def bindings(self) -> Bindings:
        return {
            controls.HELP: self._show_help,
            controls.SETTINGS: lambda: self.push(SettingsScreen(self)),
            controls.FULL_SCREEN: self._toggle_full_screen,
            controls.TITLE: partial(self._leave, self.show_title),
            controls.QUIT: partial(self._leave, self.quit),
            **{
                intent: act
                for screen in self.stack[:-1]
                for intent, act in screen.shared_bindings.items()
            },
        }

    def begin(self, contents: Level | Playback | None) -> None:
        if not contents:
            self.show_title()
            recovery.offer_seat(self)
            return
        if self._abandoned:
            self.say("Your unsaved work from last time waits behind Menu, Title menu.")
        self.open(contents)

    def open(self, contents: Level | Playback | Path) -> None:
        if isinstance(contents, Path) and own_rules.is_rule_file(contents):
            wait(
                self, "Opening", contents.name, partial(own_rules.install_file, contents), self.say
            )
        elif isinstance(contents, Path):
            read = partial(replays.load_level_or_replay, contents, mode_registry.games())
            wait(self, "Opening", contents.name, read, self.open)
        elif isinstance(contents, Playback):
            scene = mode_registry.screens(contents.replay.game.id).replay
            assert scene
            self.push(ReplayScreen(self, contents, scene))
        else:
            self._leave(partial(self._open_level, contents))

    def level_browser(self, edit: Callable[[Level], None] | None = None) -> Screen:
        return BrowserScreen(self, edit)

    def match_setup(self, mode: str) -> Screen:
        return SetupScreen(self, mode)

    def save_clip(self, replay: Replay, start: int, end: int) -> None:
        clips.save(self, replay, start, end)

    def show_title(self) -> None:
        self.show(self._title)
        autosaves, self._abandoned = self._abandoned, []
        if autosaves:
            with reporting(self):
                recovery.offer(self, autosaves)

    def quit(self) -> None:
        """Once all unsaved work is on disk, or at once if this is asked for twice running."""
        if self.screen is self._quitting():
            self.finished = True
            return
        before, finish = self.screen, partial(setattr, self, "finished", True)
        after_autosaving(self, self._autosavers(), finish, "Quit anyway")
        if self.screen is not before:
            self._quitting = ref(self.screen)

    def close(self) -> None:
        """Close every screen. Unsaved work is written even if closing one fails."""
        with ExitStack() as cleanup:
            for autosaver in self._autosavers():
                cleanup.callback(autosaver.close)
            self.show()

    def _volume(self, percent: int) -> float:
        """The setting is squared, so that its steps sound even."""
        return 0 if self.settings.muted else (percent / 100) ** 2

    def _play_music(self, elapsed: float) -> None:
        music = self.music
        self._music_player.update(music, self._volume(self.settings.music_volume), elapsed)
        if music and self._volume(self.settings.sound_volume):
            self._speaker.prepare()  # The device is open anyway, and cues will follow.

    def _draw_backdrop(self) -> None:
        """What lies under a dialog stands still, so it is drawn once."""
        canvas, key = self.canvas, (self.canvas, self.look)
        if not self._backdrop or self._backdrop[0] != key:
            _full_window_screen(self.stack).draw(canvas)
            self.screen.dim(canvas)
            self._backdrop = key, canvas.surface.copy()
        canvas.surface.blit(self._backdrop[1], (0, 0))

    def _autosavers(self) -> list[Autosaver]:
        screens = dict.fromkeys([*self.persistent_screens.values(), *self.stack])
        return [screen.autosaver for screen in screens if screen.autosaver]

    def _leave(self, go: Callable[[], None]) -> None:
        """Go somewhere that closes every screen, after asking if that would end something."""
        if leave_prompt := next(
            (screen.leave_prompt for screen in self.stack if screen.leave_prompt), None
        ):
            question = MenuScreen(self, *leave_prompt, {"Play on": lambda: None, "End it": go})
            self.show(
                *(screen for screen in self.stack if screen is not self._question()), question
            )
            self._question = ref(question)
        else:
            go()

    def _open_level(self, level: Level) -> None:
        try:
            level.check_fits()
        except BadInput as error:
            self._offer_infinite_plane(level, str(error))
            return
        problem = mode_registry.mode(level.mode).level_error(level)
        screens = editor.SCREENS if problem else mode_registry.screens(level.mode)
        if screens.open:
            screens.open(self, level)
        elif screens.setup:  # So that Back leads to the other maps.
            self.show(self.match_setup(level.mode), screens.play(self, level))
        else:
            self.show(screens.play(self, level))
        if problem:
            self.say(f"This level opens in the editor, because {problem}.", bad=True)

    def _offer_infinite_plane(self, level: Level, why: str) -> None:
        if not self.stack:
            self.show_title()
        free = replace(level, edge=Edge.INFINITE, box=level.extent)
        choices: Choices = {
            "Use the infinite plane": partial(self.open, free),
            "Cancel": lambda: None,
        }
        text = f"{why[:1].upper()}{why[1:]}."
        self.push(MenuScreen(self, "Too large for its board", text, choices))

    def _show_help(self) -> None:
        pages = (screen.help_page for screen in reversed(self.stack) if screen.help_page)
        self.push(HelpScreen(self, next(pages, "rules")))

    def _toggle_full_screen(self) -> None:
        self.settings.full_screen = not self.settings.full_screen


def _full_window_screen(stack: Sequence[Screen]) -> Screen:
    """The screen that fills the window, under any overlays."""
    return next(screen for screen in reversed(stack) if not screen.is_overlay)


class Transition:
    """The old screen's picture vanishes in blocks from left to right, while the new one runs."""

    def __init__(self) -> None:
        self._old: Surface | None = None
        self._age = 0.0

    def begin(self, window: Surface) -> None:
        self._old, self._age = window.copy() if TRANSITION_SECONDS else None, 0

    def update(self, elapsed: float) -> bool:
        moving, self._age = self._old is not None, self._age + elapsed
        if self._age >= TRANSITION_SECONDS:
            self._old = None
        return moving

    def draw(self, window: Surface) -> None:
        if old := self._old:
            width, height = -(-old.get_width() // _COLUMNS), -(-old.get_height() // _ROWS)
            left = np.argwhere(self._age / TRANSITION_SECONDS < _BLOCK_LIFETIMES).tolist()
            blocks = (Rect(x * width, y * height, width, height) for y, x in left)
            window.blits([(old, block, block) for block in blocks], False)
