"""The panels beside a puzzle: its pieces on the left, and its goals and hints on the right."""

import re
from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.engine import LIFE
from game.formats.puzzle import PieceKind
from game.modes.puzzle.markings import ROLES
from game.modes.puzzle.puzzle_board import PieceHand
from game.modes.puzzle.rules import goals
from game.modes.puzzle.rules.attempt import MOST_STARS, Attempt, BestResults, PuzzleState
from game.modes.puzzle.rules.forecast import NextState
from game.modes.puzzle.rules.goals import GOAL_RULES, When
from game.ui import theme
from game.ui.canvas import Canvas, Point, line_height
from game.ui.icons import Icon
from game.ui.layout import GAP, columns, cut_bottom, cut_left, cut_top
from game.ui.widget import Drawing, Widget, heading
from game.view.look import Look

PIECES_WIDTH, GOALS_WIDTH = 112, 252
_TALLEST_CARD = 92
_LEGEND = "Each square's live neighbours. Green will be born, and red will die."
_ROOM_FOR_LEGEND, _BESTS_HEIGHT = 100, 62


def piece_cards(
    area: Rect, hand: PieceHand, attempt: Callable[[], Attempt], look: Callable[[], Look], keep: int
) -> list[Widget]:
    """A card for each kind of piece, cut from the top of `area`, which keeps `keep` of height."""

    def draw_left(kind: PieceKind, canvas: Canvas, rect: Rect) -> None:
        left, at = attempt().left(kind), (rect.right - 8, rect.top + 13)
        colour = theme.FOCUS if left else theme.FAINT
        canvas.text(f"{left} left", at, 13, colour, "midright", bold=True)

    widgets: list[Widget] = [heading(cut_top(area, 16), "Pieces")]
    height = min(_TALLEST_CARD, (area.height - keep) // len(hand.kinds) - GAP)
    for index, kind in enumerate(hand.kinds):
        rect = cut_top(area, height)
        widgets += hand.card(index, rect, look), Drawing(rect, partial(draw_left, kind))
    return widgets


def draw_par(canvas: Canvas, rect: Rect, attempt: Attempt) -> None:
    canvas.text(f"Par {attempt.par}", (rect.left + 2, rect.top + 14), 17, bold=True)
    used = f"{len(attempt.pieces)} used"
    canvas.text(used, (rect.right - 2, rect.top + 14), 14, theme.DIM, "midright")


def hints(attempt: Attempt) -> list[str]:
    """A machine's hint comes a sentence at a time, so that each stage can still be worked out."""
    hint = attempt.puzzle.hint or "This puzzle has no hint."
    return re.split(r"(?<=[.?!])\s+(?=\S)", hint) if attempt.is_machine else [hint]


def draw_goal_panel(
    canvas: Canvas, rect: Rect, state: PuzzleState, bests: BestResults, hint: int, *, counting: bool
) -> None:
    """`hint` is the number of the hint to show, or 0 for none."""
    canvas.box(rect, theme.PANEL, theme.LINE)
    room, attempt = rect.inflate(-24, -20), state.attempt
    with canvas.clipped(rect):
        _draw_goals(canvas, room, attempt, state.generation if state.tick else None)
        if not (state.tick or hint):
            _draw_note(canvas, room, "Now", _next_step(attempt), theme.DIM)
        elif state.over and not attempt.run.won:
            reason = f"{attempt.run.reason[0].upper()}{attempt.run.reason[1:]}."
            _draw_note(canvas, room, f"Failed at generation {state.generation}", reason, theme.BAD)
        if hint:
            every = hints(attempt)
            title = f"Hint {hint} of {len(every)}" if len(every) > 1 else "Hint"
            _draw_note(canvas, room, title, every[hint - 1], theme.FOCUS)
        if bests.generations and room.height > _BESTS_HEIGHT:
            _draw_bests(canvas, cut_bottom(room, _BESTS_HEIGHT), bests)
        if counting and room.height > _ROOM_FOR_LEGEND:
            _draw_note(canvas, room, "The numbers", _LEGEND, theme.DIM)


def _next_step(attempt: Attempt) -> str:
    if not attempt.pieces:
        return f"Use your pieces in the dashed area. Par, for three stars, is {attempt.par}."
    if attempt.is_machine:
        return (
            "Lines show where gliders will go: thick ones flow on to the end. "
            "Dots show all else that will live. When it looks right, press Play."
        )
    return "Press Play, and see."


def _draw_bests(canvas: Canvas, room: Rect, bests: BestResults) -> None:
    _heading(canvas, room, "Your bests")
    for name, best, place in zip(
        BestResults._fields, bests, columns(room, len(bests)), strict=True
    ):
        canvas.text(str(best), place.move(0, -8).midleft, 20, bold=True)
        canvas.text(name, place.move(0, 12).midleft, 12, theme.DIM)


def _draw_goals(canvas: Canvas, room: Rect, attempt: Attempt, generation: int | None) -> None:
    puzzle, rule = attempt.puzzle, attempt.level_board.rule
    limit = puzzle.generations
    _heading(canvas, room, "Goal · 1 generation" if limit == 1 else f"Goal · {limit} generations")
    for number, goal in enumerate(puzzle.goals):
        icon, colour = Icon.DOT, ROLES[goal.kind].value
        if generation is not None:
            run = attempt.run
            decided = generation == run.end or GOAL_RULES[goal.kind].when is When.ONCE
            if generation == run.end and number in run.failed:
                icon, colour = Icon.CROSS, theme.BAD
            elif decided and run.met[generation][number]:
                icon, colour = Icon.TICK, theme.GOOD
        line = _room_for(canvas, room, goals.describe(goal), indent=24)
        canvas.icon(icon, (line.left + 8, line.top + 10), colour, 16)
        cut_left(line, 24, 0)
        canvas.paragraph(goals.describe(goal), line, colour=theme.TEXT)
    if rule != LIFE:
        _draw_note(canvas, room, f"The rule is {rule}", rule.description(), theme.DIM)


def _draw_note(canvas: Canvas, room: Rect, title: str, text: str, colour: theme.Colour) -> None:
    cut_top(room, 0, 8)
    _heading(canvas, room, title, colour)
    canvas.paragraph(text, _room_for(canvas, room, text), colour=theme.TEXT)


def draw_next_state(canvas: Canvas, rect: Rect, next_state: NextState | None) -> None:
    canvas.box(rect, theme.WELL, theme.LINE)
    room = rect.inflate(-20, -14)
    if not next_state:
        canvas.paragraph("Point at a square to see its neighbours and its fate.", room, 14)
        return
    count = cut_left(room, 34, 8)
    canvas.text(str(next_state.neighbours), count.center, 38, theme.FOCUS, "center", bold=True)
    canvas.paragraph(next_state.text, room, 14, theme.TEXT)


def _heading(canvas: Canvas, room: Rect, text: str, colour: theme.Colour = theme.DIM) -> None:
    at = cut_top(room, 18, 4).midleft
    canvas.text(text.upper(), at, theme.SMALL, colour, bold=True, width=room.width)


def _room_for(canvas: Canvas, room: Rect, text: str, indent: int = 0) -> Rect:
    height = len(canvas.wrap(text, room.width - indent)) * line_height(theme.BODY)
    return cut_top(room, min(height, max(0, room.height)))


def draw_stars(
    canvas: Canvas, centre: Point, stars: int, size: int, *, upright: bool = False
) -> None:
    for number in range(MOST_STARS):
        offset = (number - (MOST_STARS - 1) / 2) * size * 1.1
        at = (centre[0], centre[1] - offset) if upright else (centre[0] + offset, centre[1])
        canvas.icon(Icon.STAR, at, theme.FOCUS if number < stars else theme.LINE, size)
