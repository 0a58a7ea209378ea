"""The help screen: the rules in pictures, a guide to each mode and tool, and the controls."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from pygame import Rect

from game import mode_registry
from game.analysis.lens import Lens
from game.engine import Board, Box, Squares
from game.formats.level import Level
from game.formats.picture import from_picture
from game.rules.shapes import glyph_at
from game.screens import controls as keys
from game.screens.gallery import Thumbnail
from game.screens.menu_info import Guide
from game.screens.screen import Host, Screen, page_header
from game.shell.modes import in_menu_order
from game.storage import assets, library, paths
from game.ui import key_bar, theme
from game.ui.canvas import Canvas, line_height
from game.ui.choosers import Segments
from game.ui.icons import Icon
from game.ui.intents import PASTE, SELECT_ALL, Bindings, Intent, legend
from game.ui.layout import centred, columns, cut_bottom, cut_grid, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget, heading
from game.view import overlays, painter, tints
from game.view.camera import Camera
from game.view.look import Look

_LOOK = Look(glow=False)
_MIDDLE = Squares.at([1], [1])
_MIN_PICTURE_HEIGHT = 110


class Example(NamedTuple):
    """What happens to the middle square of a picture. The engine works out the answer."""

    title: str
    picture: str
    text: str


EXAMPLES = {
    "The rules of Life: every square looks at its eight neighbours, and all change at once": (
        Example("Loneliness", "o.. .o. ...", "A cell with fewer than two neighbours dies."),
        Example("Survival", "o.. .oo .o.", "A cell with two or three neighbours lives on."),
        Example("Crowding", "o.o .o. oo.", "A cell with four or more neighbours dies."),
        Example("Birth", "o.o ... .o.", "A free square with exactly three neighbours comes alive."),
    ),
    "What Cellfront adds": (
        Example(
            "Teams", "R.B ... .R.", "A newborn takes the colour that most of its parents have."
        ),
        Example("Ties", "R.B ... .o.", "With no majority the newborn is a plain cell."),
        Example(
            "Walls", "o.o .#. .o.", "A wall never holds a cell, and counts as a dead neighbour."
        ),
        Example("Rocks", "@.@ ... .o.", "A rock never changes, and counts as a live neighbour."),
    ),
}


def _lens_picture(level: Level) -> Board:
    board, lens = level.board(), Lens(assets.object_names())
    while not lens.work(board, board.box, 1):
        pass
    return tints.tinted(board, lens.cells_by_type(board))


_SELECTING = (
    *(keys.SELECT, SELECT_ALL, keys.SPAN, keys.SPAN_BY_KEYS, keys.GRIP, keys.CUT, keys.EMPTY),
    keys.TURN.relabelled(about="Turn the selection"),
    keys.FLIP.relabelled(about="Flip the selection"),
    *(keys.FILL_SELECTION, keys.STEP_SELECTION, keys.OUTSIDE, keys.DESELECT),
)
_REWINDING = (
    keys.STEP_BACK,
    legend("Drag", "", "Move along the timeline"),
    keys.JUMP,
    keys.BACK.relabelled(about="Stop a long jump"),
)
_INVITING = keys.COPY.relabelled(about="Copy the invitation"), PASTE.relabelled(about="Paste one")
TOOL_GUIDES = (
    Guide(
        "network",
        "Friends",
        (
            "Play Dogfight, Arena, Duel or Raid from several machines. Under Red against Blue, one "
            "of you chooses Host. The others choose Join, and type the invitation.",
            "That works on one home network. From further away you need a VPN, a forwarded port, "
            "or a machine that both can reach, running 'cellfront serve'.",
            "The host chooses the game. Anyone who has no seat watches.",
            "A lost connection stops the game for a while. So does the menu, in a game with ships.",
        ),
        "01-four-rooms",
        [("Keys", _INVITING)],
    ),
    Guide(
        "patterns",
        "Patterns",
        (
            "Found a pattern on the web? Copy its RLE and paste it into the sandbox, or drop its "
            "file on the window.",
            "The game reads RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell, apgcodes and "
            "bare pictures, gzipped or not.",
            "The library has classics to watch and to stamp.",
            "With the Select tool, drag a rectangle, then drag it away, turn it, or copy it.",
            "Export writes the selection or the whole board, as a pattern, a picture or an "
            "animation.",
        ),
        "10-motorway",
        [
            (
                "Keys",
                (
                    keys.LIBRARY,
                    keys.IMPORT,
                    PASTE,
                    keys.PASTE_MODE,
                    keys.COPY,
                    keys.COPY_CODE,
                    keys.EXPORT,
                    keys.ABOUT,
                    keys.LATER_PHASE,
                    keys.EARLIER_PHASE,
                ),
            ),
            ("Selecting", _SELECTING),
        ],
    ),
    Guide(
        "lens",
        "Lens",
        (
            "Nearly every soup ends as still lifes, oscillators and spaceships. The lens colours "
            "them light blue, light green and red, and guns amber, in the sandbox and in Clash.",
            "Point at one for its name, period and speed. The census counts each kind.",
            "The sandbox's timeline says when the board has died out, stood still or begun to "
            "repeat.",
            "Drag it back to see how. Gold marks are your edits, and playing on repeats them. "
            "Draw, and a new future begins.",
        ),
        "04-fortress",
        [
            ("Keys", (keys.LENS, legend("Point", "", "Name an object"), keys.CENSUS)),
            ("Rewinding", _REWINDING),
        ],
        _lens_picture,
    ),
)
CONTROLS = (
    (
        "Running",
        (
            *(keys.PLAY, keys.STEP, keys.RESET, keys.FASTER, keys.SLOWER, keys.FILL, keys.CLEAR),
            *(keys.UNDO, keys.REDO, keys.SAVE, keys.OPEN),
        ),
    ),
    ("Drawing", keys.DRAWING),
    (
        "Looking",
        (
            *(keys.PAN, keys.ZOOM_IN, keys.ZOOM_OUT, keys.FIT, keys.FOLLOW, keys.TRACKS),
            *(keys.PANEL, keys.FOCUS, keys.HELP, keys.FULL_SCREEN, keys.MENU, keys.QUIT),
        ),
    ),
)


class HelpScreen(Screen):
    def __init__(self, host: Host, page: str) -> None:
        super().__init__(host)
        pages = [guide for guide in guides() if guide.keys]
        self._pages: dict[str, tuple[str, Callable[[Rect], list[Widget]]]] = {
            "rules": ("Rules", _rules),
            **{guide.id: (guide.title, partial(_guide, guide)) for guide in pages},
            "modes": ("Modes", _modes),
            "controls": ("Controls", lambda area: _tables(CONTROLS, area.inflate(0, -8))),
        }
        self._page = page if page in self._pages else "rules"

    def build(self, area: Rect) -> Sequence[Widget]:
        back, title = page_header(area, "Help", "", self.host.pop)
        place = cut_right(title.rect, min(900, title.rect.width - 80)).inflate(0, -50)
        tabs = Segments(
            place,
            "page",
            list(self._pages),
            lambda: self._page,
            self._turn_to,
            lambda page: self._pages[page][0],
        )
        return [tabs, back, title, *self._pages[self._page][1](area)]

    def bindings(self) -> Bindings:
        return {**super().bindings(), keys.HELP: self.host.pop}

    def key_bar(self) -> Sequence[Intent]:
        return legend("Arrows", "Turn the page"), keys.BACK

    def _turn_to(self, page: str) -> None:
        self._page = page
        self.rebuild()


def guides() -> list[Guide]:
    modes = in_menu_order().values()
    return [*(guide for screens in modes for guide in screens.guides), *TOOL_GUIDES]


@cache
def picture(guide: Guide) -> Thumbnail:
    level = library.load(paths.shipped("levels") / f"{guide.level}.toml")
    marks = mode_registry.screens(level.mode).marks(level)
    return Thumbnail(cache(partial(guide.picture, level)), marks)


def _rules(area: Rect) -> list[Widget]:
    widgets: list[Widget] = []
    height = min(270, area.height // 2 - 48)
    for title, examples in EXAMPLES.items():
        widgets.append(heading(cut_top(area, 28), title))
        for example, rect in zip(examples, cut_grid(area, 4, 4, height, 12), strict=True):
            board = from_picture(example.picture.replace(" ", "\n"), edge="dead")
            widgets.append(Drawing(rect, partial(_draw_example, example, board), cache_key=example))
    return widgets


def _draw_example(example: Example, board: Board, canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, theme.PANEL, theme.LINE)
    room = rect.inflate(-24, -20)
    canvas.text(example.title, cut_top(room, 28).center, 20, anchor="center", bold=True)
    pictures = cut_top(room, room.height - 68, 8)
    canvas.icon(Icon.RIGHT, pictures.center, theme.DIM)
    # Only the middle square moves on, and the rest fades, so that the eye has one thing to follow.
    fate = glyph_at(board.step(), (1, 1))
    boards = board, board.painted({fate: _MIDDLE})
    side = min((pictures.width - 26) // 2, pictures.height - 24)
    for shown, place, caption in zip(
        boards, columns(pictures, 2, 26), ("now", "next"), strict=True
    ):
        place = centred(place, side, side).move(0, -6)
        camera = Camera()
        camera.viewport = canvas.pixels(place)
        camera.fit(Box(0, 0, 3, 3))
        painter.paint(canvas.surface, camera, shown, _LOOK)
        if shown is not board:
            canvas.fade(place, 0.75, theme.PANEL)
            canvas.surface.set_clip(camera.rect(_MIDDLE.bounds()))
            painter.paint(canvas.surface, camera, shown, _LOOK)
            canvas.surface.set_clip(None)
        overlays.draw_outlines(canvas.surface, camera, _MIDDLE, theme.FOCUS)
        canvas.text(caption, place.move(0, 10).midbottom, theme.SMALL, theme.DIM, "center")
    canvas.paragraph(example.text, room, colour=theme.TEXT, centred=True)


def _guide(guide: Guide, area: Rect) -> list[Widget]:
    area.inflate_ip(0, -8)
    rules = Drawing(cut_left(area, area.width * 2 // 5, 12), partial(_draw_guide, guide))
    return [rules, *_tables(guide.keys, area)]


def _modes(area: Rect) -> list[Widget]:
    short = [guide for guide in guides() if not guide.keys]
    places = zip(short, columns(area.inflate(0, -8), len(short), 12), strict=True)
    return [Drawing(rect, partial(_draw_guide, guide)) for guide, rect in places]


def _draw_guide(guide: Guide, canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, theme.PANEL, theme.LINE)
    room = rect.inflate(-40, -28)
    canvas.text(guide.title, cut_top(room, 36).midleft, 24, bold=True)
    for line in guide.paragraphs:
        height = len(canvas.wrap(line, room.width, 16)) * line_height(16)
        canvas.paragraph(line, cut_top(room, height, 12), 16, theme.TEXT)
    if room.height >= _MIN_PICTURE_HEIGHT:
        picture(guide).draw(canvas, cut_bottom(room, min(room.height, room.width)))


def _tables(tables: Sequence[tuple[str, Sequence[Intent]]], area: Rect) -> list[Widget]:
    places = zip(tables, columns(area, len(tables), 12), strict=True)
    return [Drawing(rect, partial(_draw_table, *table)) for table, rect in places]


def _draw_table(title: str, intents: Sequence[Intent], canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, theme.WELL, theme.LINE)
    room = rect.inflate(-24, -20)
    canvas.text(title, cut_top(room, 28).midleft, 20, bold=True)
    caps = max(key_bar.cap_width(canvas, intent.cap) for intent in intents) + 10
    height = min(42, room.height // len(intents))
    lines = max(len(canvas.wrap(one.description, room.width - caps, 14)) for one in intents)
    size = 14 if lines * line_height(14) <= height else 12
    for intent in intents:
        row = cut_top(room, height, 0)
        key_bar.draw_cap(canvas, intent.cap, row.midleft)
        caption = Rect(row.left + caps, 0, row.width - caps, 0)
        caption.height = line_height(size) * len(
            canvas.wrap(intent.description, caption.width, size)
        )
        caption.centery = row.centery
        canvas.paragraph(intent.description, caption, size)
