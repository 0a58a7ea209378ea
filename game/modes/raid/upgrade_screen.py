"""Between two waves: one of three upgrades, and a look at what comes next."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from pygame import Rect

from game.engine import LIFE, Board, Squares
from game.flight.patterns import shape
from game.flight.ships import Upgrade
from game.formats.picture import from_picture
from game.modes.raid import wording
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.rule_set import Enemy
from game.modes.raid.rules.settings import Stage
from game.plugins.teams import Teams
from game.screens import controls
from game.screens.dialogs import sheet
from game.screens.flight import colours
from game.screens.gallery import Thumbnail
from game.screens.screen import Host, Screen
from game.ui import key_bar, theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent, legend
from game.ui.layout import centred, columns, cut_left, cut_top
from game.ui.widget import Drawing, Widget, heading
from game.view.synth import Cue

_QUIET = 0.35
"""A press counts only this many seconds after the last, so that stray shots choose nothing."""
_CARD, _ENEMY_ROW = 286, 84
_MOST_ENEMIES = 3


class UpgradeScreen(Screen):
    is_overlay = True

    def __init__(
        self, host: Host, raid: Raid, choose: Callable[[int], None], pause: Callable[[], None]
    ) -> None:
        super().__init__(host)
        self._raid, self._choose, self._pause = raid, choose, pause
        self._age = 0.0

    def build(self, area: Rect) -> Sequence[Widget]:
        raid, coming = self._raid, self._raid.settings.stage(self._raid.wave + 1)
        assert coming
        met = raid.settings.enemies_before(raid.wave + 1)
        new_enemies = [enemy for enemy in coming.enemies if enemy not in met][:_MOST_ENEMIES]
        height = _CARD + 44 + _ENEMY_ROW * bool(new_enemies)
        widgets, room = sheet(area, 820, height, "Choose an upgrade", _owned(raid), colours.GOLD)
        for place, rect in enumerate(columns(cut_top(room, _CARD, 16), len(raid.offer), 16)):
            upgrade = raid.rules.upgrades[raid.offer[place]]
            draw = partial(_draw_upgrade, upgrade, raid.ranks[upgrade.id], place)
            widgets.append(Card(rect, upgrade.id, partial(self._take, place), draw))
        widgets.append(heading(cut_top(room, 22), _heading(raid, coming)))
        for enemy, rect in zip(new_enemies, columns(room, len(new_enemies) or 1, 16), strict=False):
            widgets.append(Drawing(rect, partial(_draw_enemy, enemy)))
        return widgets

    def bindings(self) -> Bindings:
        places = range(len(self._raid.offer))
        return {**super().bindings(), **{controls.PICKS[n]: partial(self._take, n) for n in places}}

    def key_bar(self) -> Sequence[Intent]:
        return legend("1-3", "Take"), controls.CHOOSE, controls.CONFIRM, controls.MENU

    def back(self) -> None:
        self.host.pop()
        self._pause()

    def update(self, elapsed: float) -> bool:
        self._age += elapsed
        return False

    def _take(self, place: int) -> None:
        quiet, self._age = self._age, 0
        if quiet >= _QUIET:
            self.host.pop()
            self.host.sound(Cue.PICK_UP)
            self._choose(place)


def _owned(raid: Raid) -> str:
    upgrades, ranks = raid.rules.upgrades, sorted(raid.ranks.items())
    names = [wording.upgrade_name(upgrades[name], rank) for name, rank in ranks]
    return f"You have {', '.join(names)}." if names else "It is yours for the rest of the run."


def _heading(raid: Raid, coming: Stage) -> str:
    if coming.sector != raid.stage.sector and not raid.settings.field_name:
        return f"Next: sector {coming.sector + 1}, {coming.level.name}"
    what = "the boss" if coming.goal.boss else f"wave {raid.wave + 2}"
    return f"Next: {what}, {coming.wave.name or coming.level.name}"


def _draw_upgrade(upgrade: Upgrade, rank: int, place: int, canvas: Canvas, rect: Rect) -> None:
    room = rect.inflate(-28, -28)
    key_bar.draw_cap(canvas, str(place + 1), room.move(0, 12).topleft)
    _icon(upgrade.icon).draw(canvas, centred(cut_top(room, 140, 12), 140, 140))
    name = wording.upgrade_name(upgrade, rank + 1)
    colour = colours.GOLD if rank else theme.TEXT
    canvas.text(name, cut_top(room, 32).center, 26, colour, "center", bold=True)
    canvas.paragraph(upgrade.texts[rank], room, 17, theme.TEXT, centred=True)


def _draw_enemy(enemy: Enemy, canvas: Canvas, rect: Rect) -> None:
    room = rect.copy()
    _portrait(enemy).draw(canvas, cut_left(room, room.height, 12))
    canvas.text(enemy.title, cut_top(room, 24, 0).midleft, 17, colours.FLAME, bold=True)
    canvas.paragraph(enemy.advice, room, 14)


@cache
def _icon(picture: str) -> Thumbnail:
    rows = [f".{row}." for row in ["", *picture.split(), ""]]
    return Thumbnail(lambda: from_picture("\n".join(rows), edge="dead"))


@cache
def _portrait(enemy: Enemy) -> Thumbnail:
    one = shape(enemy.pattern, 0, LIFE)
    side = max(one.size) + 4
    cells = Squares.at(*one.cells).moved(*((side - length) // 2 for length in one.size))
    return Thumbnail(lambda: Board.blank(side, side, plugins=[Teams()]).painted({"R": cells}))
