"""Giving intents other keys, and finding which of them would get in each other's way."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.ui import intents, keyboard
from game.ui.intents import PAD_CAPS, Intent


class Context(NamedTuple):
    """All that can be asked for at one time, so that no two may share a key."""

    title: str
    free: Sequence[Intent]
    fixed: Sequence[Intent] = ()


class Conflict(NamedTuple):
    context: Context
    intent: Intent

    @property
    def fixed(self) -> bool:
        return self.intent in self.context.fixed


def use(chosen: Mapping[str, str]) -> None:
    """Names that are no keys are left out, as a settings file may have been typed in."""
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
    """Whatever has that key wherever the intent is used. What cannot change comes first."""
    place = keyboard.place_of(name)

    def has(keys: str) -> bool:
        return place in map(keyboard.place_of, keys.split())

    found = (
        Conflict(context, other)
        for context in contexts
        if intent in context.free
        for other in (*context.fixed, *context.free)
        if other != intent and has(other.keys)
        if not (has(intent.usual_keys) and has(other.usual_keys))  # Those get on with each other.
    )
    first = {one.intent: one for one in reversed([*found])}
    return sorted(first.values(), key=lambda one: not one.fixed)


def bind(intent: Intent, names: Sequence[str], others: Sequence[Intent], *, pad: bool) -> None:
    """In place of what it has on that device. The others lose those keys."""
    places = set(map(keyboard.place_of, names))
    for other in others:
        _set(other, [name for name in other.keys.split() if keyboard.place_of(name) not in places])
    _set(intent, [*names, *on_device(intent.keys, pad=not pad)])


def _set(intent: Intent, names: Sequence[str]) -> None:
    intents.rebound[intent.id] = " ".join(names)
    if set(names) == set(intent.usual_keys.split()):
        del intents.rebound[intent.id]


def _known(name: str) -> bool:
    key = name.removeprefix("shift+ctrl+").removeprefix("ctrl+")
    return name in PAD_CAPS or key in keyboard.NAMES
