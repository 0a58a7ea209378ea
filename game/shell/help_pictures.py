"""A board to go with the words of each mode on the help screen."""

from functools import cache, partial

from game.analysis.lens import Lens
from game.engine import Board
from game.formats.level import Level, Mode
from game.modes.clash.rules import Clash, Terms
from game.modes.puzzle import markings
from game.modes.validity import MATCHES
from game.parts.levels.gallery import Thumbnail
from game.play.match import Side
from game.session.bot import match_with
from game.storage import assets, library, paths
from game.view import tints

_LEVELS = {
    "Puzzles": "puzzles/4-walls/2-bank-shot",
    "Arena": "arena/02-barricades",
    "Duel": "duel/02-pillars",
    "Clash": "clash/04-crossroads",
    "Editor": "puzzles/6-strange/4-shelter",
    "Patterns": "10-motorway",
    "Lens": "04-fortress",
    "Arcade run": "arena/07-orchard",
    "Sandbox": "05-carousel",
    "Wall levels": "09-petri-dish",
}
_GENERATIONS = {Mode.ARENA: 300, Mode.DUEL: 0}


@cache
def picture(title: str) -> Thumbnail:
    level = library.load(paths.shipped("levels") / f"{_LEVELS[title]}.toml")
    board = _through_the_lens if title == "Lens" else _under_way
    return Thumbnail(cache(partial(board, level)), markings.on_thumbnail(level))


def _through_the_lens(level: Level) -> Board:
    board, lens = level.board(), Lens(assets.object_names())
    while not lens.work(board, board.box, 1):
        pass
    return tints.tinted(board, lens.natures(board))


def _under_way(level: Level) -> Board:
    if level.mode in MATCHES:
        match = match_with(dict.fromkeys(Side, "rookie"), level.mode, level, 1)
        for _ in range(_GENERATIONS[level.mode]):
            match.advance()
        return match.state.board
    return Clash.start(Terms(level, 4), 1).board if level.mode is Mode.CLASH else level.board()
