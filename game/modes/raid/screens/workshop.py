"""The workshop: draw a pattern, see what it costs, try it on the range, and take it on a run."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from pygame import Rect

from game.engine import BadInput, Mask
from game.formats.level import Level
from game.modes.raid import Options
from game.modes.raid.content import CURRENT_RULES, workshop
from game.modes.raid.content.workshop import SIDE
from game.modes.raid.rules.script import KEY
from game.modes.raid.view.card_demo import card_demo
from game.rules.shapes import Square, line
from game.screens import controls
from game.screens.flight import colours
from game.screens.flight.cards import CardDemo
from game.screens.screen import Host, Screen, page_header, reporting
from game.screens.workbench.copy_paste import read_clipboard
from game.ui import theme
from game.ui.buttons import Button, Switch
from game.ui.canvas import Canvas, Point
from game.ui.intents import PASTE, Bindings, Click, Intent, Press
from game.ui.layout import centred, columns, cut_bottom, cut_left, cut_top
from game.ui.widget import Drawing, Widget, note

_SQUARE = 38
_SETTLING = 0.25
"""The seconds after a stroke at which the drawing is run again."""


class Grid(Widget):
    """The box to draw in. The arrows move a cursor, and leave the box at its edges."""

    def __init__(self, rect: Rect, mask: Callable[[], Mask], put: Callable[[Mask], None]) -> None:
        super().__init__(rect, "design")
        self._mask, self._put = mask, put
        self._cursor, self._ink = (SIDE // 2, SIDE // 2), True

    def press(self, at: Point, button: Click) -> None:
        x, y = self._cursor = self._square(at)
        self._ink = button is Click.PRIMARY and not self._mask()[y, x]
        self.drag(at)

    def drag(self, at: Point) -> None:
        start, self._cursor = self._cursor, self._square(at)
        self._set(start, alive=self._ink)

    def key(self, press: Press) -> bool:
        x, y = self._cursor
        if press.activates:
            self._set(self._cursor, alive=not self._mask()[y, x])
            return True
        dx, dy = press.direction or (SIDE, SIDE)
        if inside := 0 <= x + dx < SIDE and 0 <= y + dy < SIDE:
            self._cursor = x + dx, y + dy
        return inside

    def draw(self, canvas: Canvas) -> None:
        for (y, x), alive in np.ndenumerate(self._mask()):
            canvas.box(self._rect_of(x, y), colours.BLUE if alive else theme.PANEL, radius=5)

    def draw_focus(self, canvas: Canvas) -> None:
        canvas.box(self._rect_of(*self._cursor), line=theme.FOCUS, radius=5, thickness=2)

    def _rect_of(self, x: int, y: int) -> Rect:
        left, top = self.rect.left + x * _SQUARE, self.rect.top + y * _SQUARE
        return Rect(left, top, _SQUARE, _SQUARE).inflate(-3, -3)

    def _square(self, at: Point) -> tuple[int, int]:
        x, y = (
            int(np.clip((a - b) // _SQUARE, 0, SIDE - 1))
            for a, b in zip(at, self.rect.topleft, strict=True)
        )
        return x, y

    def _set(self, start: Square, *, alive: bool) -> None:
        """The squares from there to the cursor."""
        mask = self._mask().copy()
        mask[line(start, self._cursor).points()[::-1]] = alive
        self._put(mask)


class WorkshopScreen(Screen):
    help_page = KEY

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._options: Options = host.settings.modes[KEY]
        self._mask: Mask = np.zeros((SIDE, SIDE), np.bool_)
        self._earlier: list[Mask] = []
        self._demo: CardDemo | None = None
        self._verdict, self._facts, self._wait = "", "", 0.0
        if self._options.design:
            with reporting(host):
                self._mask = _in_the_box(workshop.mask_of(self._options.design))
        self._appraise()

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = "Design your own weapon. It is planted with its top towards your aim."
        header = page_header(area, "Workshop", goal, self.host.pop)
        room = centred(area, min(area.width, 1040), min(area.height - 16, 540))
        left = cut_left(room, SIDE * _SQUARE, 32)
        widgets: list[Widget] = [Grid(cut_top(left, left.width, 12), lambda: self._mask, self._put)]
        acts = {"Paste": self._paste, "Turn": self._turn, "Clear": self._clear, "Undo": self._undo}
        for (label, act), rect in zip(acts.items(), columns(cut_top(left, 40, 12), 4), strict=True):
            widgets.append(Button(rect, label.lower(), label, act))
        get = partial(getattr, self._options, "takes_design")
        put = partial(setattr, self._options, "takes_design")
        widgets.append(Switch(cut_top(left, 40), "take", "Take it on my runs", get, put))
        widgets.append(note(left, "It joins your ship's patterns in every run but the daily.", 14))
        widgets.append(Drawing(cut_bottom(room, 130, 12), self._draw_price))
        return [*widgets, Drawing(room, self._draw_range), *header]

    def bindings(self) -> Bindings:
        return {**super().bindings(), PASTE: self._paste, controls.UNDO: self._undo}

    def key_bar(self) -> Sequence[Intent]:
        return controls.DRAW, PASTE, controls.UNDO, controls.HELP, controls.BACK

    def update(self, elapsed: float) -> bool:
        waiting, self._wait = self._wait > 0, self._wait - elapsed
        if waiting and self._wait <= 0:
            self._appraise()
        if self._demo:
            self._demo.update(elapsed)
        return waiting or bool(self._demo)

    def _put(self, mask: Mask) -> None:
        if (mask != self._mask).any():
            self._earlier.append(self._mask)
            self._show(mask)

    def _show(self, mask: Mask) -> None:
        self._mask, self._wait = mask, _SETTLING
        self._options.design = workshop.text_of(mask)

    def _undo(self) -> None:
        if self._earlier:
            self._show(self._earlier.pop())

    def _turn(self) -> None:
        self._put(np.rot90(self._mask, -1))

    def _clear(self) -> None:
        self._put(np.zeros_like(self._mask))

    def _paste(self) -> None:
        def take(level: Level) -> None:
            if max(level.extent.size) > SIDE:
                size = "{} x {}".format(*level.extent.size)
                raise BadInput(f"That pattern is {size}, and the box is {SIDE} x {SIDE}.")
            cells = level.board().cells
            self._put(_in_the_box(cells.window(cells.bounds())))

        read_clipboard(self.host, take)

    def _appraise(self) -> None:
        self._demo, self._facts = None, ""
        if not self._mask.any():
            self._verdict = "Draw a few cells, or paste a pattern"
            return
        text = workshop.text_of(self._mask)
        one = workshop.appraised(text)
        self._verdict = f"It costs {one.cost} energy"
        self._facts = (
            f"The price follows from what it does. It starts with {one.cells} cells, and grows to "
            f"{one.peak} while it is charged. Its charge sweeps {one.swept:,} squares. "
            f"It then leaves up to {one.crop} cells to harvest."
        )
        if one.cost > workshop.MOST_COST:
            self._verdict += f", but a ship can carry only {workshop.MOST_COST}"
        else:
            seed = workshop.seed_of(text)
            rules = replace(CURRENT_RULES, ship=replace(CURRENT_RULES.ship, seeds=(seed,)))
            self._demo = card_demo(rules, seed.id, lambda: self.host.look, large=True)

    def _draw_range(self, canvas: Canvas, rect: Rect) -> None:
        canvas.box(rect, theme.WELL, theme.LINE)
        if self._demo:
            self._demo.draw(canvas, rect.inflate(-4, -4))
        else:
            canvas.text("The test range", rect.center, 20, theme.FAINT, "center")

    def _draw_price(self, canvas: Canvas, rect: Rect) -> None:
        room, ink = rect.copy(), theme.GOOD if self._demo else colours.FLAME
        canvas.text(self._verdict, cut_top(room, 32).midleft, 22, ink, bold=True, width=room.width)
        canvas.paragraph(self._facts, room)


def _in_the_box(mask: Mask) -> Mask:
    spare = [SIDE - length for length in mask.shape]
    return np.pad(mask, [(room // 2, room - room // 2) for room in spare])
