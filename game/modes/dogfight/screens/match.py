"""The screen on which people fly a Dogfight."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect

from game.flight.moves import Choose
from game.modes.dogfight.contract import GAME
from game.modes.dogfight.rules import lesson
from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.rules.state import Downed, HillScored, Hit, Phase, Returned, side_of
from game.modes.dogfight.screens.cards import CardsScreen
from game.modes.dogfight.screens.scene import Scene
from game.screens import controls as keys
from game.screens.dialogs import pause_menu
from game.screens.flight import colours, controls
from game.screens.flight.cards import Choice
from game.screens.flight.controls import Device
from game.screens.flight.local_players import LocalPlayers, key_bar
from game.screens.flight.online_flight import OnlineFlight
from game.screens.flight.sheet import Sheet
from game.screens.match.labels import MatchLabels
from game.screens.replay import clip_choice
from game.screens.screen import Host, Screen, toggle_mute
from game.session.session import Session
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent, Press, legend
from game.ui.widget import Widget
from game.view.music import Music

_HANDS_BACK, _GET_READY = 0.6, 2.5
"""Seconds before time goes on: after a menu, and in a round that was left."""


class DogfightScreen(Screen):
    messages_at_top = in_flight = True
    help_page = GAME.id
    session: Session[Dogfight]

    def __init__(
        self,
        host: Host,
        session: Session[Dogfight],
        labels: MatchLabels,
        devices: Mapping[int, Device] = {},
    ) -> None:
        """`devices` are those of the people who play, by seat. A server gives its own seat."""
        super().__init__(host)
        self._recorded, self._online = session, None
        if labels.remote:
            self._online = OnlineFlight(self, labels, (Downed, Hit, HillScored, Returned))
            session, devices = self._online.session, self._online.devices
        self.session, self.labels, self._options = session, labels, host.settings.modes[GAME.id]
        self.players = LocalPlayers(host, session, devices, self._options)
        tags = {seat: f"P{n}" if len(devices) > 1 else "YOU" for n, seat in enumerate(devices, 1)}
        self.scene = scene = Scene(host, session, labels, tags)
        self.players.watch(scene.field, lambda: session.state.under_way)
        scene.hint = self._draw_hint
        session.on_result.append(lambda: labels.conclude(self._recorded))
        if self._online:
            self._online.watch(scene.field)
            return
        scene.frozen, waiting = _GET_READY * (session.state.phase is Phase.FIGHT), session.waiting
        session.waiting = lambda: waiting() or self._chooser is not None
        session.on_step.append(self._note_lesson)
        session.running = True

    @property
    def music(self) -> Music:
        return self.scene.music

    def build(self, area: Rect) -> Sequence[Widget]:
        notice = [self._online.build(area)] if self._online else []
        return [*self.scene.build(area), *notice]

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            keys.MUTE: partial(toggle_mute, self.host),
            controls.PAUSE: self.back,
            controls.MOUSE: self.players.toggle_mouse,
        }

    def key_bar(self) -> Sequence[Intent]:
        if self.scene.highlight:
            return legend("Enter", "Skip"), controls.MENU
        return key_bar([*(self._online.legend() if self._online else ()), *self.players.legend()])

    def key(self, press: Press) -> None:
        if self.scene.highlight and press.activates:
            self.scene.skip_highlight()
        elif not self.players.key(press):
            self.shortcut(press)

    def back(self) -> None:
        if self.session.state.over:
            self.scene.skip_highlight()
            self.session.result_delay.wait()
        else:
            self._pause()

    def lose_focus(self) -> None:
        super().lose_focus()
        if self.players.by_seat and not (self.session.state.over or self._online):
            self._pause()

    def update(self, elapsed: float) -> bool:
        self.players.update()
        self.scene.update(elapsed)
        if self.scene.highlight:
            return True
        cards = partial(CardsScreen, self.host, self.session.state, self.labels.names)
        if self._online and self._online.offers:
            self._online.offer(cards, self._pause)
        elif self._chooser is not None and not self._online:
            self.host.push(cards(Choice(partial(self._choose, self._chooser), self._pause)))
        return True

    def background_update(self, elapsed: float) -> bool:
        if self._online:
            self._online.background_update(elapsed)
        return False

    def draw_backdrop(self, canvas: Canvas) -> None:
        self.scene.field.draw_around(canvas)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self.players.draw_pointer(canvas)

    @property
    def _chooser(self) -> int | None:
        """The seat of a person here whose side must take a card now."""
        sides = self.session.state.choosers[:1]
        return next((seat for seat in self.players.by_seat if side_of(seat) in sides), None)

    def _choose(self, seat: int, place: int) -> None:
        self.session.act(Choose(place), seat)

    def _pause(self) -> None:
        self.scene.frozen, extras = _HANDS_BACK, {**self.labels.menu, **self.players.mouse_choice}
        extras |= clip_choice(self.host, self._recorded, self.labels.players)
        text = (self._online or self.labels).pause_text
        self.host.push(pause_menu(self.host, text, extras, "Fly on", controls.PAUSE))

    def _note_lesson(self, before: Dogfight, fight: Dogfight) -> None:
        if before.phase is Phase.PRACTICE and fight.phase is not Phase.PRACTICE:
            self._options.lesson = False

    def _draw_hint(self, sheet: Sheet) -> None:
        fight = self.session.state
        if self.scene.frozen > _HANDS_BACK:
            sheet.write(sheet.middle, "GET READY", colours.WHITE, 3)
        elif fight.phase is Phase.PRACTICE and (pupil := self.players.by_seat.get(lesson.PUPIL)):
            names = ("fly", "fire", "dash", "plant", "switch")
            caps = {name: key.cap for name, key in zip(names, pupil.legend.keys, strict=True)}
            line = complex(sheet.middle.real, _hint_row(fight))
            count = f"{fight.lesson_step + 1} of {len(lesson.STEPS)}"
            sheet.write(line - 2.4j, count, theme.DIM, 1.3)
            sheet.write(line, lesson.STEPS[fight.lesson_step].text.format(**caps), colours.GOLD, 2)


def _hint_row(fight: Dogfight) -> int:
    """One that no hill crosses. The upper middle is left to the announcements."""
    height = fight.field.terrain.height
    rows = height - 3, 5, *range(height - 4, height // 2, -1)
    return min(
        rows, key=lambda row: any(hill.y - 3 < row < hill.bottom + 3 for hill in fight.hills)
    )
