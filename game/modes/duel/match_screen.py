"""The Duel's screen, with its controls and the lesson's card."""

from collections.abc import Callable, Sequence
from math import sin

import pygame
from pygame import Rect

from game.engine import Box
from game.modes.duel.draft import Draft
from game.modes.duel.lesson import STEPS, Lesson
from game.modes.duel.rules import Duel
from game.modes.duel.scene import DuelScene, DuelView
from game.screens import controls
from game.screens.controls import letter
from game.screens.match.frame import MatchControls
from game.screens.match.labels import MatchLabels
from game.screens.screen import Host, Screen
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent, Press, legend
from game.ui.key_bar import pad_cap
from game.ui.layout import cut_right, cut_top
from game.ui.widget import Drawing, Widget
from game.view.music import Music
from game.view.synth import Cue

POINT = legend("Click", "Choose", "Choose a square")
MARK = legend("Enter", "Choose", "Choose the square at the cursor")
END_TURN = Intent("end turn", "space pad:x", "Confirm", "Confirm the move")
TAKE_BACK = Intent(
    "take back",
    "backspace delete pad:lt",
    "Take back",
    "Take it back (also right click)",
)
PASS_TURN = Intent("pass", "p pad:y", "Pass", "Pass")
SKIP = letter("skip first duel", "K", "Skip", "Skip the lesson")
_HEIGHT = 128
_BEATS_A_SECOND_IN_THE_LESSON = 0.5
_RIVALS_TURN_SHOWN_FOR = 0.9
"""In seconds, before its generation follows in a match on a server."""


class LessonCard:
    def __init__(self, host: Host, draft: Draft, view: DuelView, skip: Callable[[], None]) -> None:
        self._host, self._draft, self._view, self.skip = host, draft, view, skip
        self._age = 0.0

    @property
    def lesson(self) -> Lesson:
        return Lesson(self._draft.duel, self._draft.move)

    def update(self, elapsed: float) -> bool:
        """Say whether a ring is pulsing."""
        self._age += elapsed
        return not self._host.look.calm and bool(self.lesson.marked)

    def build(self, area: Rect) -> list[Widget]:
        """The card takes its room from the top of `area`, so that it hides nothing."""
        card = cut_top(area, _HEIGHT, 8)
        skip = cut_right(cut_top(card.inflate(-24, -20), 28), 84)
        return [
            Drawing(area.copy(), self._draw_rings),
            Drawing(card, self._draw_card),
            Button(skip, SKIP.id, SKIP.label, self.skip),
        ]

    def _draw_card(self, canvas: Canvas, rect: Rect) -> None:
        lesson, room = self.lesson, rect.inflate(-32, -20)
        canvas.box(rect, theme.PANEL, theme.GOOD, radius=10, thickness=2)
        title = f"Turn {lesson.number + 1} of {len(STEPS)}: {lesson.step.title}"
        canvas.text(title, cut_top(room, 28, 4).midleft, 20, theme.GOOD, bold=True)
        cap = pad_cap(END_TURN) if self._host.devices.by_pad else END_TURN.cap
        text = f"{lesson.text} Confirm with {cap}." if lesson.ready else lesson.text
        canvas.paragraph(text, room, 17, theme.TEXT)

    def _draw_rings(self, canvas: Canvas, rect: Rect) -> None:
        camera, look = self._view.camera, self._view.look()
        radius = camera.zoom * (0.62 + (0 if look.calm else 0.06 * sin(5 * self._age)))
        for square in self.lesson.marked:
            middle = camera.rect(Box(*square, 1, 1)).center
            colour = look.visible(theme.GOOD)
            pygame.draw.circle(canvas.surface, colour, middle, radius, canvas.px(4))


class DuelScreen(Screen):
    help_page = "duel"
    session: Session[Duel]
    view: DuelView
    card: LessonCard | None

    def __init__(
        self,
        host: Host,
        session: Session[Duel],
        labels: MatchLabels,
        skip_lesson: Callable[[], None] | None = None,
    ) -> None:
        """With `skip_lesson`, the session is the lesson's."""
        super().__init__(host)
        self.session, self.labels = session, labels
        self._scene = scene = DuelScene(self, session, labels)
        self.draft, self.card = scene.draft, None
        if skip_lesson:
            self.card, scene.teaching = LessonCard(host, self.draft, self.view, skip_lesson), True
            session.speed = _BEATS_A_SECOND_IN_THE_LESSON
        self._controls = MatchControls(host, session, labels)
        session.waiting = lambda: self.draft.choosing
        # A complaint, such as "It is not your turn", lasts only until the next turn.
        session.on_step.append(lambda *_: setattr(self.form, "error", None))
        if remote := labels.remote:
            remote.turn_shown_for = _RIVALS_TURN_SHOWN_FOR
            self.draft.held = lambda: remote.move_pending or remote.paused
            session.on_step.append(lambda *_: setattr(self.draft, "move", None))
            remote.on_refusal.append(self._refuse)

    @property
    def match(self) -> Duel:
        return self.session.state

    @property
    def music(self) -> Music:
        return self._scene.music

    def update(self, elapsed: float) -> bool:
        return self._scene.update(elapsed) | bool(self.card and self.card.update(elapsed))

    def key(self, press: Press) -> None:
        (super().key if self.labels.humans else self.shortcut)(press)

    def back(self) -> None:
        self._controls.back()

    def bindings(self) -> Bindings:
        bindings = {**super().bindings(), **self._controls.bindings()}
        if self.labels.humans:
            bindings.pop(controls.PLAY, None)
            bindings |= dict.fromkeys((TAKE_BACK, controls.UNDO), self.draft.take_back)
            bindings |= {END_TURN: self._confirm, PASS_TURN: self.draft.choose_to_pass}
        return {**bindings, SKIP: self.card.skip} if self.card else bindings

    def key_bar(self) -> Sequence[Intent]:
        pick = (controls.CURSOR, MARK) if self.view.by_keyboard else (POINT,)
        last = SKIP if self.card else PASS_TURN
        return self._controls.key_bar([*pick, END_TURN, TAKE_BACK, last])

    def build(self, area: Rect) -> Sequence[Widget]:
        return self._scene.build(area, self._buttons, (self.card or self._controls).build)

    def _buttons(self, area: Rect) -> Sequence[Widget]:
        if not self.labels.humans:
            return []
        draft = self.draft
        confirm = Button(cut_top(area, 44), "confirm", "Confirm", self._confirm, primary=True)
        take_back = Button(cut_top(area, 36), "take back", "Take back", draft.take_back)
        passing = Button(cut_top(area, 36, 14), "pass", "Pass", draft.choose_to_pass)
        confirm.enabled, take_back.enabled = lambda: self._ready, lambda: draft.move
        passing.enabled = lambda: draft.choosing
        return [confirm, take_back, passing]

    @property
    def _ready(self) -> bool:
        return self.card.lesson.ready if self.card else self.draft.whole

    def _confirm(self) -> None:
        draft, move = self.draft, self.draft.marked
        if draft.choosing and not self._ready:
            why = (
                "Not yet. See the card above."
                if self.card
                else self._scene.status(self.match.mover)
            )
            self._refuse(why)
        elif draft.choosing and self.labels.remote:
            self.labels.remote.play(move if move.whole else None)
        elif draft.choosing:
            draft.take_back()
            if move.whole:
                self.session.act(move, self.match.mover)
            self.session.advance()

    def _refuse(self, why: str) -> None:
        self.form.error = self.view, why
        self._scene.frame.effects.cue(Cue.REFUSE)
