"""Raid's keys and buttons."""

from dataclasses import replace
from typing import NamedTuple

from game.parts.controls import BACK
from game.ui.intents import Intent, legend

Ways = dict[Intent, complex]


def _ways(name: str, *keys: str) -> Ways:
    """Up, left, down and right."""
    ways = zip(keys, (-1j, -1 + 0j, 1j, 1 + 0j), strict=True)
    return {Intent(f"{name} {way}", key): way for key, way in ways}


WASD = _ways("fly", "@w", "@a", "@s", "@d")
ARROWS = _ways("arrow", "up", "left", "down", "right")
D_PAD = _ways("d-pad", "pad:up", "pad:left", "pad:down", "pad:right")


class Keys(NamedTuple):
    """One player's."""

    fly: Ways
    aim: Ways
    fire: Intent
    """At whatever is nearest."""
    dash: Intent
    plant: Intent


FIRE = Intent("fire", "@f", "F", "Fire", "Fire at the nearest red")
DASH = Intent("dash", "space @lshift", "Space", "Dash", "Dash")
PLANT = Intent("plant", "@e @q", "E", "Seed", "Plant a seed")
MOUSE = Intent("mouse alone", "o", "O", "Mouse alone", "Fly with the mouse alone, or stop")
MENU = replace(BACK, label="Menu", pad_cap="Start")
PAUSE = Intent("pause", "p", "P", "Pause", "Pause (also Esc)")
ALONE = Keys(WASD, ARROWS, FIRE, DASH, PLANT)
FIRST = ALONE._replace(aim={})
SECOND = Keys(
    ARROWS,
    {},
    Intent("second fire", "return kp_enter", "Enter", "Fire", "Player 2 fires at the nearest red"),
    Intent("second dash", "@rshift kp_0", "Right Shift", "Dash", "Player 2 dashes"),
    Intent("second plant", "@slash @rctrl", "/", "Seed", "Player 2 plants a seed"),
)
PAD = Keys(
    D_PAD,
    {},
    Intent("pad fire", "pad:rt", "RT", "Fire", "Fire at the nearest red"),
    Intent("pad dash", "pad:a pad:lb pad:lt", "A", "Dash", "Dash (also LB, LT)"),
    Intent("pad plant", "pad:x pad:rb", "X", "Seed", "Plant a seed (also RB)"),
)


class Legend(NamedTuple):
    """How one way of playing is explained."""

    fly: Intent
    fire: Intent
    dash: Intent
    plant: Intent
    lesson: str
    """How to fire."""

    @property
    def keys(self) -> tuple[Intent, ...]:
        return self[:4]


_FLY = legend("W A S D", "Fly", "Fly")
WITH_MOUSE = Legend(
    _FLY,
    legend("Click", "Fire", "Fire at the pointer; hold to keep firing"),
    DASH,
    legend("Right click", "Seed", "Plant a seed (also E)"),
    "Aim at red, and hold the mouse button",
)
WITH_KEYS = Legend(
    _FLY, legend("Arrows", "Fire", "Fire that way"), DASH, PLANT, "Fire at red with the arrows"
)
MOUSE_ALONE = Legend(
    legend("Pointer", "Fly", "Mouse alone: the ship follows it"),
    legend("Click", "Fire", "Mouse alone: fire at the nearest red"),
    legend("Right click", "Dash", "Mouse alone: dash"),
    legend("Wheel", "Seed", "Mouse alone: plant a seed"),
    "Hold the mouse button to fire",
)
WITH_PAD = Legend(
    legend("Left stick", "Fly", "Fly"),
    legend("Right stick", "Fire", "Fire that way"),
    *PAD[3:],
    "Fire at red with the right stick",
)
AS_FIRST = Legend(_FLY, *FIRST[2:], "Hold F to fire")
AS_SECOND = Legend(legend("Arrows", "Fly", "Player 2 flies"), *SECOND[2:], "Hold Enter to fire")
