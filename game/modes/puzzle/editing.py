"""What puzzles add to the editor: areas, goals, a hint, and a test that records the solution."""

from collections.abc import Iterable, Sequence
from functools import partial

from pygame import Rect

from game.formats.level import Level
from game.formats.puzzle import BUILD, TARGETS, Puzzle
from game.modes.puzzle import areas, drafts, markings
from game.modes.puzzle.editor_tab import PuzzleTab
from game.modes.puzzle.puzzle_screen import PuzzleContext, PuzzleScreen
from game.modes.puzzle.rules.attempt import Attempt
from game.parts.bench.editing import Editing
from game.parts.bench.panel import Tab
from game.parts.board.tools import Tool
from game.parts.board.view import BoardView
from game.parts.dialogs import Choices
from game.parts.screen import Host, Screen
from game.play.sandbox import Sandbox
from game.session.session import Session
from game.ui.canvas import Canvas
from game.ui.widget import Widget

_AREAS = {BUILD: "Build"} | {letter: f"Target {letter}" for letter in TARGETS}


class PuzzleEditing(Editing):
    def tools(self) -> Sequence[Tool]:
        marker = partial(Tool, terrain=True, group="Puzzle areas")
        return [
            marker(
                f"area {area}",
                name,
                colour=areas.colour_of(area, Puzzle()),
                area=area,
                mark=partial(drafts.marked, area),
            )
            for area, name in _AREAS.items()
        ]

    def tabs(self, session: Session[Sandbox]) -> Sequence[Tab]:
        return [Tab("puzzle", "Puzzle", PuzzleTab(session).build)]

    def layout(self, level: Level) -> object:
        return level.puzzle and [goal.kind for goal in level.puzzle.goals]

    def finished(self, level: Level, draft: Sandbox) -> Level:
        return drafts.finished(level, draft)

    def chosen(self, draft: Sandbox) -> Sandbox:
        return drafts.with_puzzle(draft, draft.level.puzzle or drafts.FIRST_PUZZLE)

    def fields(self, session: Session[Sandbox], area: Rect) -> Iterable[Widget]:
        return PuzzleTab(session).hint(area)

    def annotate(self, canvas: Canvas, view: BoardView, level: Level) -> None:
        markings.draw(canvas, view, level.puzzle or Puzzle(), view.board())

    def advice(self, level: Level, draft: Sandbox) -> str:
        if not (level.puzzle and level.puzzle.solution):
            return "Test it and solve it, which records the solution and the par."
        solved = f"Solved, with a par of {level.puzzle.par}."
        return f"{solved} It is ready to save." if draft.unsaved else solved

    def caution(self, level: Level) -> str:
        solved = level.puzzle and level.puzzle.solution
        return "" if solved else "Saved without a solution. Test it and solve it to record one."

    def test_screen(
        self, host: Host, level: Level, session: Session[Sandbox], exits: Choices
    ) -> Screen:
        def record(attempt: Attempt) -> None:
            if (solved := drafts.solved(session.state, attempt)) is not session.state:
                session.edit(solved)
                host.say(f"This solution is recorded, and par is now {len(attempt.pieces)}.")

        return PuzzleScreen(host, level, PuzzleContext(record, exits))
