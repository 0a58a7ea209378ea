"""The editor's screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar

import pygame
from pygame import Rect

from game.engine import EMPTY, Box, Edge, Squares
from game.formats.level import Level, Mode
from game.formats.puzzle import BUILD, TARGETS
from game.modes import validity
from game.modes.arena.rules import home_of
from game.modes.editor import drafts, drawing
from game.modes.editor.controls import FIGURE, MIRROR, TEST
from game.modes.editor.drawing import Figure, Mirror
from game.modes.editor.tabs import LevelTabs
from game.modes.puzzle import areas, markings
from game.modes.puzzle.puzzle_screen import PuzzleContext, PuzzleScreen
from game.modes.puzzle.rules.attempt import Attempt
from game.parts import controls
from game.parts.bench import copy_paste
from game.parts.bench.panel import Tab
from game.parts.bench.tabs import BoardTabs
from game.parts.bench.workbench import PALETTE_WIDTH, PANEL_WIDTH, Workbench
from game.parts.board import tools
from game.parts.board.board_controls import TOOLBAR_HEIGHT
from game.parts.board.drawing_view import Stroke
from game.parts.dialogs import Choices, MenuScreen, pause_menu
from game.parts.levels.browser import BrowserScreen
from game.parts.readouts import draw_heading
from game.parts.screen import Host
from game.parts.waiting import wait
from game.play import regions
from game.play.match import Side
from game.play.sandbox import Sandbox
from game.play.shapes import Square
from game.storage import library
from game.storage.unsaved import Bench
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.choosers import Carousel, Segments
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent
from game.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget
from game.view.look import Look

NEW_LEVEL = Level({}, Box(0, 0, 32, 24), Edge.DEAD)
_AREAS = {"Build": BUILD} | {f"Target {letter}": letter for letter in TARGETS}
_LARGEST_GHOST = 3000

Choice = TypeVar("Choice", Figure, Mirror)

_advice = lru_cache(maxsize=1)(drafts.advice)


class EditorScreen(Workbench):
    """A workbench on which time never runs, and whose level is part of what is edited."""

    bench = Bench.EDITOR
    help_page = "Editor"

    def __init__(self, host: Host) -> None:
        super().__init__(host, NEW_LEVEL)
        self.figure, self.mirror = Figure.PENCIL, Mirror.OFF
        self._corner: Stroke | None = None
        """The first corner of a figure that is not finished."""
        self._status = ""
        self._take_wall()

    @staticmethod
    def kit() -> list[tools.Tool]:
        marker = partial(tools.Tool, terrain=True, group="Puzzle areas")
        marks = (
            marker(f"area {a}", name, colour=areas.colour_of(a), area=a)
            for name, a in _AREAS.items()
        )
        return [*tools.brushes(), *marks, *tools.stamps()]

    @staticmethod
    def state_of(level: Level) -> Sandbox:
        return drafts.opened(level)

    @staticmethod
    def level_of(state: Sandbox) -> Level:
        return drafts.finished(state)

    @property
    def look(self) -> Look:
        return replace(self.host.look.for_teams(), grid=True)

    def tabs(self) -> Mapping[str, Tab]:
        own, usual = LevelTabs(self), BoardTabs(self, remembers=False)
        return {"Level": own.level, "Puzzle": own.puzzle, **usual.shared}

    def load(self, level: Level) -> None:
        super().load(level)
        self._take_wall()

    def brush(self, stroke: Stroke) -> None:
        if self.hand.tool.stamp or self.figure is Figure.PENCIL:
            self.paint({self.hand.glyph: self.footprint(stroke)}, stroke)
        elif self.figure is Figure.FILL and stroke.first:
            self._fill_from(stroke)
        elif self.figure.has_corners and stroke.first:
            if self._corner:
                self.lift(stroke.end)
            else:
                self._corner = stroke

    def painted(self, state: Sandbox, squares: Squares, glyph: str, *, erasing: bool) -> Sandbox:
        for image, mirrored in self.mirror.images(squares, glyph, state.frame):
            if area := self.hand.tool.area:
                state = drafts.marked(state, area, image, erasing=erasing)
            else:
                state = super().painted(state, image, mirrored, erasing=erasing)
        return state

    def tap(self, square: Square) -> None:
        """A click that does not move leaves a figure's first corner waiting for its second."""
        self.selection.settle()

    def lift(self, square: Square) -> None:
        corner, self._corner = self._corner, None
        if corner:
            self.paint({self.hand.glyph: self._figure(corner.start, square)}, corner)

    def ghost(self, square: Square) -> tuple[Squares, bool]:
        squares = self.footprint(Stroke(square, square))
        if self._corner:
            start = self._corner.start
            area = regions.spanning(start, square, self.board).area
            # A mirror may make four of it.
            squares = self._figure(start, square, outline=4 * area > _LARGEST_GHOST)
        images = self.mirror.images(squares, EMPTY, self.state.frame)
        ghost = Squares.union(image for image, _ in images)
        return (ghost if len(ghost) <= _LARGEST_GHOST else Squares.at(*square)), True

    def annotate(self, canvas: Canvas, look: Look) -> None:
        super().annotate(canvas, look)
        level = self.state.level
        if level.mode is Mode.PUZZLE:
            markings.draw(canvas, self.view, level.puzzle, self.board)
        elif level.mode is Mode.ARENA and self.board.bounded:
            for side in Side:
                home = self.view.camera.rect(home_of(side, self.board.box))
                pygame.draw.rect(canvas.surface, side.team.colour, home, 1)

    def changed_from(self, before: Sandbox) -> None:
        super().changed_from(before)
        self._corner = None
        if _outline(before) != _outline(self.state):
            self.rebuild()

    def back(self) -> None:
        if self._corner:
            self._corner = None
        else:
            super().back()

    def drop(self, path: Path) -> None:
        wait(self.host, "Opening", path.name, partial(library.load, path), self._replace_with)

    def show_menu(self) -> None:
        extras: Choices = {
            "Save": self.save,
            "Open a level": self.browse,
            "Export": self.export,
            "New level": partial(self._after_asking, partial(self.load, NEW_LEVEL)),
        }
        self.host.push(pause_menu(self.host, "Your level is kept while you are away.", extras))

    def browse(self) -> None:
        self.host.push(BrowserScreen(self.host, self._replace_with))

    def save(self, then: Callable[[], None] = lambda: None) -> None:
        def saved() -> None:
            puzzle = self.level().puzzle
            if self.state.level.mode is Mode.PUZZLE and not (puzzle and puzzle.solution):
                self.host.say(
                    "Saved without a solution. Press F5 and solve it to record one.", bad=True
                )
            then()

        super().save(saved)

    def test(self) -> None:
        self.hand_in()
        level = self.level()
        if fault := validity.fault(level):
            self.host.say(f"It cannot be played yet: {fault}.", bad=True)
        elif level.mode is Mode.PUZZLE:
            context = PuzzleContext(self._record, {"Back to the editor": self.host.show_editor})
            self.host.try_out(PuzzleScreen(self.host, level, context))
        else:
            self.host.try_out(self.host.screen_for(level))

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            TEST: self.test,
            FIGURE: lambda: self._set_figure(_after(self.figure)),
            MIRROR: lambda: setattr(self, "mirror", _after(self.mirror)),
        }

    def board_keys(self) -> Sequence[Intent]:
        return TEST, FIGURE, MIRROR, controls.NEXT_TOOL, controls.FOCUS

    def key_bar(self) -> Sequence[Intent]:
        *keys, way_out = super().key_bar()
        return *keys, controls.CANCEL if self._corner else way_out

    def time_bindings(self) -> Bindings:
        return {}

    def build(self, area: Rect) -> Sequence[Widget]:
        area = Rect(12, 0, area.width - 24, area.height)
        header = cut_top(area, 68, 0)
        menu = self.menu_button(cut_left(header, PALETTE_WIDTH, 16).inflate(0, -30))
        test, save = columns(cut_right(header, PANEL_WIDTH, 10).inflate(0, -30), 2)
        palette = self.build_palette(cut_left(area, PALETTE_WIDTH, 16))
        toolbar = self._toolbar(cut_bottom(area, TOOLBAR_HEIGHT, 8))
        panel = self.panel.build(cut_right(area, PANEL_WIDTH, 10)) if self.panel_shown else []
        return [
            *self.build_view(area),
            *panel,
            Button(test, "test", "Test", self.test, icon=Icon.PLAY, primary=True),
            self.button(save, controls.SAVE),
            *toolbar,
            menu,
            palette,
            Drawing(header, self._draw_status),
        ]

    def _toolbar(self, area: Rect) -> list[Widget]:
        icons = {controls.UNDO: Icon.UNDO, controls.REDO: Icon.REDO, controls.FIT: Icon.FIT}
        icons |= {controls.ZOOM_OUT: Icon.ZOOM_OUT, controls.ZOOM_IN: Icon.ZOOM_IN}
        figures = Segments(
            cut_left(area, 360), "shape", list(Figure), lambda: self.figure, self._set_figure
        )
        put = partial(setattr, self, "mirror")
        mirror = Carousel(cut_left(area, 170), "mirror", list(Mirror), lambda: self.mirror, put)
        row = cut_right(area, len(icons) * (area.height + 6) - 6)
        return [figures, mirror, *map(self.button, columns(row, len(icons)), icons, icons.values())]

    def _take_wall(self) -> None:
        self.hand.take(next(n for n, tool in enumerate(self.hand.tools) if tool.glyph == "#"))

    def _set_figure(self, figure: Figure) -> None:
        self.figure, self._corner = figure, None

    def _figure(self, start: Square, end: Square, *, outline: bool = False) -> Squares:
        figure = Figure.OUTLINE if outline and self.figure is Figure.SOLID else self.figure
        return figure.between(*map(self.state.frame.nearest, (start, end)))

    def _fill_from(self, stroke: Stroke) -> None:
        if self.state.frame.has(stroke.end):
            marking, glyph = bool(self.hand.tool.area), self.hand.glyph
            flood = partial(
                drawing.flooded, self.board, self.state.frame, stroke.end, through_cells=marking
            )
            wait(
                self.host,
                "Filling",
                "A large region",
                flood,
                lambda at: self.paint({glyph: at}, stroke),
            )

    def _record(self, attempt: Attempt) -> None:
        solved = drafts.solved(self.state, attempt)
        if solved is not self.state:
            self.do(solved)
            self.host.say(f"This solution is recorded, and par is now {len(attempt.pieces)}.")

    def _replace_with(self, level: Level) -> None:
        self.host.show_editor()
        self._after_asking(partial(self.load, level))
        copy_paste.warn(self.host, level)

    def _after_asking(self, act: Callable[[], None]) -> None:
        """Do something that replaces the level, once its changes are saved or given up."""
        self.hand_in()
        if not self.state.unsaved:
            act()
            return
        choices: Choices = {
            "Keep editing": lambda: None,
            "Save it first": partial(self.save, act),
            "Discard the changes": act,
        }
        self.host.push(
            MenuScreen(
                self.host, "Discard this level?", "Its latest changes are not saved.", choices
            )
        )

    def _draw_status(self, canvas: Canvas, rect: Rect) -> None:
        state = self.state
        if not self.view.drawing:  # It may run the whole puzzle.
            self._status = _advice(state)
        name = (state.level.name or "New level") + " *" * state.unsaved
        text = "Choose the other corner. Esc cancels." if self._corner else self._status
        draw_heading(canvas, rect, name, self.subtitle(text), theme.DIM)


def _outline(state: Sandbox) -> object:
    """What decides which controls the panel has."""
    level = state.level
    return level.mode, level.puzzle and [goal.kind for goal in level.puzzle.goals]


def _after(choice: Choice) -> Choice:
    choices = list(type(choice))
    return choices[(choices.index(choice) + 1) % len(choices)]
