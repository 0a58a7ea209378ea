"""The Puzzle tab of the editor's side panel: goals, generations and the budget."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from game.formats import puzzle as limits
from game.formats.level import Level
from game.formats.puzzle import PLAIN, TARGETS, TEAMS, Goal, GoalType, PieceKind, Puzzle
from game.modes.puzzle import drafts
from game.modes.puzzle.rules import goals
from game.parts.bench.rows import ROW, SECTION, count_row, text_row
from game.play.sandbox import Sandbox
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.choosers import Carousel
from game.ui.icons import Icon
from game.ui.layout import columns, cut_right, cut_top
from game.ui.widget import Drawing, Widget, heading, note

_GENERATIONS = (1, 2, 3, 4, 6, 8, 12, 20, 30, 45, 60, 80, 100, 150, 200, 300, 500, 1000)


class PuzzleTab:
    def __init__(self, session: Session[Sandbox]) -> None:
        self._session = session

    def hint(self, area: Rect) -> Iterator[Widget]:
        get, put = partial(self._setting, "hint"), partial(self._set, "hint")
        return text_row(area, "hint", "Hint", get, put)

    def build(self, area: Rect) -> Iterator[Widget]:
        if self._level.mode != "puzzle":
            yield note(cut_top(area, 36), "Goals and a budget belong to puzzles.")
            yield Button(
                cut_top(area, ROW),
                "make this a puzzle",
                "Make this a puzzle",
                lambda: self._session.edit(drafts.with_puzzle(self._session.state, self._puzzle)),
            )
            return
        yield heading(cut_top(area, 16), "Goals")
        for number, goal in enumerate(self._puzzle.goals):
            yield from self._goal(area, number, goal)
        if len(self._puzzle.goals) < limits.MOST_GOALS:
            add = partial(self._splice, len(self._puzzle.goals), Goal(GoalType.PROTECT))
            yield Button(cut_top(area, ROW), "add a goal", "Add a goal", add, icon=Icon.PLUS)
        get, put = partial(self._setting, "generations"), partial(self._set, "generations")
        yield from count_row(area, "generations", "Generations", _GENERATIONS, get, put)
        cut_top(area, 0, SECTION)
        yield heading(cut_top(area, 16), "Budget")
        for item in PieceKind:
            get, put = partial(self._budget, item), partial(self._set_budget, item)
            yield from count_row(
                area, f"budget {item}", item.title(), range(limits.MOST_PIECES + 1), get, put
            )
        get, put = partial(self._setting, "colour"), partial(self._set, "colour")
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
            canvas.paragraph(goals.described(self._puzzle.goals[number]), rect, theme.SMALL)

        row, name = cut_top(area, ROW, 4), f"goal {number + 1}"
        remove = Button(
            cut_right(row, ROW),
            f"remove {name}",
            "Remove",
            partial(self._splice, number),
            icon=Icon.CROSS,
        )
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
        return self._level.puzzle or drafts.FIRST_PUZZLE

    def _setting(self, key: str) -> Any:
        return getattr(self._puzzle, key)

    def _budget(self, item: PieceKind) -> int:
        return self._puzzle.budget.get(item, 0)

    def _set(self, key: str, value: Any) -> None:
        if value != self._setting(key):
            self._session.edit(
                drafts.with_puzzle(self._session.state, replace(self._puzzle, **{key: value}))
            )

    def _set_budget(self, item: PieceKind, count: int) -> None:
        self._set("budget", {**self._puzzle.budget, item: count})

    def _splice(self, number: int, *new: Goal) -> None:
        """Put those goals, if any, in the place of one."""
        old = self._puzzle.goals
        self._set("goals", (*old[:number], *new, *old[number + 1 :]))


def _changed(goal: Goal, key: str, value: object) -> Goal:
    """Settings that the kind has no use for go back to their defaults, as in a file."""
    values: dict[str, Any] = goal._asdict() | {key: value}
    return Goal(values["kind"], **{name: values[name] for name in values["kind"].settings})
