"""RLE, the format in which Life players share patterns."""

import re
from dataclasses import replace
from string import ascii_uppercase, digits
from typing import NamedTuple

from game.engine import BadInput, Board, Box, Squares
from game.engine.notation import MOST_STATES
from game.engine.rule_table import TableRule
from game.engine.squares import MAX_COORDINATE, joined
from game.engine.states import glyph_of
from game.engine.tree import Tree
from game.formats import notes, rule_file, rule_search, runs, universe
from game.formats.level import Level
from game.formats.universe import Universe

_CONTENT = re.compile(r"^[^\S\n]*+[^#\s]", re.M)
_COMMENT = re.compile(r"^[^\S\n]*+#.*", re.M)
_OPENING = re.compile(r"\s*+x\s*=", re.I)
_HEADLESS = re.compile(
    r"(?=[0-9.$\s]*+[boA-F])(?![o\s]*\n[ \t]*!)"  # Not a picture with a comment below it.
    r"(?:[0-9bo.A-F\s]*+\$|[0-9bo\s]*+!|[0-9.A-F]*+!)"
)
_RULE_FILE = re.compile(r"^(?=[ \t]*@RULE )", re.M)
_OLD_RULE = re.compile(r"#r +(\S.*)")
_EXTENSION = re.compile(r"(?:#CXRLE.*\n?)++")
_POSITION = re.compile(r"Pos *= *(-?[0-9]{1,18}) *, *(-?[0-9]{1,18})")
_GENERATION = re.compile(r"Gen *= *([0-9]{1,1000})")
LETTERS = ascii_uppercase[:24]
_PREFIXES = "pqrstuvwxy"
_NAMES = ["", *(prefix + letter for prefix in ("", *_PREFIXES) for letter in LETTERS)]
"""Of each state."""
_PAIR = re.compile(f"[{_PREFIXES}][A-X]")
_STATES = {letter: state for state, letter in enumerate(LETTERS, 1)}
_STATES |= dict.fromkeys("opqrstuvwxyz", 1)
_STATES |= {glyph_of(state): state for state in range(len(LETTERS) + 1, MOST_STATES)}
"""By symbol. A state with two letters is first replaced by its glyph, which is one."""
_BLANKS = " \t\n\f\v\xa0\u200b"
# The header may not have a line to itself, since web pages and chat programs fold lines into one.
_SIZE = r"(?i:\bx\s*+=\s*+(-?[0-9]{1,18})[,;\s]*+y\s*+=\s*+(-?[0-9]{1,18})(?![0-9]))"
_HEADER_SIZE = re.compile(_SIZE)
_HEADER_LINE = re.compile(rf"^(?![ \t]*+[#!]).{{0,200}}?{_SIZE}", re.M)
_NEXT_HEADER = re.compile(rf"(?:\s*+#.*\n)*+\s*+{_SIZE}")
_FIELDS = re.compile(
    rf"""(?i:[,;\s]*+(?=rules?\s*=))?  # The rule may have slipped to the next line.
    .*?(?=  # The fields end with their line, at another header, or where the cells begin:
        \n | \Z | \s{_SIZE}
        | \s[0-9bo.A-X]*+[$!]  # at a word that ends a row, or one with runs that is no value.
        | (?<![=\s])\s++(?:[bo]++(?!\S)|[0-9bo.A-X]*?[0-9.][boA-X])
    )""",
    re.X,
)
_RULE = re.compile(r"\brules?\s*=(.*?)(?:[,;] *+\w++ *=|$)", re.I)


def recognises(text: str) -> bool:
    text = _unfolded(text)
    start = content_start(text)
    if _OPENING.match(text, start) or _HEADLESS.match(text, start):
        return True
    # A pattern copied from a forum may follow a few words.
    return bool(_HEADER_LINE.search(text)) and not re.search(r"^[ \t]*board[ \t]*=", text, re.M)


def read(text: str) -> Level:
    text = _unfolded(text)
    start = content_start(text)
    if _OPENING.match(text, start) and not _HEADER_LINE.match(text, start):
        line = text.count("\n", 0, start) + 1
        raise BadInput(f"line {line}: the header should read like 'x = 3, y = 3'")
    size = None if _HEADLESS.match(text, start) else _HEADER_LINE.search(text, start)
    header = _header(text, size) if size else _Header(0, 0, [], start)
    before, rest = text[: size.start() if size else start], text[header.end :]
    rest, *attached = _RULE_FILE.split(rest) if "@RULE" in rest else [rest]
    if ">" in rest:
        rest = re.sub(r"(?<!\S)>+", "", rest)  # E-mail quoting that was folded or wrapped again.
    remarks = _COMMENT.findall(rest) if "#" in rest else []
    body, end, after = (_COMMENT.sub("", rest) if remarks else rest).partition("!")

    said = before.split("\n") + remarks
    rules = [universe.rule_in(match[1]) for match in map(_OLD_RULE.match, said) if match]
    rules += header.rules
    if guessed := not (size or rules) and re.search("[B-X]", body):
        rules.append("LifeHistory")
    with rule_search.searching({rule_file.name_in(one).lower(): one for one in attached}):
        world = Universe.parse(rules[-1] if rules else "")
    stated = header.width, header.height
    width, height = (side if 0 < side <= MAX_COORDINATE else 0 for side in stated)
    # As in Golly, the first run of such lines counts, and a later value replaces an earlier one.
    extension = "".join(_EXTENSION.findall("\n".join(said))[:1])
    x, y = _corner(extension, world.grid, width, height)
    line = text.count("\n", 0, header.end) + 1
    if max(abs(x), abs(y)) > MAX_COORDINATE and len(world.states) == 1:
        xs, ys = Squares.union(cells(body, world, (0, 0), line)[0].values()).points()
        level = world.holding_cells(xs + x, ys + y)
    else:
        found, box = cells(body, world, (x, y), line)
        rows = max((squares.bounds().bottom - y for squares in found.values()), default=0)
        level = world.holding(found, Box(x, y, max(width, box.width), max(height, rows)))
    level = replace(level, generation=int(["0", *_GENERATION.findall(extension)][-1]))
    level = notes.added(level, [*filter(None, said), *after.strip().splitlines()])
    if guessed:
        level = level.warned("it has several states and no rule, so it is read as LifeHistory")
    if _HEADER_LINE.search(after):
        level = level.warned("a second pattern follows the first, and is left out")
    return level if end else level.cut_off("it does not end with '!'")


