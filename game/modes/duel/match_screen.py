"""The Duel screen."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.modes.duel.controls import END_TURN, MARK, PASS_TURN, POINT, SKIP, TAKE_BACK
from game.modes.duel.lesson_card import LessonCard
from game.modes.duel.rules import Duel
from game.modes.duel.scene import DuelScene
from game.modes.duel.view import DuelView
from game.parts import controls
from game.parts.match.labels import MatchLabels
from game.parts.match.match_controls import MatchControls
from game.parts.screen import Host, Screen
from game.session.session import Session
from game.ui.buttons import Button
from game.ui.intents import Bindings, Intent, Press
from game.ui.layout import cut_top
from game.ui.widget import Widget
from game.view.music import Music
from game.view.synth import Cue

_BEATS_A_SECOND_IN_THE_LESSON = 0.5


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
        # Such as that it is not the player's turn.
        session.on_step.append(lambda *_: setattr(self.form, "error", None))
        if remote := labels.remote:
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
