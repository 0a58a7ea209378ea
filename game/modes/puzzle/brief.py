"""The panel beside a puzzle: its goals, how the run went, and the fate of the chosen square."""

import re

from pygame import Rect

from game.engine import LIFE
from game.modes.puzzle.areas import ROLES
from game.modes.puzzle.rules import goals
from game.modes.puzzle.rules.attempt import Attempt, Trial
from game.modes.puzzle.rules.bests import Bests
from game.modes.puzzle.rules.fate import Fate
from game.modes.puzzle.rules.goals import RECIPES, When
from game.ui import theme
from game.ui.canvas import Canvas, line_height
from game.ui.icons import Icon
from game.ui.layout import columns, cut_bottom, cut_left, cut_top

_KEY = "Each square's live neighbours. Green will be born, and red will die."
_ROOM_FOR_KEY, _BESTS_HEIGHT = 100, 62


def hints(attempt: Attempt) -> list[str]:
    """A machine's hint comes a sentence at a time, so that each stage can still be worked out."""
    hint = attempt.puzzle.hint or "This puzzle has no hint."
    return re.split(r"(?<=[.?!])\s+(?=\S)", hint) if attempt.is_machine else [hint]


def draw(
    canvas: Canvas, rect: Rect, trial: Trial, bests: Bests, hint: int, *, counting: bool
) -> None:
    """`hint` is the number of the one to show, or 0."""
    canvas.box(rect, theme.PANEL, theme.LINE)
    room, attempt = rect.inflate(-24, -20), trial.attempt
    with canvas.clipped(rect):
        _draw_goals(canvas, room, attempt, trial.generation if trial.tick else None)
        if not (trial.tick or hint):
            _draw_note(canvas, room, "Now", _todo(attempt), theme.DIM)
        elif trial.over and not attempt.run.won:
            reason = f"{attempt.run.reason[0].upper()}{attempt.run.reason[1:]}."
            _draw_note(canvas, room, f"Failed at generation {trial.generation}", reason, theme.BAD)
        if hint:
            every = hints(attempt)
            title = f"Hint {hint} of {len(every)}" if len(every) > 1 else "Hint"
            _draw_note(canvas, room, title, every[hint - 1], theme.FOCUS)
        if bests.generations and room.height > _BESTS_HEIGHT:
            _draw_bests(canvas, cut_bottom(room, _BESTS_HEIGHT), bests)
        if counting and room.height > _ROOM_FOR_KEY:
            _draw_note(canvas, room, "The numbers", _KEY, theme.DIM)


def _todo(attempt: Attempt) -> str:
    if not attempt.pieces:
        return f"Use your pieces in the dashed area. Par, for three stars, is {attempt.par}."
    if attempt.is_machine:
        return (
            "Lines show where gliders will go: thick ones flow on to the end. "
            "Dots show all else that will live. When it looks right, press Play."
        )
    return "Press Play, and see."


def _draw_bests(canvas: Canvas, room: Rect, bests: Bests) -> None:
    _heading(canvas, room, "Your bests")
    for name, best, place in zip(Bests._fields, bests, columns(room, len(bests)), strict=True):
        canvas.text(str(best), place.move(0, -8).midleft, 20, bold=True)
        canvas.text(name, place.move(0, 12).midleft, 12, theme.DIM)


def _draw_goals(canvas: Canvas, room: Rect, attempt: Attempt, generation: int | None) -> None:
    puzzle, rule = attempt.puzzle, attempt.untouched.rule
    limit = puzzle.generations
    _heading(canvas, room, "Goal · 1 generation" if limit == 1 else f"Goal · {limit} generations")
    for number, goal in enumerate(puzzle.goals):
        icon, colour = Icon.DOT, ROLES[goal.kind].value
        if generation is not None:
            run = attempt.run
            decided = generation == run.end or RECIPES[goal.kind].when is When.ONCE
            if generation == run.end and number in run.failed:
                icon, colour = Icon.CROSS, theme.BAD
            elif decided and run.met[generation][number]:
                icon, colour = Icon.TICK, theme.GOOD
        line = _room_for(canvas, room, goals.described(goal), indent=24)
        canvas.icon(icon, (line.left + 8, line.top + 10), colour, 16)
        cut_left(line, 24, 0)
        canvas.paragraph(goals.described(goal), line, colour=theme.TEXT)
    if rule != LIFE:
        _draw_note(canvas, room, f"The rule is {rule}", rule.description(), theme.DIM)


def _draw_note(canvas: Canvas, room: Rect, title: str, text: str, colour: theme.Colour) -> None:
    cut_top(room, 0, 8)
    _heading(canvas, room, title, colour)
    canvas.paragraph(text, _room_for(canvas, room, text), colour=theme.TEXT)


def draw_fate(canvas: Canvas, rect: Rect, fate: Fate | None) -> None:
    canvas.box(rect, theme.WELL, theme.LINE)
    room = rect.inflate(-20, -14)
    if not fate:
        canvas.paragraph("Point at a square to see its neighbours and its fate.", room, 14)
        return
    count = cut_left(room, 34, 8)
    canvas.text(str(fate.neighbours), count.center, 38, theme.FOCUS, "center", bold=True)
    canvas.paragraph(fate.text, room, 14, theme.TEXT)


def _heading(canvas: Canvas, room: Rect, text: str, colour: theme.Colour = theme.DIM) -> None:
    at = cut_top(room, 18, 4).midleft
    canvas.text(text.upper(), at, theme.SMALL, colour, bold=True, width=room.width)


def _room_for(canvas: Canvas, room: Rect, text: str, indent: int = 0) -> Rect:
    height = len(canvas.wrap(text, room.width - indent)) * line_height(theme.BODY)
    return cut_top(room, min(height, max(0, room.height)))
