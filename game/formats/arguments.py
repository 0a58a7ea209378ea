"""What a program passes in to make a board, checked so that a slip has a clear message."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any, TypeVar

from game.engine import BadInput, Box, Edge, Plugin, Rule
from game.formats.level import Level
from game.formats.universe import typed_rule
from game.plugins import registry

T = TypeVar("T")


def setting(rule: str, edge: str, plugins: Iterable[Plugin], seed: int) -> Level:
    """A level with nothing on it."""
    listed = checked(plugins, Iterable, "plugins come in a list, such as [Teams()]")
    advice = "a plugin is an instance, such as Teams() with its brackets"
    named = str(rule) if isinstance(rule, Rule) else checked(rule, str, "a rule is text")
    parsed, implied = typed_rule(named)
    return Level(
        {},
        Box(0, 0, 0, 0),
        Edge.parse(checked(edge, str, "an edge is text, such as 'wrap'")),
        parsed,
        (*registry.defaults(), *implied, *(checked(plugin, Plugin, advice) for plugin in listed)),
        int(checked(seed, Integral, "a seed is a whole number")),
    )


def checked(value: T, kind: Any, advice: str) -> T:
    if not isinstance(value, kind):
        given = f"the class {value.__name__}" if isinstance(value, type) else type(value).__name__
        raise BadInput(f"{advice}, not {given}")
    return value
