"""The chapter map, and the way from one puzzle to the next."""

from collections.abc import Sequence
from functools import cache, partial

from pygame import Rect

from game.formats.level import Level
from game.modes.puzzle import campaign, markings
from game.modes.puzzle.campaign import CampaignPuzzle, Chapter
from game.modes.puzzle.panels import draw_stars
from game.modes.puzzle.progress import ProgressFile, Solved
from game.modes.puzzle.puzzle_screen import PuzzleContext, PuzzleScreen
from game.modes.puzzle.rules.attempt import Attempt
from game.screens import gallery
from game.screens.dialogs import Choices
from game.screens.screen import Host, Screen, page_header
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
        self._puzzles = [puzzle for chapter in self._chapters for puzzle in chapter.puzzles]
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
            places = columns(row, len(chapter.puzzles), _GAP)
            for puzzle, rect in zip(chapter.puzzles, places, strict=True):
                act, draw = partial(self._play, puzzle), partial(self._draw_puzzle, puzzle)
                self._cards[puzzle.key] = Card(rect, puzzle.key, act, draw)
        return [*self._cards.values(), *header, *widgets]

    def home(self) -> Widget:
        unsolved = campaign.count_stars(self._chapters, self._progress).next_unsolved
        return self._cards[(unsolved or self._puzzles[0]).key]

    def _play(self, puzzle: CampaignPuzzle) -> None:
        level = puzzle.entry.level
        self.form.focus_on(self._cards[puzzle.key])
        chapter = next(one for one in self._chapters if puzzle in one.puzzles)
        exits: Choices = {"Chapter map": self.host.pop}
        skip = None
        if puzzle is not self._puzzles[-1]:
            skip = partial(self._go_on, self._puzzles[self._puzzles.index(puzzle) + 1])
            exits = {"Next puzzle": skip, **exits}
        on_solved = partial(self._on_solved, chapter, puzzle)
        best = self._progress.measured(puzzle.key, level)
        context = PuzzleContext(on_solved, exits, puzzle.number, best, skip, chapter.music_theme)
        self.host.push(PuzzleScreen(self.host, level, context))

    def _on_solved(self, chapter: Chapter, puzzle: CampaignPuzzle, attempt: Attempt) -> str:
        """Save a win, and return a banner if it completes a chapter or the campaign."""
        first = not self._progress.best(puzzle.key).stars
        before = campaign.count_stars(self._chapters, self._progress)
        _save_win(self.host, self._progress, puzzle.key, attempt)
        after = campaign.count_stars(self._chapters, self._progress)
        for look in unlocked_between(before.stars, after.stars):
            self.host.say(f"Your stars have unlocked {look}. It is under Records.")
        if first and not after.next_unsolved:
            return "Every puzzle solved!"
        if puzzle is self._puzzles[-1]:
            return "The finale is yours!"
        complete = first and not campaign.count_stars([chapter], self._progress).next_unsolved
        return "Chapter complete!" if complete else ""

    def _go_on(self, puzzle: CampaignPuzzle) -> None:
        self.host.pop()
        self._play(puzzle)

    def _draw_puzzle(self, puzzle: CampaignPuzzle, canvas: Canvas, rect: Rect) -> None:
        room, level = rect.inflate(-6, -8), puzzle.entry.contents
        name = level.name if isinstance(level, Level) else "Cannot be opened"
        size = theme.SMALL if canvas.measure(name, theme.SMALL) <= room.width else theme.SMALL - 1
        caption = cut_bottom(room, line_height(theme.SMALL), 2)
        canvas.text(name, caption.center, size, anchor="center", width=room.width)
        room.inflate_ip(-6, 0)
        side = cut_right(room, 18, 2)
        if isinstance(level, Level):
            _thumbnail(puzzle).draw(canvas, room)
        stars = self._progress.best(puzzle.key).stars
        draw_stars(canvas, side.center, stars, min(16, side.height * 3 // 10), upright=True)

    def _draw_total(self, canvas: Canvas, rect: Rect) -> None:
        stars, possible, _ = campaign.count_stars(self._chapters, self._progress)
        text = f"{stars} of {possible}"
        canvas.text(text, rect.midright, 22, anchor="midright", bold=True)
        x = rect.right - canvas.measure(text, 22, bold=True) - 20
        canvas.icon(Icon.STAR, (x, rect.centery), theme.FOCUS, 26)


def standalone_puzzle(host: Host, level: Level) -> Screen:
    """The screen of a puzzle that was opened from a file rather than from the chapter map."""
    progress = ProgressFile()
    key = progress.key_for(level)
    exits = {"Wall levels": lambda: host.show(host.level_browser())}
    on_solved, best = partial(_save_win, host, progress, key), progress.measured(key, level)
    return PuzzleScreen(host, level, PuzzleContext(on_solved, exits, best=best))


def _save_win(host: Host, progress: ProgressFile, key: str, attempt: Attempt) -> None:
    if problem := progress.save(Solved.of(key, attempt)):
        host.say(problem, bad=True)


@cache
def _thumbnail(puzzle: CampaignPuzzle) -> gallery.Thumbnail:
    """These outlive the screen, because drawing them all takes several frames' time."""
    level = puzzle.entry.level
    return gallery.Thumbnail(level.board, markings.on_thumbnail(level))


def _draw_chapter(number: int, chapter: Chapter, canvas: Canvas, rect: Rect) -> None:
    room = rect.inflate(0, -2)
    title = f"{number}. {chapter.title}"
    height = min(room.height, 21 * len(canvas.wrap(title, room.width, 16)))
    canvas.paragraph(title, cut_top(room, height, 2), 16, theme.TEXT)
    lines = len(canvas.wrap(chapter.about, room.width, theme.SMALL))
    if lines * line_height(theme.SMALL) <= room.height:
        canvas.paragraph(chapter.about, room, theme.SMALL)
