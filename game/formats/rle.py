"""RLE, the format in which Life players share patterns."""

import re
from string import ascii_uppercase, digits

from game.engine import BadInput, Board, Box
from game.engine.squares import MAX_COORDINATE
from game.formats import notes, rle_header, runs, universe
from game.formats.level import Level
from game.formats.universe import Universe

_CONTENT = re.compile(r"^[^\S\n]*+[^#\s]", re.M)
_COMMENT = re.compile(r"^[^\S\n]*+#.*", re.M)
_OPENING = re.compile(r"\s*+x\s*=", re.I)
_HEADLESS = re.compile(
    r"(?=[0-9.$\s]*+[boA-F])(?![o\s]*\n[ \t]*!)"  # Not a picture with a comment below it.
    r"(?:[0-9bo.A-F\s]*+\$|[0-9bo\s]*+!|[0-9.A-F]*+!)"
)
_OLD_RULE = re.compile(r"#r +(\S.*)")
_POSITION = re.compile(r"#CXRLE.*?Pos *= *(-?[0-9]{1,18}) *, *(-?[0-9]{1,18})")
_STATES = {letter: state for state, letter in enumerate(ascii_uppercase[:24], 1)}
_STATES |= dict.fromkeys("opqrstuvwxyz", 1)
_BLANKS = " \t\n\f\v\xa0\u200b"


def recognises(text: str) -> bool:
    text = _unfolded(text)
    start = content_start(text)
    if _OPENING.match(text, start) or _HEADLESS.match(text, start):
        return True
    # A pattern copied from a forum may follow a few words.
    return bool(rle_header.LINE.search(text)) and not re.search(r"^[ \t]*board[ \t]*=", text, re.M)


def read(text: str) -> Level:
    text = _unfolded(text)
    start = content_start(text)
    if _OPENING.match(text, start) and not rle_header.LINE.match(text, start):
        line = text.count("\n", 0, start) + 1
        raise BadInput(f"line {line}: the header should read like 'x = 3, y = 3'")
    size = None if _HEADLESS.match(text, start) else rle_header.LINE.search(text, start)
    header = rle_header.read(text, size) if size else rle_header.Header(0, 0, [], start)
    before, rest = text[: size.start() if size else start], text[header.end :]
    if ">" in rest:
        rest = re.sub(r"(?<!\S)>+", "", rest)  # E-mail quoting that was folded or wrapped again.
    remarks = _COMMENT.findall(rest) if "#" in rest else []
    body, end, after = (_COMMENT.sub("", rest) if remarks else rest).partition("!")

    said = before.split("\n") + remarks
    rules = [universe.rule_in(match[1]) for match in map(_OLD_RULE.match, said) if match]
    rules += header.rules
    if guessed := not (size or rules) and re.search("[B-X]", body):
        rules.append("LifeHistory")
    world = Universe.parse(rules[-1] if rules else "")
    stated = header.width, header.height
    width, height = (side if 0 < side <= MAX_COORDINATE else 0 for side in stated)
    x, y = _corner(said, world.grid, width, height)
    if 25 in world.states:
        body = body.replace("pA", "A")  # The only state with two letters that is read is alive.
    body = _runs(body, world, text.count("\n", 0, header.end) + 1)
    marks, box = runs.decode(body, _glyphs(world), (x, y), MAX_COORDINATE)
    rows = max((squares.bounds().bottom - y for squares in marks.values()), default=0)
    level = world.holding(marks, Box(x, y, max(width, box.width), max(height, rows)))
    level = notes.added(level, [*filter(None, said), *after.strip().splitlines()])
    if guessed:
        level = level.warned("it has several states and no rule, so it is read as LifeHistory")
    if rle_header.LINE.search(after):
        level = level.warned("a second pattern follows the first, and is left out")
    return level if end else level.cut_off("it does not end with '!'")


def write(level: Level, board: Board) -> str:
    """The live cells of `board`. RLE has no place for colours, terrain or a live edge."""
    cells = board.cells.squares()
    box = board.box if board.bounded else cells.bounds()
    lines = [f"#CXRLE Pos={box.x},{box.y}"] if box.x or box.y else []
    lines += notes.lines(level, "#N ", "#O ", "#C ")
    lines.append(f"x = {box.width}, y = {box.height}, rule = {universe.rule_string(board)}")
    lines.append(runs.encode({"o": cells}, box, empty="b") + "!\n")
    return "\n".join(lines)


def content_start(text: str) -> int:
    """Where the first line begins that is neither blank nor a comment."""
    content = _CONTENT.search(text)
    return content.start() if content else len(text)


def _unfolded(text: str) -> str:
    """With its line ends again, if the last of the opening comments has swallowed the header."""
    start = content_start(text)
    first = text[:start].rstrip().rfind("\n") + 1
    if not (size := rle_header.SIZE.search(text, first, start)):
        return text
    # A comment may well quote a header, so what follows must need this one.
    ended = "!" in text[size.end() : start]
    needed = start == len(text) if ended else _HEADLESS.match(text, start)
    if not needed:
        return text
    comments = re.sub(r"\s(?=#[A-Za-z]+\s)", "\n", text[first : size.start()])
    return f"{text[:first]}{comments}\n{text[size.start() :]}"


def _glyphs(world: Universe) -> dict[str, str]:
    return {letter: world.states[n] for letter, n in _STATES.items() if n in world.states}


def _runs(body: str, world: Universe, first_line: int) -> str:
    """`body` as `runs.decode` takes it."""
    stray = re.search(f"[^0-9b.${''.join(_glyphs(world))}{_BLANKS}]", body)
    if "A" in body:
        stray = stray or re.search("[p-y]A", body)
    if stray:
        line = first_line + body.count("\n", 0, stray.start())
        raise BadInput(f"line {line}: {stray[0]!r} is not a cell state that runs in {world.name}")
    return body.translate(dict.fromkeys(map(ord, _BLANKS))).rstrip(digits)


def _corner(comments: list[str], grid: Box | None, width: int, height: int) -> tuple[int, int]:
    """Where Golly puts the top left of a pattern whose header gives that size."""
    if position := next(filter(None, map(_POSITION.match, comments)), None):
        return int(position[1]), int(position[2])
    if not grid:
        return 0, 0
    fits = 0 < width <= grid.width and 0 < height <= grid.height
    return (universe.centred(width, height) if fits else grid)[:2]
