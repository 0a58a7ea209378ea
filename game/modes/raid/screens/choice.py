"""What the screens between two waves share: a few cards, of which one is taken."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.rule_set import Enemy
from game.modes.raid.rules.stage import Stage
from game.modes.raid.view import portraits
from game.screens import controls
from game.screens.flight import colours
from game.screens.screen import Host
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent, legend
from game.ui.layout import columns, cut_left, cut_top
from game.ui.widget import Drawing, Widget
from game.view.synth import Cue

ENEMY_ROW = 84
_MOST_ENEMIES = 3
_QUIET = 0.35
"""A press counts only this many seconds after the last, so that stray shots choose nothing."""


class Picker:
    def __init__(
        self, host: Host, raid: Raid, choose: Callable[[int], None], pause: Callable[[], None]
    ) -> None:
        self._host, self.raid, self._choose, self._pause = host, raid, choose, pause
        self._age = self._pressed = 0.0

    def bindings(self) -> Bindings:
        picks = {controls.PICKS[n]: partial(self.take, n) for n in range(self.raid.choices)}
        return {controls.BACK: self._back, **self._host.bindings(), **picks}

    def key_bar(self) -> Sequence[Intent]:
        digits = legend(f"1-{self.raid.choices}", "Take")
        return digits, controls.CHOOSE, controls.CONFIRM, controls.MENU

    def _back(self) -> None:
        self._host.pop()
        self._pause()

    def update(self, elapsed: float) -> bool:
        self._age += elapsed
        return True

    def take(self, place: int) -> None:
        quiet, self._pressed = self._age - self._pressed, self._age
        if quiet >= _QUIET:
            self._host.pop()
            self._host.sound(Cue.PICK_UP)
            self._choose(place)

    def introductions(self, room: Rect, enemies: Sequence[Enemy]) -> list[Widget]:
        places = zip(enemies, columns(room, len(enemies) or 1, 16), strict=False)
        return [Drawing(rect, partial(self._draw_enemy, enemy)) for enemy, rect in places]

    def _draw_enemy(self, enemy: Enemy, canvas: Canvas, rect: Rect) -> None:
        room = rect.copy()
        portraits.draw(
            canvas, cut_left(room, room.height, 12), enemy.pattern, colours.RED, self._age
        )
        canvas.text(enemy.title, cut_top(room, 24, 0).midleft, 17, colours.FLAME, bold=True)
        canvas.paragraph(enemy.advice, room, 14)


def new_enemies(raid: Raid, coming: Stage) -> list[Enemy]:
    met = {enemy for stage in raid.route for enemy in stage.enemies}
    return [enemy for enemy in coming.enemies if enemy not in met][:_MOST_ENEMIES]
