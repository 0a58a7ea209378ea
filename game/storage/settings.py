"""What the game remembers between runs."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any

from game.engine import BadInput, Edge, Rule
from game.engine.board import check_rule
from game.formats import tables
from game.formats.files import naming
from game.play.sandbox import LARGEST_SIDE, SMALLEST_SIDE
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


def _among(default: Any, allowed: Any) -> Any:
    return field(default=default, metadata={"allowed": allowed})


@dataclass
class Settings:
    speed: int = _among(10, SPEEDS)
    density: int = _among(30, range(1, 101))
    width: int = _among(100, _SIDES)
    height: int = _among(78, _SIDES)
    edge: str = _among("wrap", [edge.value for edge in Edge])
    rule: str = "B3/S23"
    tracks: str = _among("fading", TRACK_MODES)
    track_length: int = _among(32, TRACK_LENGTHS)
    cell_colour: str = "White"
    track_colour: str = "Teal"
    background: str = "Midnight"
    grid: bool = True
    glow: bool = True
    full_screen: bool = False
    clash_teams: int = _among(2, range(2, 5))
    clash_reserve: int = _among(40, range(1000))
    clash_limit: int = _among(1000, range(1, 100_000))
    arena_red: str = _among(HUMAN, PLAYERS)
    arena_blue: str = _among(BOTS[0], PLAYERS)
    duel_red: str = _among(HUMAN, PLAYERS)
    duel_blue: str = _among(BOTS[0], PLAYERS)
    arena_lesson: bool = True
    initials: str = "AAA"
    sound_volume: int = _among(60, VOLUMES)
    muted: bool = False
    reduced_motion: bool = False
    colour_blind: bool = False
    folder: str = ""
    endings: str = _among("say", ENDINGS)
    history: int = _among(256, HISTORIES)


class SettingsFile:
    """Loads and stores settings without ever destroying a file that it could not read in full."""

    def __init__(self) -> None:
        self._path = paths.settings_file()
        self._writable = True
        self.problem = ""
        self.settings = Settings()
        try:
            self._load()
        except FileNotFoundError:
            pass
        except OSError as error:
            self._writable = False
            self.problem = f"The settings could not be read: {error.strerror}."
        except ValueError as error:
            self._set_aside(error)
        self._stored = self._tried = asdict(self.settings)

    def store(self) -> None:
        """Write what has changed, and leave what another copy of the game has written since."""
        values = asdict(self.settings)
        if values == self._tried or not self._writable:
            return
        self._tried = values
        changes = {name: value for name, value in values.items() if value != self._stored[name]}
        with naming(self._path), atomic.alone_in(self._path.parent):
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
        wrong = []
        for setting in fields(Settings):
            value = table.get(setting.name, setting.default)
            allowed = setting.metadata.get("allowed", [value])
            if type(value) is type(setting.default) and value in allowed:
                setattr(self.settings, setting.name, value)
            else:
                wrong.append(setting.name)
        try:
            check_rule(Rule.parse(self.settings.rule), Edge(self.settings.edge))
        except BadInput:
            self.settings.rule = Settings.rule
            wrong.append("rule")
        if wrong:
            raise ValueError(f"no usable value for {', '.join(wrong)}")
        tables.check_printable(table)  # Keys unknown here are written back with the rest.

    def _set_aside(self, cause: ValueError) -> None:
        self.problem = f"The settings file is damaged ({cause})."
        try:
            aside = atomic.keep_damaged(self._path)
            self._write(asdict(self.settings))
        except OSError:
            self._writable = False
        else:
            self.problem += f" A copy is kept as {aside.name}."
