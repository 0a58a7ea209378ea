"""The cards between two fights. Each has a living picture: the real rules, in a small yard."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from pygame import Rect

from game.engine import Box
from game.flight.geometry import FULL_TURN, SECOND
from game.flight.ships import FULL_THROTTLE, Seed, ShipInput, Upgrade, World
from game.formats.picture import from_picture
from game.screens import controls
from game.screens.flight import colours
from game.screens.flight.field_view import FieldView, Scenery
from game.screens.gallery import Thumbnail
from game.screens.readouts import draw_notice
from game.screens.screen import Host
from game.ui import key_bar, theme
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent, legend
from game.ui.layout import cut_right, cut_top
from game.ui.widget import Drawing, Widget
from game.view.look import Look
from game.view.synth import Cue

CARD_HEIGHT = 318
YARD, LARGE_YARD = Box(0, 0, 44, 28), Box(0, 0, 78, 50)
_LARGE_PATTERN, _DEAR = 12, 240
_LOOP = 5 * SECOND
_MOST_TICKS = 4
"""In one frame, so that a slow machine does not fall ever further behind."""
_QUIET = 0.35
"""A press counts only this many seconds after the last, so that stray shots choose nothing."""


class Choice(NamedTuple):
    """What a screen that offers a few things is given by the game under it."""

    take: Callable[[int], None]
    pause: Callable[[], None]
    whose: str = ""
    """The name of a player at another machine, if the choice is theirs."""
    note: Callable[[], str] = str


class Picker:
    """The controls of a screen on which one of a few things is taken."""

    def __init__(self, host: Host, count: int, choice: Choice) -> None:
        self._host, self._count, self._choice = host, count, choice
        self.age = self._pressed = 0.0

    def bindings(self) -> Bindings:
        picks = {controls.PICKS[n]: partial(self.take, n) for n in range(self._count)}
        return {controls.BACK: self._back, **self._host.bindings(), **picks}

    def key_bar(self) -> Sequence[Intent]:
        if self._choice.whose:
            return controls.CHOOSE, controls.MENU
        digits = legend(f"1-{self._count}", "Take")
        return digits, controls.CHOOSE, controls.CONFIRM, controls.MENU

    def note(self, area: Rect) -> Widget:
        """It lies along the top of the area."""

        def draw(canvas: Canvas, rect: Rect) -> None:
            draw_notice(canvas, rect, self._choice.note(), 16)

        return Drawing(cut_top(area.copy(), 48), draw)

    def _back(self) -> None:
        self._host.pop()
        self._choice.pause()

    def update(self, elapsed: float) -> bool:
        self.age += elapsed
        return True

    def take(self, place: int) -> None:
        quiet, self._pressed = self.age - self._pressed, self.age
        if quiet >= _QUIET and not self._choice.whose:
            self._host.pop()
            self._host.sound(Cue.PICK_UP)
            self._choice.take(place)


class CardDemo:
    def __init__(
        self, yard: Any, scenery: Scenery[Any], demo: str, look: Callable[[], Look], seat: int = 0
    ) -> None:
        """`yard` is a state with that seat's ship on the left. `demo` may also be "all"."""
        self._first = self._world = yard
        ship, self._seat = yard.ships[seat], seat
        self._demo = ship.seeds[0].id if demo == "fire" and not ship.type.gun else demo
        self._view = FieldView(lambda: self._world, look, scenery)
        self._view.announces = self._view.has_words = False
        self._owed = 0.0

    def update(self, elapsed: float) -> None:
        self._view.age(elapsed)
        self._owed = min(_MOST_TICKS, self._owed + elapsed * SECOND)
        while self._owed >= 1:
            self._owed -= 1
            before = self._world
            if before.tick >= _LOOP * before.board.box.width // YARD.width:
                self._world = self._first
                self._view.begin()
            else:
                self._world = before.act(_controls(before, self._seat, self._demo)).step()
                self._view.follow(before, self._world)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        self._view.rect = rect
        with canvas.clipped(rect):
            self._view.draw(canvas)


def yard_for(seed: Seed | None) -> Box:
    large = seed and (max(seed.patterns[0].size) > _LARGE_PATTERN or seed.cost > _DEAR)
    return LARGE_YARD if large else YARD


def card_name(upgrade: Upgrade, rank: int) -> str:
    return upgrade.name + " II" * (rank > 1)


def draw_card(
    upgrade: Upgrade, rank: int, place: int, demo: CardDemo, canvas: Canvas, rect: Rect
) -> None:
    """A later rank's text builds on the first, so the card shows both."""
    room = rect.inflate(-20, -20)
    demo.draw(canvas, cut_top(room, 150, 8))
    row = cut_top(room, 36, 6)
    key_bar.draw_cap(canvas, str(place + 1), row.midleft)
    if upgrade.icon:
        _icon(upgrade.icon).draw(canvas, cut_right(row.copy(), row.height))
    elif upgrade.seed:
        canvas.text(
            str(upgrade.seed.cost), row.move(0, -6).midright, 15, theme.GOOD, "midright", bold=True
        )
        canvas.text("ENERGY", row.move(0, 9).midright, 10, theme.GOOD, "midright")
    name = card_name(upgrade, rank + 1)
    colour = colours.GOLD if rank else theme.TEXT
    canvas.text(name, row.center, 22, colour, "center", bold=True, width=row.width - 76)
    if rank:
        canvas.paragraph(f"You have: {upgrade.texts[0]}", cut_top(room, 54), 13, centred=True)
    canvas.paragraph(upgrade.texts[rank], room, 15, theme.TEXT, centred=True)


@cache
def _icon(picture: str) -> Thumbnail:
    rows = [f".{row}." for row in ["", *picture.split(), ""]]
    return Thumbnail(lambda: from_picture("\n".join(rows), edge="dead"))


def _controls(world: World, seat: int, demo: str) -> ShipInput:
    tick, ship = world.tick, world.ships[seat]
    if demo == "all":
        slot, turn = tick // 80 % len(ship.seeds), tick // SECOND
        firing = _controls(world, seat, "fire")._replace(plant=tick % 80 == 10, slot=slot)
        return firing._replace(dash=turn == 4, throttle=FULL_THROTTLE * (turn == 4))
    if demo in ("fly", "dash"):  # In a loop through the garden.
        heading, dash = FULL_TURN // 8 - max(0, tick - 40) * 2, demo == "dash" and tick % 120 == 12
        heading %= FULL_TURN
        return ShipInput(seat, heading, FULL_THROTTLE * 3 // 4, heading, dash=dash)
    if demo != "fire":  # A ship that lacks the seed shows its own last one.
        slots = [seed.id for seed in ship.seeds]
        slot = slots.index(demo) if demo in slots else len(slots) - 1
        return ShipInput(seat, aim=0, plant=tick % 150 == 20, slot=slot)
    sweep = abs(tick // 2 % 64 - 32) - 16
    return ShipInput(seat, aim=sweep % FULL_TURN, fire=tick > SECOND // 2)
