"""A board at one generation, and what can be asked of it and done to it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from numbers import Integral
from operator import sub
from os import PathLike
from typing import Any, ClassVar, Protocol

from numpy.typing import DTypeLike, NDArray

from game.engine import jump, pictures, states, stepping
from game.engine.chance import Chance
from game.engine.errors import BadInput
from game.engine.grid import Grid
from game.engine.pictures import CELL, EMPTY, Window
from game.engine.plane import Plane
from game.engine.plugin import Kind, Layer, Plugin
from game.engine.rule import LIFE, Rule
from game.engine.space import Edge, Space
from game.engine.squares import NOWHERE, Box, Squares, Words, joined
from game.engine.tiles import Tiles, with_margin
from game.engine.tree import Tree

_MOST_PRINTED = 1000**2

Marks = Mapping[str, Squares]
"""The squares that each glyph stands on. A layer that has no glyph is known by its name."""
_BUILT = Kind.TERRAIN, Kind.FLOOR


class Census(dict[str, int]):
    """How many there are of each object, by name."""

    def __init__(self, counts: Mapping[str, int], changing: int = 0) -> None:
        super().__init__(counts)
        self.changing = changing
        """The cells that belong to no object."""

    def __repr__(self) -> str:
        cells = "1 cell" if self.changing == 1 else f"{self.changing:,} cells"
        return super().__repr__() + f" and {cells} still changing" * bool(self.changing)


class Services(Protocol):
    """What a board offers to programs, but the engine knows nothing of. `game` supplies them."""

    def save(self, board: Board, path: str | PathLike[str], generations: int) -> None: ...
    def census(self, board: Board) -> Census: ...
    def png(self, board: Board) -> bytes: ...
    def moved(self, board: Board, dx: int, dy: int) -> Board: ...
    def turned(self, board: Board, steps: int) -> Board: ...
    def flipped(self, board: Board) -> Board: ...
    def combined(self, board: Board, other: Board) -> Board: ...


@dataclass(frozen=True, eq=False, repr=False)
class Board:
    """Immutable: stepping or editing a board gives a new one, which shares what did not change."""

    cells: Plane
    planes: Mapping[str, Plane]
    """The plugins' layers, and the digits of the rule's higher states."""
    rule: Rule
    plugins: tuple[Plugin, ...]
    seed: int
    generation: int
    services: ClassVar[Services]

    @staticmethod
    def blank(
        width: int,
        height: int,
        edge: Edge = Edge.DEAD,
        rule: Rule = LIFE,
        plugins: Iterable[Plugin] = (),
        seed: int = 0,
    ) -> Board:
        """An empty board. The infinite plane ignores the size."""
        space = Tiles() if edge is Edge.INFINITE else Grid(width, height, edge)
        return Board(Plane(space), {}, rule, (), seed, 0).using(plugins)

    def __repr__(self) -> str:
        return f"<Board {self.rule} {self.edge} generation {self.generation}>"

    def __str__(self) -> str:
        return self.picture() if self.box.area <= _MOST_PRINTED else repr(self)

    def __eq__(self, other: object) -> bool:
        """Equal boards look the same and run on in the same way, whatever their generations."""
        if not isinstance(other, Board):
            return NotImplemented
        if self._settings != other._settings or self.cells != other.cells:
            return False
        flashes = {layer.name for layer in self.layers if layer.kind is Kind.FLASH}
        return all(self[name] == other[name] for name in self.planes.keys() - flashes)

    def __hash__(self) -> int:
        return hash((self.rule, self.cells))

    @property
    def _settings(self) -> tuple[object, ...]:
        """All but its squares that decides its future."""
        plugins = [(one.name, one.values) for one in self.plugins if not one.idle]
        phase = self.generation % len(self.rule.phases)
        time = phase if self.steady else (self.seed, self.generation)
        return self.rule, self.edge, self.limits, plugins, time

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """What `np.array` gives: booleans, or the states' numbers if the rule has more than two."""
        array = self.to_array(states=bool(self.rule.digits))
        return array if dtype is None else array.astype(dtype)

    def __or__(self, other: Board) -> Board:
        """With all that is on the other board laid over it."""
        return self.services.combined(self, other) if isinstance(other, Board) else NotImplemented

    def __getitem__(self, layer: str) -> Plane:
        return self.planes[layer]

    @property
    def space(self) -> Space:
        return self._common_space if self.planes and self.vast else self.cells.space

    @property
    def vast(self) -> bool:
        """Whether it is kept as trees that would be dear to unpack, or impossible."""
        trees = isinstance(self.cells, Tree)
        return trees and any(plane.vast for plane in (self.cells, *self.planes.values()))

    @cached_property
    def _common_space(self) -> Space:
        planes = self.cells, *self.planes.values()
        return Tiles().including(Squares.union(plane.squares() for plane in planes))

    @property
    def edge(self) -> Edge:
        return self.cells.edge

    @property
    def limits(self) -> Box | None:
        return self.cells.limits

    @property
    def bounded(self) -> bool:
        return self.limits is not None

    @property
    def idle(self) -> bool:
        """Whether the rule alone makes the next generation."""
        return all(plugin.idle for plugin in self.plugins)

    @property
    def steady(self) -> bool:
        """Whether chance and the generation play no part, so that a repeat is for ever."""
        return all(plugin.steady or plugin.idle for plugin in self.plugins)

    @property
    def local(self) -> bool:
        return all(plugin.local for plugin in self.plugins)

    @property
    def digits(self) -> list[Plane]:
        return [self.planes[name] for name in self.rule.digits]

    @property
    def occupied(self) -> Plane:
        """The squares in any state but 0."""
        return states.union([self.cells, *self.digits])

    @property
    def layers(self) -> list[Layer]:
        return [layer for plugin in self.plugins for layer in plugin.active_layers]

    @cached_property
    def population(self) -> int:
        return self.occupied.count

    @cached_property
    def box(self) -> Box:
        """The whole board if it is bounded, else the smallest box around all that is on it."""
        planes = [self[layer.name] for layer in self.layers if layer.kind in _BUILT]
        boxes = (plane.bounds() for plane in (self.occupied, *planes) if plane)
        return self.limits or joined(boxes)

    @property
    def forbidden(self) -> Plane:
        """The squares that cannot hold a cell."""
        return self._crowd() | self.union(plugin.forbid(self) for plugin in self.plugins)

    @property
    def counted(self) -> Plane:
        """The squares that count as live neighbours."""
        return self.cells | self._crowd()

    def plugin(self, name: str) -> Plugin | None:
        return next((plugin for plugin in self.plugins if plugin.name == name), None)

    def chance(self, plugin: Plugin) -> Chance:
        """The random draws that belong to a plugin in this generation."""
        return Chance(self.seed, self.generation, plugin.name)

    def step(self) -> Board:
        """The next generation."""
        return self.after(1) if self.vast else stepping.stepped(self)

    def generations(self) -> Iterator[Board]:
        """This board and every one after it, without end."""
        board = self
        while True:
            yield board
            board = board.step()

    def after(self, generations: int) -> Board:
        board, goal = self, self.generation + _counted(generations)
        if self.vast or generations >= (
            jump.WORTH_WATCHING if self.bounded else jump.WORTH_LEAPING
        ):
            runner = jump.Jump(self)
            while runner.generation < goal:
                runner.advance(goal)
            return runner.board
        for _ in range(generations):
            board = stepping.stepped(board)
        return board

    def act(self, move: object) -> Board:
        """The board after a player's move, which some plugin must know."""
        for plugin in self.plugins:
            if (board := plugin.act(self, move)) is not None:
                return board
        raise BadInput("no plugin that is switched on allows that move")

    def using(self, plugins: Iterable[Plugin]) -> Board:
        """This board under other plugins. The layers of those that go are dropped."""
        by_name = {plugin.name: plugin for plugin in plugins}
        board = replace(self, plugins=tuple(by_name[name] for name in sorted(by_name)))
        names = (*self.rule.digits, *(layer.name for layer in board.layers))
        planes = {n: self.planes[n] if n in self.planes else self.union([]) for n in names}
        return board.with_planes(board.cells, planes).normalized()

    def under(self, rule: Rule) -> Board:
        """The higher states go, unless they mean the same under that rule.

        To or from a rule file, whose meanings are unknown, those stay that the new rule has.
        """
        if (rule.states, rule.wired) == (self.rule.states, self.rule.wired):
            return replace(self, rule=rule)
        planes = {n: plane for n, plane in self.planes.items() if n not in self.rule.digits}
        if not (rule.fades and self.rule.fades):
            parts = states.by_state(self.digits).items()
            lost = self.union(plane for state, plane in parts if state >= rule.states)
            planes |= {n: d - lost for n, d in zip(rule.digits, self.digits, strict=False)}
        return replace(self, rule=rule, planes=planes).using(self.plugins)

    def without(self, *names: str) -> Board:
        return self.using(plugin for plugin in self.plugins if plugin.name not in names)

    def painted(self, marks: Marks) -> Board:
        """With each glyph put on its squares. Terrain replaces anything; cells go only where
        they may, and `.` empties a square."""
        board, floors = self, [one.glyph for one in self.layers if one.kind is Kind.FLOOR]
        # A glyph takes the whole square, so the layers that lie under it come last. Floor stays
        # under a cell, so it comes first.
        for key in sorted(marks, key=lambda key: (len(key) > 1, key not in floors)):
            board = (board._with_layer_added if len(key) > 1 else board._painted)(key, marks[key])
        return board

    def holding(self, cells: Plane, layers: Mapping[str, Plane]) -> Board:
        """With those planes of the infinite plane, any of which may be a tree."""
        planes = {name: layers.get(name, Plane(Tiles())) for name in self.planes}
        if not planes:
            return replace(self, cells=cells)
        if any(plane.vast for plane in (cells, *planes.values())):
            trees = {name: Tree.of_plane(plane) for name, plane in planes.items()}
            return replace(self, cells=Tree.of_plane(cells), planes=trees)
        first, *rest = squares = [plane.squares() for plane in (cells, *planes.values())]
        space = Tiles().including(Squares.union(squares))
        planes = {name: Plane.of(space, one) for name, one in zip(planes, rest, strict=True)}
        return replace(self, cells=Plane.of(space, first), planes=planes)

    def keeping(self, cells: Plane) -> Board:
        """With those cells in place of its own, in their space."""
        return replace(self.into(cells.space), cells=cells).normalized()

    def plane(self, squares: Squares) -> Plane:
        """`squares` as a plane. On the infinite plane, those far from everything are left out."""
        return Plane.alone(squares) if self.vast else Plane.of(self.space, squares)

    def glyph_planes(self) -> dict[str, Plane]:
        """Where each glyph stands. No square has two."""
        drawn = [layer for layer in self.layers if layer.glyph]
        planes = {layer.glyph: self[layer.name] for layer in drawn}
        for layer in drawn:
            if layer.kind is Kind.FLOOR:
                planes[layer.glyph] -= self.occupied
            elif layer.within and layer.within.glyph in planes:
                planes[layer.within.glyph] -= planes[layer.glyph]
        higher = {states.glyph_of(n): plane for n, plane in states.by_state(self.digits).items()}
        return {CELL: reduce(sub, planes.values(), self.cells), **planes, **higher}

    def hidden_planes(self) -> dict[str, Plane]:
        """By name, what a picture does not show of the lasting layers."""
        hidden = (one for one in self.layers if not one.glyph and one.kind is not Kind.FLASH)
        floors = (one for one in self.layers if one.kind is Kind.FLOOR)
        covered = {layer.name: self[layer.name] & self.occupied for layer in floors}
        return covered | {layer.name: self[layer.name] for layer in hidden}

    def marks(self) -> Marks:
        """All that is on it. `painted` puts them on a blank board."""
        planes = self.glyph_planes() | self.hidden_planes()
        return {key: plane.squares() for key, plane in planes.items() if plane}

    def picture(self, window: Window | None = None) -> str:
        """The window `(x, y, width, height)` in level glyphs; by default, all of `box`."""
        return pictures.text(self, window)

    def to_array(self, window: Window | None = None, *, states: bool = False) -> NDArray[Any]:
        """The same as `[row, column]`: whether there is a live cell, or the number of the state."""
        return pictures.array(self, window, numbered=states)

    def save(self, path: str | PathLike[str], *, generations: int = 120) -> None:
        """In the format that the extension names. A GIF runs on for that many generations."""
        self.services.save(self, path, _counted(generations))

    def census(self) -> Census:
        """How many there are of each object, the commonest first."""
        return self.services.census(self)

    def moved(self, dx: int, dy: int) -> Board:
        """With everything on it that far to the right, and that far down."""
        return self.services.moved(self, dx, dy)

    def turned(self, steps: int = 1) -> Board:
        """Clockwise, by quarters or on hexagons by sixths. The corner of its box stays in place."""
        return self.services.turned(self, steps)

    def flipped(self) -> Board:
        """Left for right."""
        return self.services.flipped(self)

    def _repr_png_(self) -> bytes:
        """What a notebook shows."""
        return self.services.png(self)

    def union(self, planes: Iterable[Plane | None]) -> Plane:
        union = Plane(Tiles() if self.vast else self.cells.space)
        for plane in planes:
            if plane is not None:
                union |= plane
        return union

    def _crowd(self) -> Plane:
        return self.union(plugin.crowd(self) for plugin in self.plugins)

    @property
    def words(self) -> list[Words]:
        return [plane.words for plane in (self.cells, *self.planes.values())]

    def with_margin(self) -> Board:
        if self.bounded or (self.local and self.rule.radius == 1):
            return self
        return self.into(with_margin(self.space, self.words, self.rule.radius))

    def into(self, space: Space) -> Board:
        if space is self.cells.space and not (self.planes and self.vast):
            return self
        planes = {name: plane.into(space) for name, plane in self.planes.items()}
        return replace(self, cells=self.cells.into(space), planes=planes)

    def normalized(self) -> Board:
        """Without cells on forbidden squares, or tags without cells."""
        if self.idle:
            return self
        board = self if self._stays_a_tree else self.into(self.space).with_margin()
        terrain = (board[layer.name] for layer in self.layers if layer.kind is Kind.TERRAIN)
        forbidden = board.union([board.forbidden, *terrain])
        cells = board.cells - forbidden
        digits = {name: board[name] - forbidden for name in self.rule.digits}
        tags = {tag.name: board[tag.name] & cells for tag in self.layers if tag.kind is Kind.TAG}
        return board.with_planes(cells, {**board.planes, **tags, **digits})

    @property
    def _stays_a_tree(self) -> bool:
        return self.vast and not jump.hashlife_blocker(self)

    def with_planes(self, cells: Plane, planes: Mapping[str, Plane]) -> Board:
        """With planes that were worked out from its own."""
        board = replace(self, cells=cells, planes=planes)
        return board.holding(cells, planes) if self.vast else board

    def _with_room_for(self, squares: Squares) -> Board:
        return self if self._stays_a_tree else self.into(self.space.including(squares))

    def _with_layer_added(self, name: str, squares: Squares) -> Board:
        if name not in self.hidden_planes():
            raise BadInput(f"no plugin that is switched on has the layer {name!r:.40}")
        board = self._with_room_for(squares)
        planes = {**board.planes, name: board[name] | board.plane(squares)}
        return board.with_planes(board.cells, planes).normalized()

    def _painted(self, glyph: str, squares: Squares) -> Board:
        layer = next((layer for layer in self.layers if layer.glyph == glyph), None)
        state = states.state_of(glyph)
        if state >= self.rule.states:
            raise BadInput(f"the rule {self.rule} has no state {state}")
        if not (layer or state or glyph in (EMPTY, CELL)):
            raise BadInput(f"no plugin that is switched on has the glyph {glyph!r}")
        board = self._with_room_for(NOWHERE if glyph == EMPTY else squares)
        where = board.plane(squares)
        alive = glyph == CELL or (layer is not None and layer.kind is Kind.TAG)
        if alive or state:
            where -= board.forbidden
        planes = {name: plane - where for name, plane in board.planes.items()}
        for floor in (one.name for one in self.layers if one.kind is Kind.FLOOR):
            if alive or state:
                planes[floor] = board[floor]
            elif glyph == EMPTY:
                planes[floor] |= board[floor] & board.occupied
        for painted in (layer, layer and layer.within):
            if painted and painted.name in planes:
                planes[painted.name] |= where
        for place, name in enumerate(self.rule.digits):
            if state and state - 1 >> place & 1:
                planes[name] |= where
        cells = board.cells | where if alive else board.cells - where
        return board.with_planes(cells, planes).normalized()


def _counted(generations: object) -> int:
    if not isinstance(generations, Integral) or int(generations) < 0:
        raise BadInput(f"generations must be a whole number from 0 up, not {generations!r:.40}")
    return int(generations)
