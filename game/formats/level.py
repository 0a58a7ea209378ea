"""What any file holds once it is read: a recipe for a starting board."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from game.engine import (
    CELL,
    LIFE,
    BadInput,
    Board,
    Box,
    Edge,
    Marks,
    Plane,
    Plugin,
    Rule,
    jump,
    states,
)
from game.engine.grid import check_size
from game.engine.squares import joined
from game.engine.tiles import Tiles
from game.engine.tree import Tree
from game.formats.puzzle import Puzzle
from game.plugins import registry

DEFAULT_MODE = "sandbox"


class Origin(NamedTuple):
    """A file, as it was when a level was read from it or saved in it."""

    path: Path
    version: tuple[int, ...]

    @staticmethod
    def of(path: Path) -> Origin:
        try:
            status = path.stat()
        except OSError:
            return Origin(path, ())
        return Origin(path.absolute(), (status.st_ino, status.st_size, status.st_mtime_ns))

    @property
    def intact(self) -> bool:
        return Origin.of(self.path) == self


class Section(Protocol):
    """What a mode keeps in a level file, under its own name."""

    def table(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Level:
    marks: Marks
    box: Box
    """The part of the plane that becomes the board when the edge is not infinite."""
    edge: Edge = Edge.INFINITE
    rule: Rule = LIFE
    plugins: tuple[Plugin, ...] = field(default_factory=lambda: tuple(registry.defaults()))
    seed: int = 0
    name: str = ""
    about: str = ""
    mode: str = DEFAULT_MODE
    puzzle: Puzzle | None = None
    author: str = ""
    comments: str = ""
    warnings: tuple[str, ...] = ()
    """What was amiss in the file that it was read from."""
    origin: Origin | None = field(default=None, compare=False)
    pasted: bool = False
    """Whether it came from the clipboard, and so is in no file."""
    sections: Mapping[str, Section] = field(default_factory=dict)
    trees: Mapping[str, Tree] = field(default_factory=dict, compare=False)
    """In place of marks, and under the same keys, for a vast pattern. Its states are digits."""
    generation: int = 0
    """The one at which it was saved."""
    history: tuple[Level, ...] = field(default=(), compare=False)
    """Other boards of its run: the one that it began with, and perhaps the last to be edited."""

    @staticmethod
    def of(board: Board) -> Level:
        level = Level({}, board.box, board.edge, board.rule, board.plugins, board.seed)
        if not board.vast:
            return replace(level, marks=board.marks(), generation=board.generation)
        planes = {CELL: board.cells} | {layer.key: board[layer.name] for layer in board.layers}
        planes |= zip(board.rule.digits, board.digits, strict=True)
        trees = {key: Tree.of_plane(plane) for key, plane in planes.items() if plane}
        return replace(level, trees=trees, generation=board.generation)

    @property
    def extent(self) -> Box:
        """The smallest box around everything in the level."""
        return joined(one.bounds() for one in (self.trees or self.marks).values())

    @property
    def credit(self) -> str:
        return ", by ".join(filter(None, (self.name, self.author)))

    @property
    def text(self) -> str:
        """All that it says, besides its name and its author."""
        return "\n".join(filter(None, (self.about, self.comments)))

    @property
    def caution(self) -> str:
        """Its warnings, as one sentence."""
        return f"Warning: {'; '.join(self.warnings)}." if self.warnings else ""

    def unpacked(self) -> Level:
        planes: dict[str, Plane] = {**self.trees}
        digits = [planes.pop(name, Plane(Tiles())) for name in self.rule.digits]
        planes |= {states.glyph_of(n): plane for n, plane in states.by_state(digits).items()}
        marks = {key: plane.squares() for key, plane in planes.items() if plane}
        return replace(self, marks=marks, trees={}) if marks else self

    def warned(self, warning: str) -> Level:
        return replace(self, warnings=(*self.warnings, warning))

    def cut_off(self, sign: str) -> Level:
        return self.warned(f"it looks cut off: {sign}")

    def resized(self, width: int, height: int) -> Level:
        """With a box of that size about the same centre, slid along if that saves any squares."""
        box, extent = self.box.resized(width, height), self.extent
        if extent.area:
            x = sorted((box.x, extent.x, extent.right - width))[1]
            y = sorted((box.y, extent.y, extent.bottom - height))[1]
            box = Box(x, y, width, height)
        puzzle = self.puzzle and self.puzzle.moved(self.box.x - box.x, self.box.y - box.y)
        return replace(self, box=box, puzzle=puzzle)

    def check_fits(self) -> None:
        """Refuse a bounded box that is no size for a board, or that leaves squares outside."""
        if self.edge is Edge.INFINITE:
            return
        check_size(*self.box.size)
        if any(marks and not self.box.holds(marks.bounds()) for marks in self.marks.values()):
            raise BadInput(
                f"the pattern ({self.extent.width} x {self.extent.height}) reaches outside "
                f"the {self.box.width} x {self.box.height} board"
            )

    def saved_board(self, *, clip: bool = False) -> Board:
        """The board at the generation at which it was saved, to run on as it would have."""
        return replace(self.board(clip=clip), generation=self.generation)

    def board(self, *, clip: bool = False) -> Board:
        """The board at generation 0, which is where every game starts.

        Squares outside a bounded box are an error unless `clip` is set.
        """
        if not clip:
            self.check_fits()
        plugins = registry.covering(self.plugins, (self.trees or self.marks).keys())
        blank = Board.blank(*self.box.size, self.edge, self.rule, plugins, self.seed)
        if self.trees and jump.hashlife_blocker(blank):
            return self.unpacked().board(clip=clip)
        if self.trees:
            names = {layer.key: layer.name for layer in blank.layers}
            layers = {names.get(key, key): tree for key, tree in self.trees.items()}
            return blank.holding(self.trees.get(CELL, blank.cells), layers)
        dx, dy = (-self.box.x, -self.box.y) if blank.bounded else (0, 0)
        return blank.painted({glyph: marks.moved(dx, dy) for glyph, marks in self.marks.items()})
