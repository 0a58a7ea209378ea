"""What a mode is. Its `__init__.py` has `MODE`, and its `screens.py` has `SCREENS`.

There are two halves so that a command without a window loads no screen.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from game.formats.level import Level
from game.formats.toml_level import SectionReader

if TYPE_CHECKING:
    from game.rules.match import Maps
    from game.screens.match.setup import OnlineStyle, SetupStyle
    from game.screens.menu_info import Guide, MenuEntry, Offer, Record
    from game.screens.replay import SceneMaker
    from game.screens.screen import Host, Screen
    from game.screens.workbench.editing import Editing
    from game.session.game import AnyGame, RuleSet
    from game.session.online_game import AnyOnlineGame
    from game.storage.library import Entry
    from game.ui.keymap import Context
    from game.view.painter import Marker


class Versus(NamedTuple):
    """What a match between red and blue is played on, and under."""

    maps: Maps
    scorings: Mapping[str, RuleSet]
    """The rule sets of a new match, by name. The first is the usual one."""


class Pilots(NamedTuple):
    """Computer players that play a mode alone, for the command that has its name."""

    names: Sequence[str]
    difficulties: Sequence[str]
    ships: Sequence[str]
    threats: range
    fly: Callable[[Level | None, str, str, str, int, int], tuple[dict[str, Any], str]]
    """From a level, a pilot, a difficulty, a ship, a threat and a seed to a report and a replay."""


@dataclass(frozen=True)
class Mode:
    title: str
    level_error: Callable[[Level], str] = lambda level: ""
    """Why a level cannot be played; empty if it can."""
    level_warning: Callable[[Level], str] = lambda level: ""
    """What else `cellfront check` finds wrong with one that can."""
    random_win_rate: Callable[[Level, int], float] | None = None
    """Given a level and a number of random tries, the share of them that win."""
    options: type[Any] | None = None
    """A dataclass of settings, each of which is stored with the mode's name as a prefix."""
    game: AnyGame | None = None
    """Give this if the mode has moves and an end. It then has replays."""
    online: AnyOnlineGame | None = None
    """Give this, and `Screens.online`, for play between machines."""
    versus: Versus | None = None
    """Give this for `cellfront match`. The game's settings then begin as `MatchSettings` do."""
    section: SectionReader | None = None
    """Reads the table that has the mode's name in a level file."""
    pilots: Pilots | None = None


@dataclass(frozen=True)
class Screens:
    menu: Sequence[MenuEntry]
    """Its cards on the title screen, or one level down."""
    play: Callable[[Host, Level], Screen]
    """A new screen for one of its levels."""
    open: Callable[[Host, Level], object] | None = None
    """What opening a level does, if it is more than showing that screen."""
    menu_order: int = 50
    """A mode with a lower number comes earlier in menus."""
    guides: Sequence[Guide] = ()
    contexts: Sequence[Context] = ()
    """The groups of its keys that the player can change."""
    editing: Editing | None = None
    setup: SetupStyle | None = None
    """Give this for a screen that chooses the players and the map."""
    online: OnlineStyle | None = None
    replay: SceneMaker | None = None
    """What the replay screen shows, if the mode is a game."""
    offer: Callable[[Level], Offer | None] = lambda level: None
    marks: Callable[[Level], Marker | None] = lambda level: None
    """What is drawn over a level's picture."""
    collections: Callable[[], Mapping[str, Sequence[Entry]]] = dict
    """Levels for the editor to offer, by title, beside the maps in `levels/NAME/`."""
    switches: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Those of its options that the settings screen shows, each with a label and a note."""
    recovery: tuple[str, Callable[[Host, Level, Path], object]] | None = None
    """If it autosaves: the label of the button that restores that work, and what it calls."""
    records: Callable[[], Sequence[Record]] = tuple
    stars: Callable[[], int] = int
    """How many stars the player has won in it. Stars unlock palettes and ships."""
    demo: Callable[[Host], Screen] | None = None
    """The screen that the title shows after a while without input."""
