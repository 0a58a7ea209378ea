"""The stack of scenes, and the ways from one to another."""

from dataclasses import replace
from pathlib import Path

from game.engine import BadInput
from game.formats.level import Level, Mode
from game.play.clash import suits
from game.scenes.clash import ClashScene, terms_for
from game.scenes.clash_setup import ClashSetupScene
from game.scenes.help import HelpScene
from game.scenes.sandbox import SandboxScene, blank_level
from game.scenes.scene import Scene
from game.scenes.title import TitleScene
from game.storage import library
from game.storage.settings import Settings
from game.ui.canvas import Canvas
from game.ui.toast import Toast
from game.view.look import Look


class Director:
    """The `Host` of every scene."""

    def __init__(self, settings: Settings, canvas: Canvas) -> None:
        self.settings = settings
        self.canvas = canvas
        self.toast = Toast()
        self.stack: list[Scene] = []
        self.sandbox: SandboxScene | None = None
        """Kept while other screens show, so that leaving it loses nothing."""
        self.finished = False
        self._title = TitleScene(self)

    @property
    def scene(self) -> Scene:
        return self.stack[-1]

    @property
    def look(self) -> Look:
        s = self.settings
        return Look.named(s.cell_colour, s.track_colour, s.background, grid=s.grid, glow=s.glow)

    def resize(self, canvas: Canvas) -> None:
        self.canvas = canvas
        for scene in self.stack:
            scene.resize(canvas)

    def update(self, elapsed: float) -> bool:
        """Let time pass, and say whether anything moved."""
        return self.scene.update(elapsed) | self.toast.update(elapsed)

    def draw(self) -> None:
        floor = max(index for index, scene in enumerate(self.stack) if not scene.floats)
        self.stack[floor].draw(self.canvas)
        if self.scene.floats:
            self.scene.draw(self.canvas)
        self.toast.draw(self.canvas)

    def push(self, scene: Scene) -> None:
        self._show(*self.stack, scene)

    def pop(self) -> None:
        if len(self.stack) > 1:
            self._show(*self.stack[:-1])
        else:
            self.show_title()

    def say(self, message: str, *, bad: bool = False) -> None:
        self.toast.show(message, bad=bad)

    def open_file(self, path: Path) -> None:
        self.open(library.load(path))

    def open(self, level: Level) -> None:
        if level.mode is Mode.CLASH:
            terms = terms_for(level, self.settings)
            teams = terms.teams if suits(level, terms.teams) else 2
            self._show(ClashScene(self, replace(terms, teams=teams)))
            return
        try:
            if self.keep_unsaved_work():
                self.say("The board that you left is kept at the end of the level browser.")
        except BadInput as error:
            self.say(
                f"The board that you left is not saved; undo brings it back. {error}", bad=True
            )
        if level.mode is not Mode.SANDBOX:
            self.say(f"This Cellfront has no {level.mode} mode, so the level opens in the sandbox.")
        if self.sandbox:
            self.sandbox.load(level)
        else:
            self.sandbox = SandboxScene(self, level)
        self._show(self.sandbox)

    def show_title(self) -> None:
        self._show(self._title)

    def show_sandbox(self) -> None:
        self.sandbox = self.sandbox or SandboxScene(self, blank_level(self.settings))
        self._show(self.sandbox)

    def show_clash(self) -> None:
        self._show(ClashSetupScene(self))

    def show_help(self) -> None:
        self.push(HelpScene(self))

    def toggle_full_screen(self) -> None:
        self.settings.full_screen = not self.settings.full_screen

    def quit(self) -> None:
        self.finished = True

    def keep_unsaved_work(self) -> bool:
        """Store the sandbox's board if it was changed and not saved, and say whether it was."""
        state = self.sandbox.state if self.sandbox else None
        if not (state and state.unsaved and any(state.board.glyph_planes().values())):
            return False
        library.keep_unsaved(state.level, state.board)
        return True

    def _show(self, *stack: Scene) -> None:
        if self.stack:
            self.scene.form.let_go()
        for scene in stack:
            if scene not in self.stack:
                scene.resize(self.canvas)
        self.stack = list(stack)
