"""A row that introduces the new enemies of the next wave."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.rule_set import Enemy
from game.modes.raid.rules.stage import Stage
from game.modes.raid.view import portraits
from game.screens.flight import colours
from game.screens.flight.cards import Picker
from game.ui.canvas import Canvas
from game.ui.layout import columns, cut_left, cut_top
from game.ui.widget import Drawing, Widget

ENEMY_ROW = 84
_MOST_ENEMIES = 3


def introductions(room: Rect, enemies: Sequence[Enemy], picker: Picker) -> list[Widget]:
    places = zip(enemies, columns(room, len(enemies) or 1, 16), strict=False)
    return [Drawing(rect, partial(_draw_enemy, picker, enemy)) for enemy, rect in places]


def _draw_enemy(picker: Picker, enemy: Enemy, canvas: Canvas, rect: Rect) -> None:
    room = rect.copy()
    portraits.draw(canvas, cut_left(room, room.height, 12), enemy.pattern, colours.RED, picker.age)
    canvas.text(enemy.title, cut_top(room, 24, 0).midleft, 17, colours.FLAME, bold=True)
    canvas.paragraph(enemy.advice, room, 14)


def new_enemies(raid: Raid, coming: Stage) -> list[Enemy]:
    met = {enemy for stage in raid.route for enemy in stage.enemies}
    return [enemy for enemy in coming.enemies if enemy not in met][:_MOST_ENEMIES]