def write(level: Level, board: Board) -> str:
    """RLE has no place for colours, terrain or a live edge."""
    many = board.rule.digits or universe.has_history(board)
    planes = universe.state_planes(board)
    box = board.limits or joined(plane.bounds() for plane in planes.values() if plane)
    if box.far and not many:
        cells = Tree.of_plane(board.cells).moved(-box.x, -box.y)
        symbols, first = {"o": cells.squares()}, Box(0, 0, *box.size)
    else:
        symbols = {glyph_of(n) if many else "o": plane.squares() for n, plane in planes.items()}
        first = box
    extension = f" Pos={box.x},{box.y}" * bool(box.x or box.y)
    extension += f" Gen={board.generation}" * bool(board.generation)
    lines = [f"#CXRLE{extension}"] if extension else []
    lines += notes.lines(level, "#N ", "#O ", "#C ")
    lines.append(f"x = {box.width}, y = {box.height}, rule = {universe.rule_string(board)}")
    body = runs.encode(symbols, first, empty="." if many else "b")
    lines.append(body.translate({ord(glyph_of(n)): _NAMES[n] for n in planes}) + "!\n")
    if isinstance(board.rule, TableRule) and not rule_search.is_installed(board.rule):
        lines.append(board.rule.text)  # Other programs stop reading at the '!'.
    return "\n".join(lines)


def cells(
    body: str, world: Universe, corner: tuple[int, int], line: int
) -> tuple[dict[int, Squares], Box]:
    """The squares in each state, and the box that the runs span. They begin on that line."""
    glyphs = {symbol: n for symbol, n in _STATES.items() if n in world.states}
    if len(world.states) > len(LETTERS):
        known = {_NAMES[n]: glyph_of(n) for n in world.states}
        body = _PAIR.sub(lambda pair: known.get(pair[0], pair[0]), body)
    stray = re.search(f"[^0-9b.${''.join(glyphs)}{_BLANKS}]", body)
    if "A" in body or len(world.states) > 1:
        stray = stray or _PAIR.search(body)
    if stray:
        line += body.count("\n", 0, stray.start())
        raise BadInput(f"line {line}: {stray[0]!r} is not a cell state that runs in {world.name}")
    body = body.translate(dict.fromkeys(map(ord, _BLANKS))).rstrip(digits)
    return runs.decode(body, glyphs, corner)


def content_start(text: str) -> int:
    """Where the first line begins that is neither blank nor a comment."""
    content = _CONTENT.search(text)
    return content.start() if content else len(text)


def _unfolded(text: str) -> str:
    """With its line ends again, if the last of the opening comments has swallowed the header."""
    start = content_start(text)
    first = text[:start].rstrip().rfind("\n") + 1
    if not (size := _HEADER_SIZE.search(text, first, start)):
        return text
    # A comment may well quote a header, so what follows must need this one.
    ended = "!" in text[size.end() : start]
    needed = start == len(text) if ended else _HEADLESS.match(text, start)
    if not needed:
        return text
    comments = re.sub(r"\s(?=#[A-Za-z]+\s)", "\n", text[first : size.start()])
    return f"{text[:first]}{comments}\n{text[size.start() :]}"


def _corner(extension: str, grid: Box | None, width: int, height: int) -> tuple[int, int]:
    """Where Golly puts the top left of a pattern whose header gives that size."""
    for x, y in _POSITION.findall(extension)[-1:]:
        return int(x), int(y)
    if not grid:
        return 0, 0
    fits = 0 < width <= grid.width and 0 < height <= grid.height
    return (universe.centred(width, height) if fits else grid)[:2]


class _Header(NamedTuple):
    width: int
    height: int
    rules: list[str]
    """All that it names. The last one counts."""
    end: int


def _header(text: str, size: re.Match[str]) -> _Header:
    """The header that begins with `size`. As in Golly, one right below it takes its place."""
    rules: list[str] = []
    while True:
        fields = _FIELDS.match(text, size.end())
        assert fields
        if re.search(r"^[bo]|\$|[bo]!", fields[0]):
            line = text.count("\n", 0, fields.end()) + 1
            raise BadInput(f"line {line}: the header runs into the cells; start them on a new line")
        rules += [rule.strip().strip(' ,;">') for rule in _RULE.findall(fields[0])]
        if not (following := _NEXT_HEADER.match(text, fields.end())):
            return _Header(int(size[1]), int(size[2]), rules, fields.end())
        size = following
