"""A board to go with the words of each mode on the help screen."""

from functools import cache, partial

from game.engine import Board
from game.formats.level import Level, Mode
from game.play.clash import Clash, Terms
from game.play.match import CONTESTS
from game.scenes import markings
from game.scenes.gallery import Thumbnail
from game.scenes.versus.setup import pictured
from game.storage import library, paths

_LEVELS = {
    "Puzzles": "puzzles/4-walls/2-bank-shot",
    "Arena": "arena/02-barricades",
    "Duel": "duel/02-pillars",
    "Clash": "clash/04-crossroads",
    "Editor": "puzzles/6-strange/4-shelter",
    "Patterns": "10-motorway",
    "Lens": "09-petri-dish",
    "Arcade run": "arena/07-orchard",
    "Sandbox": "05-carousel",
    "Wall levels": "04-fortress",
}


@cache
def picture(title: str) -> Thumbnail:
    level = library.load(paths.shipped("levels") / f"{_LEVELS[title]}.toml")
    return Thumbnail(partial(_start, level), markings.on_thumbnail(level))


def _start(level: Level) -> Board:
    if level.mode in CONTESTS:
        return pictured(CONTESTS[level.mode].start(level, 1))
    return Clash.start(Terms(level, 4), 1).board if level.mode is Mode.CLASH else level.board()
