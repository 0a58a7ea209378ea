"""How a Clash went: the verdict, the teams in order, and what to do next."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.engine import Layer
from game.modes.clash.lineup import Lineup, verdict
from game.modes.clash.recording import ClashRecording
from game.modes.clash.rules import Clash
from game.parts import controls
from game.parts.dialogs import BUTTON_HEIGHT, Choices, menu, menu_height
from game.parts.fireworks import Fireworks
from game.parts.readouts import draw_gauge
from game.parts.replay_buttons import ReplayButtons
from game.parts.screen import Host, Screen
from game.session.session import Session
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.intents import Intent
from game.ui.layout import GAP, centred, columns, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget, note, plate

_WIDTH, _ROW = 460, 36


class ClashResultScreen(Screen):
    floats = True

    def __init__(
        self, host: Host, session: Session[Clash], lineup: Lineup, choices: Choices
    ) -> None:
        """The first of `choices` is the obvious one."""
        super().__init__(host)
        self.form.wraps = True
        self._match, self._names, self._choices = session.state, lineup.names, choices
        recording = partial(ClashRecording.of, session, tuple(self._names.values()))
        self._replay_buttons = ReplayButtons(host, recording)
        winner = self._match.leader
        self._colour = winner.colour if winner else theme.TEXT
        self._fireworks = Fireworks(
            self._colour, calm=host.look.calm or winner not in lineup.humans
        )

    def update(self, elapsed: float) -> bool:
        return self._fireworks.update(elapsed)

    def key_bar(self) -> Sequence[Intent]:
        return controls.CHOOSE, controls.CONFIRM, controls.TO_BOARD

    def draw_backdrop(self, canvas: Canvas) -> None:
        super().draw_backdrop(canvas)
        self._fireworks.draw(canvas, canvas.rect)

    def build(self, area: Rect) -> Sequence[Widget]:
        match = self._match
        height = 110 + _ROW * len(match.teams) + menu_height(self._choices) + GAP + BUTTON_HEIGHT
        room = centred(area, _WIDTH, height)
        widgets: list[Widget] = [
            plate(room.inflate(48, 44)),
            Drawing(cut_top(room, 60), self._draw_verdict),
            note(cut_top(room, 20, 10), match.summary, 14, centred=True),
        ]
        for team in sorted(match.teams, key=lambda team: -match.populations[team.name]):
            widgets.append(Drawing(cut_top(room, _ROW, 0), partial(self._draw_team, team)))
        cut_top(room, 0, 14)
        buttons = menu(self.host, room, self._choices)
        buttons[0].primary = True
        replay = self._replay_buttons.build(*columns(cut_top(room, BUTTON_HEIGHT), 2))
        return [*widgets, *buttons, *replay]

    def _draw_verdict(self, canvas: Canvas, rect: Rect) -> None:
        text = verdict(self._match.leader, self._names)
        canvas.text(text, rect.center, 52, self._colour, "center", bold=True, width=rect.width)

    def _draw_team(self, team: Layer, canvas: Canvas, rect: Rect) -> None:
        populations, row = self._match.populations, rect.copy()
        name, cells = self._names[team].upper(), populations[team.name]
        canvas.text(name, cut_left(row, 104).midleft, 16, team.colour, bold=True)
        canvas.text(f"{cells:,}", cut_right(row, 76).midright, 24, anchor="midright", bold=True)
        draw_gauge(canvas, row.inflate(0, -20), cells / max(1, *populations.values()), team.colour)
