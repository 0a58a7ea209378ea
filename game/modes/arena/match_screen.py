"""The Arena screen."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from time import perf_counter

from pygame import Rect

from game.engine import BadInput
from game.modes.arena.launcher import Pilot
from game.modes.arena.lesson import STEPS, Coach
from game.modes.arena.rack import Rack
from game.modes.arena.rules import SECOND, TARGET, TIME_LIMIT, Arena
from game.modes.arena.view import Pitch
from game.parts import controls
from game.parts.match.frame import MatchScene
from game.parts.match.labels import Billing
from game.parts.screen import Bindings, Host
from game.play.match import Side
from game.play.pieces import Piece
from game.session.session import Match
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.intents import Action, Press
from game.ui.layout import centred, cut_right, cut_top
from game.ui.widget import Drawing, Widget
from game.view.sparks import Sparks
from game.view.synth import Cue

_COUNTDOWN = 3
_LAST_POINTS = 5
"""Each of these ticks, like the countdown."""
_FORESIGHT = 0.003
"""The seconds of a frame that go to forecasts."""


class ArenaScene(MatchScene[Arena]):
    help_page = "Arena"
    beats_a_second = SECOND
    leap = 5 * SECOND
    flank_widths = 100, 128
    view: Pitch

    def __init__(self, host: Host, match: Match[Arena], billing: Billing) -> None:
        super().__init__(host, match, billing, Sparks())
        humans = billing.humans
        keys = (
            [controls.LEFT_KEYS, controls.RIGHT_KEYS] if len(humans) > 1 else [controls.SOLO_KEYS]
        )
        pilots = {
            side: Pilot(side, one, self.contest) for side, one in zip(humans, keys, strict=False)
        }
        self.pilots: Sequence[Pilot] = list(pilots.values())
        self.view = Pitch(self)
        self.coach = Coach(*humans) if len(humans) == 1 and host.settings.arena_lesson else None
        self.countdown = float(_COUNTDOWN if humans and not self.coach else 0)
        self._counted = 0
        self._racks = {
            side: Rack(side, pilots.get(side), lambda: self.contest, lambda: self.look)
            for side in Side
        }

    @property
    def waiting(self) -> bool:
        return self.countdown > 0 or bool(self.coach and self.coach.holds_time(self.contest))

    def beat(self) -> None:
        before = self.contest
        self.match.let_computers_move()
        self._show_moves_since(before)
        self.advance()
        best = max(self.contest.score)
        if TARGET - _LAST_POINTS <= best < TARGET and best > max(before.score):
            self.effects.cue(Cue.COUNT)
        self._teach()

    def fire(self, pilot: Pilot) -> None:
        before = self.contest
        if before.over:
            self.suspense.renew()  # Still firing, so the result would go unread.
            return
        if self.paused:
            self.toggle_pause()
            return
        try:
            if self.countdown > 0:
                raise BadInput("Wait for the start.")
            self.match.act(pilot.launch)
        except BadInput as refusal:
            pilot.refuse(str(refusal))
            self.effects.cue(Cue.REFUSE, pilot.side)
        else:
            pilot.refuse("")
            self._show_moves_since(before)
            self._teach()

    def update(self, elapsed: float) -> bool:
        moved = super().update(elapsed)
        if self.countdown > 0 and not self.paused:
            self._count_down(elapsed)
            moved = True
        for pilot in self.pilots:
            refusal = pilot.refusal
            pilot.update(elapsed, self.host.held)
            moved |= refusal != pilot.refusal
        deadline = perf_counter() + _FORESIGHT
        while sum(pilot.foresee(self.board) for pilot in self.pilots):
            moved = True
            if perf_counter() > deadline:
                break
        return moved

    def key(self, press: Press) -> None:
        if not any(pilot.steer(press) for pilot in self.pilots):
            super().key(press)

    def lose_focus(self) -> None:
        super().lose_focus()
        self.paused |= bool(self.pilots) and not self.contest.over

    def bindings(self) -> Bindings:
        bindings = {**super().bindings(), controls.SKIP: self._end_lesson}
        for pilot in self.pilots:
            keys = pilot.keys
            picks = zip(keys.picks, Piece, strict=True)
            bindings |= {pick: partial(pilot.take, piece) for pick, piece in picks}
            bindings |= {keys.turn: pilot.turn, keys.flip: pilot.flip}
            bindings[keys.place] = partial(self.fire, pilot)
            if keys is controls.SOLO_KEYS:
                bindings[controls.PREVIOUS_TOOL] = partial(pilot.take_next, -1)
                bindings[controls.NEXT_TOOL] = pilot.take_next
        return bindings

    def playing_keys(self) -> Sequence[Action]:
        pause = controls.PLAY if self.paused else controls.PAUSE
        if len(self.pilots) > 1:
            return controls.BLUE_CLICK, controls.BLUE_WHEEL, pause
        keys = self.pilots[0].keys
        if self.pilots[0].by_keyboard:
            return keys.move, keys.place, controls.PICK_FOUR, keys.turn, keys.flip, pause
        return controls.PLACE, controls.PICK_FOUR, controls.WHEEL_TURN, keys.flip, pause

    def clock(self, generation: int) -> str:
        minutes, seconds = divmod(TIME_LIMIT - generation // SECOND, 60)
        return f"{minutes}:{seconds:02}"

    def goal(self) -> str:
        return f"Tracks are ground. Hold more of it to score. First to {TARGET} wins."

    def flanks(self, left: Rect, right: Rect) -> Sequence[Widget]:
        racks = zip(self._racks.values(), (left, right), strict=True)
        shared = len(self.pilots) > 1
        return [widget for rack, area in racks for widget in rack.build(area, shared=shared)]

    def build(self, area: Rect) -> Sequence[Widget]:
        widgets = [*super().build(area), Drawing(self.view.rect, self._draw_notice)]
        if not self.coach:
            return widgets
        plate = self._lesson_plate(area)
        skip = cut_right(cut_top(plate.inflate(-24, -20), 28), 104)
        button = Button(skip, f"Skip ({controls.SKIP.cap})", self._end_lesson)
        button.focusable = False
        return [*widgets, Drawing(plate, self._draw_lesson), button]

    def _lesson_plate(self, area: Rect) -> Rect:
        """In the rival's home, where the player has nothing to do; if need be, over its stamps."""
        side = self.pilots[0].side
        home = self.view.area_of(self.contest.home(side.rival)).inflate(-16, -16)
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
        for _, launch in self.contest.moves[len(before.moves) :]:
            self.effects.placed(launch.side, launch.box, self.board)

    def _count_down(self, elapsed: float) -> None:
        self.countdown -= elapsed
        number = max(0, ceil(self.countdown))
        if number != self._counted or not number:
            self._counted = number
            self.effects.cue(Cue.COUNT if number else Cue.GO)

    def _teach(self) -> None:
        if self.coach:
            self.coach.follow(self.contest)
            if self.coach.finished:
                self._end_lesson()

    def _end_lesson(self) -> None:
        if self.coach:
            self.coach, self.host.settings.arena_lesson = None, False
            self.countdown = 0 if self.contest.moves else _COUNTDOWN
            self.rebuild()

    def _draw_notice(self, canvas: Canvas, rect: Rect) -> None:
        """Whose home is whose, the countdown, or the word that the match is paused."""
        if not self.contest.generation:
            for pilot in self.pilots:
                name = "YOUR HOME" if len(self.pilots) == 1 else f"{pilot.side} HOME".upper()
                home = self.view.area_of(self.contest.home(pilot.side))
                at = home.centerx, home.bottom - 28
                canvas.text(name, at, 20, pilot.side.team.colour, "center", bold=True)
        if self.contest.over and self.pilots:
            canvas.box(plate := centred(rect, 340, 84), theme.PAGE, theme.LINE, radius=12)
            verdict = self.billing.verdict(self.contest)
            canvas.text(verdict, plate.center, 36, theme.FOCUS, "center", bold=True)
        elif self.paused and self.pilots:
            plate = centred(rect, 280, 84)
            canvas.box(plate, theme.PAGE, theme.LINE, radius=12)
            canvas.text("Paused", plate.move(0, -13).center, 28, anchor="center", bold=True)
            words = plate.move(0, 20).center
            canvas.text(
                "Click, or press Space, to go on.", words, colour=theme.DIM, anchor="center"
            )
        elif self.countdown > 0:
            canvas.box(centred(rect, 140, 140), theme.PAGE, theme.LINE, radius=70, thickness=2)
            canvas.text(
                str(ceil(self.countdown)), rect.center, 88, theme.FOCUS, "center", bold=True
            )

    def _draw_lesson(self, canvas: Canvas, rect: Rect) -> None:
        if not self.coach:
            return
        canvas.box(rect, theme.PAGE, theme.FOCUS, radius=10, thickness=2)
        room = rect.inflate(-28, -20)
        title = f"Lesson {self.coach.number + 1} of {len(STEPS)}"
        canvas.text(title, cut_top(room, 28, 8).midleft, 17, theme.FOCUS, bold=True)
        canvas.paragraph(self.coach.text, room, 16, theme.TEXT)
        pilot = self.pilots[0]
        if (wanted := self.coach.wanted) and wanted is not pilot.piece:
            card = self._racks[pilot.side].places[wanted]
            canvas.box(card.inflate(8, 8), line=theme.GOOD, radius=10, thickness=3)
