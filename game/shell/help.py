"""The help screen: the rules in pictures, and the controls."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from pygame import Rect

from game import mode_registry
from game.engine import Board, Box, Squares
from game.formats.picture import from_picture
from game.parts import controls
from game.parts.guide import Guide
from game.parts.levels.gallery import Thumbnail
from game.parts.page import page_header
from game.parts.screen import Host, Screen
from game.play.placing import glyph_at
from game.shell.help_text import CONTROLS, EXAMPLES, TOOL_GUIDES, Example
from game.storage import library, paths
from game.ui import key_bar, theme
from game.ui.canvas import Canvas, leading
from game.ui.choosers import Segments
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent, legend
from game.ui.layout import centred, columns, cut_bottom, cut_grid, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget, heading
from game.view import overlays, painter
from game.view.camera import Camera
from game.view.look import Look

_LOOK = Look(glow=False)
_MIDDLE = Squares.at([1], [1])
_LEAST_PICTURE = 110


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
        return {**super().bindings(), controls.HELP: self.host.pop}

    def key_bar(self) -> Sequence[Intent]:
        return legend("Arrows", "Turn the page"), controls.BACK

    def _turn_to(self, page: str) -> None:
        self._page = page
        self.rebuild()


def guides() -> list[Guide]:
    modes = mode_registry.in_menu_order().values()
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
            widgets.append(Drawing(rect, partial(_draw_example, example, board), face=example))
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
            canvas.veil(place, 0.75, theme.PANEL)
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
        height = len(canvas.wrap(line, room.width, 16)) * leading(16)
        canvas.paragraph(line, cut_top(room, height, 12), 16, theme.TEXT)
    if room.height >= _LEAST_PICTURE:
        picture(guide).draw(canvas, cut_bottom(room, min(room.height, room.width)))


def _tables(tables: Sequence[tuple[str, Sequence[Intent]]], area: Rect) -> list[Widget]:
    places = zip(tables, columns(area, len(tables), 12), strict=True)
    return [Drawing(rect, partial(_draw_table, *table)) for table, rect in places]


def _draw_table(title: str, intents: Sequence[Intent], canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, theme.WELL, theme.LINE)
    room = rect.inflate(-24, -20)
    canvas.text(title, cut_top(room, 28).midleft, 20, bold=True)
    caps = max(key_bar.cap_width(canvas, intent.cap) for intent in intents) + 10
    for intent in intents:
        row = cut_top(room, 38, 4)
        key_bar.draw_cap(canvas, intent.cap, row.midleft)
        caption = Rect(row.left + caps, 0, row.width - caps, 0)
        caption.height = 18 * len(canvas.wrap(intent.description, caption.width, 14))
        caption.centery = row.centery
        canvas.paragraph(intent.description, caption, 14)
