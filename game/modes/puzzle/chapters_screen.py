"""The chapter map, and the way from one puzzle to the next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.engine import BadInput
from game.formats.level import Level
from game.modes.puzzle import campaign, markings
from game.modes.puzzle.campaign import Chapter, Stop
from game.modes.puzzle.progress import ProgressFile, Solved
from game.modes.puzzle.puzzle_screen import PuzzleContext, PuzzleScreen
from game.modes.puzzle.rules.attempt import Attempt
from game.modes.puzzle.stars import draw_stars
from game.parts.dialogs import Choices
from game.parts.levels import gallery
from game.parts.levels.browser import BrowserScreen
from game.parts.screen import Host, Screen, page_header
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas, line_height
from game.ui.icons import Icon
from game.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget
from game.view.unlocks import unlocked_between

_GAP, _NARROWEST_TITLE, _ROOM_FOR_CARDS = 6, 104, 900


class ChaptersScreen(Screen):
    """No puzzle is locked, so any that is too hard can wait."""

    help_page = "puzzles"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._progress = ProgressFile()
        self._chapters = campaign.chapters()
        self._stops = [stop for chapter in self._chapters for stop in chapter.stops]
        self._pictures = {
            stop.key: gallery.Thumbnail(level.board, markings.on_thumbnail(level))
            for stop in self._stops
            if isinstance(level := stop.entry.contents, Level)
        }
        self._cards: dict[str, Card] = {}

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = "Learn Life by solving it. Take them in order, or skip to any."
        header = page_header(area, "Puzzles", goal, self.host.pop)
        widgets: list[Widget] = [Drawing(cut_right(header[1].rect, 150), self._draw_total)]
        height = min(150, area.height // len(self._chapters) - _GAP)
        title_width = max(_NARROWEST_TITLE, area.width - _ROOM_FOR_CARDS)
        for number, chapter in enumerate(self._chapters, 1):
            row = cut_top(area, height, _GAP)
            title = cut_left(row, min(title_width, area.width // 5), _GAP)
            widgets.append(Drawing(title, partial(_draw_chapter, number, chapter)))
            places = columns(row, len(chapter.stops), _GAP)
            for stop, rect in zip(chapter.stops, places, strict=True):
                act, draw = partial(self._play, stop), partial(self._draw_stop, stop)
                self._cards[stop.key] = Card(rect, stop.key, act, draw)
        return [*self._cards.values(), *header, *widgets]

    def home(self) -> Widget:
        unsolved = campaign.standing_in(self._chapters, self._progress).next_unsolved
        return self._cards[(unsolved or self._stops[0]).key]

    def _play(self, stop: Stop) -> None:
        level = stop.entry.contents
        if isinstance(level, BadInput):
            raise level
        self.form.focus_on(self._cards[stop.key])
        chapter = next(one for one in self._chapters if stop in one.stops)
        exits = {"Chapter map": self.host.pop}
        context = _context(self.host, self._progress, stop.key, level, exits)
        solved = partial(self._solved, chapter, stop, context.solved)
        context = replace(context, solved=solved, number=stop.number, theme=chapter.music)
        for following in self._stops[self._stops.index(stop) + 1 :][:1]:
            onward = partial(self._go_on, following)
            context = replace(context, exits={"Next puzzle": onward, **context.exits}, skip=onward)
        self.host.push(PuzzleScreen(self.host, level, context))

    def _solved(
        self, chapter: Chapter, stop: Stop, record: Callable[[Attempt], object], attempt: Attempt
    ) -> str:
        """Record a win, and name what it completes."""
        first = not self._progress.best(stop.key).stars
        before = campaign.standing_in(self._chapters, self._progress)
        record(attempt)
        after = campaign.standing_in(self._chapters, self._progress)
        for look in unlocked_between(before.stars, after.stars):
            self.host.say(f"Your stars have unlocked {look}. It is under Records.")
        if first and not after.next_unsolved:
            return "Every puzzle solved!"
        if stop is self._stops[-1]:
            return "The finale is yours!"
        complete = first and not campaign.standing_in([chapter], self._progress).next_unsolved
        return "Chapter complete!" if complete else ""

    def _go_on(self, stop: Stop) -> None:
        self.host.pop()
        self._play(stop)

    def _draw_stop(self, stop: Stop, canvas: Canvas, rect: Rect) -> None:
        room, level = rect.inflate(-6, -8), stop.entry.contents
        name = level.name if isinstance(level, Level) else "Cannot be opened"
        size = theme.SMALL if canvas.measure(name, theme.SMALL) <= room.width else theme.SMALL - 1
        caption = cut_bottom(room, line_height(theme.SMALL), 2)
        canvas.text(name, caption.center, size, anchor="center", width=room.width)
        room.inflate_ip(-6, 0)
        side = cut_right(room, 18, 2)
        if picture := self._pictures.get(stop.key):
            picture.draw(canvas, room)
        stars = self._progress.best(stop.key).stars
        draw_stars(canvas, side.center, stars, min(16, side.height * 3 // 10), upright=True)

    def _draw_total(self, canvas: Canvas, rect: Rect) -> None:
        stars, possible, _ = campaign.standing_in(self._chapters, self._progress)
        text = f"{stars} of {possible}"
        canvas.text(text, rect.midright, 22, anchor="midright", bold=True)
        x = rect.right - canvas.measure(text, 22, bold=True) - 20
        canvas.icon(Icon.STAR, (x, rect.centery), theme.FOCUS, 26)


def lone_puzzle(host: Host, level: Level) -> Screen:
    """One that is not reached through the campaign."""
    progress = ProgressFile()
    exits = {"Wall levels": lambda: host.show(BrowserScreen(host))}
    context = _context(host, progress, progress.key_for(level), level, exits)
    return PuzzleScreen(host, level, context)


def _context(
    host: Host, progress: ProgressFile, key: str, level: Level, exits: Choices
) -> PuzzleContext:
    def solved(attempt: Attempt) -> None:
        if problem := progress.save(Solved.of(key, attempt)):
            host.say(problem, bad=True)

    best = progress.measured(key, level)
    return PuzzleContext(solved, exits, stars=best.stars, pieces=best.solution, bests=best.bests)


def _draw_chapter(number: int, chapter: Chapter, canvas: Canvas, rect: Rect) -> None:
    room = rect.inflate(0, -2)
    title = f"{number}. {chapter.title}"
    height = min(room.height, 21 * len(canvas.wrap(title, room.width, 16)))
    canvas.paragraph(title, cut_top(room, height, 2), 16, theme.TEXT)
    if (
        len(canvas.wrap(chapter.about, room.width, theme.SMALL)) * line_height(theme.SMALL)
        <= room.height
    ):
        canvas.paragraph(chapter.about, room, theme.SMALL)
