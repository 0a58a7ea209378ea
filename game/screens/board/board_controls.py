"""The keys and buttons that work a `DrawingView`: its camera, its tools, and the menu."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.rules.shapes import Stamp
from game.screens import controls
from game.screens.board.drawing_view import DrawingView
from game.screens.screen import Screen
from game.ui.buttons import Button
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent
from game.ui.layout import columns

_PAN_STEP = 28


class BoardControls:
    def __init__(self, screen: Screen, view: DrawingView, show_menu: Callable[[], object]) -> None:
        self._screen, self._view, self._show_menu = screen, view, show_menu
        view.fit_board()

    def back(self) -> None:
        if self._view.focused:
            self._show_menu()
        else:
            self._screen.form.focus_on(self._view)

    def bindings(self) -> Bindings:
        view, hand = self._view, self._view.hand
        picks = zip(controls.PICKS[:9], range(len(hand.tools)), strict=False)
        pans = controls.PANS.items()
        return {
            controls.BACK: self.back,
            **{pan: partial(view.pan, x * _PAN_STEP, y * _PAN_STEP) for pan, (x, y) in pans},
            **{pick: partial(hand.take, index) for pick, index in picks},
            controls.PICKS[9]: hand.next_stamp,
            controls.PREVIOUS_TOOL: lambda: hand.take(hand.index - 1),
            controls.NEXT_TOOL: lambda: hand.take(hand.index + 1),
            controls.TURN: partial(hand.reshape, Stamp.turned),
            controls.FLIP: partial(hand.reshape, Stamp.flipped),
            controls.ZOOM_IN: partial(view.zoom, 1),
            controls.ZOOM_OUT: partial(view.zoom, -1),
            controls.FIT: view.fit_board,
        }

    def key_bar(self, time_keys: Sequence[Intent], *own_keys: Intent) -> Sequence[Intent]:
        """`time_keys` work wherever the focus is, and `own_keys` show while the board has it."""
        view, focus, stamp = self._view, self._screen.form.focus, self._view.hand.tool.stamp
        if focus and focus.takes_text:
            return controls.KEEP, controls.FOCUS, controls.HELP, controls.DISCARD
        if focus is not view:
            keys = self._screen.focus_keys()
            return *keys, controls.FOCUS, *time_keys, controls.HELP, controls.TO_BOARD
        place = [controls.PLACE if stamp else controls.DRAW]
        if view.by_keyboard:
            place = [controls.CURSOR, controls.PUT]
        shape = [controls.TURN, controls.FLIP] if stamp else []
        tab = [controls.FOCUS] if view.by_keyboard else []
        return *place, *shape, *time_keys, *tab, *own_keys, controls.HELP, controls.MENU

    def menu_button(self, rect: Rect) -> Button:
        return Button(rect, "menu", "Menu", self._show_menu, icon=Icon.MENU)

    def stamp_buttons(self, rect: Rect, also: Callable[[], object] = bool) -> list[Button]:
        """Turn and Flip, for the stamp in hand or for whatever `also` finds."""
        buttons = [*map(self._screen.button, columns(rect, 2), (controls.TURN, controls.FLIP))]
        for button in buttons:
            button.enabled = lambda: self._view.hand.tool.stamp or also()
        return buttons
