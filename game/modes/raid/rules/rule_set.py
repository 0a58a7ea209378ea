"""A version of Raid's rules, as data."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Difficulty(NamedTuple):
    ships: int
    speed: int
    """In per cent of a wave's own, as is the pace."""
    pace: int


@dataclass(frozen=True, eq=False)
class RuleSet:
    id: int
    """The number that a replay stores."""
    difficulties: Mapping[str, Difficulty]
    upgrades: Collection[str]
