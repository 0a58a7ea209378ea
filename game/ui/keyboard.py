"""The names of keys, on whatever layout the player has.

`r` is the key that types R, and `@r` is the key in R's place on an American keyboard.
"""

from collections import defaultdict
from functools import cache
from string import ascii_lowercase
from sys import platform

import pygame

COMMAND = "Cmd" if platform == "darwin" else "Ctrl"
_SCANCODES = 512
_SIGNS = (*range(0x21, 0x7F), *range(0xA1, 0x700), *range(0xE00, 0xE80), *range(0x10D0, 0x1100))
"""Latin to Arabic, Thai and Georgian. Other scripts are typed through an input method."""
_CAPS = {
    **{"return": "Enter", "escape": "Esc", "pageup": "Page Up", "pagedown": "Page Down"},
    **{"lshift": "Left Shift", "rshift": "Right Shift", "lctrl": "Left Ctrl"},
    **{"rctrl": "Right Ctrl", "lalt": "Left Alt", "ralt": "Right Alt", "capslock": "Caps Lock"},
    **{"plus": "+", "ctrl": COMMAND, "shift": "Shift"},
}


def _names(prefix: str, mark: str) -> dict[int, set[str]]:
    names = defaultdict(set)
    for name in dir(pygame):
        if name.startswith(prefix):
            names[getattr(pygame, name)].add(mark + name.removeprefix(prefix).lower())
    return dict(names)


_BY_KEYCODE, _BY_SCANCODE = _names("K_", ""), _names("KSCAN_", "@")
_KEYCODES = {name: code for code, names in _BY_KEYCODE.items() for name in names}
_PLACES = {name: code for code, names in _BY_SCANCODE.items() for name in names}
NAMES = _KEYCODES.keys() | _PLACES.keys()


def names_of(keycode: int, scancode: int) -> frozenset[str]:
    """Every name of a key. On a layout without Latin letters, it gets the US layout's letter."""
    places = _BY_SCANCODE.get(scancode, set())
    foreign = keycode in range(0x80, 0x10000)
    letters = (one[1:] for one in places if one[1:] in set(ascii_lowercase))
    borrowed = (letter for letter in letters if foreign or ord(letter) not in _layout())
    return frozenset({*_BY_KEYCODE.get(keycode, ()), *places, *borrowed})


def place_of(name: str) -> str:
    """The name of the key's position, so that two names can be compared. It keeps `ctrl+`."""
    *held, key = name.split("+")
    scancode = _PLACES.get(key) or _layout().get(_KEYCODES.get(key, 0)) or _PLACES.get(f"@{key}")
    return "+".join([*held, max(_BY_SCANCODE.get(scancode or 0) or [key]) if scancode else key])


@cache
def cap_of(name: str) -> str:
    """The text that is printed on that key, on the current layout."""
    *held, key = name.split("+")
    scancode, bare = _PLACES.get(place_of(key)), key.removeprefix("@")
    # Digits are printed on their keys even where they need Shift.
    typed = (chr(sign) for sign, place in _layout().items() if place == scancode)
    cap = _CAPS.get(bare) or next(typed, "") * (not bare.isdigit()) or bare.replace("kp_", "Pad ")
    return "+".join(
        [*map(_CAPS.__getitem__, held), cap.title() if len(cap.title()) == len(cap) else cap]
    )


def is_hungarian() -> bool:
    """That layout has + on Shift+3, which SDL reports as 3. Only there is 0 left of 1."""
    return _layout().get(pygame.K_0) == pygame.KSCAN_GRAVE


def forget_layout() -> None:
    _layout.cache_clear()
    cap_of.cache_clear()


@cache
def _layout() -> dict[int, int]:
    """The scancode of each sign that a key types."""
    if not pygame.display.get_init():
        return {ord(letter): _PLACES[f"@{letter}"] for letter in ascii_lowercase}
    scancodes = pygame.key.ScancodeWrapper(range(_SCANCODES))  # type: ignore[arg-type]
    return {sign: int(place) for sign in _SIGNS if (place := scancodes[sign])}
