"""The Arena screen."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from pygame import Rect

from game.engine import BadInput
from game.modes.arena.controls import LEFT_KEYS, PICK_FOUR, RIGHT_KEYS, SKIP, SOLO_KEYS
from game.modes.arena.launcher import Launcher
from game.modes.arena.lesson import STEPS, Lesson
from game.modes.arena.rack import Rack
from game.modes.arena.rules import SECOND, TARGET, TIME_LIMIT, Arena
from game.modes.arena.view import ArenaView
from game.parts import controls
from game.parts.match.frame import MatchScreen
from game.parts.match.labels import MatchLabels
from game.parts.screen import Host
from game.play.match import Side
from game.play.stamps import StampKind
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent, Press, legend
from game.ui.layout import centred, cut_right, cut_top
from game.ui.widget import Drawing, Widget
from game.view.sparks import Sparks
from game.view.synth import Cue
from game.work import Urgency

_COUNTDOWN = 3
_LAST_POINTS = 5
"""Each of these ticks, like the countdown."""


class ArenaScreen(MatchScreen[Arena]):
    help_page = "Arena"
    beats_a_second = SECOND
    leap = 5 * SECOND
    flank_widths = 100, 128
    view: ArenaView

    def __init__(self, host: Host, session: Session[Arena], labels: MatchLabels) -> None:
        super().__init__(host, session, labels, Sparks())
        humans = labels.humans
        keys = [LEFT_KEYS, RIGHT_KEYS] if len(humans) > 1 else [SOLO_KEYS]
        launchers = {
            side: Launcher(side, one, self.match) for side, one in zip(humans, keys, strict=False)
        }
        self.launchers: Sequence[Launcher] = list(launchers.values())
        self.view = ArenaView(self)
        self.lesson = Lesson(*humans) if len(humans) == 1 and host.settings.arena_lesson else None
        self.countdown = float(_COUNTDOWN if humans and not self.lesson else 0)
        self._counted = 0
        self._racks = {
            side: Rack(side, launchers.get(side), lambda: self.match, lambda: self.look)
            for side in Side
        }

    @property
    def waiting(self) -> bool:
        return self.countdown > 0 or bool(self.lesson and self.lesson.holds_time(self.match))

    def beat(self) -> None:
        before = self.match
        self.session.let_computers_move()
        self._show_moves_since(before)
        self.advance()
        best = max(self.match.score)
        if TARGET - _LAST_POINTS <= best < TARGET and best > max(before.score):
            self.effects.cue(Cue.COUNT)
        self._teach()

    def fire(self, launcher: Launcher) -> None:
        before = self.match
        if before.over:
            self.result_delay.renew()  # Still firing, so the result would go unread.
            return
        if self.paused:
            self.toggle_pause()
            return
        try:
            if self.countdown > 0:
                raise BadInput("Wait for the start.")
            self.session.act(launcher.launch)
        except BadInput as refusal:
            launcher.refuse(str(refusal))
            self.effects.cue(Cue.REFUSE, launcher.side)
        else:
            launcher.refuse("")
            self._show_moves_since(before)
            self._teach()

    def update(self, elapsed: float) -> bool:
        moved = super().update(elapsed)
        if self.countdown > 0 and not self.paused:
            self._count_down(elapsed)
            moved = True
        for launcher in self.launchers:
            refusal = launcher.refusal
            launcher.update(elapsed, self.host.devices.holds)
            moved |= refusal != launcher.refusal
        for launcher in self.launchers:
            seconds = self.host.budget.seconds(Urgency.SOON) / len(self.launchers)
            moved |= launcher.foresee(self.board, seconds)
        return moved

    def key(self, press: Press) -> None:
        if not any(launcher.steer(press) for launcher in self.launchers):
            super().key(press)

    def lose_focus(self) -> None:
        super().lose_focus()
        self.paused |= bool(self.launchers) and not self.match.over

    def bindings(self) -> Bindings:
        bindings = {**super().bindings(), SKIP: self._end_lesson}
        for launcher in self.launchers:
            keys = launcher.keys
            picks = zip(keys.picks, StampKind, strict=True)
            bindings |= {pick: partial(launcher.take, stamp) for pick, stamp in picks}
            bindings |= {keys.turn: launcher.turn, keys.flip: launcher.flip}
            bindings[keys.place] = partial(self.fire, launcher)
            if keys is SOLO_KEYS:
                bindings[controls.PREVIOUS_TOOL] = partial(launcher.take_next, -1)
                bindings[controls.NEXT_TOOL] = launcher.take_next
        return bindings

    def playing_keys(self) -> Sequence[Intent]:
        pause = controls.PLAY if self.paused else controls.PAUSE
        if len(self.launchers) > 1:
            return legend("Click", "Blue places"), legend("Wheel", "Blue turns"), pause
        keys = self.launchers[0].keys
        if self.launchers[0].by_keyboard:
            return keys.move, keys.place, PICK_FOUR, keys.turn, keys.flip, pause
        return controls.PLACE, PICK_FOUR, legend("Wheel", "Turn"), keys.flip, pause

    def clock(self, generation: int) -> str:
        minutes, seconds = divmod(TIME_LIMIT - generation // SECOND, 60)
        return f"{minutes}:{seconds:02}"

    def goal(self) -> str:
        return f"Tracks are ground. Hold more of it to score. First to {TARGET} wins."

    def flanks(self, left: Rect, right: Rect) -> Sequence[Widget]:
        racks = zip(self._racks.values(), (left, right), strict=True)
        shared = len(self.launchers) > 1
        return [widget for rack, area in racks for widget in rack.build(area, shared=shared)]

    def build(self, area: Rect) -> Sequence[Widget]:
        widgets = [*super().build(area), Drawing(self.view.rect, self._draw_notice)]
        if not self.lesson:
            return widgets
        plate = self._lesson_plate(area)
        skip = cut_right(cut_top(plate.inflate(-24, -20), 28), 104)
        button = Button(skip, SKIP.id, f"Skip ({SKIP.cap})", self._end_lesson)
        button.focusable = False
        return [*widgets, Drawing(plate, self._draw_lesson), button]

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

    def _show_moves_since(self, before: Arena) -> None:
        for _, launch in self.match.moves[len(before.moves) :]:
            self.effects.placed(launch.side, launch.box, self.board)

    def _count_down(self, elapsed: float) -> None:
        self.countdown -= elapsed
        number = max(0, ceil(self.countdown))
        if number != self._counted or not number:
            self._counted = number
            self.effects.cue(Cue.COUNT if number else Cue.GO)

    def _teach(self) -> None:
        if self.lesson:
            self.lesson.follow(self.match)
            if self.lesson.finished:
                self._end_lesson()

    def _end_lesson(self) -> None:
        if self.lesson:
            self.lesson, self.host.settings.arena_lesson = None, False
            self.countdown = 0 if self.match.moves else _COUNTDOWN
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
        elif self.countdown > 0:
            canvas.box(centred(rect, 140, 140), theme.PAGE, theme.LINE, radius=70, thickness=2)
            canvas.text(
                str(ceil(self.countdown)), rect.center, 88, theme.FOCUS, "center", bold=True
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
