"""The sandbox: a board that the player may change in any way."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from game.engine import (
    CELL,
    EMPTY,
    BadInput,
    Board,
    Box,
    Chance,
    Edge,
    Kind,
    Marks,
    Mask,
    Plugin,
    Rule,
    Squares,
    progress,
)
from game.engine.jump import hashlife_blocker
from game.engine.states import state_of
from game.engine.tree import Tree
from game.formats.level import DEFAULT_MODE, Level, Origin
from game.formats.universe import higher_states
from game.plugins import registry
from game.plugins.player import Place, Player, Remove
from game.plugins.teams import team_layers
from game.rules.edit_log import Design, EditLog

SMALLEST_SIDE, LARGEST_SIDE = 3, 8192
_ROOM_AROUND_PATTERN = 64
_MOST_UNPACKED = 8 << 20
_FOR_EVER, _NOWHERE = 2**62, range(0)


@dataclass(frozen=True, eq=False)
class Sandbox:
    board: Board
    start: Board
    """The design: the board as it last stood at generation 0, or as a later one was opened."""
    frame: Box
    """The board, or on the infinite plane the part that is filled or given edges."""
    level: Level
    """Everything but the board: its name and text, and in the editor its mode and puzzle."""
    edit_log: EditLog
    saved: range = range(_FOR_EVER)
    """The generations that a file holds, or leads to when it is run."""
    own_name: bool = False
    """Whether the player gave the level its name, which then outlives its cells."""
    switched_off: Mapping[str, Sandbox] = field(default_factory=dict)
    """For each plugin that was switched off, how things stood just before."""
    last_edit: Board | None = None
    """The board just after the latest edit in the log."""

    @staticmethod
    def of(level: Level) -> Sandbox:
        board = level.saved_board()
        start, edited, *_ = *(one.saved_board() for one in level.history), board, board
        if start.rule != board.rule:  # The file has been changed by hand.
            start = start.under(board.rule)
        frame = board.box
        if not board.bounded:
            box = level.history[0].box if level.history else level.box
            room = _ROOM_AROUND_PATTERN * bool(start.box.area)
            frame = box.resized(*(_usable(side + room) for side in box.size))
        level = replace(level, marks={}, trees={}, puzzle=None, sections={})
        level = replace(level, mode=DEFAULT_MODE, history=())
        edit_log = EditLog.resumed(board, edited, Design(start, frame))
        sandbox = Sandbox(
            board,
            start,
            frame,
            level,
            edit_log,
            saved=range(board.generation, _FOR_EVER),
            last_edit=edited,
        )
        return sandbox.marked_unsaved() if level.pasted else sandbox

    @property
    def end(self) -> int:
        """The latest generation of the run, which may have been rewound."""
        return max(self.edit_log.end, self.board.generation)

    @property
    def tick(self) -> int:
        return self.board.generation

    @property
    def over(self) -> bool:
        return False

    @property
    def unsaved(self) -> bool:
        return self.board.generation not in self.saved

    @property
    def blank(self) -> bool:
        """Whether there is nothing in it to lose."""
        typed = self.own_name and (self.level.name or self.level.about)
        added = self.level.puzzle or self.level.sections
        planes = (
            plane
            for one in (self.board, *self.history)
            for plane in (one.cells, *one.planes.values())
        )
        return not (typed or added or any(planes))

    @property
    def history(self) -> tuple[Board, ...]:
        """What to store beside the present board: the design, and then the last edited board."""
        if self.last_edit and self.last_edit.generation not in (self.start.generation, self.tick):
            return self.start, self.last_edit
        return (self.start,) if self.start.generation < self.tick else ()

    def boards(self) -> tuple[Board, Board]:
        return self.board, self.start

    def step(self) -> Sandbox:
        if self.board.generation < self.edit_log.end:
            return self.showing(self.edit_log.after(self.board))
        return replace(self, board=self.board.step())

    def showing(self, board: Board) -> Sandbox:
        """At another generation of the same run."""
        start, frame = self.edit_log.segment_at(board.generation).design
        edit_log = replace(self.edit_log, end=self.end)
        return replace(self, board=board, start=start, frame=frame, edit_log=edit_log)

    def recorded(self, before: Sandbox, limit: int) -> Sandbox:
        """With the edit that made it from `before` in the log, which may take `limit` bytes."""
        design = Design(self.start, self.frame)
        edit_log = before.edit_log.edited(before.board, self.board, design, limit)
        return replace(self, edit_log=edit_log, last_edit=self.board)

    def reset(self) -> Sandbox:
        saved = self.saved if self.start.generation in self.saved else _NOWHERE
        return replace(self, board=self.start, saved=saved)

    def saved_as(self, name: str, origin: Origin) -> Sandbox:
        """The file has this generation: not the past, nor the edits that a rewind left ahead."""
        now, level = self.board.generation, replace(self.level, name=name, origin=origin)
        until = next(
            (segment.generation for segment in self.edit_log.segments if segment.generation > now),
            _FOR_EVER,
        )
        return replace(self, level=level, saved=range(now, until), own_name=True)

    def marked_unsaved(self) -> Sandbox:
        """As work that no file holds."""
        return replace(self, saved=_NOWHERE)

    def described(self, **changes: Any) -> Sandbox:
        """With those fields of the level changed."""
        return replace(self, level=replace(self.level, **changes), saved=_NOWHERE)

    def draw(self, squares: Squares, glyph: str) -> Sandbox:
        """Use a brush, switching on the plugin that it belongs to."""
        if not _is_terrain(glyph):
            self._check_cells_allowed()
        sandbox = self._with_plugin_for(glyph)
        if _is_terrain(glyph):
            return sandbox._edited(sandbox.board.painted({glyph: squares}))
        return sandbox._painted(sandbox.board.act(Place(squares, glyph)))

    def erase(self, squares: Squares, glyph: str = EMPTY) -> Sandbox:
        """Remove what a brush draws: cells of any colour, or its own terrain. `.` removes all."""
        board = self.board
        if glyph != EMPTY and not _is_terrain(glyph):
            self._check_cells_allowed()
            return self._painted(board.act(Remove(squares)))
        if glyph == EMPTY and board.plugin(Player.name):
            return self._painted(board.painted({EMPTY: squares}))
        for layer in board.layers:
            if _is_terrain(layer.glyph) and glyph in (EMPTY, layer.glyph):
                board = board.painted({EMPTY: (board[layer.name] & board.plane(squares)).squares()})
        return self._painted(board)

    def cleared(self) -> Sandbox:
        """Generation 0 without cells; if there were none, without terrain too."""
        if self.board.population:
            return self._restarted({})
        return replace(self._edited(_emptied(self.board)), switched_off={})._without_credits()

    def filled(self, density: float, seed: int) -> Sandbox:
        """Generation 0 with random cells."""
        return self._restarted(self.soup(self.frame, density, seed))

    def soup(self, box: Box, density: float, seed: int) -> Mapping[str, Squares]:
        """Random cells for that box. Teams, if on, get a stripe each."""
        x, y, width, height = box
        soup, rule = Chance(seed, "fill").mask(width, height, density), self.board.rule
        teams = [layer.glyph for layer in team_layers(self.board)]
        if rule.digits and rule.distinct_states and not teams:
            return _in_any_state(soup, box, rule, Chance(seed, "states"))
        glyphs = teams or [CELL]
        cuts = np.linspace(0, width, len(glyphs) + 1).astype(int).tolist()
        stripes = zip(glyphs, cuts, cuts[1:], strict=False)
        return {g: Squares.of_mask(soup[:, a:b], x + a, y) for g, a, b in stripes}

    def edited_to(self, board: Board) -> Sandbox:
        """With a board that a tool has made from this one."""
        if not self.board.plugin(Player.name) and board.occupied != self.board.occupied:
            self._check_cells_allowed()
        return self._painted(board)

    def under(self, rule: Rule) -> Sandbox:
        return self._changed_with_design(lambda board: board.under(rule))

    def reshaped(self, width: int, height: int, edge: Edge) -> Sandbox:
        """On a board of another size or edge. What does not fit is cut off."""
        levels = (replace(Level.of(board), box=self.frame) for board in self.boards())
        box, start_box = (level.resized(width, height).box for level in levels)

        def rebuilt(board: Board, box: Box) -> Board:
            level = replace(Level.of(board.under(self.board.rule)), box=box, edge=edge)
            return level.saved_board(clip=True)

        def moved(was: Sandbox) -> Sandbox:
            return replace(was, board=rebuilt(was.board, box), start=rebuilt(was.start, start_box))

        switched_off = {name: moved(was) for name, was in self.switched_off.items()}
        frame = box if edge is Edge.INFINITE else Box(0, 0, width, height)
        puzzle = self.level.puzzle
        if puzzle and edge is not Edge.INFINITE:
            puzzle = puzzle.moved(-box.x, -box.y)
        level = replace(self.level, puzzle=puzzle)
        return replace(
            moved(self), level=level, frame=frame, switched_off=switched_off, saved=_NOWHERE
        )

    def with_plugin_switched(self, name: str, *, on: bool) -> Sandbox:
        """With a plugin on or off. What it had on the board comes back with it."""
        if on == bool(self.board.plugin(name)):
            return self
        switched_off = dict(self.switched_off)
        if not on:
            switched_off[name] = replace(self, switched_off={})
            return replace(
                self._changed_with_design(lambda board: board.without(name)),
                switched_off=switched_off,
            )
        was = switched_off.pop(name, None)
        if was is None:
            return self.with_plugin(registry.find(name)())
        pairs = zip(self.boards(), was.boards(), strict=True)
        board, start = (_restored(now, then, name) for now, then in pairs)
        return replace(self, board=board, start=start, switched_off=switched_off, saved=_NOWHERE)

    def with_plugin(self, plugin: Plugin) -> Sandbox:
        """With `plugin` in place of any of the same name."""
        return self._with_plugins(lambda board: (*board.plugins, plugin))

    def _with_plugin_for(self, glyph: str) -> Sandbox:
        if (
            glyph == CELL
            or state_of(glyph)
            or any(layer.key == glyph for layer in self.board.layers)
        ):
            return self
        sandbox = self
        for plugin in registry.covering(self.board.plugins, {glyph}):
            sandbox = sandbox.with_plugin_switched(plugin.name, on=True)
        return sandbox._with_plugins(lambda board: registry.covering(board.plugins, {glyph}))

    def _check_cells_allowed(self) -> None:
        if not self.board.plugin(Player.name):
            raise BadInput("Player cells are switched off. Switch them on under Plugins.")

    def _painted(self, board: Board) -> Sandbox:
        """A pattern that is large and thin becomes a tree, which is quicker to draw and to run."""
        if not hashlife_blocker(board) and _is_vast_and_thin(board):
            progress.report(1, 2)
            layers = {name: Tree.of_plane(plane) for name, plane in board.planes.items()}
            board = board.holding(Tree.of_plane(board.cells), layers)
        return self._edited(board)

    def _edited(self, board: Board) -> Sandbox:
        start = self.start if board.generation > self.start.generation else board
        return replace(self, board=board, start=start, saved=_NOWHERE, last_edit=None)

    def _restarted(self, cells: Mapping[str, Squares]) -> Sandbox:
        planes = self.board.glyph_planes().items()
        terrain = {glyph: plane.squares() for glyph, plane in planes if _is_terrain(glyph)}
        sandbox = self._edited(_emptied(self.board).painted({**terrain, **cells}))
        return sandbox if any(terrain.values()) else sandbox._without_credits()

    def _without_credits(self) -> Sandbox:
        """Nothing is left of what was opened, so its name and its author go too."""
        level = replace(self.level, author="", comments="", warnings=())
        return replace(self, level=level if self.own_name else replace(level, name="", about=""))

    def _changed_with_design(self, change: Callable[[Board], Board]) -> Sandbox:
        """A change of setting, which a reset keeps."""
        board = change(self.board)
        start = board if self.start is self.board else change(self.start)
        return replace(self, board=board, start=start, saved=_NOWHERE)

    def _with_plugins(self, plugins: Callable[[Board], tuple[Plugin, ...]]) -> Sandbox:
        return self._changed_with_design(lambda board: board.using(plugins(board)))


def _in_any_state(soup: Mask, box: Box, rule: Rule, chance: Chance) -> Marks:
    """Each square of the soup in a state above 0, chosen at random."""
    glyphs, marks = {1: CELL} | higher_states(rule), {}
    rows = [(1 + chance.numbers(len(row)) % len(glyphs)).astype(np.uint8) for row in soup]
    drawn = np.array(rows) * soup
    for state, glyph in glyphs.items():
        progress.report(state, rule.states)
        marks[glyph] = Squares.of_mask(drawn == state, box.x, box.y)
    return marks


def _usable(side: int) -> int:
    return max(SMALLEST_SIDE, min(side, LARGEST_SIDE))


def _is_vast_and_thin(board: Board) -> bool:
    return not board.vast and board.cells.nbytes > max(_MOST_UNPACKED, 8 * board.population)


def _is_terrain(glyph: str) -> bool:
    layers = registry.drawable_layers()
    return any(layer.glyph == glyph and layer.kind is not Kind.TAG for layer in layers)


def _emptied(board: Board) -> Board:
    return Board.blank(*board.box.size, board.edge, board.rule, board.plugins, board.seed)


def _restored(board: Board, then: Board, name: str) -> Board:
    """`board` with a plugin as it was: its terrain, its ground, and its tags on living cells."""
    plugin = next(plugin for plugin in then.plugins if plugin.name == name)
    board = board.using((*board.plugins, plugin))
    for layer in plugin.active_layers:
        squares = then[layer.name].squares()
        if layer.kind is Kind.TAG:
            squares = (board.plane(squares) & board.cells).squares()
        if layer.kind is not Kind.FLASH:
            board = board.painted({layer.key: squares})
    return board
