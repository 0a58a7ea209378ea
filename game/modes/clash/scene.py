"""A Clash as its replay shows it."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.modes.clash import scoreboard
from game.modes.clash.effects import Effects, in_finale
from game.modes.clash.rules import Clash
from game.parts.board.view import BoardView
from game.parts.match.labels import MatchLabels
from game.parts.screen import Screen
from game.session.replay import Playback
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.layout import cut_left, cut_top
from game.ui.widget import Drawing, Widget
from game.view.music import Music
from game.view.tracks import Tracks


class ClashScene:
    def __init__(self, screen: Screen, playback: Playback) -> None:
        host, session = screen.host, playback.session
        self._screen, self._labels = screen, MatchLabels.of_replay(playback.replay)
        self._session: Session[Clash] = session
        view = BoardView(lambda: session.state.board, lambda: host.look.for_teams())
        screen.view = self._view = view
        view.tracks = None if host.settings.tracks == "off" else Tracks()
        view.fit_board()
        yours = [team for seat, team in enumerate(session.state.teams) if seat == self._labels.you]
        self._effects = Effects(host, session, view, yours)
        session.on_step.append(lambda before, after: view.record(before.board, after.board))
        session.on_set_out.append(view.wipe)

    @property
    def music(self) -> Music:
        return self._effects.music

    def update(self, elapsed: float) -> bool:
        moving = self._effects.update(elapsed) | bool(self._view.rings)
        self._view.rings.age(elapsed)
        return self._session.update(elapsed, self._screen.host.budget) or moving

    def build(self, area: Rect) -> Sequence[Widget]:
        area = area.inflate(-28, 0)
        side = cut_left(area, scoreboard.CARD_WIDTH, 12)
        back = cut_top(side, scoreboard.HEADER_HEIGHT, 0).inflate(0, -52)
        widgets = [
            Drawing(cut_top(area, scoreboard.HEADER_HEIGHT, 0), self._draw_header),
            Button(back, "back", "Back", self._screen.back, icon=Icon.LEFT),
        ]
        for seat in range(len(self._labels.names)):
            card = cut_top(side, scoreboard.CARD_HEIGHT)
            widgets.append(Drawing(card, partial(self._draw_team, seat)))
        return [self._view.place(area), Drawing(area, self._draw_effects), *widgets]

    def _draw_effects(self, canvas: Canvas, rect: Rect) -> None:
        with canvas.clipped(rect):
            self._effects.draw(canvas)

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        match = self._session.state
        goal = f"{self._labels.verdict(match.winner)}. {match.summary}" if match.over else "Replay"
        scoreboard.draw_header(canvas, rect, match, goal, urgent=in_finale(match))

    def _draw_team(self, seat: int, canvas: Canvas, rect: Rect) -> None:
        canvas.box(rect, theme.PANEL, theme.LINE)
        team = self._session.state.teams[seat]
        name, note = self._labels.names[seat], team.name.title()
        scoreboard.draw_team(canvas, rect, self._session.state, team, name, note)
