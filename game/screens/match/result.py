"""How a match went: the verdict, the players, and what to do next."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pygame
from pygame import Rect

from game.plugins.teams import Teams
from game.rules.match import Pair, Side, ahead
from game.screens import controls
from game.screens.board.tools import draw_cells
from game.screens.dialogs import Choices
from game.screens.fireworks import Fireworks
from game.screens.match.faces import Mood, character, draw_face
from game.screens.match.labels import MatchLabels
from game.screens.replay import ReplayButtons
from game.screens.screen import Host, Screen
from game.session.clock import ResultDelay
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent, Press
from game.ui.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget, note, plate
from game.view.look import mix


class Chart(NamedTuple):
    title: str
    length: str
    """The label of the time axis, with `{}` for the number of intervals."""
    course: Sequence[Pair]


def draw_chart(chart: Chart, canvas: Canvas, rect: Rect) -> None:
    """Each side's share over time, above a strip in the colour of whoever led."""
    course = np.array(chart.course)
    canvas.box(rect, theme.PAGE, theme.LINE)
    plot = rect.inflate(-28, -16)
    canvas.text(chart.title.upper(), cut_top(plot, 20).midleft, 12, theme.DIM, bold=True)
    cut_right(plot, 72)
    length = chart.length.format(len(course) - 1)
    canvas.text(length, cut_bottom(plot, 16, 2).midright, 12, theme.DIM, "midright")
    strip = cut_bottom(plot, 6)
    canvas.text("Who led", strip.move(0, 10).bottomleft, 12, theme.DIM)
    xs = np.linspace(plot.left, plot.right, len(course))
    ys = plot.bottom - course / max(1, course.max()) * plot.height
    for left, right, pair in zip(xs, xs[1:], course[1:].tolist(), strict=False):
        if (leader := ahead(pair)) is not None:
            part = Rect(int(left), strip.top, int(right) - int(left), strip.height)
            canvas.box(part, mix(leader.team.colour, theme.PAGE, 0.3), radius=0)
    # The labels stand at the ends of the lines, pushed apart if those are close.
    gap = max(0, 16 - abs(ys[-1, 0] - ys[-1, 1])) / 2
    for side in Side:
        if len(course) > 1:
            points = (np.column_stack([xs, ys[:, side]]) * canvas.scale).tolist()
            pygame.draw.lines(canvas.surface, side.team.colour, False, points, canvas.px(3))
        on_top = side is (ahead(course[-1].tolist()) or Side.RED)
        at = plot.right + 8, ys[-1, side] + (-gap if on_top else gap)
        label = f"{str(side).title()} {course[-1, side]:,}"
        canvas.text(label, at, theme.SMALL, side.team.colour, bold=True)


_PRIZES = 76
_COUNTING = 0.7
"""The seconds that the scores take to run up."""
_CHART = Intent("chart", "c pad:y", "Chart")


