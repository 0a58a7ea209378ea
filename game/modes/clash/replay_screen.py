"""Watching a Clash again."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.engine import Layer
from game.formats.replay import LONE_HUMAN
from game.modes.clash import scoreboard
from game.modes.clash.effects import Effects, in_finale
from game.modes.clash.lineup import verdict
from game.modes.clash.match_screen import SPEED
from game.modes.clash.rules import Clash
from game.parts.board.view import BoardView
from game.parts.match.labels import MatchLabels
from game.parts.match.match_controls import MatchControls
from game.parts.screen import Host, Screen
from game.session.recording import Playback
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent, Press
from game.ui.layout import cut_left, cut_top
from game.ui.widget import Drawing, Widget
from game.view.music import Music
from game.view.tracks import Tracks


class ClashReplayScreen(Screen):
    help_page = "clash"
    session: Session[Clash]
    view: BoardView

    def __init__(self, host: Host, playback: Playback) -> None:
        super().__init__(host)
        self.session = session = playback.session
        self._names = dict(zip(session.state.teams, playback.players, strict=True))
        self.view = view = BoardView(lambda: session.state.board, lambda: host.look.for_teams())
        view.tracks = None if host.settings.tracks == "off" else Tracks()
        view.fit_board()
        yours = [team for team, name in self._names.items() if name == LONE_HUMAN]
        self._effects = Effects(host, session, view, yours)
        labels = MatchLabels(("", ""), replay=True)
        self._controls = MatchControls(host, session, labels, SPEED, leap=5 * SPEED)
        session.on_step.append(lambda before, after: view.record(before.board, after.board))
        session.on_set_out.append(view.wipe)
        session.running = not session.state.over

    @property
    def music(self) -> Music:
        return self._effects.music

    def update(self, elapsed: float) -> bool:
        moving = self._effects.update(elapsed) | bool(self.view.rings)
        self.view.rings.age(elapsed)
        return self.session.update(elapsed, self.host.budget) or moving

    def key(self, press: Press) -> None:
        """The arrows skip, until Tab has taken the focus to a control."""
        (self.shortcut if self.view.focused and press.direction else super().key)(press)

    def bindings(self) -> Bindings:
        return {**super().bindings(), **self._controls.bindings()}

    def key_bar(self) -> Sequence[Intent]:
        return self._controls.key_bar(())

    def build(self, area: Rect) -> Sequence[Widget]:
        area = area.inflate(-28, 0)
        side = cut_left(area, scoreboard.CARD_WIDTH, 12)
        back = cut_top(side, scoreboard.HEADER_HEIGHT, 0).inflate(0, -52)
        widgets = [
            Drawing(cut_top(area, scoreboard.HEADER_HEIGHT, 0), self._draw_header),
            *self._controls.build(area),
            Button(back, "back", "Back", self.back, icon=Icon.LEFT),
        ]
        for team in self._names:
            card = cut_top(side, scoreboard.CARD_HEIGHT)
            widgets.append(Drawing(card, partial(self._draw_team, team)))
        return [self.view.place(area), Drawing(area, self._draw_effects), *widgets]

    def _draw_effects(self, canvas: Canvas, rect: Rect) -> None:
        with canvas.clipped(rect):
            self._effects.draw(canvas)

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        match = self.session.state
        goal = f"{verdict(match.leader, self._names)}. {match.summary}" if match.over else "Replay"
        scoreboard.draw_header(canvas, rect, match, goal, urgent=in_finale(match))

    def _draw_team(self, team: Layer, canvas: Canvas, rect: Rect) -> None:
        canvas.box(rect, theme.PANEL, theme.LINE)
        name, note = self._names[team], team.name.title()
        scoreboard.draw_team(canvas, rect, self.session.state, team, name, note)
