"""What puzzles add to the editor: areas, goals, a hint, and a test that records the solution."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from game.engine import Board, Squares
from game.formats import puzzle as limits
from game.formats.level import Level
from game.formats.puzzle import BUILD, PLAIN, TARGETS, TEAMS, Goal, GoalType, PieceKind, Puzzle
from game.modes.puzzle import markings
from game.modes.puzzle.puzzle_screen import PuzzleContext, PuzzleScreen
from game.modes.puzzle.rules import goals, validation
from game.modes.puzzle.rules.attempt import Attempt
from game.rules.sandbox import Sandbox
from game.screens.board.tools import Tool
from game.screens.board_view import BoardView
from game.screens.dialogs import Choices
from game.screens.screen import Host, Screen
from game.screens.workbench.editing import Editing
from game.screens.workbench.panel import Tab
from game.screens.workbench.rows import ROW, SECTION, count_row, text_row
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.choosers import Carousel
from game.ui.icons import Icon
from game.ui.layout import columns, cut_right, cut_top
from game.ui.widget import Drawing, Widget, heading, note

_DEFAULT_PUZZLE = Puzzle(
    budget={PieceKind.GLIDER: 1}, goals=(Goal(GoalType.REACH, "A"),), generations=100
)
_AREAS = {BUILD: "Build"} | {letter: f"Target {letter}" for letter in TARGETS}
_GENERATIONS = (1, 2, 3, 4, 6, 8, 12, 20, 30, 45, 60, 80, 100, 150, 200, 300, 500, 1000)


def _with_puzzle(draft: Sandbox, puzzle: Puzzle) -> Sandbox:
    return draft.described(puzzle=puzzle, mode="puzzle")


def _with_area(area: str, draft: Sandbox, squares: Squares, erasing: bool) -> Sandbox:
    """Add squares to an area, or erase them from it. A square is in one target at most."""
    puzzle = draft.level.puzzle or _DEFAULT_PUZZLE
    canvas = Board.blank(*draft.frame.size)
    stroke = canvas.plane(squares)
    planes = {name: canvas.plane(old) for name, old in puzzle.areas.items()}
    for name in planes:
        if name == area or (not erasing and BUILD not in (name, area)):
            planes[name] -= stroke
    if not erasing:
        planes[area] = planes.get(area, stroke) | stroke
    areas = {name: plane.squares() for name, plane in planes.items() if plane}
    return _with_puzzle(draft, replace(puzzle, areas=areas))


def _with_solution(draft: Sandbox, attempt: Attempt) -> Sandbox:
    """Store a winning attempt as the solution, unless a shorter one still works."""
    known = attempt.puzzle.solution
    if not draft.level.puzzle or (known and len(known) < len(attempt.pieces)):
        return draft
    puzzle = replace(draft.level.puzzle, solution=attempt.pieces, par=len(attempt.pieces))
    return _with_puzzle(draft, puzzle)


class PuzzleEditing(Editing):
    def tools(self) -> Sequence[Tool]:
        marker = partial(Tool, terrain=True, group="Puzzle areas")
        return [
            marker(
                f"area {area}",
                name,
                colour=markings.colour_of(area, Puzzle()),
                area=area,
                mark=partial(_with_area, area),
            )
            for area, name in _AREAS.items()
        ]

    def tabs(self, session: Session[Sandbox]) -> Sequence[Tab]:
        return [Tab("puzzle", "Puzzle", PuzzleTab(session).build)]

    def layout(self, level: Level) -> object:
        return level.puzzle and [goal.kind for goal in level.puzzle.goals]

    def finished(self, level: Level, draft: Sandbox) -> Level:
        """Add the draft's puzzle to the level. A solution that no longer works is left out."""
        puzzle = draft.level.puzzle
        if not puzzle or not (puzzle.areas or level.mode == "puzzle"):
            return level
        if draft.board.bounded:
            areas = {name: draft.board.plane(area).squares() for name, area in puzzle.areas.items()}
            puzzle = replace(puzzle, areas=areas)
        level = replace(level, puzzle=puzzle)
        if puzzle.solution and (validation.level_error(level) or validation.solution_error(level)):
            return replace(level, puzzle=replace(puzzle, solution=(), par=0))
        return level

    def chosen(self, draft: Sandbox) -> Sandbox:
        return _with_puzzle(draft, draft.level.puzzle or _DEFAULT_PUZZLE)

    def fields(self, session: Session[Sandbox], area: Rect) -> Iterable[Widget]:
        return PuzzleTab(session).hint(area)

    def annotate(self, canvas: Canvas, view: BoardView, level: Level) -> None:
        markings.draw_labelled_areas(canvas, view, level.puzzle or Puzzle(), view.board())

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
            if (solved := _with_solution(session.state, attempt)) is not session.state:
                session.edit(solved)
                host.say(f"This solution is recorded, and par is now {len(attempt.pieces)}.")

        return PuzzleScreen(host, level, PuzzleContext(record, exits))


