"""The arcade run's route as a map: a card for each stop, and the roads between them."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import chain, product

import pygame
from pygame import Rect

from game.modes.arena.rules.arena import Arena, with_homes
from game.modes.arena.rules.route import LEGS, PLAYER, Run, Stop
from game.modes.arena.saves import maps, route_of
from game.parts.levels.gallery import Thumbnail
from game.parts.match.faces import Mood, draw_face
from game.session.bot import BOTS
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget


class Parade:
    """The opponents in turn, as a picture for a card."""

    def __init__(self) -> None:
        self._seconds = 0.0

    def update(self, elapsed: float) -> bool:
        before, self._seconds = self._seconds, self._seconds + elapsed
        return int(before) != int(self._seconds)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        places = columns(rect.inflate(-16, 0), len(BOTS), 4)
        for number, (bot, place) in enumerate(zip(BOTS, places, strict=True)):
            mood = Mood(number == int(self._seconds) % len(BOTS))
            rise = (2 - number) * rect.height // 9
            draw_face(canvas, place.move(0, rise), bot, PLAYER.rival.team.colour, mood)


def build(
    area: Rect, run: Run, choices: Sequence[Stop], play: Callable[[Stop], None]
) -> list[Widget]:
    legs, lanes = route_of(run.seed), columns(area, LEGS, area.width // 28)
    height = min(190, (area.height - 24) // 3)
    places = {
        stop: centred(lanes[stop.leg], lanes[stop.leg].width, height + 90 * stop.final).move(
            0, round(stop.height * (height + 12))
        )
        for stop in chain(*legs)
    }
    taken = [leg[row] for leg, row in zip(legs, run.path, strict=False)]
    ahead = list(choices)
    for stop in places:
        if stop not in ahead and any(one.leads_to(stop) for one in ahead):
            ahead.append(stop)

    def draw_roads(canvas: Canvas, rect: Rect) -> None:
        for start, end in product(places, places):
            if start.leads_to(end):
                trodden = start in taken and end in (*taken, *choices)
                colour = theme.FOCUS if trodden else theme.FAINT if start in ahead else theme.PANEL
                ends = canvas.pixels(places[start]).midright, canvas.pixels(places[end]).midleft
                pygame.draw.line(canvas.surface, colour, *ends, max(1, canvas.px(3 + trodden)))

    def draw_other(stop: Stop, canvas: Canvas, rect: Rect) -> None:
        canvas.box(rect, theme.WELL, _outcome(run, stop)[1] if stop in taken else theme.LINE)
        _draw_stop(run, stop, canvas, rect)
        if stop not in taken:
            canvas.fade(rect, 0.25 if stop in ahead else 0.8)

    widgets: list[Widget] = [Drawing(area, draw_roads)]
    for stop, rect in places.items():
        if stop in choices:
            draw = partial(_draw_stop, run, stop)
            widgets.append(
                Card(rect, f"stop {stop.row + 1}", partial(play, stop), draw, lambda: True)
            )
        else:
            widgets.append(Drawing(rect, partial(draw_other, stop)))
    return widgets


def _draw_stop(run: Run, stop: Stop, canvas: Canvas, rect: Rect) -> None:
    room, colour = rect.inflate(-16, -14), PLAYER.rival.team.colour
    if stop.final:
        draw_face(canvas, cut_top(room, 96), stop.bot, colour, Mood.GLAD)
    top = cut_top(room, 44, 4)
    if not stop.final:
        draw_face(canvas, cut_left(top, 42, 8), stop.bot, colour)
    canvas.text(stop.bot.title(), top.move(0, -10).midleft, 17, bold=True)
    canvas.text(maps()[stop.map].name, top.move(0, 11).midleft, 13, theme.DIM, width=top.width)
    note, ink = str(stop.bonus) or "No bonus", theme.GOOD if stop.bonus else theme.DIM
    if stop.final:
        note = f"The final, {run.head_start} s head start" if run.head_start else "The final"
    elif run.path[stop.leg : stop.leg + 1] == (stop.row,):
        note, ink = _outcome(run, stop)
    foot = cut_bottom(room, 18, 4)
    canvas.text(note, foot.center, 13, ink, "center", width=rect.width)
    canvas.text(
        f"x{stop.multiplier}", cut_right(room, 42).center, 28, theme.FOCUS, "center", bold=True
    )
    _thumbnail(stop.map).draw(canvas, room)


def _outcome(run: Run, stop: Stop) -> tuple[str, theme.Colour]:
    return ("Not won", theme.BAD) if stop.leg in run.missed else ("Won", theme.GOOD)


@cache
def _thumbnail(place: int) -> Thumbnail:
    return Thumbnail(lambda: with_homes(Arena.start(maps()[place], seed=1)))
