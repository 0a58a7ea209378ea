"""The strip above a match: who plays, the score, the clock, the share bar and the goal."""

from pygame import Rect

from game.parts.match.faces import Mood, draw_face
from game.parts.readouts import draw_shares
from game.play.match import AnyMatch, Pair, Side
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import cut_left, cut_right
from game.view import painter
from game.view.look import Look, mix

_FACE, _SCORE_WIDTH = 54, 112
_JUMP_SECONDS = 0.3


class Scores:
    """Each side's face, name and score. A score jumps when it rises."""

    def __init__(self, names: tuple[str, ...], score: Pair) -> None:
        self._names, self._score = names, score
        self._jumps = [0.0, 0.0]

    def follow(self, score: Pair, elapsed: float) -> bool:
        """Say whether either is still moving."""
        moving = any(self._jumps)
        for side in Side:
            risen = score[side] > self._score[side]
            self._jumps[side] = 1 if risen else max(0, self._jumps[side] - elapsed / _JUMP_SECONDS)
        self._score = score
        return moving

    def draw(self, canvas: Canvas, room: Rect, match: AnyMatch, look: Look) -> None:
        """They are taken off both ends of `room`."""
        ends = (Side.RED, cut_left, 1, "midleft"), (Side.BLUE, cut_right, -1, "midright")
        for side, cut, inward, anchor in ends:
            colour, name = side.team.colour, self._names[side]
            draw_face(canvas, cut(room, _FACE, 10), name, colour, Mood.of(side, match.leader))
            x = getattr(cut(room, _SCORE_WIDTH, 0), anchor)[0]
            token = painter.token(canvas.px(12), colour, look.shape(str(side)))
            canvas.image(token, (x, room.top + 9), anchor)
            at = x + 17 * inward, room.top + 9
            canvas.text(name.upper(), at, 15, colour, anchor, bold=True, width=_SCORE_WIDTH - 17)
            jump = 0 if look.calm else round(4 * self._jumps[side])
            ink = mix(theme.TEXT, colour, jump / 6)
            at = x, room.top + 38
            canvas.text(str(match.score[side]), at, 42 + 2 * jump, ink, anchor, bold=True)


def draw_share_bar(canvas: Canvas, bar: Rect, match: AnyMatch, share: str) -> None:
    draw_shares(canvas, bar, {side.team: match.shares[side] for side in Side}, ticks=True)
    ends = (bar.move(10, 0).midleft, "midleft"), (bar.move(-10, 0).midright, "midright")
    for amount, (at, anchor) in zip(match.shares, ends, strict=True):
        ink = theme.PAGE if any(match.shares) else theme.DIM
        canvas.text(share.format(amount), at, theme.SMALL, ink, anchor, bold=True)


def draw_caption(canvas: Canvas, rect: Rect, title: str, caption: str, figure: str = "") -> None:
    lines = caption.splitlines()
    y = rect.centery - 8 * len(lines) - 16 * bool(figure)
    canvas.text(title, (rect.right, y), anchor="midright", bold=True, width=rect.width)
    if figure:
        size = 30 if canvas.measure(figure, 30, bold=True) <= rect.width else 24
        canvas.text(figure, (rect.right, y + 26), size, theme.FOCUS, "midright", bold=True)
        y += 32
    for number, line in enumerate(lines):
        at = rect.right, y + 19 + 16 * number
        canvas.text(line, at, 14, theme.FOCUS, "midright", width=rect.width)
