"""Level files: TOML that a person can type."""

import re
import string
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, TypeVar

from game.engine import CELL, EMPTY, BadInput, Board, Box, Edge, Kind, Plane, Plugin, Rule, Squares
from game.engine.errors import one_of
from game.engine.rule_table import TableRule
from game.engine.squares import NOWHERE, check_reach
from game.engine.tree import Tree
from game.formats import macrocell, picture, rle, rule_file, runs, tables, toml_puzzle
from game.formats.level import DEFAULT_MODE, Level, Section
from game.formats.source import Source
from game.formats.tables import typed
from game.formats.universe import typed_rule
from game.plugins import registry

FORMAT = 2
"""Format 2 added `generation`, `rule_file`, `[layers]` and `[[history]]`. Without them it is 1."""
LARGEST_PICTURE = 512 * 512
"""Boards of more squares than this are written in the compact form."""

_KEYS = (
    *("format", "name", "author", "about", "comments", "mode", "rule", "edge", "seed"),
    *(
        "generation",
        "origin",
        "size",
        "board",
        "rule_file",
        "layers",
        "plugins",
        "puzzle",
        "history",
    ),
)
# "sep=;" opens a spreadsheet.
_STATEMENT = r"""^[ \t]*+(?!"?sep=)(\[[\w. ]+\]|["']?[\w.-]+["']?[ \t]*=)"""

T = TypeVar("T")
SectionReader = Callable[[Source, dict[str, Any]], Section]

_modes: dict[str, Callable[[str], SectionReader | None]] = {}


def accept_modes(names: Sequence[str], find_reader: Callable[[str], SectionReader | None]) -> None:
    """Let levels name those modes. `find_reader` is asked only if a level has a mode's table."""
    _modes.update(dict.fromkeys(names, find_reader))


def recognises(text: str) -> bool:
    return bool(re.search(_STATEMENT, text, re.M))


def read(text: str) -> Level:
    return _Reader(text, tables.parse(text)).level()


def write(level: Level, board: Board) -> str:
    return "".join(parts(level, board))


def parts(level: Level, board: Board, history: Sequence[Board] = ()) -> list[str]:
    """The text in order but not joined, since joining a large one would hold it twice."""
    box = board.box if board.box.area and not board.vast else Box(0, 0, 1, 1)
    planes = {CELL: board.cells, **board.planes} if board.vast else board.hidden_planes()
    layers = {name: _layer_text(plane) for name, plane in planes.items() if plane}
    carried = {"rule_file": board.rule.text} if isinstance(board.rule, TableRule) else {}
    version = FORMAT if layers or history or board.generation or carried else 1
    head: dict[str, object] = {"format": version, "name": level.name, "author": level.author}
    head |= {"about": level.about, "comments": level.comments}
    head |= {"mode": level.mode, "rule": str(board.rule), "edge": board.edge.value}
    head["seed"] = board.seed
    head["generation"] = board.generation or ""
    if box.x or box.y:
        head["origin"] = [box.x, box.y]
    if board.vast:
        drawing = f'"{EMPTY}"'
    elif box.area > LARGEST_PICTURE:
        head["size"] = list(box.size)
        marks = {glyph: plane.squares() for glyph, plane in board.glyph_planes().items()}
        # A literal string, which tomllib reads many times faster.
        drawing = f"'''\n{runs.encode(marks, box, EMPTY)}\n'''"
    else:
        drawing = f'"""\n{board.picture(box)}\n"""'

    on = {plugin.name: plugin for plugin in board.plugins}
    settings: dict[str, Mapping[str, object]] = {
        name: plugin.values
        for name, plugin in on.items()
        if plugin.values or not plugin.on_by_default
    }
    settings |= {p.name: {"enabled": False} for p in registry.defaults() if p.name not in on}
    plugins = "\n" + tables.dumps({"plugins": settings}) if settings else ""
    given = {key: value for key, value in head.items() if value != ""}
    puzzle = "\n" + toml_puzzle.write(level.puzzle, board) if level.puzzle else ""
    sections = "".join("\n" + tables.dumps({k: one.table()}) for k, one in level.sections.items())
    hidden = "\n" + tables.dumps({"layers": layers}) if layers else ""
    top = f"{tables.dumps(given)}board = "
    rest = f"\n{tables.dumps(carried)}{hidden}{plugins}{puzzle}{sections}"
    return [top, drawing, rest, *chain.from_iterable(map(_history_table, history))]


