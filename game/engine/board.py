"""A board at one generation, and the step that makes the next."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from game.engine import leap
from game.engine.chance import Chance
from game.engine.errors import BadInput
from game.engine.grid import Grid
from game.engine.plane import Plane
from game.engine.plugin import Change, Kind, Layer, Plugin, Proposal
from game.engine.rule import LIFE, Rule
from game.engine.space import Edge, Space
from game.engine.squares import WORD, Box, Squares, Words
from game.engine.tiles import Tiles, compact, roomy, trimmed

EMPTY, CELL = ".", "o"
MAX_PICTURE = 2**27
_TRIM_EVERY = 64
_WORTH_LEAPING = 32

Marks = Mapping[str, Squares]
"""The squares that each glyph stands on."""


@dataclass(frozen=True, eq=False, repr=False)
class Board:
    """Immutable: stepping or editing a board gives a new one, which shares what did not change."""

    cells: Plane
    planes: Mapping[str, Plane]
    rule: Rule
    plugins: tuple[Plugin, ...]
    seed: int
    generation: int

    def __post_init__(self) -> None:
        check_rule(self.rule, self.edge)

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

    def __getitem__(self, layer: str) -> Plane:
        return self.planes[layer]

    @property
    def space(self) -> Space:
        return self.cells.space

    @property
    def edge(self) -> Edge:
        return self.space.edge

    @property
    def bounded(self) -> bool:
        return self.space.box is not None

    @property
    def layers(self) -> list[Layer]:
        return [layer for plugin in self.plugins for layer in plugin.active_layers]

    @cached_property
    def population(self) -> int:
        return len(self.cells)

    @cached_property
    def box(self) -> Box:
        """The whole board if it is bounded, else the smallest box around all that is on it."""
        planes = (self[layer.name] for layer in self.layers if layer.kind is not Kind.GROUND)
        return self.space.box or self._union([self.cells, *planes]).squares().bounds()

    @property
    def forbidden(self) -> Plane:
        """The squares that cannot hold a cell."""
        return self._crowd() | self._union(plugin.forbid(self) for plugin in self.plugins)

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
        if (board := self._roomy()) is not self:
            return board.step()
        ruled = self.rule.apply(self.counted)
        if all(plugin.idle for plugin in self.plugins):
            return self._next(ruled, {})
        proposals = [plugin.propose(self) or Proposal() for plugin in self.plugins]
        births = self._union(proposal.births for proposal in proposals)
        deaths = self._union(proposal.deaths for proposal in proposals)
        cells = (ruled | births) - (deaths | self.forbidden)
        if not self.planes:
            return self._next(cells, {})

        newborn = cells - self.cells
        granted = newborn & births
        born = newborn ^ granted
        planes = {}
        terrain_moved = False
        for plugin, proposal in zip(self.plugins, proposals, strict=True):
            own = self._union([proposal.births])
            change = Change(cells, born, granted if own is births else granted & own)
            labels = plugin.label(self, change) or {}
            for layer in plugin.active_layers:
                if layer.name in labels:
                    planes[layer.name] = labels[layer.name]
                    terrain_moved |= layer.kind is Kind.TERRAIN
                else:
                    planes[layer.name] = self._carried(layer, cells)
        board = self._next(cells, planes)
        return board._lawful() if terrain_moved else board

    def generations(self) -> Iterator[Board]:
        """This board and every one after it, without end."""
        board = self
        while True:
            yield board
            board = board.step()

    def after(self, generations: int) -> Board:
        board, goal = self, self.generation + generations
        while (left := goal - board.generation) > 0:
            leaps = left >= _WORTH_LEAPING and board._may_leap
            board = board._leapt(left // leap.HALO) if leaps else board.step()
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
        nowhere = Plane(self.space)
        planes = {layer.name: self.planes.get(layer.name, nowhere) for layer in board.layers}
        return replace(board, planes=planes)._lawful()

    def without(self, *names: str) -> Board:
        return self.using(plugin for plugin in self.plugins if plugin.name not in names)

    def painted(self, marks: Marks) -> Board:
        """With each glyph put on its squares. Terrain replaces anything; cells go only where
        they may, and `.` empties a square."""
        board = self
        for glyph, squares in marks.items():
            board = board._painted(glyph, squares)
        return board

    def laid(self, layer: str, squares: Squares) -> Board:
        """With those squares as the whole of a layer of ground."""
        board = self._into(self.space.including(squares))
        return replace(board, planes={**board.planes, layer: board.plane(squares)})

    def keeping(self, cells: Plane) -> Board:
        """With those cells in place of its own, in their space."""
        return replace(self._into(cells.space), cells=cells)._lawful()

    def plane(self, squares: Squares) -> Plane:
        """`squares` as a plane. On the infinite plane, those far from everything are left out."""
        return Plane.of(self.space, squares)

    def glyph_planes(self) -> dict[str, Plane]:
        """Where each glyph stands. No square has two."""
        planes = {layer.glyph: self[layer.name] for layer in self.layers if layer.glyph}
        return {CELL: self.cells - self._union(planes.values()), **planes}

    def marks(self) -> Marks:
        return {glyph: plane.squares() for glyph, plane in self.glyph_planes().items() if plane}

    def picture(self, window: tuple[int, int, int, int] | None = None) -> str:
        """The window `(x, y, width, height)` in level glyphs; by default, all of `box`."""
        box = self.box if window is None else Box(*window)
        if min(box.size) <= 0:
            return ""
        if box.area > MAX_PICTURE:
            raise BadInput(f"{box.width:,} x {box.height:,} squares are too many for a picture")
        text = np.full((box.height, box.width + 1), ord(EMPTY), np.uint8)
        text[:, -1] = ord("\n")
        for glyph, plane in self.glyph_planes().items():
            np.copyto(text[:, :-1], ord(glyph), where=plane.window(box))
        return str(text.ravel()[:-1].data, "ascii")

    def _union(self, planes: Iterable[Plane | None]) -> Plane:
        union = Plane(self.space)
        for plane in planes:
            if plane is not None:
                union |= plane
        return union

    def _crowd(self) -> Plane:
        return self._union(plugin.crowd(self) for plugin in self.plugins)

    def _carried(self, layer: Layer, cells: Plane) -> Plane:
        if layer.kind is Kind.FLASH:
            return Plane(self.space)
        return self[layer.name] & cells if layer.kind is Kind.TAG else self[layer.name]

    def _next(self, cells: Plane, planes: Mapping[str, Plane]) -> Board:
        generation = self.generation + 1
        board = Board(cells, planes, self.rule, self.plugins, self.seed, generation)
        if generation % _TRIM_EVERY:
            return board._into(self.space.fitted(board._words))
        return board._into(trimmed(self.space, board._words))

    @property
    def _local(self) -> bool:
        return all(plugin.local for plugin in self.plugins)

    @property
    def _may_leap(self) -> bool:
        return not self.bounded and self._local and compact(self.space)

    @property
    def _words(self) -> list[Words]:
        return [plane.words for plane in (self.cells, *self.planes.values())]

    def _roomy(self) -> Board:
        return self if self.bounded or self._local else self._into(roomy(self.space, self._words))

    def _leapt(self, leaps: int) -> Board:
        plain = self.rule == LIFE and all(plugin.idle for plugin in self.plugins)
        layers = [plane.squares() for plane in (self.cells, *self.planes.values())]
        layers = leap.leapt(layers, leaps, leap.PlainLife() if plain else self._step_strip)
        space = Tiles().including(Squares.union(layers))
        board = self._holding([Plane.of(space, squares) for squares in layers])
        return replace(board, generation=self.generation + leaps * leap.HALO)

    def _step_strip(self, strip: Words) -> None:
        """A `leap.Stepper` for any rule and any local plugins."""
        grid = Grid(WORD, strip.shape[1], Edge.DEAD)
        board = self._holding([Plane(grid, grid.column(rows)) for rows in strip]).after(leap.HALO)
        planes = board.cells, *(board[name] for name in self.planes)
        for rows, plane in zip(strip, planes, strict=True):
            rows[:] = grid.rows(plane.words)[:, 0]

    def _holding(self, planes: list[Plane]) -> Board:
        """With those as its cells and its layers."""
        return replace(
            self, cells=planes[0], planes=dict(zip(self.planes, planes[1:], strict=True))
        )

    def _into(self, space: Space) -> Board:
        if space is self.space:
            return self
        planes = {name: plane.into(space) for name, plane in self.planes.items()}
        return replace(self, cells=self.cells.into(space), planes=planes)

    def _lawful(self) -> Board:
        """Without cells on forbidden squares, or tags without cells."""
        board = self._roomy()
        cells = board.cells - board.forbidden
        tags = {tag.name: board[tag.name] & cells for tag in self.layers if tag.kind is Kind.TAG}
        return replace(board, cells=cells, planes={**board.planes, **tags})

    def _painted(self, glyph: str, squares: Squares) -> Board:
        layer = next((layer for layer in self.layers if layer.glyph == glyph), None)
        if layer is None and glyph not in (EMPTY, CELL):
            raise BadInput(f"no plugin that is switched on has the glyph {glyph!r}")
        board = self if glyph == EMPTY else self._into(self.space.including(squares))
        where = board.plane(squares)
        alive = glyph == CELL or (layer is not None and layer.kind is Kind.TAG)
        if alive:
            where -= board.forbidden
        planes = {name: plane - where for name, plane in board.planes.items()}
        if layer:
            planes[layer.name] |= where
        cells = board.cells | where if alive else board.cells - where
        return replace(board, cells=cells, planes=planes)._lawful()


def check_rule(rule: Rule, edge: Edge) -> None:
    if edge is Edge.INFINITE and 0 in rule.births:
        raise BadInput(
            f"{rule} needs a bounded board: B0 gives birth with no neighbours, "
            "so it would fill the infinite plane at once"
        )
