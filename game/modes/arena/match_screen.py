"""The Arena screen."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from pygame import Rect

from game.modes.arena.controls import LEFT_KEYS, PICK_FOUR, RIGHT_KEYS, SKIP, SOLO_KEYS
from game.modes.arena.frame import arena_frame
from game.modes.arena.launcher import Launcher
from game.modes.arena.lesson import STEPS, Lesson
from game.modes.arena.rack import Rack
from game.modes.arena.rules.arena import SECOND, Arena
from game.modes.arena.view import ArenaView
from game.parts import controls
from game.parts.match.labels import MatchLabels
from game.parts.match.match_controls import MatchControls
from game.parts.screen import Host, Screen
from game.play.match import Side
from game.play.stamps import STAMPS
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent, Press, legend
from game.ui.layout import centred, cut_right, cut_top
from game.ui.widget import Drawing, Widget
from game.view.synth import Cue
from game.work import Urgency

_COUNTDOWN = 3


class ArenaScreen(Screen):
    help_page = "arena"
    session: Session[Arena]
    view: ArenaView

    def __init__(self, host: Host, session: Session[Arena], labels: MatchLabels) -> None:
        super().__init__(host)
        self.session, self.labels, humans = session, labels, labels.humans
        keys = [LEFT_KEYS, RIGHT_KEYS] if len(humans) > 1 else [SOLO_KEYS]
        self.launchers = [Launcher(*one, session.state) for one in zip(humans, keys, strict=False)]
        self.view = ArenaView(host, session, self.launchers, self._fire)
        self._frame = arena_frame(self, session, self.view, labels)
        self._controls = MatchControls(host, session, labels, SECOND, leap=5 * SECOND)
        by_side = dict(zip(humans, self.launchers, strict=True))
        self._racks = [Rack(side, by_side.get(side), session, self.view) for side in Side]
        self.lesson = (
            Lesson(*humans) if len(humans) == 1 and host.settings.modes["arena"].lesson else None
        )
        self._countdown = float(_COUNTDOWN if humans and not self.lesson else 0)
        self._counted = 0
        session.waiting = self._waiting
        session.on_step.append(self._teach)
        if self.lesson:
            session.on_input.append(self.lesson.note)

    @property
    def match(self) -> Arena:
        return self.session.state

    @property
    def paused(self) -> bool:
        return not (self.session.running or self.match.over)

    def update(self, elapsed: float) -> bool:
        moved = self._frame.update(elapsed)
        if self._countdown > 0 and not self.paused:
            self._count_down(elapsed)
            moved = True
        for launcher in self.launchers:
            refusal = launcher.refusal
            launcher.update(elapsed, self.host.devices.holds)
            seconds = self.host.budget.seconds(Urgency.SOON) / len(self.launchers)
            moved |= launcher.foresee(self.match, seconds) or refusal != launcher.refusal
        return moved

    def key(self, press: Press) -> None:
        if not any(launcher.steer(press) for launcher in self.launchers):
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
            keys = launcher.keys
            picks = zip(keys.picks, STAMPS.values(), strict=True)
            bindings |= {pick: partial(launcher.take, stamp) for pick, stamp in picks}
            bindings |= {keys.turn: launcher.turn, keys.flip: launcher.flip}
            bindings[keys.place] = partial(self._fire, launcher)
            if keys is SOLO_KEYS:
                bindings[controls.PREVIOUS_TOOL] = partial(launcher.take_next, -1)
                bindings[controls.NEXT_TOOL] = launcher.take_next
        return bindings

    def key_bar(self) -> Sequence[Intent]:
        keys: Sequence[Intent] = controls.PLACE, PICK_FOUR, legend("Wheel", "Turn"), controls.FLIP
        if len(self.launchers) > 1:
            keys = legend("Click", "Blue places"), legend("Wheel", "Blue turns")
        elif any(launcher.by_keyboard for launcher in self.launchers):
            keys = SOLO_KEYS.move, SOLO_KEYS.place, PICK_FOUR, controls.TURN, controls.FLIP
        return self._controls.key_bar([*keys, controls.PLAY if self.paused else controls.PAUSE])

    def build(self, area: Rect) -> Sequence[Widget]:
        widgets = self._frame.build(area, self._flanks, self._controls.build)
        widgets.append(Drawing(self.view.rect, self._draw_notice))
        if not self.lesson:
            return widgets
        plate = self._lesson_plate(area)
        skip = cut_right(cut_top(plate.inflate(-24, -20), 28), 104)
        button = Button(skip, SKIP.id, f"Skip ({SKIP.cap})", self._end_lesson)
        button.focusable = False
        return [*widgets, Drawing(plate, self._draw_lesson), button]

    def _flanks(self, left: Rect, right: Rect) -> Sequence[Widget]:
        red, blue = self._racks
        shared = len(self.launchers) > 1
        return [*red.build(left, shared=shared), *blue.build(right, shared=shared)]

    def _waiting(self) -> bool:
        return self._countdown > 0 or bool(self.lesson and self.lesson.holds_time(self.match))

    def _fire(self, launcher: Launcher) -> None:
        if self.match.over:
            self.session.result_delay.renew()  # Still firing, so the result would go unread.
        elif self.paused:
            self.session.toggle()
        elif (
            refusal := "Wait for the start."
            if self._countdown > 0
            else self.match.objection(launcher.launch)
        ):
            launcher.refuse(refusal)
            self._frame.effects.cue(Cue.REFUSE, launcher.side)
        else:
            launcher.refuse("")
            self.session.act(launcher.launch, launcher.side)

    def _lesson_plate(self, area: Rect) -> Rect:
        """In the rival's home, where the player has nothing to do; if need be, over its stamps."""
        side = self.launchers[0].side
        home = self.view.area_of(self.match.home(side.rival)).inflate(-16, -16)
        plate = Rect(0, 0, max(290, home.width), 164)
        plate.midbottom = home.midbottom
        if plate.width > home.width:
            left = 14 if side is Side.BLUE else area.right - 14 - plate.width
            plate.bottomleft = left, area.bottom - 8
        return plate

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if not self.paused:
            self.view.draw_refusals(canvas)

    def _count_down(self, elapsed: float) -> None:
        self._countdown -= elapsed
        number = max(0, ceil(self._countdown))
        if number != self._counted or not number:
            self._counted = number
            self._frame.effects.cue(Cue.COUNT if number else Cue.GO)

    def _teach(self, before: Arena, after: Arena) -> None:
        if self.lesson:
            self.lesson.follow(after)
            if self.lesson.finished:
                self._end_lesson()

    def _end_lesson(self) -> None:
        if self.lesson:
            self.lesson, self.host.settings.modes["arena"].lesson = None, False
            self._countdown = 0 if self.session.inputs else _COUNTDOWN
            self.rebuild()

    def _draw_notice(self, canvas: Canvas, rect: Rect) -> None:
        """Whose home is whose, the countdown, or the word that the match is paused."""
        if not self.match.generation:
            for launcher in self.launchers:
                name = "YOUR HOME" if len(self.launchers) == 1 else f"{launcher.side} HOME".upper()
                home = self.view.area_of(self.match.home(launcher.side))
                at = home.centerx, home.bottom - 28
                canvas.text(name, at, 20, launcher.side.team.colour, "center", bold=True)
        if self.match.over and self.launchers:
            canvas.box(plate := centred(rect, 340, 84), theme.PAGE, theme.LINE, radius=12)
            verdict = self.labels.verdict(self.match)
            canvas.text(verdict, plate.center, 36, theme.FOCUS, "center", bold=True)
        elif self.paused and self.launchers:
            plate = centred(rect, 280, 84)
            canvas.box(plate, theme.PAGE, theme.LINE, radius=12)
            canvas.text("Paused", plate.move(0, -13).center, 28, anchor="center", bold=True)
            caption = plate.move(0, 20).center
            canvas.text(
                "Click, or press Space, to go on.", caption, colour=theme.DIM, anchor="center"
            )
        elif self._countdown > 0:
            canvas.box(centred(rect, 140, 140), theme.PAGE, theme.LINE, radius=70, thickness=2)
            canvas.text(
                str(ceil(self._countdown)), rect.center, 88, theme.FOCUS, "center", bold=True
            )

    def _draw_lesson(self, canvas: Canvas, rect: Rect) -> None:
        if not self.lesson:
            return
        canvas.box(rect, theme.PAGE, theme.FOCUS, radius=10, thickness=2)
        room = rect.inflate(-28, -20)
        title = f"Lesson {self.lesson.number + 1} of {len(STEPS)}"
        canvas.text(title, cut_top(room, 28, 8).midleft, 17, theme.FOCUS, bold=True)
        canvas.paragraph(self.lesson.text, room, 16, theme.TEXT)
        launcher = self.launchers[0]
        if (wanted := self.lesson.wanted) and wanted is not launcher.stamp:
            card = self._racks[launcher.side].places[wanted]
            canvas.box(card.inflate(8, 8), line=theme.GOOD, radius=10, thickness=3)
