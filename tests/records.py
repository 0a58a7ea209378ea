"""What a rule set holds, for the tests that see that a released one never changes."""

from dataclasses import fields, is_dataclass
from enum import Enum
from functools import partial

FOR_THE_PLAYER = {"text", "texts", "about", "advice", "icon", "demo", "colour", "body", "words"}


def contents(value):
    """Every number and id in a record, however deep, without what only a player sees."""
    if isinstance(value, partial):
        return contents(value.keywords)
    if is_dataclass(value):
        return contents({one.name: getattr(value, one.name) for one in fields(value)})
    if hasattr(value, "_asdict"):
        return contents(value._asdict())
    if isinstance(value, dict):
        return [contents(one) for key, one in value.items() if key not in FOR_THE_PLAYER]
    if isinstance(value, tuple):
        return [*map(contents, value)]
    return str(value) if isinstance(value, int | float | str | Enum) else ""
