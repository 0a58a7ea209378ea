"""What surrounds a match's board: the scoreboard, the caption, and the pause and speed controls."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from pygame import Rect

from game.rules.match import AnyMatch, Pair, Side
from game.screens import controls
from game.screens.board_view import BoardView
from game.screens.dialogs import pause_menu
from game.screens.match.effects import Effects
from game.screens.match.faces import Mood, draw_face
from game.screens.match.labels import MatchLabels
from game.screens.readouts import draw_notice, draw_shares
from game.screens.replay import SpeedControls, clip_choice
from game.screens.screen import Host, Screen, toggle_mute
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent
from game.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget
from game.view import painter
from game.view.look import Look, mix

_HEADER, _WIDE = 90, 1000
_FACE, _SCORE_WIDTH = 54, 112
_JUMP_SECONDS = 0.3


class FrameStyle(NamedTuple):
    goal: str
    clock: Callable[[int], str]
    """Gives the clock's text for a tick."""
    share: str
    """The label of a side's share of what is fought over, with `{}` for the number."""
    panel_widths: tuple[int, int]
    """The width of a side panel in a narrow window, and in a wide one."""
    panel_sides: Collection[int] = tuple(Side)
    """The sides that have a panel. On any other, the board reaches the window's edge."""
    draw_middle: Callable[[Canvas, Rect], None] | None = None
    """If given, it is drawn in place of the clock and the share bar."""


class MatchFrame:
    def __init__(
        self,
        screen: Screen,
        session: Session[Any],
        view: BoardView,
        labels: MatchLabels,
        style: FrameStyle,
        *,
        silent: bool = False,
    ) -> None:
        self._screen, self._session, self._view = screen, session, view
        self._labels, self._style = labels, style
        sound = (lambda cue, across: None) if silent else screen.host.sound
        self.effects = Effects(view, sound, labels.humans)
        self._scores = _Scores(labels.names, session.state.score)
        session.on_step.append(self._stepped)
        session.on_seek_start.append(view.wipe)
        session.on_result.append(lambda: labels.conclude(session))
        session.running = not (session.state.over or labels.remote)
        view.fit_board()

    def update(self, elapsed: float) -> bool:
        moving = self.effects.age(elapsed) | bool(self._view.rings)
        self._view.rings.age(elapsed)
        moving |= self._session.update(elapsed, self._screen.host.budget)
        return self._scores.follow(self._session.state.score, elapsed) or moving

    def build(
        self,
        area: Rect,
        side_panels: Callable[[Rect, Rect], Sequence[Widget]] = lambda left, right: (),
        below: Callable[[Rect], Sequence[Widget]] = lambda area: (),
    ) -> list[Widget]:
        """`side_panels` builds red's and blue's, and `below` takes its room from the board."""
        area = Rect(14, 0, area.width - 28, area.height)
        panel_width = self._style.panel_widths[area.width >= _WIDE]
        header = cut_top(area, _HEADER, 0)
        left, right = (
            cut(area, panel_width, 12) if side in self._style.panel_sides else Rect(0, 0, 0, 0)
            for side, cut in zip(Side, (cut_left, cut_right), strict=True)
        )
        label, icon = ("Back", Icon.LEFT) if self._labels.replay else ("Menu", Icon.MENU)
        place = cut_left(header, panel_width, 12).inflate(0, -52)
        widgets = [
            Button(place, "back", label, self._screen.back, icon=icon),
            Drawing(cut_right(header, panel_width, 12), self._draw_caption),
            Drawing(header, self._draw_header),
            *below(area),
            *side_panels(left, right),
            Drawing(area, self._draw_notice),
        ]
        for widget in widgets:  # Each has a key, and the arrows must never leave the board.
            widget.focusable = False
        return [self._view.place(area), *widgets]

    def _stepped(self, before: AnyMatch, after: AnyMatch) -> None:
        self._view.record(before.board, after.board)
        self.effects.stepped(before, after)

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        match, style, labels = self._session.state, self._style, self._labels
        goal = f"{labels.verdict(match.leader)}." if match.over else style.goal
        at = rect.centerx, rect.bottom - 13
        canvas.text(goal, at, 14, theme.DIM, "center", width=rect.width)
        room = Rect(rect.left, rect.top + 8, rect.width, 56)
        self._scores.draw(canvas, room, match, self._view.look())
        if style.draw_middle:
            style.draw_middle(canvas, room)
            return
        clock = style.clock(match.tick)
        canvas.text(clock, cut_top(room, 28).center, 22, anchor="center", bold=True)
        _draw_share_bar(canvas, cut_top(room, 18), match, style.share)

    def _draw_notice(self, canvas: Canvas, rect: Rect) -> None:
        draw_notice(canvas, rect, self._labels.notice())

    def _draw_caption(self, canvas: Canvas, rect: Rect) -> None:
        match, labels = self._session.state, self._labels
        figure = f"{labels.running_score(match):,}" if labels.running_score else ""
        _draw_caption(canvas, rect, match.level.name, labels.caption, figure)


