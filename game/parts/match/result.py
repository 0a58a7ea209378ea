"""How a match went: the verdict, a graph, and what to do next."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pygame
from pygame import Rect

from game.engine import BadInput
from game.formats.replay import LONE_HUMAN
from game.parts import controls
from game.parts.dialogs import BUTTON_HEIGHT, Choices, MenuScreen, sheet
from game.parts.match.labels import MatchLabels
from game.parts.match.style import style_of
from game.parts.screen import Host, Screen
from game.play.match import AnyMatch, Side, ahead
from game.session.match_recording import MatchRecording
from game.session.result_delay import ResultDelay
from game.session.session import Session
from game.storage import replays
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.intents import Intent, Press
from game.ui.layout import GAP, columns, cut_bottom, cut_right, cut_top
from game.ui.widget import Drawing, Widget
from game.view.look import mix

_GRAPH_HEIGHT = 220


class ResultScreen(Screen):
    """The first of `choices` is the obvious one.

    If it is `escapable`, Esc takes the last. If not, the others ask first.
    """

    floats = True

    def __init__(
        self,
        host: Host,
        session: Session[AnyMatch],
        labels: MatchLabels,
        note: str,
        choices: Choices,
        *,
        escapable: bool = True,
    ) -> None:
        super().__init__(host)
        self._session, self._labels, self._note, self._choices = session, labels, note, choices
        self._escapable, self._saved = escapable, False
        self._delay = ResultDelay()

    def build(self, area: Rect) -> Sequence[Widget]:
        match, (red, blue) = self._session.state, self._labels.names
        text = f"{red} {match.score[0]}, {blue} {match.score[1]}.\n{self._note}"
        colour = theme.TEXT if match.leader is None else match.leader.team.colour
        colour = theme.FOCUS if (match.leader,) == self._labels.humans else colour
        height = _GRAPH_HEIGHT + 14 + 2 * BUTTON_HEIGHT + GAP
        widgets, room = sheet(area, 600, height, self._labels.verdict(match), text, colour)
        widgets.append(Drawing(cut_top(room, _GRAPH_HEIGHT, 14), self._draw_graph))
        (first, act), *others = self._choices.items()
        widgets.append(
            Button(
                cut_top(room, BUTTON_HEIGHT),
                "onward",
                first,
                partial(self._close_and, act),
                primary=True,
            )
        )
        watch, save, *places = columns(room, 2 + len(others))
        widgets.append(
            Button(
                watch,
                "watch replay",
                "Watch replay",
                lambda: self.host.open(self._replay().playback()),
            )
        )
        widgets.append(
            Button(save, "save replay", "Save replay", self._save, enabled=lambda: not self._saved)
        )
        for number, (label, act) in enumerate(others):
            leave = partial(self._close_and, act)
            ask = partial(self._ask, label, leave)
            widgets.append(
                Button(places[number], f"leave {number}", label, leave if self._escapable else ask)
            )
        return widgets

    def back(self) -> None:
        if self._escapable:
            self._close_and(list(self._choices.values())[-1])

    def update(self, elapsed: float) -> bool:
        self._delay.wait(elapsed)
        return False

    def key(self, press: Press) -> None:
        """Enter also places stamps, so it must not count as a choice straight away."""
        if self._delay.done or not press.activates:
            self._delay.wait()
            super().key(press)

    def key_bar(self) -> Sequence[Intent]:
        return controls.CHOOSE, controls.CONFIRM, *[controls.BACK] * self._escapable

    def _close_and(self, act: Callable[[], object]) -> None:
        """Close this screen and the match under it."""
        self.host.pop()
        self.host.pop()
        act()

    def _ask(self, label: str, leave: Callable[[], None]) -> None:
        choices: Choices = {"Play on": lambda: None, label: leave}
        self.host.push(MenuScreen(self.host, f"{label}?", "There is no way back into it.", choices))

    def _replay(self) -> MatchRecording:
        labels = self._labels
        red, blue = (LONE_HUMAN if side is labels.you else labels.names[side] for side in Side)
        return MatchRecording.of(self._session, (red, blue))

    def _save(self) -> None:
        try:
            if not self._saved:
                replays.save(self._replay())
        except BadInput as error:
            self.host.say(f"Not saved. {error}", bad=True)
        else:
            self._saved = True
            self.host.say("Saved. You will find it under Replays on the title menu.")

    def _draw_graph(self, canvas: Canvas, rect: Rect) -> None:
        """Each side's share over time, above a strip in the colour of whoever led."""
        match = self._session.state
        style = style_of(match.mode)
        course = np.array([*style.graph_start, *match.course])
        canvas.box(rect, theme.PAGE, theme.LINE)
        plot = rect.inflate(-28, -16)
        canvas.text(style.graph_title.upper(), cut_top(plot, 20).midleft, 12, theme.DIM, bold=True)
        cut_right(plot, 72)
        length = style.graph_length.format(len(course) - 1)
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