def _history_table(board: Board) -> list[str]:
    """A whole level, with its tables moved one step down."""
    *start, rest = parts(Level({}, board.box), board)
    return ["\n[[history]]\n", *start, re.sub(r"\n\[(?=layers\]|plugins\.)", "\n[history.", rest)]


def _layer_text(plane: Plane) -> str:
    """A layer as if it were a pattern of its own: in RLE or, if it is vast, as a macrocell."""
    cells = plane if plane.vast else Plane.alone(plane.squares())
    board = replace(Board.blank(0, 0, Edge.INFINITE), cells=cells)
    write = macrocell.write if plane.vast else rle.write
    return write(Level({}, board.box), board)


def _has_rows(board: str) -> bool:
    """Whether its lines look like rows, and not like one long row that `runs.encode` wrapped."""
    first, line_end, _ = board.strip().partition("\n")
    if "$" in board or not line_end:
        return False
    # That fills a line to within one run of its end, and writes no glyph twice running.
    room = 10 if re.search("[0-9]", board) else 0
    full = runs.LONGEST_LINE - room <= len(first) <= runs.LONGEST_LINE
    return not full or bool(re.search(r"(\D)\1", first))


class _Reader:
    """Checks a parsed level, and points back into its text when something is wrong."""

    def __init__(self, text: str, table: dict[str, Any]) -> None:
        self._source = Source(text)
        self._blaming = self._source.blaming
        self._table = table

    def level(self) -> Level:
        with self._blaming("format"):
            tables.check_format(self._value("format", FORMAT), FORMAT, "level")
        for key in sorted(self._table.keys() & toml_puzzle.KEYS):
            with self._blaming(key):
                raise BadInput("this key belongs under [puzzle]")
        sections = self._sections()
        self._source.check_keys(self._table, [*_KEYS, *sections])
        with self._blaming("edge"):
            edge = Edge.parse(self._value("edge", "dead"))
        rule, implied = self._rule()
        drawn = self._drawing(rule)
        with self._blaming("mode"):
            usual = "puzzle" if "puzzle" in self._table else [*sections, DEFAULT_MODE][0]
            mode = one_of(_modes, "mode", self._value("mode", usual))
        plain: dict[str, Any] = {"sections": sections}
        for key, default in {
            "name": "",
            "author": "",
            "about": "",
            "comments": "",
            "seed": 0,
        }.items():
            with self._blaming(key):
                plain[key] = self._value(key, default)
        with self._blaming("generation"):
            if (generation := self._value("generation", 0)) < 0:
                raise BadInput("generations start at 0")
        plugins = *implied, *self._plugins(set(drawn.marks))
        level = replace(drawn, edge=edge, rule=rule, mode=mode, plugins=plugins, **plain)
        level = self._with_layers(replace(level, generation=generation, history=self._history()))
        with self._blaming("size" if "size" in self._table else "board"):
            level.check_fits()
        if "puzzle" not in self._table:
            return level
        with self._blaming("puzzle"):
            table: dict[str, Any] = self._value("puzzle", {})
        return replace(level, puzzle=toml_puzzle.read(self._source, table, level.box))

    def _rule(self) -> tuple[Rule, tuple[Plugin, ...]]:
        with self._blaming("rule_file"):
            text = self._value("rule_file", "")
            carried = text and rule_file.read(text)
        with self._blaming("rule"):
            name = self._value("rule", str(carried or "B3/S23"))
            return (carried, ()) if carried and carried.name == name else typed_rule(name)

    def _history(self) -> tuple[Level, ...]:
        with self._blaming("history"):
            entries: list[Any] = self._value("history", [])
            # With no text to search, a fault in one is not blamed on a line of the main level.
            return tuple(_Reader("", typed(entry, dict)).level() for entry in entries)

    def _with_layers(self, level: Level) -> Level:
        with self._blaming("layers"):
            texts: dict[str, Any] = self._value("layers", {})
        layers = [layer for plugin in level.plugins for layer in plugin.active_layers]
        keys = {CELL: CELL} | {one.name: one.key for one in layers if one.kind is not Kind.FLASH}
        keys |= {name: name for name in level.rule.digits}
        planes = {}
        for name, text in texts.items():
            with self._blaming("layers", name):
                read = macrocell.read if macrocell.recognises(typed(text, str)) else rle.read
                planes[keys[one_of(keys, "layer", name)]] = read(text).board().cells
        trees = {key: Tree.of_plane(plane) for key, plane in planes.items()}
        if not any(plane.vast for plane in planes.values()):
            more = replace(level, marks={}, trees=trees).unpacked().marks
            both = {key: Squares.union([more[key], level.marks.get(key, NOWHERE)]) for key in more}
            return replace(level, marks={**level.marks, **both})
        if level.marks:
            raise BadInput(
                "a vast level has all of its squares under [layers], and none in 'board'"
            )
        level = replace(level, trees=trees)
        return replace(level, box=level.extent)

    def _sections(self) -> dict[str, Section]:
        sections = {}
        for name, find_reader in _modes.items():
            if name in self._table and (read := find_reader(name)):
                with self._blaming(name):
                    table: dict[str, Any] = self._value(name, {})
                sections[name] = read(self._source, table)
        return sections

    def _drawing(self, rule: Rule) -> Level:
        if "board" not in self._table:
            raise BadInput(
                "the key 'board' is missing; it holds the picture and comes before any [table]"
            )
        with self._blaming("board"):
            text = self._value("board", "")
            if "size" not in self._table and not text.strip():
                raise BadInput("the picture is empty")
        first_line = self._source.first_line("board")
        x, y = self._pair("origin")
        with self._blaming("origin"):
            check_reach(x, y)
        counted = re.search("[0-9]", text) and not rule.digits
        if "size" not in self._table or (_has_rows(text) and not counted):
            level = picture.read(picture.unspaced(text), first_line, rule)
            with self._blaming("origin"):
                marks = {glyph: squares.moved(x, y) for glyph, squares in level.marks.items()}
            size = self._pair("size") if "size" in self._table else level.box.size
            return Level(marks, Box(x, y, *size))
        also = "$" + string.digits + string.whitespace
        picture.check_symbols(text, picture.glyphs(rule), also, first_line)
        with self._blaming("board"):
            drawn, _ = runs.decode("".join(text.split()), picture.glyphs(rule), (x, y))
        level = Level(drawn, Box(x, y, *self._pair("size")))
        if _has_rows(text):
            return level.warned("its board has numbers but no '$', so it is read as one row")
        return level

    def _plugins(self, glyphs: set[str]) -> tuple[Plugin, ...]:
        plugins = {plugin.name: plugin for plugin in registry.covering(registry.defaults(), glyphs)}
        with self._blaming("plugins"):
            settings: dict[str, Any] = self._value("plugins", {})
        for name, table in settings.items():
            with self._blaming("plugins", name):
                plugin = plugins.pop(name, None) or registry.find(name)()
                typed(table, dict)
            enabled = True
            for key, value in table.items():
                with self._blaming("plugins", name, key):
                    if key == "enabled":
                        enabled = typed(value, bool)
                    else:
                        plugin = plugin.changed(**{key: value})
                    for layer in plugin.layers:
                        if layer.glyph in glyphs and not (
                            enabled and layer in plugin.active_layers
                        ):
                            raise BadInput(
                                f"this leaves out {layer.glyph!r}, which is on the board"
                            )
            if enabled:
                plugins[name] = plugin
        return tuple(plugins.values())

    def _value(self, key: str, default: T) -> T:
        return typed(self._table.get(key, default), type(default))

    def _pair(self, key: str) -> tuple[int, int]:
        with self._blaming(key):
            match self._table.get(key, [0, 0]):
                case [first, second]:
                    return typed(first, int), typed(second, int)
            raise BadInput("should be two whole numbers, like [64, 48]")