class _Scores:
    """Each side's face, name and score. A score jumps when it rises."""

    def __init__(self, names: tuple[str, ...], score: Pair) -> None:
        self._names, self._score = names, score
        self._jumps = [0.0, 0.0]

    def follow(self, score: Pair, elapsed: float) -> bool:
        """Let time pass, and say whether either score is still jumping."""
        moving = any(self._jumps)
        for side in Side:
            risen = score[side] > self._score[side]
            self._jumps[side] = 1 if risen else max(0, self._jumps[side] - elapsed / _JUMP_SECONDS)
        self._score = score
        return moving

    def draw(self, canvas: Canvas, room: Rect, match: AnyMatch, look: Look) -> None:
        """The two scores take their space from both ends of `room`."""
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


def _draw_share_bar(canvas: Canvas, bar: Rect, match: AnyMatch, share: str) -> None:
    draw_shares(canvas, bar, {side.team: match.shares[side] for side in Side}, ticks=True)
    ends = (bar.move(10, 0).midleft, "midleft"), (bar.move(-10, 0).midright, "midright")
    for amount, (at, anchor) in zip(match.shares, ends, strict=True):
        ink = theme.PAGE if any(match.shares) else theme.DIM
        canvas.text(share.format(amount), at, theme.SMALL, ink, anchor, bold=True)


def _draw_caption(canvas: Canvas, rect: Rect, title: str, caption: str, figure: str = "") -> None:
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


class MatchControls:
    def __init__(self, host: Host, session: Session[Any], labels: MatchLabels) -> None:
        self._host, self._session, self._labels = host, session, labels
        self._watching = not (labels.humans or labels.remote)
        self._speed = SpeedControls(session, session.toggle, lambda: not session.state.over)

    def back(self) -> None:
        if self._session.state.over:
            self._session.result_delay.wait()
        else:
            text = self._labels.pause_text
            clip = clip_choice(self._host, self._session, self._labels.players)
            self._host.push(pause_menu(self._host, text, {**self._labels.menu, **clip}))

    def bindings(self) -> Bindings:
        mute = {controls.MUTE: partial(toggle_mute, self._host)}
        if self._watching:
            return {**mute, **self._speed.bindings()}
        return mute if self._labels.remote else {**mute, controls.PLAY: self._session.toggle}

    def key_bar(self, playing_keys: Sequence[Intent]) -> Sequence[Intent]:
        keys = self._speed.keys if self._watching else playing_keys
        if self._labels.remote:
            keys = [key for key in playing_keys if self._labels.humans and key != controls.PLAY]
        return *keys, controls.MUTE, controls.HELP, controls.MENU

    def build(self, area: Rect) -> Sequence[Widget]:
        """The speed controls, if any, take their room from the bottom of `area`."""
        return self._speed.build(cut_bottom(area, 36)) if self._watching else []