class PuzzleTab:
    """The Puzzle tab of the editor's side panel: goals, generations and the budget."""

    def __init__(self, session: Session[Sandbox]) -> None:
        self._session = session

    def hint(self, area: Rect) -> Iterator[Widget]:
        return text_row(area, "hint", "Hint", *self._accessors("hint"))

    def build(self, area: Rect) -> Iterator[Widget]:
        if self._level.mode != "puzzle":
            yield note(cut_top(area, 36), "Goals and a budget belong to puzzles.")
            convert = partial(self._store, self._puzzle)
            yield Button(cut_top(area, ROW), "make this a puzzle", "Make this a puzzle", convert)
            return
        yield heading(cut_top(area, 16), "Goals")
        for number, goal in enumerate(self._puzzle.goals):
            yield from self._goal(area, number, goal)
        if len(self._puzzle.goals) < limits.MOST_GOALS:
            add = partial(self._splice, len(self._puzzle.goals), Goal(GoalType.PROTECT))
            yield Button(cut_top(area, ROW), "add a goal", "Add a goal", add, icon=Icon.PLUS)
        get, put = self._accessors("generations")
        yield from count_row(area, "generations", "Generations", _GENERATIONS, get, put)
        cut_top(area, 0, SECTION)
        yield heading(cut_top(area, 16), "Budget")
        for kind in PieceKind:
            get, put = partial(self._budget, kind), partial(self._set_budget, kind)
            yield from count_row(
                area, f"budget {kind}", kind.title(), range(limits.MOST_PIECES + 1), get, put
            )
        get, put = self._accessors("colour")
        show = "Places {} cells".format
        yield Carousel(cut_top(area, ROW), "colour", (PLAIN, *TEAMS), get, put, show)

    def _goal(self, area: Rect, number: int, goal: Goal) -> Iterator[Widget]:
        def setting(key: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
            def get() -> object:
                return getattr(self._puzzle.goals[number], key)

            return get, lambda value: self._splice(
                number, _changed(self._puzzle.goals[number], key, value)
            )

        def sentence(canvas: Canvas, rect: Rect) -> None:
            canvas.paragraph(goals.describe(self._puzzle.goals[number]), rect, theme.SMALL)

        row, name = cut_top(area, ROW, 4), f"goal {number + 1}"
        delete = partial(self._splice, number)
        remove = Button(cut_right(row, ROW), f"remove {name}", "Remove", delete, icon=Icon.CROSS)
        yield from (Carousel(row, name, list(GoalType), *setting("kind"), str.title), remove)
        where, who = columns(cut_top(area, ROW, 4), 2, 4)
        yield Carousel(
            where,
            f"{name} area",
            ("", *TARGETS),
            *setting("area"),
            lambda a: f"In {a}" if a else "Board",
        )
        yield Carousel(
            who, f"{name} team", ("", *TEAMS), *setting("team"), lambda t: t.title() or "Any"
        )
        if "cells" in goal.kind.settings:
            yield from count_row(
                area, f"{name} cells", f"Goal {number + 1} cells", range(1, 1000), *setting("cells")
            )
        if "period" in goal.kind.settings:
            periods = range(2, limits.LONGEST_PERIOD + 1)
            yield from count_row(
                area, f"{name} period", f"Goal {number + 1} period", periods, *setting("period")
            )
        yield Drawing(cut_top(area, 34), sentence)

    @property
    def _level(self) -> Level:
        return self._session.state.level

    @property
    def _puzzle(self) -> Puzzle:
        return self._level.puzzle or _DEFAULT_PUZZLE

    def _accessors(self, key: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
        return lambda: getattr(self._puzzle, key), partial(self._set, key)

    def _budget(self, kind: PieceKind) -> int:
        return self._puzzle.budget.get(kind, 0)

    def _set(self, key: str, value: Any) -> None:
        if value != getattr(self._puzzle, key):
            self._store(replace(self._puzzle, **{key: value}))

    def _store(self, puzzle: Puzzle) -> None:
        self._session.edit(_with_puzzle(self._session.state, puzzle))

    def _set_budget(self, kind: PieceKind, count: int) -> None:
        self._set("budget", {**self._puzzle.budget, kind: count})

    def _splice(self, number: int, *new: Goal) -> None:
        """Replace the goal at that index with the new ones, or remove it if there are none."""
        old = self._puzzle.goals
        self._set("goals", (*old[:number], *new, *old[number + 1 :]))


def _changed(goal: Goal, key: str, value: object) -> Goal:
    """Settings that the kind has no use for go back to their defaults, as in a file."""
    values: dict[str, Any] = goal._asdict() | {key: value}
    return Goal(values["kind"], **{name: values[name] for name in values["kind"].settings})
