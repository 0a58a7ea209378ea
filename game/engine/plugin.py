"""What a rule plugin declares, and the hooks through which it takes part in a generation."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from game.engine.errors import BadInput, unknown
from game.engine.plane import Plane

if TYPE_CHECKING:
    from game.engine.board import Board

Colour = tuple[int, int, int]
Number = TypeVar("Number", int, float)
HOOKS = "forbid", "crowd", "propose", "label", "relabel"


class Kind(Enum):
    TERRAIN = auto()
    """Takes the place of a cell, and stays until something changes it."""
    TAG = auto()
    """Marks a live cell, and goes when the cell dies."""
    FLASH = auto()
    """Marks an event for one generation."""
    GROUND = auto()
    """Lies under whatever is on a square, and stays until something changes it."""
    FLOOR = auto()
    """Like ground, but a cell that is placed on it or taken off it leaves it there."""


@dataclass(frozen=True)
class Layer:
    """A plane that a plugin owns. With a glyph, it can be typed in pictures and has a brush."""

    name: str
    glyph: str
    colour: Colour
    kind: Kind = Kind.TERRAIN
    within: Layer | None = None
    """Another plugin's tag, which all its cells also have."""
    visible: bool = True

    @property
    def key(self) -> str:
        """What stands for it in a board's marks: its glyph or, if it has none, its name."""
        return self.glyph or self.name


class Parameter(Generic[Number]):
    """A number that levels and the side panel can set. It is whole if its default is."""

    def __init__(
        self, default: Number, low: Number, high: Number, *, label: str = "", name: str = ""
    ) -> None:
        self.default: Number = default
        self.low: Number = low
        self.high: Number = high
        self.label, self.name = label, name
        self.whole = isinstance(default, int)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, plugin: Plugin | None, owner: type) -> Number:
        return self.default if plugin is None else type(self.default)(plugin.values[self.name])

    def parsed(self, text: str) -> float:
        try:
            return self.checked(float(text))
        except ValueError:
            return self.checked(text)  # Which refuses it, in the player's own words.

    def checked(self, value: object) -> float:
        if isinstance(value, int | float) and self.low <= value <= self.high:
            number = type(self.default)(value)
            if number == value and not isinstance(value, bool):
                return number
        kind = "a whole number" if self.whole else "a number"
        wanted = f"{kind} from {self.low:g} to {self.high:g}"
        raise BadInput(f"{self.name} must be {wanted}, not {value!r:.40}")


class Proposal(NamedTuple):
    """Births and deaths that a plugin wants, whatever the rule says. Deaths win."""

    births: Plane | None = None
    deaths: Plane | None = None


class Change(NamedTuple):
    """How a generation turned out."""

    cells: Plane
    """Every live cell."""
    born: Plane
    """The newborns that the rule alone made."""
    granted: Plane
    """The newborns that this plugin proposed."""


class Plugin:
    """A rule plugin. Every hook is optional and sees only the previous board, so order is moot."""

    name: ClassVar[str]
    about: ClassVar[str] = ""
    layers: ClassVar[tuple[Layer, ...]] = ()
    on_by_default: ClassVar[bool] = False
    optional_brushes: ClassVar[bool] = False
    """Whether its brushes are offered only while it is on."""
    parameters: ClassVar[Mapping[str, Parameter[Any]]] = {}
    idle: ClassVar[bool] = True
    """Whether it has no part in a step."""
    hashable: ClassVar[bool] = False
    """Whether `step_bits` does all that its hooks do, so that HashLife can run it."""

    def __init_subclass__(cls) -> None:
        own = {name: value for name, value in vars(cls).items() if isinstance(value, Parameter)}
        cls.parameters = {**cls.parameters, **own}
        hooked = any(getattr(cls, hook) is not getattr(Plugin, hook) for hook in HOOKS)
        cls.idle = not (hooked or cls.layers)
        if vars(cls).keys() & HOOKS:  # What a parent promised of its hooks says nothing of these.
            for promise in {"steady", "local", "hashable"} - vars(cls).keys():
                setattr(cls, promise, False)

    def __init__(self, **values: object) -> None:
        for name in values.keys() - self.parameters.keys():
            raise unknown(f"{self.name} setting", name, self.parameters)
        self.values: Mapping[str, float] = {
            name: parameter.checked(values.get(name, parameter.default))
            for name, parameter in self.parameters.items()
        }

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value}" for name, value in self.values.items())
        return f"{type(self).__name__}({values})"

    def changed(self, **values: object) -> Self:
        return type(self)(**{**self.values, **values})

    @property
    def active_layers(self) -> tuple[Layer, ...]:
        """The layers in use with these settings."""
        return self.layers

    @property
    def steady(self) -> bool:
        """Whether it uses neither chance nor the generation, so that a repeat is for ever."""
        return False

    @property
    def local(self) -> bool:
        """Whether a square's next state, in every layer, follows from the nine around it alone."""
        return False

    def covering(self, glyphs: Collection[str]) -> Self:
        """This plugin, with settings under which those of `glyphs` that are its own are in use."""
        return self

    def forbid(self, board: Board) -> Plane | None:
        """Squares that cannot hold a cell."""
        return None

    def crowd(self, board: Board) -> Plane | None:
        """Squares that count as live neighbours. They cannot hold a cell either."""
        return None

    def propose(self, board: Board) -> Proposal | None:
        """Births and deaths beyond the rule's."""
        return None

    def label(self, board: Board, change: Change) -> Mapping[str, Plane] | None:
        """This plugin's next layers, by name. Any left out go on as their kind says."""
        return None

    def relabel(self, board: Board, after: Board) -> Mapping[str, Plane] | None:
        """Changes to any plugin's tags, once `after`, the next board, has all its labels."""
        return None

    def step_bits(
        self, cells: int, ruled: int, layers: Sequence[int], spread: Callable[[int], int]
    ) -> tuple[int, list[int]]:
        """The next cells and layers of a few squares, each of which is one bit of every number.

        `ruled` are the cells that the rule alone would leave. `spread` adds to some squares
        those beside them.
        """
        raise NotImplementedError

    def act(self, board: Board, move: object) -> Board | None:
        """The board after a player's move, if it is a move that this plugin knows."""
        return None
