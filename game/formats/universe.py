"""Golly's rule strings, as in `B36/S23:T30,20`: a rule, what the cell states mean, and a grid."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from game.engine import (
    CELL,
    LIFE,
    BadInput,
    Board,
    Box,
    Edge,
    Plane,
    Plugin,
    Rule,
    Squares,
    states,
)
from game.engine.keys import Ints
from game.engine.notation import COUNTS, UnknownRule, notation_of
from game.engine.squares import MAX_REACH, check_reach
from game.engine.tree import Tree
from game.formats import rule_file, rule_search
from game.formats.level import Level
from game.plugins import history, registry
from game.plugins.history import History

RULE_LINE = re.compile(r"#R(?![a-z]{2})[ \t]*(\S.*)")

_SUPER = {state: history.STATES[4 - state % 2] for state in range(7, 26)} | history.STATES
"""LifeSuper's further states differ from marks only in their colours."""
_INVESTIGATOR = {1: (CELL,), 4: ("@",), 5: ("#",)}
_LAYERED: dict[str, Mapping[int, Iterable[str]]] = {
    "history": _SUPER,
    "super": _SUPER,
    "investigator": _INVESTIGATOR,
}
_COLOURED = {"immigration": "RB", "quadlife": "RBGY"}
_GRID = re.compile(r"([PT])(\d{1,18})(?:[-+]0+)?(?:,(\d{1,18})(?:[-+]0+)?)?", re.A)
_B, _S = f"(?P<B>{COUNTS})", f"(?P<S>{COUNTS})"
_HALF_LETTERED = f"b{_B}(?:[/_]{_S})?", f"s{_S}(?:[/_]{_B})?", f"{_S}[/_]b{_B}", f"{_B}[/_]s{_S}"
_EDGES = {"P": Edge.DEAD, "T": Edge.WRAP}
_OTHER_GRIDS = {
    "K": "a Klein bottle",
    "C": "a cross-surface",
    "S": "a sphere",
    r"T.*[-+]": "a shifted torus",
    r"T(0+,|\d+,0+$)": "an endless tube",
    r"P(0+,|\d+,0+$)": "an endless strip",
}


@dataclass(frozen=True)
class Universe:
    rule: Rule = LIFE
    states: Mapping[int, Iterable[str]] = field(default_factory=lambda: {1: CELL})
    """For each state that a file may use, besides 0, the keys of the marks on such a square."""
    edge: Edge = Edge.INFINITE
    grid: Box | None = None
    name: str = "a two-state pattern"

    @staticmethod
    def parse(text: str) -> Universe:
        name, _, grid = (part.strip() for part in text.partition(":"))
        edge, box = _grid("".join(grid.upper().split()))
        if table := rule_search.find(name):
            return Universe(table, {1: CELL} | higher_states(table), edge, box, name)
        if name.lower() in _COLOURED:
            return Universe(LIFE, dict(enumerate(_COLOURED[name.lower()], 1)), edge, box, name)
        for suffix, keys in _LAYERED.items():
            if name.lower().endswith(suffix):
                try:
                    rule = _two_states(_rule(name[: -len(suffix)]))
                    return Universe(rule, keys, edge, box, name[:40])
                except BadInput:
                    break  # Let the complaint quote the whole name.
        rule = _rule(name)
        if box and rule.radius > 1:  # As in Golly.
            box = centred(*(max(side, 2 * rule.radius) for side in box.size))
        if not rule.digits:
            return Universe(rule, edge=edge, grid=box)
        return Universe(rule, {1: CELL} | higher_states(rule), edge, box, str(rule))

    @property
    def has_history(self) -> bool:
        return self.states is _SUPER

    @property
    def added_plugins(self) -> tuple[Plugin, ...]:
        return (History(),) * self.has_history

    def applied_to(self, level: Level) -> Level:
        """The level under this rule and, if there is one, in the middle of this grid."""
        if self.rule.states < level.rule.states:
            level = level.unpacked()  # So that any state which this rule lacks is noticed.
        level = replace(level, rule=self.rule, plugins=(*self.added_plugins, *level.plugins))
        return replace(level.resized(*self.grid.size), edge=self.edge) if self.grid else level

    def holding(self, found: Mapping[int, Squares], box: Box) -> Level:
        """The level with those squares in each state. `box` counts only if there is no grid."""
        warnings = []
        if self.has_history and max(found, default=0) > max(history.STATES):
            warnings.append(f"the states above 6 in {self.name} are shown as plain marks")
        if self.grid:
            inside = {state: squares.within(self.grid) for state, squares in found.items()}
            if lost := sum(map(len, found.values())) - sum(map(len, inside.values())):
                grid = f"{self.grid.width} x {self.grid.height} grid"
                warnings.append(f"cells outside its {grid} are left out, as in Golly: {lost:,}")
            found = inside
        parts = defaultdict(list)
        for state, squares in found.items():
            for key in self.states[state] if squares else ():
                parts[key].append(squares)
        marks = {key: Squares.union(each) for key, each in parts.items()}
        plugins = *registry.defaults(), *self.added_plugins
        level = Level(marks, self.grid or box, self.edge, self.rule, plugins)
        return replace(level, warnings=tuple(warnings))

    def holding_cells(self, xs: Ints, ys: Ints) -> Level:
        """The level with live cells there. If they are very far out, they are kept as a tree."""
        furthest = max(abs(along).max(initial=0) for along in (xs, ys))
        if furthest <= MAX_REACH or self.grid or [*self.states[1]] != [CELL]:
            check_reach(furthest)
            cells = Squares.at(xs, ys)
            return self.holding({1: cells}, cells.bounds())
        tree = Tree.of_points(xs, ys)
        return replace(self.holding({}, tree.bounds()), trees={CELL: tree})


