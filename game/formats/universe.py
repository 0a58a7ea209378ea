"""Golly's rule strings, as in `B36/S23:T30,20`: a rule, what the cell states mean, and a grid."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from game.engine import CELL, EMPTY, LIFE, BadInput, Board, Box, Edge, Marks, Rule, states
from game.engine.notation import COUNTS, notation_of
from game.formats.level import Level

RULE_LINE = re.compile(r"#R(?![a-z]{2})[ \t]*(\S.*)")
KILLER = "killer"
"""Stands where a glyph would, for the History state that kills the cells beside it."""

_HISTORY = {state: CELL if state % 2 else EMPTY for state in range(1, 26)} | {6: KILLER}
_LAYERED = {"history": _HISTORY, "super": _HISTORY, "investigator": {1: CELL, 4: "@", 5: "#"}}
_COLOURED = {"immigration": dict(enumerate("RB", 1)), "quadlife": dict(enumerate("RBGY", 1))}
_GRID = re.compile(r"([PT])(\d{1,18})(?:,(\d{1,18}))?", re.A)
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
    states: Mapping[int, str] = field(default_factory=lambda: {1: CELL})
    """The glyph for each state that a file may use, besides 0."""
    edge: Edge = Edge.INFINITE
    grid: Box | None = None
    name: str = "a two-state pattern"

    @staticmethod
    def parse(text: str) -> Universe:
        name, _, grid = (part.strip() for part in text.partition(":"))
        edge, box = _grid("".join(grid.upper().split()))
        if name.lower() in _COLOURED:
            return Universe(LIFE, _COLOURED[name.lower()], edge, box, name)
        for suffix, glyphs in _LAYERED.items():
            if name.lower().endswith(suffix) and (base := name[: -len(suffix)]):
                try:
                    return Universe(_two_states(Rule.parse(base)), glyphs, edge, box, name[:40])
                except BadInput:
                    break  # Let the complaint quote the whole name.
        rule = _rule(name)
        if not rule.digits:
            return Universe(rule, edge=edge, grid=box)
        return Universe(rule, {1: CELL} | higher_states(rule), edge, box, str(rule))

    def holding(self, marks: Marks, box: Box) -> Level:
        """The level with those marks. `box` counts only if there is no grid."""
        warnings = []
        if KILLER in marks:
            warnings.append(
                f"state 6, which kills its neighbours in {self.name}, is left out, "
                "so the pattern may run differently"
            )
        if 0 in self.rule.births:
            warnings.append(
                "Golly stores B0 rules inverted, so a file from there may run differently"
            )
        kept = {glyph: marks[glyph] for glyph in marks if glyph not in (KILLER, EMPTY)}
        if self.grid:
            inside = {glyph: squares.within(self.grid) for glyph, squares in kept.items()}
            if lost := sum(map(len, kept.values())) - sum(map(len, inside.values())):
                grid = f"{self.grid.width} x {self.grid.height} grid"
                warnings.append(f"cells outside its {grid} are left out, as in Golly: {lost:,}")
            kept = {glyph: squares for glyph, squares in inside.items() if squares}
        return Level(kept, self.grid or box, self.edge, self.rule, warnings=tuple(warnings))


def higher_states(rule: Rule) -> dict[int, str]:
    return {state: states.glyph_of(state) for state in range(2, rule.states)}


def rule_in(line: str) -> str:
    """The rule at the start of a line's text: its first word, or a name of several words."""
    return line if notation_of(line.partition(":")[0]) else line.split()[0]


def rule_string(board: Board) -> str:
    """A live edge, which Golly lacks, is written as a dead one."""
    if not board.bounded:
        return str(board.rule)
    width, height = board.box.size
    return f"{board.rule}:{'T' if board.edge is Edge.WRAP else 'P'}{width},{height}"


def centred(width: int, height: int) -> Box:
    """Where Golly lays a grid, or a pattern on one."""
    return Box(-(width // 2), -(height // 2), width, height)


def _two_states(rule: Rule) -> Rule:
    if rule.digits:
        raise BadInput(f"{rule} has states of its own")
    return rule


def _rule(text: str) -> Rule:
    """Golly also takes `B234` and `B3/23`, which in a typed level would be slips."""
    if match := re.fullmatch(f"b({COUNTS})(?:[/_]({COUNTS}))?([hv]?)", text, re.I):
        return Rule.parse(f"B{match[1]}/S{match[2] or ''}{match[3]}")
    return Rule.parse(text) if text else LIFE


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
