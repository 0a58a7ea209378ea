"""The people who fly at this machine, and their ties to the field on screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from game.flight.ships import Ship
from game.screens.flight import controls, sprites
from game.screens.flight.controls import Device
from game.screens.flight.field_view import FieldView
from game.screens.flight.player_input import Options, PlayerInput
from game.screens.screen import Host
from game.session.session import Session
from game.ui.canvas import Canvas
from game.ui.intents import Click, Intent, Press


class LocalPlayers:
    def __init__(
        self, host: Host, session: Session[Any], devices: Mapping[int, Device], options: Options
    ) -> None:
        """`devices` are by seat. The players join the session's other controllers."""
        self._host, self._session, self._options = host, session, options
        self.by_seat = {
            seat: PlayerInput(seat, device, host.devices, options)
            for seat, device in devices.items()
        }
        self._with_mouse = next((one for one in self.by_seat.values() if one.has_mouse), None)
        session.attach({**session.controllers, **self.by_seat})

    def watch(self, field: FieldView[Any], can_plant: Callable[[], bool]) -> None:
        """Take the mouse from that view, and have it show what the players are asking for."""
        field.steered, field.clicked = self._steered, self._click
        field.aiming = lambda: self._aiming() if can_plant() else ()
        if self._with_mouse:
            field.wheeled, self._with_mouse.position_at = self._with_mouse.wheel, field.position_at

    def key(self, press: Press) -> bool:
        """Say whether it was one of theirs."""
        if taken := any(player.key(press) for player in self.by_seat.values()):
            self._session.result_delay.renew()
        return taken

    def update(self) -> None:
        """The result waits while controls are held, since they would work its buttons."""
        devices = self._host.devices
        if devices.holds_button(Click.PRIMARY) or any(one.busy for one in self.by_seat.values()):
            self._session.result_delay.renew()
        devices.capture_pointer(bool(self.by_seat) and not self._session.state.over)

    def legend(self) -> Sequence[Intent]:
        """Their controls, for the key bar."""
        legends = [player.legend.keys for player in self.by_seat.values()]
        if len(legends) == 1:
            return legends[0]
        numbered = ((number, key) for number, keys in enumerate(legends, 1) for key in keys)
        return [key.relabelled(f"P{number} {key.label}") for number, key in numbered]

    def toggle_mouse(self) -> None:
        self._options.mouse_alone = not self._options.mouse_alone

    @property
    def mouse_choice(self) -> dict[str, Callable[[], None]]:
        """For the pause menu."""
        alone = self._options.mouse_alone
        label = "Fly with keys or a pad" if alone else "Fly with the mouse alone"
        return {label: self.toggle_mouse} if self._with_mouse else {}

    def draw_pointer(self, canvas: Canvas) -> None:
        pointer = self._host.devices.pointer
        if pointer and self._with_mouse and self._with_mouse.uses_mouse:
            canvas.image(sprites.crosshair(canvas.px(11)), canvas.units(pointer))

    def _steered(self, ship: Ship) -> Ship:
        player = self.by_seat.get(ship.seat)
        return replace(ship, input=player.current(self._session.state)) if player else ship

    def _aiming(self) -> list[Ship]:
        world = self._session.state
        pairs = ((world.ships[seat], player) for seat, player in self.by_seat.items())
        return [
            replace(ship, input=player.current(world, planting=True))
            for ship, player in pairs
            if world.tick >= ship.out_until
        ]

    def _click(self, button: Click) -> None:
        if self._with_mouse:
            self._with_mouse.click(button)
        self._session.result_delay.renew()


def key_bar(intents: Sequence[Intent]) -> Sequence[Intent]:
    """Each keeps its cap whichever device was used last, since it may be another player's."""
    return *(replace(intent, pad_cap=intent.cap) for intent in intents), controls.MENU
