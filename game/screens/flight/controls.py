"""The keys and buttons of flight."""

from dataclasses import replace
from typing import NamedTuple

from game.screens.controls import BACK
from game.ui import steering
from game.ui.intents import Intent, legend
from game.ui.steering import Directions, direction_intents

WASD = direction_intents("fly", "Fly", "@w", "@a", "@s", "@d")
ARROWS = direction_intents("arrow", "Fire, or player 2 flies,", "up", "left", "down", "right")
D_PAD = direction_intents("d-pad", "", *steering.D_PAD)


class Keys(NamedTuple):
    """The controls of one player."""

    fly: Directions
    aim: Directions
    fire: Intent
    """It fires at whatever is nearest."""
    dash: Intent
    plant: Intent
    switch: Intent

    @property
    def free(self) -> list[Intent]:
        """The controls that a player may rebind."""
        return [one for one in (*self.fly, *self.aim, *self[2:]) if one.about]


FIRE = Intent("fire", "@f", "Fire", "Fire at the nearest target")
DASH = Intent("dash", "space @lshift", "Dash", "Dash")
PLANT = Intent("plant", "@e", "Plant", "Plant your pattern")
SWITCH = Intent("switch", "@q", "Pattern", "Take your next pattern")
MOUSE = Intent("mouse alone", "o", "Mouse alone", "Fly with the mouse alone, or stop")
MENU = replace(BACK, label="Menu", pad_cap="Start")
PAUSE = Intent("pause", "p", "Pause", "Pause (also Esc)")
ALONE = Keys(WASD, ARROWS, FIRE, DASH, PLANT, SWITCH)
FIRST = ALONE._replace(aim={})
SECOND = Keys(
    ARROWS,
    {},
    Intent("second fire", "return kp_enter", "Fire", "Player 2 fires"),
    Intent("second dash", "@rshift kp_0", "Dash", "Player 2 dashes"),
    Intent("second plant", "@slash @rctrl", "Plant", "Player 2 plants"),
    Intent("second switch", "@period kp_period", "Pattern", "Player 2: next pattern"),
)
PAD = Keys(
    D_PAD,
    {},
    Intent("pad fire", "pad:rt", "Fire", "Fire at the nearest target"),
    Intent("pad dash", "pad:a pad:lb pad:lt", "Dash", "Dash", also="pad:lb pad:lt"),
    Intent("pad plant", "pad:x pad:rb", "Plant", "Plant your pattern", also="pad:rb"),
    Intent("pad switch", "pad:y", "Pattern", "Take your next pattern"),
)


class Legend(NamedTuple):
    """How one way of playing is explained."""

    fly: Intent
    fire: Intent
    dash: Intent
    plant: Intent
    switch: Intent
    lesson: str
    """How to fire, perhaps with `{}` for the key."""

    @property
    def keys(self) -> tuple[Intent, ...]:
        return self[:5]


_FLY = legend("", "Fly", "Fly", parts=[*WASD])
WITH_MOUSE = Legend(
    _FLY,
    legend("Click", "Fire", "Fire at the pointer; hold to keep firing"),
    DASH,
    legend("Right click", "Plant", "Plant at the pointer", also=PLANT),
    legend("Wheel", "Pattern", "Next pattern", also=SWITCH),
    "Aim at red, and hold the mouse button",
)
WITH_KEYS = Legend(
    _FLY,
    legend("Arrows", "Fire", "Fire that way", parts=[*ARROWS]),
    DASH,
    PLANT,
    SWITCH,
    "{}: fire at red",
)
MOUSE_ALONE = Legend(
    legend("Pointer", "Fly", "Mouse alone: the ship follows it"),
    legend("Click", "Fire", "Mouse alone: fire at the nearest target"),
    legend("Right click", "Dash", "Mouse alone: dash"),
    legend("Wheel up", "Plant", "Mouse alone: plant your pattern"),
    legend("Wheel down", "Pattern", "Mouse alone: take your next pattern"),
    "Hold the mouse button to fire",
)
WITH_PAD = Legend(
    legend("Left stick", "Fly", "Fly"),
    legend("Right stick", "Fire", "Fire that way"),
    *PAD[3:],
    "Fire at red with the right stick",
)
AS_FIRST = Legend(_FLY, *FIRST[2:], "Hold {} to fire")
AS_SECOND = Legend(
    legend("Arrows", "Fly", "Player 2 flies", parts=[*ARROWS]), *SECOND[2:], "Hold {} to fire"
)

_NO_KEYS = Keys({}, {}, *[legend("", "")] * 4)
MOST_PADS = 4


class Device(NamedTuple):
    """All that one player flies with."""

    id: str
    name: str
    legend: Legend
    """It is shown until the player uses some other part of the device."""
    keys: Keys = _NO_KEYS
    mouse: bool = False
    pads: tuple[int, int] | None = None
    """The gamepads are dealt out in turn: which hand is this player's, and how many there are."""

    def overlaps(self, other: "Device") -> bool:
        same_keys = self.keys.fly and self.keys.fly is other.keys.fly
        return bool(self is other or same_keys or (self.mouse and other.mouse))


EVERYTHING = Device("everything", "Any device", WITH_MOUSE, ALONE, mouse=True, pads=(0, 1))
KEYS_AND_MOUSE = Device("both", "W A S D and mouse", WITH_MOUSE, FIRST, mouse=True)
RIGHT_KEYS = Device("right", "Arrow keys", AS_SECOND, SECOND)
DEVICES = (
    KEYS_AND_MOUSE,
    RIGHT_KEYS,
    Device("left", "W A S D alone", AS_FIRST, FIRST),
    Device("mouse", "Mouse alone", MOUSE_ALONE, mouse=True),
    *(
        Device(f"pad{n + 1}", f"Gamepad {n + 1}", WITH_PAD, pads=(n, MOST_PADS))
        for n in range(MOST_PADS)
    ),
)
"""Those among which several players at one machine can choose."""
FOR_TWO = KEYS_AND_MOUSE._replace(pads=(1, 2)), RIGHT_KEYS._replace(pads=(0, 2))
"""For two who do not choose. The first pad is the second player's, as the first has the mouse."""
