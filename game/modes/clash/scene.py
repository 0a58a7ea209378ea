"""A Clash on screen: the effects and figures of any match, and the scene of a replay."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import takewhile

import pygame
from pygame import Rect

from game.engine import Layer
from game.modes.clash.gains import Gains
from game.modes.clash.rules import Clash
from game.screens.board_view import BoardView
from game.screens.match.effects import Callouts, Effects
from game.screens.match.labels import MatchLabels
from game.screens.readouts import draw_gauge, draw_share_bar, draw_tag
from game.screens.screen import Host, Screen
from game.session.replay import Playback
from game.session.session import Session
from game.session.state import Input
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.layout import cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget
from game.view.look import mix
from game.view.music import SILENCE, Music
from game.view.synth import Cue
from game.view.tracks import Tracks

FINALE = 150
"""The last generations, in which a bomb decides the most."""
_THEME = 3
_COUNTED, _COUNT_EVERY = 75, 15
_FRAMED_FOR, _VERDICT_SECONDS = 15, 2.5
_CLEAR_LEAD = 10
"""A smaller lead changes hands too often to be worth a sound."""
HEADER_HEIGHT, CARD_WIDTH, CARD_HEIGHT = 90, 128, 130


def in_finale(match: Clash) -> bool:
    left = match.settings.limit - match.tick
    return left <= min(FINALE, match.tick) and not match.over


class ClashEffects:
    def __init__(
        self, host: Host, session: Session[Clash], view: BoardView, humans: Collection[int]
    ) -> None:
        self._session, self._view, self._effects = session, view, Effects(view, host.sound, humans)
        self.gains = Gains(
            session.state, [session.state.teams[seat] for seat in humans] or session.state.teams
        )
        self.callouts = Callouts(view)
        self._behind = False
        self._leader: Layer | None = None
        session.on_input.append(self._dropped)
        session.on_step += [self._stepped, self._judge]
        session.on_seek.append(lambda before: self.gains.begin(session.state))

    def update(self, elapsed: float) -> bool:
        return self._effects.age(elapsed) | self.callouts.age(elapsed)

    @property
    def music(self) -> Music:
        """It rises as time runs out, and while a rival is ahead."""
        match = self._session.state
        if match.over:
            return SILENCE
        if in_finale(match):
            return Music(_THEME, 1)
        danger = 0.25 + 0.4 * match.tick / match.settings.limit + 0.25 * self._behind
        return Music(_THEME, danger if self._session.running else 0)

    def draw(self, canvas: Canvas) -> None:
        """Recent drops are framed, because five new cells are lost in a soup."""
        camera, since = self._view.camera, self._session.state.tick - _FRAMED_FOR
        for tick, _, (team, squares) in reversed(self._session.inputs):
            if tick <= since:
                break
            frame = camera.rect(squares.bounds().grown(2))
            pygame.draw.rect(canvas.surface, team.colour, frame, canvas.px(2), canvas.px(10))
        for team, box, cells in self.gains.fronts:
            area = self._view.area_of(box)
            canvas.box(area, line=mix(team.colour, theme.PAGE, 0.45), radius=12)
            draw_tag(
                canvas,
                f"{team.name.title()} +{cells}",
                area.move(0, 4).midtop,
                "midtop",
                team.colour,
            )
        self._view.sparks.draw(canvas.surface, camera)
        self.callouts.draw(canvas)

    def _judge(self, before: Clash, after: Clash) -> None:
        made = takewhile(lambda one: one.tick == before.tick, reversed(self._session.inputs))
        for team, box, cells in self.gains.follow(after, [one.move for one in made][::-1]):
            colour = mix(team.colour, theme.TEXT, 0.5) if cells > 0 else theme.DIM
            self.callouts.say(f"This drop: {cells:+}", box, colour, 22, _VERDICT_SECONDS)

    def _dropped(self, one: Input) -> None:
        team, squares = one.move
        self._effects.placed(self._session.state.teams.index(team), squares.bounds(), sparks=14)

    def _stepped(self, before: Clash, after: Clash) -> None:
        leader, left = after.leader, after.settings.limit - after.tick
        cue, good = self._effects.cue, self._effects.is_good_news(after.winner)
        if after.over:
            cue(Cue.VICTORY if good else Cue.DEFEAT)
        elif in_finale(after) and not in_finale(before):
            cue(Cue.WARNING)
        elif left <= _COUNTED and left % _COUNT_EVERY == 0:
            cue(Cue.COUNT)
        elif leader and leader != self._leader and after.lead(leader) >= _CLEAR_LEAD:
            cue(Cue.LEAD_WON if good else Cue.LEAD_LOST)
            self._leader, self._behind = leader, not good


def draw_header(canvas: Canvas, rect: Rect, match: Clash, labels: MatchLabels, goal: str) -> None:
    settings, top, urgent = match.settings, rect.top + 24, in_finale(match)
    if match.over:
        goal = f"{labels.verdict(match.winner)}. {match.summary}"
    canvas.text(
        settings.level.name, (rect.left + 4, top), 17, bold=True, width=rect.width // 3 - 20
    )
    if urgent:
        clock = f"{settings.limit - match.tick:,} to go"
        canvas.text(clock, (rect.centerx, top), 32, theme.FOCUS, "center", bold=True)
    else:
        clock = f"Generation {match.tick:,} of {settings.limit:,}"
        canvas.text(clock, (rect.centerx, top), 20, anchor="center", bold=True)
    population = f"Population {match.board.population:,}"
    canvas.text(population, (rect.right - 4, top), colour=theme.DIM, anchor="midright")
    bar = Rect(rect.left + 4, rect.top + 45, rect.width - 8, 14)
    draw_share_bar(canvas, bar, match.board, ticks=True)
    colour = theme.FOCUS if urgent else theme.DIM
    canvas.text(goal, (rect.centerx, rect.top + 76), 14, colour, "center", width=rect.width)


def draw_team(
    canvas: Canvas, rect: Rect, match: Clash, team: Layer, name: str, note: str, trend: int
) -> None:
    room, leading = rect.inflate(-20, -16), team == match.leader
    title = cut_top(room, 18, 2)
    canvas.text(name.upper(), title.midleft, 15, team.colour, bold=True, width=room.width)
    cells, colour = match.populations[team.name], theme.FOCUS if leading else theme.TEXT
    size = 40 if cells < 10_000 else 24
    canvas.text(f"{cells:,}", cut_top(room, 42, 2).midleft, size, colour, bold=True)
    line, ink = cut_top(room, 14, 5), theme.GOOD if trend > 0 else theme.BAD if trend else theme.DIM
    canvas.text(f"{trend:+}", cut_right(line, 36, 0).midright, 14, ink, "midright", bold=True)
    canvas.text(note, line.midleft, theme.SMALL, theme.DIM, width=line.width)
    left, line = match.reserves[team.name], cut_top(room, 16, 5)
    canvas.text("To drop", line.midleft, theme.SMALL, theme.DIM)
    canvas.text(str(left), line.midright, anchor="midright", bold=True)
    draw_gauge(canvas, cut_top(room, 8), left / max(1, match.settings.reserve), team.colour)


class ClashScene:
    def __init__(self, screen: Screen, playback: Playback) -> None:
        host, session = screen.host, playback.session
        self._screen, self._labels = screen, MatchLabels.of_replay(playback.replay)
        self._session: Session[Clash] = session
        view = BoardView(lambda: session.state.board, lambda: host.look.for_teams())
        screen.view = self._view = view
        view.tracks = None if host.settings.tracks == "off" else Tracks()
        view.fit_board()
        yours = [] if self._labels.you is None else [self._labels.you]
        self._effects = ClashEffects(host, session, view, yours)
        session.on_step.append(lambda before, after: view.record(before.board, after.board))
        session.on_seek_start.append(view.wipe)

    @property
    def music(self) -> Music:
        return self._effects.music

    def update(self, elapsed: float) -> bool:
        moving = self._effects.update(elapsed) | bool(self._view.rings)
        self._view.rings.age(elapsed)
        return self._session.update(elapsed, self._screen.host.budget) or moving

    def build(self, area: Rect) -> Sequence[Widget]:
        area = area.inflate(-28, 0)
        side = cut_left(area, CARD_WIDTH, 12)
        back = cut_top(side, HEADER_HEIGHT, 0).inflate(0, -52)
        widgets = [
            Drawing(cut_top(area, HEADER_HEIGHT, 0), self._draw_header),
            Button(back, "back", "Back", self._screen.back, icon=Icon.LEFT),
        ]
        for seat in range(len(self._labels.names)):
            card = cut_top(side, CARD_HEIGHT)
            widgets.append(Drawing(card, partial(self._draw_team, seat)))
        return [self._view.place(area), Drawing(area, self._draw_effects), *widgets]

    def _draw_effects(self, canvas: Canvas, rect: Rect) -> None:
        with canvas.clipped(rect):
            self._effects.draw(canvas)

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        draw_header(canvas, rect, self._session.state, self._labels, "Replay")

    def _draw_team(self, seat: int, canvas: Canvas, rect: Rect) -> None:
        canvas.box(rect, theme.PANEL, theme.LINE)
        team = self._session.state.teams[seat]
        name, note = self._labels.names[seat], team.name.title()
        draw_team(
            canvas,
            rect,
            self._session.state,
            team,
            name,
            note,
            self._effects.gains.trends[team.name],
        )