class ResultScreen(Screen):
    """The first of `choices` is the obvious one, and Esc takes the last."""

    is_overlay = True

    def __init__(
        self,
        host: Host,
        session: Session[Any],
        labels: MatchLabels,
        note: str,
        choices: Choices,
        chart: Chart | None = None,
        *,
        closes_match: bool = True,
    ) -> None:
        """Any choice closes this screen and, if it `closes_match`, the one under it too."""
        super().__init__(host)
        self._labels, self._note, self._choices = labels, note, choices
        self._closes_match, self._delay = closes_match, ResultDelay()
        replay = labels.replay_of(session)
        self._result, self._replay_buttons = replay.result, ReplayButtons(host, replay)
        self._chart = chart
        winner = replay.result.leader
        cheered = winner is not None and (winner in labels.humans or not labels.humans)
        colour = theme.TEXT if winner is None else Teams.layers[winner].colour
        self._colour = theme.FOCUS if cheered and labels.you is not None else colour
        self._fireworks = Fireworks(colour, calm=host.look.calm or not cheered)
        self._age = _COUNTING * host.look.calm
        self._charted = False

    def build(self, area: Rect) -> Sequence[Widget]:
        (first, act), *others = self._choices.items()
        count, prizes = 2 + bool(self._chart) + len(others), self._labels.prizes
        whole = centred(area, max(760, 146 * count), 468 + _PRIZES * bool(prizes))
        room = whole.inflate(-56, -48)
        widgets: list[Widget] = [plate(whole), Drawing(cut_top(room, 84), self._draw_verdict)]
        widgets.append(Drawing(cut_top(room, 196, 8), self._draw_middle))
        widgets.append(note(cut_top(room, 24, 10), self._note, 16, centred=True))
        if prizes:
            widgets.append(Drawing(cut_top(room, _PRIZES - 12, 12), self._draw_prizes))
        onward = partial(self._close_and, act)
        widgets.append(Button(cut_top(room, 46), "onward", first, onward, primary=True))
        places = iter(columns(room, count))
        if self._chart:
            widgets.append(switch := Button(next(places), "chart", "Chart", self._toggle_chart))
            switch.chosen = lambda: self._charted
        widgets += self._replay_buttons.build(next(places), next(places))
        for number, (label, act) in enumerate(others):
            leave = partial(self._close_and, act)
            widgets.append(Button(next(places), f"leave {number}", label, leave))
        return widgets

    def draw_backdrop(self, canvas: Canvas) -> None:
        super().draw_backdrop(canvas)
        self._fireworks.draw(canvas, canvas.rect)

    def bindings(self) -> Bindings:
        return {**super().bindings(), _CHART: self._toggle_chart}

    def back(self) -> None:
        self._close_and(list(self._choices.values())[-1])

    def update(self, elapsed: float) -> bool:
        self._delay.wait(elapsed)
        counting, self._age = self._age < _COUNTING, self._age + elapsed
        return self._fireworks.update(elapsed) or counting

    def key(self, press: Press) -> None:
        """Enter also places stamps, so it must not count as a choice straight away."""
        if self._delay.done or not press.activates:
            self._delay.wait()
            super().key(press)

    def key_bar(self) -> Sequence[Intent]:
        return controls.CHOOSE, controls.CONFIRM, *[_CHART] * bool(self._chart), controls.BACK

    def _close_and(self, act: Callable[[], object]) -> None:
        self.host.pop()
        if self._closes_match:
            self.host.pop()
        act()

    def _toggle_chart(self) -> None:
        self._charted = not self._charted

    def _draw_verdict(self, canvas: Canvas, rect: Rect) -> None:
        verdict = self._labels.verdict(self._result.leader).upper()
        canvas.text(verdict, rect.center, 68, self._colour, "center", bold=True, width=rect.width)

    def _draw_middle(self, canvas: Canvas, rect: Rect) -> None:
        """Draw the players, or the chart if the player has asked for it."""
        if self._chart and self._charted:
            draw_chart(self._chart, canvas, rect)
            return
        for seat, room in enumerate(columns(rect, len(self._result.scores), 40)):
            self._draw_player(seat, canvas, room)

    def _draw_player(self, seat: int, canvas: Canvas, room: Rect) -> None:
        """Two players face each other, and have room for a remark. More stand in a row."""
        name, colour = self._labels.names[seat], Teams.layers[seat].colour
        mood, size = Mood.of(seat, self._result.leader), 72
        if len(self._result.scores) == 2:
            if remark := character(name).remark(mood):
                canvas.text(f"“{remark}”", room.move(0, -20).midbottom, 17, colour, "center")
            cut_bottom(room, 44)
            face = (cut_left, cut_right)[seat](room, 144)
        else:
            face, size = cut_top(room, 96, 14), 48
        draw_face(canvas, face, name, colour, mood)
        at = room.move(0, -size * 7 // 12).center
        canvas.text(name.upper(), at, 20, colour, "center", bold=True, width=room.width)
        points = round(self._result.scores[seat] * min(1, self._age / _COUNTING))
        ink, at = theme.DIM if mood is Mood.SAD else theme.TEXT, room.move(0, 14).center
        canvas.text(f"{points:,}", at, size, ink, "center", bold=True, width=room.width)

    def _draw_prizes(self, canvas: Canvas, rect: Rect) -> None:
        canvas.box(rect, theme.PANEL, theme.FOCUS, thickness=2)
        room = centred(rect, min(rect.width, 260 * len(self._labels.prizes)), rect.height - 16)
        for (name, mask), place in zip(
            self._labels.prizes, columns(room, len(self._labels.prizes)), strict=True
        ):
            draw_cells(canvas, cut_left(place, 56), mask, theme.FOCUS, 9, "")
            canvas.text("NEW STAMP", place.move(0, -12).midleft, 12, theme.FOCUS, bold=True)
            canvas.text(name, place.move(0, 9).midleft, 20, bold=True)
