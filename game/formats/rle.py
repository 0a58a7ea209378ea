"""RLE, the format in which Life players share patterns, with Golly's bounded grids."""

import re
from dataclasses import replace

from game.engine import CELL, LIFE, BadInput, Board, Box, Edge, Rule
from game.formats import runs
from game.formats.level import Level

_HEADER = re.compile(r"\s*x\s*=\s*(\d{1,18})\s*,?\s*y\s*=\s*(\d{1,18})(.*)", re.I | re.A)
_POSITION = re.compile(r"#CXRLE.*?Pos\s*=\s*(-?\d{1,18})\s*,\s*(-?\d{1,18})", re.A)
_BOUNDS = re.compile(r"([PT])([1-9]\d{0,17})(?:,([1-9]\d{0,17}))?", re.A)
_TOPOLOGIES = {"P": Edge.DEAD, "T": Edge.WRAP}
_ALIVE = "oAxy"


def recognises(text: str) -> bool:
    first = re.search(r"^[ \t]*[^#\s].*", text, re.M)
    if first and re.match(r"\s*x\s*=", first[0], re.I):
        return True
    return bool(first and re.match(r"[\dbo$\s]+!", text[first.start() :]))


def read(text: str) -> Level:
    name = ""
    notes: list[str] = []
    body: list[str] = []
    header = position = None
    for number, line in enumerate(text.split("\n"), 1):
        if line.lstrip().startswith("#"):
            position = _POSITION.match(line) or position
            if line.startswith("#N"):
                name = line[2:].strip()
            elif line[:3].upper() == "#C ":
                notes.append(line[2:].strip())
        elif not (header or any(body)) and "=" in line:
            if not (header := _HEADER.match(line)):
                raise BadInput(f"line {number}: the header should read like 'x = 3, y = 3'")
        else:
            cells, end, _ = line.partition("!")
            if stray := re.search(rf"[^0-9b.${_ALIVE}\s]", cells):
                raise BadInput(f"line {number}: {stray[0]!r} has no meaning in two-state RLE")
            body.append("".join(cells.split()))
            if end:
                break

    marks, box = runs.decode("".join(body), dict.fromkeys(_ALIVE, CELL))
    level = Level(marks, box, name=name, about=notes[0] if notes else "")
    stated = (int(header[1]), int(header[2])) if header else (0, 0)
    rule, bounds = _rule_and_bounds(header[3] if header else "")
    corner = (int(position[1]), int(position[2])) if position else None
    if bounds:
        return _bounded(replace(level, rule=rule), bounds, stated, corner)
    x, y = corner or (0, 0)
    box = Box(x, y, max(stated[0], box.width), max(stated[1], level.extent.bottom))
    return replace(level, rule=rule, box=box, marks={g: s.moved(x, y) for g, s in marks.items()})


def write(level: Level, board: Board) -> str:
    """The live cells of `board`. RLE has no place for colours, terrain or a live edge."""
    cells = board.cells.squares()
    box = board.box if board.bounded else cells.bounds()
    lines = [f"#N {' '.join(level.name.split())}"] if level.name else []
    rule = str(board.rule)
    if board.bounded:
        rule += f":{'T' if board.edge is Edge.WRAP else 'P'}{box.width},{box.height}"
    elif box.x or box.y:
        lines.insert(0, f"#CXRLE Pos={box.x},{box.y}")
    lines.append(f"x = {box.width}, y = {box.height}, rule = {rule}")
    lines.append(runs.encode({"o": cells}, box, empty="b") + "!\n")
    return "\n".join(lines)


def _rule_and_bounds(fields: str) -> tuple[Rule, str]:
    field = re.search(r"rule\s*=\s*([^\s,:]+)\s*(?::\s*(\S+?),?(?:\s|$))?", fields, re.I)
    return (Rule.parse(field[1]), field[2] or "") if field else (LIFE, "")


def _bounded(
    level: Level, bounds: str, stated: tuple[int, int], corner: tuple[int, int] | None
) -> Level:
    """Lay Golly's grid, which is centred on the origin, around the pattern."""
    match = _BOUNDS.fullmatch(bounds.upper())
    if not match:
        raise BadInput(
            f"the grid ':{bounds[:40]}' is not supported; "
            "only a plane (:P30,20) and a torus (:T30,20) are"
        )
    width, height = int(match[2]), int(match[3] or match[2])
    if corner:
        box = Box(-(width // 2) - corner[0], -(height // 2) - corner[1], width, height)
    elif 0 < stated[0] <= width and 0 < stated[1] <= height:
        box = Box(0, 0, *stated).resized(width, height)
    else:
        box = Box(0, 0, width, height)
    return replace(level, box=box, edge=_TOPOLOGIES[match[1]])
