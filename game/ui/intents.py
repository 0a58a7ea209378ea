"""What a player means by a key or a button. Above `devices`, input is known only in these terms."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from game.ui import keyboard

if TYPE_CHECKING:
    from game.ui.pads import Pad

PAD_CAPS = {
    **{f"pad:{name}": name.upper() for name in ("a", "b", "x", "y", "lb", "rb", "lt", "rt")},
    **{f"pad:{way}": "D-pad" for way in ("up", "down", "left", "right")},
    "pad:start": "Start",
    "pad:back": "Select",  # Its older name, since "Back" already labels what B does.
}

rebound: dict[str, str] = {}
"""The keys that the player has chosen, by an intent's id. It is global, as the keyboard is."""


@dataclass(frozen=True)
class Intent:
    """Something that a player can ask for. Two intents with the same id are equal.

    Its keys are names separated by spaces: `r` follows the keyboard's layout, `@r` is the key in
    R's usual place, and either may come after `ctrl+`. `pad:a` is a gamepad's button.
    A cap is the text that stands for a key on the screen, as on a keycap.
    """

    id: str
    default_keys: str = field(compare=False)
    label: str = field(default="", compare=False)
    about: str = field(default="", compare=False)
    repeats: bool = field(default=False, compare=False)
    fixed_cap: str = field(default="", compare=False)
    """Its cap, if it has no keys of its own."""
    pad_cap: str | tuple[Intent, ...] = field(default="", compare=False)
    """Its cap on a gamepad, or the intents whose buttons make it, if `keys` has no button."""
    parts: tuple[Intent, ...] = field(default=(), compare=False)
    """The intents that a legend sums up, such as the four of W A S D."""
    also: str | Intent = field(default="", compare=False)
    """More of its keys that the help names while it has them, or an intent that does the same."""

    @property
    def keys(self) -> str:
        return rebound.get(self.id, self.default_keys)

    @property
    def cap(self) -> str:
        """The text on its first key, on the player's keyboard layout."""
        if self.parts and (not self.fixed_cap or any(part.id in rebound for part in self.parts)):
            return " ".join(part.cap for part in self.parts)
        names = sorted(self.keys.split(), key=PAD_CAPS.__contains__)
        if not (names or self.default_keys):
            return self.fixed_cap
        return cap_of(names[0]) if names else "None"

    @property
    def description(self) -> str:
        """`about`, and the other keys that do the same under the player's bindings."""
        if isinstance(self.also, Intent):
            others = [self.also.cap] if self.also.keys else []
        else:
            keys = {key for one in (self, *self.parts) for key in one.keys.split()}
            others = [cap_of(key) for key in self.also.split() if key in keys]
        separator = " " if self.parts else ", "
        listed = separator.join(cap for cap in others if cap != self.cap)
        return f"{self.about} (also {listed})" if listed else self.about

    @property
    def hint(self) -> str:
        return f"{self.description}  ·  {self.cap}"

    def relabelled(self, label: str = "", about: str = "") -> Intent:
        return replace(self, label=label or self.label, about=about or self.about)


Bindings = Mapping[Intent, Callable[[], object]]


def cap_of(name: str) -> str:
    return PAD_CAPS.get(name) or keyboard.cap_of(name)


def legend(
    cap: str,
    label: str,
    about: str = "",
    *,
    pad_cap: str | tuple[Intent, ...] = "",
    parts: Sequence[Intent] = (),
    also: str | Intent = "",
) -> Intent:
    """A line for the key bar or the help, about input that a widget handles by itself."""
    return Intent(
        "", "", label, about, fixed_cap=cap, pad_cap=pad_cap, parts=tuple(parts), also=also
    )


def _editing(name: str, keys: str, buttons: str = "", *, repeats: bool = True) -> Intent:
    """An intent that works with or without Ctrl."""
    chords = (f"{key} ctrl+{key}" for key in keys.split())
    return Intent(name, " ".join([*chords, *buttons.split()]), repeats=repeats)


LEFT, RIGHT, UP, DOWN = (
    _editing(way, way, f"pad:{way}") for way in ("left", "right", "up", "down")
)
ACTIVATE = _editing("activate", "return kp_enter", "pad:a", repeats=False)
DISMISS = _editing("dismiss", "escape", "pad:b pad:start")
NEXT_WIDGET = _editing("next widget", "tab", "pad:rb pad:lb")
DELETE_BEFORE = _editing("delete before", "backspace")
DELETE_AFTER = _editing("delete after", "delete")
TO_START, TO_END = _editing("to start", "home"), _editing("to end", "end")
PAGE_UP, PAGE_DOWN = _editing("page up", "pageup"), _editing("page down", "pagedown")
SPACE = _editing("space", "space")
PASTE = Intent("paste", "ctrl+v", "Paste", "Paste a pattern as a stamp")
SELECT_ALL = Intent("select all", "ctrl+a", "Select all", "Select everything")

_DIRECTIONS = {LEFT: (-1, 0), RIGHT: (1, 0), UP: (0, -1), DOWN: (0, 1)}


@dataclass(frozen=True)
class Press:
    """A key or a gamepad's button has gone down, or repeats. Ask it what it `means`."""

    _names: frozenset[str]
    repeat: bool = False
    ctrl: bool = False
    """Whether Ctrl is down, or Cmd on a Mac."""
    shift: bool = False
    """Whether Shift is down. A gamepad's LB counts too, so that it acts as Shift+Tab."""
    is_text: bool = False
    """Whether a focused text field should take it, so that it triggers no shortcut."""
    pad: Pad | None = None
    """The gamepad that it came from."""

    def means(self, intent: Intent) -> bool:
        named = not self._names.isdisjoint(intent.keys.split())
        return named and (intent.repeats or not self.repeat)

    @property
    def name(self) -> str:
        """The name to bind it by. For a key, that is the name of its position."""
        return max(self._names, key=lambda name: ("@" in name, name), default="")

    @property
    def activates(self) -> bool:
        return self.means(ACTIVATE)

    @property
    def direction(self) -> tuple[int, int] | None:
        return next((way for intent, way in _DIRECTIONS.items() if self.means(intent)), None)

    @property
    def sideways(self) -> int:
        """-1 for left, 1 for right, else 0."""
        return self.means(RIGHT) - self.means(LEFT)


class Click(Enum):
    PRIMARY = auto()
    MIDDLE = auto()
    SECONDARY = auto()


class Wheel(NamedTuple):
    clicks: int
    """For turning and zooming. A trackpad's stream of small moves makes only a few."""
    zooms: bool = False
    """Whether Ctrl is down, which makes the wheel zoom whatever else it would do."""
    lines: int = 0
    """How far to scroll a list."""
    slide: tuple[float, float] | None = None
    """How many pixels to pan a board, on systems where scrolling pans."""
