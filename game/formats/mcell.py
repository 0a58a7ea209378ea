"""MCell's files: settings on lines that begin with a keyword, and RLE on those with `#L`."""

import re
from collections import defaultdict
from dataclasses import replace

from game.engine import CELL, BadInput, Squares
from game.formats import notes, rle, universe
from game.formats.level import Level
from game.formats.universe import Universe

_LINE = re.compile(r"^#([A-Za-z]+) ?(.*)", re.M)
_GAMES = ("life", "generations", "larger than life")
"""Those whose rules are spelt as in Golly."""
_AS_IN_GOLLY = str.maketrans("abcdefghij", "pqrstuvwxy")
_WIREWORLD = "1,0,0" + ",0" * 10 + ",2" * 9 + ",0" + ",3" * 9 + ",0,3,1,1" + ",3" * 6
"""As a table of MCell's."""


def recognises(text: str) -> bool:
    return bool(re.match(r"\s*+#MCell", text, re.I))


def read(text: str) -> Level:
    lines: dict[str, list[str]] = defaultdict(list)
    for keyword, rest in _LINE.findall(text):
        lines[keyword.upper()].append(rest.rstrip())
    if not (first := re.search("^#L", text, re.M)):
        raise BadInput("there are settings but no cells; the file looks cut off")
    said = defaultdict(str, {keyword: "".join(rest).strip() for keyword, rest in lines.items()})
    world = Universe.parse(_rule(said["GOLLY"], said["GAME"], said["RULE"]) + _grid(said))
    if not world.rule.digits:  # MCell keeps the age of a cell as its state.
        world = replace(world, states=dict.fromkeys(range(1, 256), CELL))
    body = "\n".join(lines["L"]).translate(_AS_IN_GOLLY).rstrip("!")
    marks, box = rle.cells(body, world, (0, 0), text.count("\n", 0, first.start()) + 1)
    if world.grid:
        extent = Squares.union(marks.values()).bounds()
        x, y, *_ = universe.centred(*extent.size)
        marks = {state: one.moved(x - extent.x, y - extent.y) for state, one in marks.items()}
    return notes.added(world.holding(marks, box), (f"#D {line}" for line in lines["D"]))


def _rule(golly: str, game: str, rule: str) -> str:
    if golly or rule == _WIREWORLD:
        return golly or "WireWorld"
    if game and game.lower() not in _GAMES:
        raise BadInput(f"this is for MCell's game {game[:40]!r}, which the game does not run")
    return rule


def _grid(said: dict[str, str]) -> str:
    size = re.fullmatch(r"([0-9]+) *x *([0-9]+)", said["BOARD"], re.I)
    if not (size and said["WRAP"]):
        return ""
    return f":{'P' if said['WRAP'] == '0' else 'T'}{size[1]},{size[2]}"
