"""Rebinding keys, and finding the conflicts that a new binding would cause."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.ui import intents, keyboard
from game.ui.intents import PAD_CAPS, Intent


class Context(NamedTuple):
    """Intents that are active at the same time, so no two of them may share a key."""

    title: str
    rebindable: Sequence[Intent]
    fixed: Sequence[Intent] = ()


class Conflict(NamedTuple):
    context: Context
    intent: Intent

    @property
    def fixed(self) -> bool:
        return self.intent in self.context.fixed


def use(chosen: Mapping[str, str]) -> None:
    """Apply the player's bindings. Unknown key names, as in a mistyped file, are ignored."""
    intents.rebound.clear()
    for id, keys in chosen.items():
        intents.rebound[id] = " ".join(filter(_known, keys.split()))


def with_top_row_digit(names: frozenset[str]) -> frozenset[str]:
    """A keypad digit also counts as the top row's, unless the player has bound it to an action."""
    digits = {name[-1] for name in names if re.fullmatch("kp_[0-9]", name)}
    bound = any(not names.isdisjoint(keys.split()) for keys in intents.rebound.values())
    return names if bound else names | digits


def on_device(keys: str, *, pad: bool) -> list[str]:
    return [name for name in keys.split() if (name in PAD_CAPS) == pad]


def conflicts(intent: Intent, name: str, contexts: Sequence[Context]) -> list[Conflict]:
    """The other intents with that key in any of this intent's contexts, the fixed ones first."""
    place = keyboard.place_of(name)

    def has(keys: str) -> bool:
        return place in map(keyboard.place_of, keys.split())

    found = (
        Conflict(context, other)
        for context in contexts
        if intent in context.rebindable
        for other in (*context.fixed, *context.rebindable)
        if other != intent and has(other.keys)
        if not (has(intent.default_keys) and has(other.default_keys))  # Those share it by design.
    )
    first = {one.intent: one for one in reversed([*found])}
    return sorted(first.values(), key=lambda one: not one.fixed)


def bind(intent: Intent, names: Sequence[str], others: Sequence[Intent], *, pad: bool) -> None:
    """Replace the intent's keys on that device, and take the new ones from `others`."""
    places = set(map(keyboard.place_of, names))
    for other in others:
        _set(other, [name for name in other.keys.split() if keyboard.place_of(name) not in places])
    _set(intent, [*names, *on_device(intent.keys, pad=not pad)])


def _set(intent: Intent, names: Sequence[str]) -> None:
    intents.rebound[intent.id] = " ".join(names)
    if set(names) == set(intent.default_keys.split()):
        del intents.rebound[intent.id]


def _known(name: str) -> bool:
    key = name.removeprefix("shift+ctrl+").removeprefix("ctrl+")
    return name in PAD_CAPS or key in keyboard.NAMES
