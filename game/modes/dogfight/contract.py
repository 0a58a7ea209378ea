"""Dogfight under the game contract: its result and its checkpoints."""

from msgspec import Struct

from game.engine import BadInput
from game.engine.errors import one_of
from game.flight import moves
from game.flight.geometry import SECOND
from game.formats import tables
from game.formats.digest import of_text
from game.formats.level import Level
from game.formats.tables import Count
from game.modes.dogfight.bots import STYLES, Bot
from game.modes.dogfight.content import CURRENT_RULES, RULE_SETS
from game.modes.dogfight.rules.dogfight import Checkpoint, Dogfight
from game.modes.dogfight.rules.maps import MAPS
from game.modes.dogfight.rules.state import DogfightSettings, Phase
from game.session.game import CheckpointFormat, Game, Result, Table

_Pair = tuple[Count, Count]


class _StoredCheckpoint(Struct):
    tick: Count
    points: tuple[_Pair, ...]
    course: tuple[_Pair, ...]
    downs: _Pair
    downs_by_cells: _Pair
    cards: tuple[tuple[str, ...], ...]


def level_error(level: Level) -> str:
    try:
        Dogfight.start(DogfightSettings(level, level.seed, CURRENT_RULES))
    except BadInput as error:
        return str(error)
    return ""


def _seats(fight: Dogfight) -> int:
    return len(fight.ships)


def _result(fight: Dogfight) -> Result:
    """Between two rounds the board counts for nothing, and a checkpoint does not hold it."""
    digest = "" if fight.phase is Phase.CHOOSING else of_text(fight.board.picture())
    return Result(fight.tick, fight.score, digest, fight.round)


def _bot(name: str, fight: Dogfight, seat: int) -> Bot:
    return Bot(STYLES[one_of(STYLES, "bot", name)], fight.settings.seed, seat)


def _save_checkpoint(fight: Dogfight) -> Table | None:
    if fight.phase is not Phase.CHOOSING or fight.since != fight.tick:
        return None
    table: Table = tables.plain(Checkpoint.of(fight)._asdict())
    return table


def _load_checkpoint(settings: DogfightSettings, table: Table) -> Dogfight:
    stored = tables.convert(table, _StoredCheckpoint)
    return Checkpoint(*(getattr(stored, name) for name in Checkpoint._fields)).resumed(settings)


GAME = Game(
    MAPS.mode,
    MAPS.title,
    tick_rate=SECOND,
    rule_sets=RULE_SETS,
    settings=DogfightSettings,
    start=Dogfight.start,
    seats=_seats,
    result=_result,
    bot=_bot,
    parse_move=moves.parse_move,
    format_move=moves.format_move,
    checkpoints=CheckpointFormat(_save_checkpoint, _load_checkpoint),
)
