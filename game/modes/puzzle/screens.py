"""The puzzles, as the rest of the game sees them."""

from collections.abc import Iterator

from pygame import Rect

from game.engine import Board
from game.formats.level import Level
from game.modes.description import Screens
from game.modes.puzzle import campaign, markings
from game.modes.puzzle.chapters_screen import ChaptersScreen, standalone_puzzle
from game.modes.puzzle.controls import COUNTS, HINT, MIRROR, REWIND, SKIP_PUZZLE
from game.modes.puzzle.editing import PuzzleEditing
from game.modes.puzzle.progress import ProgressFile
from game.modes.puzzle.rules.attempt import Attempt
from game.screens import controls as keys
from game.screens.animated_picture import AnimatedPicture, generations
from game.screens.menu_info import Guide, Menu, MenuEntry, Record
from game.screens.screen import Host
from game.storage import library, paths
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.intents import legend
from game.ui.keymap import Context
from game.ui.layout import columns, cut_bottom

_TITLE_PUZZLE = "7-machines/1-periscope.toml"
_ABOUT = "Learn Life, then build machines."
_KEYS = (
    *(legend("Click", "", "Place a piece, or take it back"), keys.CURSOR, keys.PUT, keys.DELETE),
    *(legend("1-8", "", "Choose a piece"), keys.TURN, MIRROR, keys.UNDO),
)
_RUNNING = keys.PLAY, keys.STEP, keys.STEP_BACK, REWIND, HINT, COUNTS, SKIP_PUZZLE
_OWN_KEYS = MIRROR, keys.STEP_BACK, REWIND, HINT, COUNTS, SKIP_PUZZLE, keys.TO_EDITOR
_GUIDE = Guide(
    "puzzles",
    "Puzzles",
    (
        "Place pieces inside the dashed area, then run it. The goals are on the right, and "
        "lettered areas are their targets: fill green, empty red, protect violet, reach yellow.",
        "If it fails, the panel says why and red frames show where. Then go back to the start, "
        "with your pieces still in place.",
        "Point at any square to see its neighbours and its fate. With counts on, green numbers "
        "will be born and red ones will die.",
        "Gold dots show where the stamp in hand would fly, and grey ones where the last try went. "
        "In a machine, grey foretells cells and lines foretell gliders. Pieces snap to the lines.",
        "Par earns three stars, one piece more earns two, and any solution earns one.",
    ),
    "puzzles/4-walls/2-bank-shot",
    [("Keys", _KEYS), ("Running a puzzle", _RUNNING)],
)


def _show_chapters(host: Host) -> None:
    host.push(ChaptersScreen(host))


def _picture(host: Host) -> AnimatedPicture:
    """The title card shows the first machine at work."""
    level: Level = library.load(paths.shipped("levels") / "puzzles" / _TITLE_PUZZLE)

    def boards() -> Iterator[Board]:
        attempt = Attempt.start(level)
        return generations(attempt.placed(*attempt.puzzle.solution).board.after(60), 900)

    return AnimatedPicture(host, boards, 20, markings.on_thumbnail(level))


def _records() -> list[Record]:
    chapters, progress = campaign.chapters(), ProgressFile()
    stars, possible, unsolved = campaign.count_stars(chapters, progress)
    puzzles = [puzzle for chapter in chapters for puzzle in chapter.puzzles]
    solved = sum(progress.best(puzzle.key).stars > 0 for puzzle in puzzles)
    figures = {"Stars": f"{stars} of {possible}", "Solved": f"{solved} of {len(puzzles)}"}

    def draw_chapters(canvas: Canvas, rect: Rect) -> None:
        for chapter, place in zip(chapters, columns(rect, len(chapters), 2), strict=True):
            won, most, _ = campaign.count_stars([chapter], progress)
            ink = theme.FOCUS if won == most else theme.DIM if won else theme.LINE
            line = cut_bottom(place, 16, 2)
            roomy = canvas.measure(f"{most}/{most}", 13) < line.width
            canvas.text(
                f"{won}/{most}" if roomy else str(won), line.center, 13, theme.DIM, "center"
            )
            canvas.icon(Icon.STAR, place.center, ink, min(44, *place.size))

    suggestion = f"Solve puzzle {unsolved.number}" if unsolved else "Better a puzzle's bests"
    return [Record("Puzzles", figures, draw_chapters, stars / possible, suggestion, _show_chapters)]


SCREENS = Screens(
    menu=[MenuEntry("puzzles", "Puzzles", _ABOUT, _show_chapters, Menu.TITLE, _picture)],
    contexts=[
        Context("Puzzles", (*keys.ON_A_BOARD, *_OWN_KEYS), (*keys.IN_ANY_FORM, *keys.DIGITS))
    ],
    play=standalone_puzzle,
    menu_order=10,
    guides=[_GUIDE],
    editing=PuzzleEditing(
        "Mark a build area and targets with the brushes, and set goals on the Puzzle tab."
    ),
    records=_records,
    stars=lambda: campaign.count_stars(campaign.chapters(), ProgressFile()).stars,
    marks=markings.on_thumbnail,
    collections=lambda: {c.title: [one.entry for one in c.puzzles] for c in campaign.chapters()},
)
