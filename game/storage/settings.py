"""What the game remembers between runs."""

from collections.abc import Iterator
from dataclasses import Field, dataclass, field, fields
from typing import Any, cast

from game.engine import BadInput, Edge, Rule
from game.formats import tables
from game.formats.files import naming
from game.rules.sandbox import LARGEST_SIDE, SMALLEST_SIDE
from game.session.bot import BOTS
from game.session.clock import FLAT_OUT
from game.storage import atomic, paths

FORMAT = 1
TRACK_MODES = ("off", "fading", "permanent")
TRACK_LENGTHS = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512)
SPEEDS = (1, 2, 3, 5, 8, 10, 15, 20, 30, 60, 125, 250, 500, 1000, FLAT_OUT)
"""Generations a second."""
ENDINGS = ("ignore", "say", "pause")
HISTORIES = (0, 64, 256, 1024)
"""The megabytes that may be kept for rewinding."""
VOLUMES = range(0, 101, 10)
HUMAN = "human"
PLAYERS = (HUMAN, *BOTS)
_SIDES = range(SMALLEST_SIDE, LARGEST_SIDE + 1)


def among(default: Any, allowed: Any) -> Any:
    """A setting that may have only those values."""
    return field(default=default, metadata={"allowed": allowed})


@dataclass
class Seats:
    """The options of a mode in which red plays blue. A lone player is blue, as in Raid."""

    red: str = among(BOTS[0], PLAYERS)
    blue: str = among(HUMAN, PLAYERS)


@dataclass
class Settings:
    speed: int = among(10, SPEEDS)
    density: int = among(30, range(1, 101))
    width: int = among(100, _SIDES)
    height: int = among(78, _SIDES)
    edge: str = among("wrap", [edge.value for edge in Edge])
    rule: str = "B3/S23"
    tracks: str = among("fading", TRACK_MODES)
    track_length: int = among(64, TRACK_LENGTHS)
    cell_colour: str = "White"
    track_colour: str = "Teal"
    background: str = "Midnight"
    palette: str = ""
    """If a palette is chosen, it replaces the three colours above."""
    hull: str = ""
    grid: bool = True
    glow: bool = True
    full_screen: bool = False
    graphics_card: bool = True
    initials: str = "AAA"
    sound_volume: int = among(60, VOLUMES)
    music_volume: int = among(60, VOLUMES)
    muted: bool = False
    reduced_motion: bool = False
    colour_blind: bool = False
    folder: str = ""
    name: str = ""
    invitation: str = ""
    host_address: str = ""
    """The only address on which to listen when hosting. If it is empty, all are used."""
    endings: str = among("say", ENDINGS)
    history: int = among(256, HISTORIES)
    keys: dict[str, str] = field(default_factory=dict)
    """The keys that the player has rebound, by action. Replace the dict; never change it."""
    modes: dict[str, Any] = field(default_factory=dict)
    """Each mode's own options, by its name."""

    def slots(self) -> Iterator[tuple[str, object, Field[Any]]]:
        """Every setting: its key in the file, the object that holds it, and its field there."""
        yield from ((one.name, self, one) for one in fields(self) if one.name != "modes")
        for mode, options in self.modes.items():
            yield from ((f"{mode}_{one.name}", options, one) for one in fields(options))

    def table(self) -> dict[str, Any]:
        return {key: getattr(holder, one.name) for key, holder, one in self.slots()}


class SettingsFile:
    """Loads and stores settings without ever destroying a file that it could not read in full."""

    def __init__(self, modes: dict[str, Any]) -> None:
        """`modes` has each mode's default options, which the file's values then replace."""
        self._path = paths.settings_file()
        self._writable = True
        self.problem = ""
        self.settings = Settings(modes=modes)
        try:
            self._load()
        except FileNotFoundError:
            pass
        except OSError as error:
            self._writable = False
            self.problem = f"The settings could not be read: {error.strerror}."
        except ValueError as error:
            self._set_aside(error)
        self._stored = self._tried = self.settings.table()

    def store(self) -> None:
        """Write what has changed, and leave what another copy of the game has written since."""
        values = self.settings.table()
        if values == self._tried or not self._writable:
            return
        self._tried = values
        changes = {name: value for name, value in values.items() if value != self._stored[name]}
        with naming(self._path), atomic.locked(self._path.parent):
            try:
                table = self._read()
                tables.check_printable(table)
            except FileNotFoundError:
                table = {}
            except ValueError as error:
                raise BadInput(f"it has been damaged, and is left as it is ({error})") from None
            if table.get("format", FORMAT) != FORMAT:
                raise BadInput("a newer Cellfront has written it")
            self._write(values | table | changes)
        self._stored = values

    def _read(self) -> dict[str, Any]:
        return tables.parse(self._path.read_text("utf-8-sig"))

    def _write(self, table: dict[str, Any]) -> None:
        atomic.write_text(self._path, tables.dumps({"format": FORMAT, **table}))

    def _load(self) -> None:
        table = self._read()
        if table.get("format", FORMAT) != FORMAT:
            self._writable = False
            self.problem = "The settings are from a newer Cellfront, so changes will not be kept."
            return
        errors = []
        for key, holder, setting in self.settings.slots():
            try:
                if key in table:
                    setattr(holder, setting.name, _checked(key, table[key], setting))
            except BadInput as error:
                errors.append(str(error))
        if errors:
            raise BadInput("; ".join(errors))
        tables.check_printable(table)  # Keys unknown here are written back with the rest.

    def _set_aside(self, cause: ValueError) -> None:
        self.problem = f"The settings file is damaged ({cause})."
        try:
            aside = atomic.keep_damaged(self._path)
            self._write(self.settings.table())
        except OSError:
            self._writable = False
        else:
            self.problem += f" A copy is kept as {aside.name}."


def _checked(key: str, stored: object, setting: Field[Any]) -> object:
    value = tables.convert(stored, cast(type[Any], setting.type), key)
    if value not in setting.metadata.get("allowed", [value]):
        raise BadInput(f"{key!r} cannot be {value!r:.40}")
    if key == "rule":
        with naming(repr(key)):
            Rule.parse(value)
    return value
