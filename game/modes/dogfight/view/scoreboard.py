"""The strip above the field: each side's face, score and patterns, and the clock between them."""

from collections.abc import Collection, Sequence

from pygame import Rect

from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.rules.state import Phase, side_of
from game.modes.dogfight.view.announcements import is_close, seconds_left
from game.modes.dogfight.view.scenery import SIDE_COLOURS
from game.rules.match import Side, ahead
from game.screens.flight import colours, loadout
from game.screens.match.faces import Mood, draw_face
from game.screens.readouts import clock
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import centred, columns, cut_left, cut_right

_MIDDLE, _SCORE, _FACE = 150, 130, 52


def draw(
    fight: Dogfight,
    names: Sequence[str],
    seats: Collection[int],
    caption: str,
    canvas: Canvas,
    rect: Rect,
) -> None:
    """It shows the patterns of the ships in those seats."""
    middle = centred(rect, _MIDDLE, rect.height)
    _draw_clock(fight, canvas, middle)
    halves = columns(rect, 2, _MIDDLE)
    for side, room, cut, anchor in zip(
        Side, halves, (cut_right, cut_left), ("midright", "midleft"), strict=True
    ):
        colour, place = SIDE_COLOURS[side], cut(room, _SCORE, 6)
        x = getattr(place, anchor)[0]
        canvas.text(
            names[side].upper(), (x, rect.top + 11), 13, colour, anchor, bold=True, width=_SCORE
        )
        canvas.text(
            str(fight.score[side]), (x, rect.top + 36), 40, colours.WHITE, anchor, bold=True
        )
        draw_face(canvas, cut(room, _FACE, 12), names[side], colour, Mood.of(side, fight.leader))
        ships = [fight.ships[seat] for seat in seats if side_of(seat) is side]
        width = min(44, (room.width - 10 * len(ships)) // max(1, sum(len(s.seeds) for s in ships)))
        for ship in ships:
            loadout.draw(
                canvas,
                cut(room, width * len(ship.seeds), 10).inflate(0, -8),
                ship,
                fight.board.rule,
            )
        if caption and side is Side.RED and room.width > _SCORE:
            canvas.text(caption, room.midleft, 15, theme.FOCUS, width=room.width)


def _draw_clock(fight: Dogfight, canvas: Canvas, rect: Rect) -> None:
    if fight.phase is Phase.PRACTICE:
        canvas.text("PRACTICE", rect.center, 20, theme.DIM, "center", bold=True)
        return
    ink = colours.FLAME if is_close(fight) else colours.GOLD if fight.in_finale else theme.TEXT
    canvas.text(clock(seconds_left(fight)), rect.move(0, -7).center, 32, ink, "center", bold=True)
    row = centred(rect, 20 * len(fight.rules.worths), 7).move(0, 18)
    for at in (row.move(-13, 0).midleft, row.move(13, 0).midright) * (fight.worth > 1):
        canvas.text(f"x{fight.worth}", at, 15, colours.GOLD, "center", bold=True)
    for number, place in enumerate(columns(row, len(fight.rules.worths), 4)):
        winner = ahead(fight.points[number]) if number < fight.round else None
        canvas.box(place, theme.LINE if winner is None else SIDE_COLOURS[winner], radius=3)