def state_planes(board: Board) -> dict[int, Plane]:
    """Where each of Golly's states is on a board."""
    if not has_history(board):
        return {1: board.cells, **states.by_state(board.digits)}
    cells, mark, start = board.cells, board["mark"], board["start"]
    lower = {1: cells - mark, 2: board["envelope"], 3: (cells & mark) - start, 4: mark - cells}
    return lower | {5: start, 6: board["boundary"]}


def has_history(board: Board) -> bool:
    """Golly has no History for a rule with states of its own."""
    return bool(board.plugin(History.name)) and board.rule.fades and not board.rule.digits


def typed_rule(text: str) -> tuple[Rule, tuple[Plugin, ...]]:
    """A rule as a level or a program gives it, with the plugin that `LifeHistory` stands for."""
    if not text.lower().endswith("history"):
        return _parsed(text.strip()), ()
    world = Universe.parse(text)
    return world.rule, world.added_plugins


def higher_states(rule: Rule) -> dict[int, str]:
    return {state: states.glyph_of(state) for state in range(2, rule.states)}


def rule_in(line: str) -> str:
    """The rule at the start of a line's text: its first word, or a name of several words."""
    return line if notation_of(line.partition(":")[0]) else line.split()[0]


def rule_string(board: Board) -> str:
    """A live edge, which Golly lacks, is written as a dead one."""
    name = str(board.rule)
    if has_history(board):
        name = f"{'Life' if board.rule == LIFE else name}History"
    if not board.bounded:
        return name
    width, height = board.box.size
    return f"{name}:{'T' if board.edge is Edge.WRAP else 'P'}{width},{height}"


def centred(width: int, height: int) -> Box:
    """Where Golly lays a grid, or a pattern on one."""
    return Box(-(width // 2), -(height // 2), width, height)


def _two_states(rule: Rule) -> Rule:
    if rule.digits or not rule.fades:
        raise BadInput(f"{rule} has states of its own")
    return rule


def _rule(text: str) -> Rule:
    """Golly also takes a rule with only one of its letters, which in a level would be a slip."""
    for form in _HALF_LETTERED:
        if match := re.fullmatch(f"{form}(?P<ending>[hv]?)", text, re.I):
            return Rule.parse(f"B{match['B'] or ''}/S{match['S'] or ''}{match['ending']}")
    return _parsed(text) if text else LIFE


def _parsed(text: str) -> Rule:
    try:
        return Rule.parse(text)
    except UnknownRule:
        if table := rule_search.find(text):
            return table
        if rule_file.NAME.fullmatch(text) and not re.fullmatch(r"[bs\d_]*", text, re.I):
            raise rule_search.missing(text) from None
        raise


def _grid(text: str) -> tuple[Edge, Box | None]:
    match = _GRID.fullmatch(text)
    size = (int(match[2]), int(match[3] or match[2])) if match else (0, 0)
    if match and all(size):
        return _EDGES[match[1]], centred(*size)
    if not text or (match and not any(size)):
        return Edge.INFINITE, None
    name = next((f", {name}," for start, name in _OTHER_GRIDS.items() if re.match(start, text)), "")
    raise BadInput(
        f"the grid {':' + text[:40]!r}{name} is not supported; "
        "only a plane (:P30,20) and a torus (:T30,20) are"
    )
