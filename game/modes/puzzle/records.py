"""The puzzles on the title and on the page of records."""

from collections.abc import Iterator

from pygame import Rect

from game.engine import Board
from game.formats.level import Level
from game.modes.puzzle import campaign, markings
from game.modes.puzzle.chapters_screen import ChaptersScreen
from game.modes.puzzle.progress import ProgressFile
from game.modes.puzzle.rules.attempt import Attempt
from game.parts.living_picture import LivingPicture, generations
from game.parts.menu_info import Record
from game.parts.screen import Host
from game.storage import library, paths
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.layout import columns, cut_bottom

_SHOWN = "7-machines/1-periscope.toml"


def picture(host: Host) -> LivingPicture:
    """The first machine, solved."""
    level: Level = library.load(paths.shipped("levels") / "puzzles" / _SHOWN)

    def boards() -> Iterator[Board]:
        attempt = Attempt.start(level)
        return generations(attempt.placed(*attempt.puzzle.solution).board.after(60), 900)

    return LivingPicture(host, boards, 20, markings.on_thumbnail(level))


def records() -> list[Record]:
    chapters, progress = campaign.chapters(), ProgressFile()
    stars, possible, unsolved = campaign.standing_in(chapters, progress)
    stops = [stop for chapter in chapters for stop in chapter.stops]
    solved = sum(progress.best(stop.key).stars > 0 for stop in stops)
    figures = {"Stars": f"{stars} of {possible}", "Solved": f"{solved} of {len(stops)}"}

    def draw_chapters(canvas: Canvas, rect: Rect) -> None:
        for chapter, place in zip(chapters, columns(rect, len(chapters), 2), strict=True):
            won, most, _ = campaign.standing_in([chapter], progress)
            ink = theme.FOCUS if won == most else theme.DIM if won else theme.LINE
            canvas.text(f"{won}/{most}", cut_bottom(place, 16, 2).center, 13, theme.DIM, "center")
            canvas.icon(Icon.STAR, place.center, ink, min(44, *place.size))

    def go(host: Host) -> None:
        host.push(ChaptersScreen(host))

    suggestion = f"Solve puzzle {unsolved.number}" if unsolved else "Better a puzzle's bests"
    return [Record("Puzzles", figures, draw_chapters, stars / possible, suggestion, go)]
