"""The strip above a match: who plays, the score, the clock, the share bar and the goal."""

from pygame import Rect

from game.parts.readouts import draw_shares
from game.play.match import AnyMatch, Side
from game.ui import theme
from game.ui.canvas import Canvas
from game.view import painter
from game.view.look import Look

_SCORE_WIDTH = 70


def draw_header(
    canvas: Canvas,
    rect: Rect,
    match: AnyMatch,
    names: tuple[str, str],
    clock: str,
    goal: str,
    share: str,
    look: Look,
) -> None:
    top = rect.top + 22
    canvas.text(clock, (rect.centerx, top), 22, anchor="center", bold=True)
    room = (rect.width - canvas.measure(clock, 22, bold=True)) // 2 - 36
    for side, x, inward, anchor in (
        (Side.RED, rect.left + 4, 1, "midleft"),
        (Side.BLUE, rect.right - 4, -1, "midright"),
    ):
        colour = side.team.colour
        canvas.image(painter.token(canvas.px(14), colour, look.shape(str(side))), (x, top), anchor)
        label = f"{side} · {names[side]}".upper()
        canvas.text(label, (x + 20 * inward, top), 16, colour, anchor, bold=True, width=room)
        canvas.text(str(match.score[side]), (x, top + 36), 40, anchor=anchor, bold=True)
    bar = Rect(rect.left + _SCORE_WIDTH + 12, top + 18, rect.width - 2 * _SCORE_WIDTH - 24, 18)
    draw_shares(canvas, bar, {side.team: match.shares[side] for side in Side}, ticks=True)
    ends = (bar.move(10, 0).midleft, "midleft"), (bar.move(-10, 0).midright, "midright")
    for amount, (at, anchor) in zip(match.shares, ends, strict=True):
        ink = theme.PAGE if any(match.shares) else theme.DIM
        canvas.text(share.format(amount), at, theme.SMALL, ink, anchor, bold=True)
    canvas.text(goal, (rect.centerx, top + 54), 14, theme.DIM, "center", width=bar.width + 20)


def draw_caption(canvas: Canvas, rect: Rect, title: str, caption: str) -> None:
    lines = caption.splitlines()
    top = rect.centery - 8 * len(lines)
    canvas.text(title, (rect.right, top), anchor="midright", bold=True, width=rect.width)
    for number, line in enumerate(lines):
        at = rect.right, top + 19 + 16 * number
        canvas.text(line, at, 14, theme.FOCUS, "midright", width=rect.width)
