"""How a match went: the verdict, the two players, and what to do next."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.formats.replay import LONE_HUMAN
from game.parts import controls
from game.parts.board.tools import draw_cells
from game.parts.dialogs import Choices, MenuScreen
from game.parts.fireworks import Fireworks
from game.parts.match.chart import draw_chart
from game.parts.match.faces import Mood, character, draw_face
from game.parts.match.labels import MatchLabels
from game.parts.match.style import style_of
from game.parts.replay_buttons import ReplayButtons
from game.parts.screen import Host, Screen
from game.play.match import AnyMatch, Side
from game.session.match_recording import MatchRecording
from game.session.result_delay import ResultDelay
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent, Press
from game.ui.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget, note, plate

_PRIZES = 76
_COUNTING = 0.7
"""The seconds that the scores take to run up."""
_CHART = Intent("chart", "c pad:y", "Chart")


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
        self._escapable, self._replay_buttons = escapable, ReplayButtons(host, self._replay)
        self._delay = ResultDelay()
        match = session.state
        self._prizes = style_of(match.mode).award(host, match, labels)
        cheered = match.leader is not None and (match.leader in labels.humans or not labels.humans)
        colour = theme.TEXT if match.leader is None else match.leader.team.colour
        self._colour = theme.FOCUS if cheered and labels.you is not None else colour
        self._fireworks = Fireworks(colour, calm=host.look.calm or not cheered)
        self._age = _COUNTING * host.look.calm
        self._charted = False

    def build(self, area: Rect) -> Sequence[Widget]:
        whole = centred(area, 760, 468 + _PRIZES * bool(self._prizes))
        room = whole.inflate(-56, -48)
        widgets: list[Widget] = [
            plate(whole),
            Drawing(cut_top(room, 84), self._draw_verdict),
        ]
        widgets.append(Drawing(cut_top(room, 196, 8), self._draw_middle))
        widgets.append(note(cut_top(room, 24, 10), self._note, 16, centred=True))
        if self._prizes:
            widgets.append(Drawing(cut_top(room, _PRIZES - 12, 12), self._draw_prizes))
        (first, act), *others = self._choices.items()
        onward = partial(self._close_and, act)
        widgets.append(Button(cut_top(room, 46), "onward", first, onward, primary=True))
        chart, watch, save, *places = columns(room, 3 + len(others))
        widgets += [
            switch := Button(chart, "chart", "Chart", self._toggle_chart),
            *self._replay_buttons.build(watch, save),
        ]
        switch.chosen = lambda: self._charted
        for number, (label, act) in enumerate(others):
            leave = partial(self._close_and, act)
            ask = partial(self._ask, label, leave)
            widgets.append(
                Button(places[number], f"leave {number}", label, leave if self._escapable else ask)
            )
        return widgets

    def draw_backdrop(self, canvas: Canvas) -> None:
        super().draw_backdrop(canvas)
        self._fireworks.draw(canvas, canvas.rect)

    def bindings(self) -> Bindings:
        return {**super().bindings(), _CHART: self._toggle_chart}

    def back(self) -> None:
        if self._escapable:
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
        return controls.CHOOSE, controls.CONFIRM, _CHART, *[controls.BACK] * self._escapable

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
        alone = None if labels.remote else labels.you
        red, blue = (LONE_HUMAN if side is alone else labels.names[side] for side in Side)
        return MatchRecording.of(self._session, (red, blue))

    def _toggle_chart(self) -> None:
        self._charted = not self._charted

    def _draw_verdict(self, canvas: Canvas, rect: Rect) -> None:
        verdict = self._labels.verdict(self._session.state).upper()
        canvas.text(verdict, rect.center, 68, self._colour, "center", bold=True, width=rect.width)

    def _draw_middle(self, canvas: Canvas, rect: Rect) -> None:
        """The two players or, at a press, the chart."""
        match = self._session.state
        if self._charted:
            draw_chart(match, canvas, rect)
            return
        for side, room in zip(Side, columns(rect, 2, 40), strict=True):
            name, mood, colour = (
                self._labels.names[side],
                Mood.of(side, match.leader),
                side.team.colour,
            )
            if remark := character(name).remark(mood):
                canvas.text(f"“{remark}”", room.move(0, -20).midbottom, 17, colour, "center")
            cut_bottom(room, 44)
            cut = cut_right if side is Side.BLUE else cut_left
            draw_face(canvas, cut(room, 144), name, colour, mood)
            at = room.move(0, -42).center
            canvas.text(name.upper(), at, 20, colour, "center", bold=True, width=room.width)
            points = round(match.score[side] * min(1, self._age / _COUNTING))
            ink = theme.DIM if mood is Mood.GLUM else theme.TEXT
            canvas.text(str(points), room.move(0, 14).center, 72, ink, "center", bold=True)

    def _draw_prizes(self, canvas: Canvas, rect: Rect) -> None:
        canvas.box(rect, theme.PANEL, theme.FOCUS, thickness=2)
        room = centred(rect, min(rect.width, 260 * len(self._prizes)), rect.height - 16)
        for (name, mask), place in zip(self._prizes, columns(room, len(self._prizes)), strict=True):
            draw_cells(canvas, cut_left(place, 56), mask, theme.FOCUS, 9, "")
            canvas.text("NEW STAMP", place.move(0, -12).midleft, 12, theme.FOCUS, bold=True)
            canvas.text(name, place.move(0, 9).midleft, 20, bold=True)
