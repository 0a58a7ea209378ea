"""The Arena screen."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from pygame import Rect

from game.modes.arena import Options
from game.modes.arena.achievements import STANDARD, AchievementFile, Rack, achievements_in
from game.modes.arena.controls import (
    LEFT_KEYS,
    PAD_KEYS,
    PICK_FOUR,
    RIGHT_KEYS,
    SKIP,
    SOLO_KEYS,
    KeySet,
)
from game.modes.arena.launcher import Launcher
from game.modes.arena.lesson import FINAL_TIP, STEPS, Lesson
from game.modes.arena.rack import RackPanel
from game.modes.arena.rules.arena import Arena, Surge
from game.modes.arena.scene import ArenaScene
from game.modes.arena.view import ArenaView
from game.rules import stamps
from game.rules.match import Side
from game.screens import controls
from game.screens.match.frame import MatchControls
from game.screens.match.labels import MatchLabels, Prize
from game.screens.match.result import Chart
from game.screens.screen import Host, Screen
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent, Press, legend
from game.ui.layout import centred, cut_bottom, cut_left, cut_right
from game.ui.pads import Pad
from game.ui.widget import Drawing, Widget
from game.view.music import Music
from game.view.synth import Cue
from game.work import Urgency

_COUNTDOWN = 3


class ArenaScreen(Screen):
    help_page = "arena"
    session: Session[Arena]
    view: ArenaView

    def __init__(self, host: Host, session: Session[Arena], labels: MatchLabels) -> None:
        super().__init__(host)
        self.session, self.labels, humans = session, labels, [*map(Side, labels.humans)]
        self._options: Options = host.settings.modes[Arena.mode]
        fresh = self.match.hills and not (self.match.tick or labels.remote)
        self._taught = bool(len(humans) == 1 and self._options.lesson and fresh)
        self.lesson = Lesson(*humans) if self._taught else None
        keys = [LEFT_KEYS, RIGHT_KEYS] if len(humans) > 1 else [SOLO_KEYS]
        self.launchers = [
            Launcher(*one, self.match) for one in zip(humans, keys, self._racks(), strict=False)
        ]
        self.view = ArenaView(host, session, self.launchers, self._fire)
        self._scene = ArenaScene(self, session, labels, self.view)
        self._controls = MatchControls(host, session, labels)
        self._panels = {
            one.side: RackPanel(one, session, self.view, partial(self._take_surge, one))
            for one in self.launchers
        }
        self._countdown = float(_COUNTDOWN if humans and not self.lesson else 0)
        self._counted = 0
        session.waiting = self._waiting
        session.on_step.append(self._teach)
        session.on_end.append(self._award)
        if self.lesson:
            session.on_input.append(self.lesson.note)
        if remote := labels.remote:
            self.view.sent = lambda: remote.pending_move
            remote.on_refusal += [partial(self._refuse, one) for one in self.launchers]

    @property
    def match(self) -> Arena:
        return self.session.state

    @property
    def paused(self) -> bool:
        return not (self.session.running or self.match.over or self.labels.remote)

    @property
    def music(self) -> Music:
        return self._scene.music

    def update(self, elapsed: float) -> bool:
        moved = self._scene.update(elapsed)
        if self._countdown > 0 and not self.paused:
            self._count_down(elapsed)
            moved = True
        for launcher in self.launchers:
            before = launcher.refusal, launcher.square
            launcher.update(elapsed, self.host.devices.holds, self._pads(launcher))
            seconds = self.host.budget.seconds(Urgency.SOON) / len(self.launchers)
            moved |= launcher.update_forecast(self.match, seconds)
            moved |= before != (launcher.refusal, launcher.square)
        return moved

    def key(self, press: Press) -> None:
        for launcher in self.launchers:
            if press.pad and press.pad not in self._pads(launcher):
                continue
            if launcher.steer(press):
                return
            for intent, act in self._actions(launcher, PAD_KEYS).items() if press.pad else ():
                if press.means(intent):
                    act()
                    return
        self.shortcut(press)

    def back(self) -> None:
        self._controls.back()

    def lose_focus(self) -> None:
        super().lose_focus()
        if self.launchers:
            self.session.stop()

    def bindings(self) -> Bindings:
        bindings = {**super().bindings(), **self._controls.bindings(), SKIP: self._end_lesson}
        for launcher in self.launchers:
            bindings |= self._actions(launcher, launcher.keys)
        return bindings

    def key_bar(self) -> Sequence[Intent]:
        keys: Sequence[Intent] = controls.PLACE, PICK_FOUR, legend("Wheel", "Turn"), controls.FLIP
        if self.host.devices.by_pad:
            keys = (
                *PAD_KEYS[1:3],
                PICK_FOUR,
                *(PAD_KEYS[3:6] if self.match.hills else PAD_KEYS[3:5]),
            )
        elif len(self.launchers) > 1:
            keys = legend("Click", "Blue places"), legend("Wheel", "Blue turns")
        elif any(launcher.by_keyboard for launcher in self.launchers):
            keys = SOLO_KEYS.move, SOLO_KEYS.place, PICK_FOUR, controls.TURN, controls.FLIP
        return self._controls.key_bar([*keys, controls.PLAY if self.paused else controls.PAUSE])

    def build(self, area: Rect) -> Sequence[Widget]:
        widgets = self._scene.build(area, self._side_panels, self._below)
        return [*widgets, Drawing(self.view.rect, self._draw_notice)]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if not self.paused:
            self.view.draw_refusals(canvas)

    def _racks(self) -> list[Rack]:
        """A match that is taken up again keeps the stamps that have been used in it."""
        if self._taught or not self.match.hills:
            return [STANDARD] * 2
        achievements, chosen = AchievementFile(), (self._options.rack, self._options.second_rack)
        return [
            achievements.rack(names, [kind for user, kind in self.match.used if user == side])
            for side, names in zip(self.labels.humans, chosen, strict=False)
        ]

    def _award(self) -> None:
        labels = self.labels
        if labels.you is not None and labels.bots:
            earned = AchievementFile().award(
                achievements_in(self.match, Side(labels.you), labels.bots[0])
            )
            labels.prizes.extend(
                Prize(str(one).title(), stamps.posed(one, 1).mask) for one in earned
            )

    def _pads(self, launcher: Launcher) -> Sequence[Pad]:
        """With two players, red has the first gamepad, since blue has the mouse."""
        player = self.launchers.index(launcher)
        return self.host.devices.pad_slots.of_player(player, len(self.launchers))

    def _actions(self, launcher: Launcher, keys: KeySet) -> Bindings:
        fire, surge = partial(self._fire, launcher), partial(self._take_surge, launcher)
        return launcher.bindings(keys, fire, surge)

    def _side_panels(self, *areas: Rect) -> Sequence[Widget]:
        shared, panels = len(self.launchers) > 1, self._panels.items()
        return [one for side, panel in panels for one in panel.build(areas[side], shared=shared)]

    def _below(self, area: Rect) -> Sequence[Widget]:
        """The lesson has room of its own, and keeps it, so that the board never moves."""
        if not self._taught:
            return self._controls.build(area)
        strip = cut_bottom(area, 56)
        skip = cut_right(strip.inflate(-24, -24), 96)
        button = Button(skip, SKIP.id, f"Skip ({SKIP.cap})", self._end_lesson)
        return [Drawing(strip, self._draw_lesson), *[button] * bool(self.lesson)]

    def _waiting(self) -> bool:
        return self._countdown > 0 or bool(self.lesson and self.lesson.pauses_match(self.match))

    def _take_surge(self, launcher: Launcher) -> None:
        if not self.match.hills:
            return
        if refusal := self.match.move_error(Surge(launcher.side, *launcher.square)):
            self._refuse(launcher, refusal)
        else:
            launcher.surging = not launcher.surging

    def _fire(self, launcher: Launcher) -> None:
        remote = self.labels.remote
        if self.match.over:
            self.session.result_delay.renew()  # Still firing, so the result would go unread.
        elif self.paused:
            self.session.toggle()
        elif self._countdown > 0 or (remote and remote.paused):
            self._refuse(launcher, "Wait for the start.")
        elif remote and remote.move_pending:
            self._refuse(launcher, "One stamp a second at most.")
        elif self.lesson and (reminder := self.lesson.move_error(launcher.move)):
            self._refuse(launcher, reminder)
        elif refusal := self.match.move_error(launcher.move):
            self._refuse(launcher, refusal)
        else:
            play = remote.play if remote else partial(self.session.act, seat=launcher.side)
            play(launcher.move)
            launcher.refusal, launcher.surging = "", False

    def _refuse(self, launcher: Launcher, reason: str) -> None:
        launcher.refuse(reason)
        self._scene.frame.effects.cue(Cue.REFUSE, launcher.side)

    def _count_down(self, elapsed: float) -> None:
        self._countdown -= elapsed
        if self.labels.remote and self.match.tick:  # The server has started.
            self._countdown = 0
        number = max(0, ceil(self._countdown))
        if number != self._counted or not number:
            self._counted = number
            self._scene.frame.effects.cue(Cue.COUNT if number else Cue.GO)

    def _teach(self, before: Arena, after: Arena) -> None:
        if self.lesson:
            self.lesson.follow(after)
            if self.lesson.finished:
                self._end_lesson()

    def _end_lesson(self) -> None:
        if self.lesson:
            self.lesson, self._options.lesson = None, False
            self._countdown = 0 if self.session.inputs else _COUNTDOWN
            self.rebuild()

    def _draw_notice(self, canvas: Canvas, rect: Rect) -> None:
        """Label the homes, and show the countdown, the verdict or that the match is paused."""
        board = self.view.area_of(self.match.board.box)
        if not self.match.generation:
            for launcher in self.launchers:
                name = "YOUR HOME" if len(self.launchers) == 1 else f"{launcher.side} HOME".upper()
                home = self.view.area_of(self.match.home(launcher.side))
                at = home.centerx, home.bottom - 28
                canvas.text(name, at, 20, launcher.side.team.colour, "center", bold=True)
        if self.match.over and self.launchers:
            canvas.box(plate := centred(rect, 340, 84), theme.PAGE, theme.LINE, radius=12)
            verdict = self.labels.verdict(self.match.leader)
            canvas.text(verdict, plate.center, 36, theme.FOCUS, "center", bold=True)
        elif self.paused and self.launchers:  # Off the board, where a pause is spent aiming.
            canvas.box(board.inflate(10, 10), line=theme.FOCUS, thickness=3)
            plate = Rect(0, 0, 560, 24)
            plate.midbottom = canvas.rect.centerx, rect.top
            canvas.box(plate, theme.FOCUS, radius=6)
            text = f"Paused. You can aim. Click, or press {controls.PLAY.cap}, to go on."
            canvas.text(text, plate.center, 16, theme.PAGE, "center", bold=True)
        elif self._countdown > 0:
            canvas.box(centred(rect, 140, 140), theme.PAGE, theme.LINE, radius=70, thickness=2)
            number = str(ceil(self._countdown))
            canvas.text(number, rect.center, 88, theme.FOCUS, "center", bold=True)

    def _draw_lesson(self, canvas: Canvas, rect: Rect) -> None:
        lesson, room = self.lesson, rect.inflate(-28, -12)
        canvas.box(rect, theme.PANEL, theme.FOCUS if lesson else theme.LINE, 10, 2)
        if lesson:
            step = f"{lesson.number + 1} of {len(STEPS)}"
            canvas.text(step, cut_left(room, 60).midleft, 18, theme.FOCUS, bold=True)
            cut_right(room, 100)
        text = lesson.text if lesson else FINAL_TIP
        lines = min(2, len(canvas.wrap(text, room.width, 16)))
        canvas.paragraph(text, centred(room, room.width, 21 * lines), 16, theme.TEXT)
        launcher = self.launchers[0]
        if lesson and lesson.wanted and lesson.wanted != launcher.stamp:
            card = self._panels[launcher.side].places[lesson.wanted]
            canvas.box(card.inflate(8, 8), line=theme.GOOD, radius=10, thickness=3)


def chart(arena: Arena) -> Chart:
    title = "Points" if arena.hills else "Ground held"
    return Chart(title, "Seconds: {}", [(0, 0), *arena.course])
