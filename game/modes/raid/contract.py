"""Raid under the game contract: its result and its checkpoints."""

from msgspec import Struct

from game.engine import BadInput
from game.engine.errors import one_of, unknown
from game.flight import moves
from game.flight.geometry import SECOND
from game.formats import tables
from game.formats.digest import of_text
from game.formats.tables import Count
from game.modes.raid.bots import pilots
from game.modes.raid.content import RULE_SETS
from game.modes.raid.levels import field_error
from game.modes.raid.rules.raid import Checkpoint, Raid
from game.modes.raid.rules.script import KEY
from game.modes.raid.rules.settings import MOST_PLAYERS, RunSettings
from game.modes.raid.rules.state import Garden, Score
from game.session.game import CheckpointFormat, Game, Result, Summary, Table
from game.session.state import Controller


class _StoredCheckpoint(Struct):
    """The fields of the score stand beside these."""

    tick: Count
    wave: Count
    lives: Count
    shields: Count
    seeds: tuple[Count, ...]
    upgrades: tuple[str, ...]
    garden: Garden = Garden()
    lanes: tuple[Count, ...] = ()


def _start(settings: RunSettings) -> Raid:
    if not (settings.levels and 1 <= settings.players <= MOST_PLAYERS):
        raise BadInput("it needs a level, and one or two players")
    if error := next(filter(None, map(field_error, settings.levels)), ""):
        raise BadInput(error)
    if settings.difficulty not in settings.rules.difficulties:
        raise unknown("difficulty", settings.difficulty, settings.rules.difficulties)
    if settings.ship and settings.ship not in settings.rules.ships:
        raise unknown("ship", settings.ship, settings.rules.ships)
    most = len(settings.rules.hardships)
    if not 0 <= settings.threat <= most:
        raise BadInput(f"the threat should be from 0 to {most}")
    return Raid.start(settings)


def _seats(raid: Raid) -> int:
    return len(raid.ships)


def _result(raid: Raid) -> Result:
    """Once a wave is won its board counts for nothing, and a checkpoint does not hold it."""
    wave_won = raid.progress.share == 1000 and not raid.won
    digest = "" if wave_won else of_text(raid.board.picture())
    return Result(raid.tick, (raid.score.points,), digest, raid.wave + 1, raid.won)


def _bot(name: str, raid: Raid, seat: int) -> Controller:
    return pilots.pilot(one_of(pilots.PILOTS, "pilot", name), raid.settings.seed, seat)


def _save_checkpoint(raid: Raid) -> Table | None:
    if not (raid.between_waves and raid.progress.since == raid.tick):
        return None
    table: Table = tables.plain(Checkpoint.of(raid)._asdict())
    score: Table = table.pop("score")
    return table | score


def _load_checkpoint(settings: RunSettings, table: Table) -> Raid:
    one, score = tables.convert(table, _StoredCheckpoint), tables.convert(table, Score)
    upgrades = tuple(one_of(settings.rules.upgrades, "upgrade", name) for name in one.upgrades)
    counts = one.tick, one.wave, one.lives, one.shields
    return Checkpoint(*counts, one.seeds, upgrades, score, one.garden, one.lanes).resumed(settings)


def _summary(settings: RunSettings, result: Result) -> Summary:
    end = "won" if result.won else f"wave {result.stage}"
    stage = settings.stage(max(0, result.stage - 1)) or _start(settings).stage
    about = f"Raid: {settings.title}, {settings.difficulty}"
    return Summary(f"{sum(result.scores):,} points, {end}", about, stage.level.board())


GAME = Game(
    KEY,
    "Raid",
    tick_rate=SECOND,
    rule_sets=RULE_SETS,
    settings=RunSettings,
    start=_start,
    seats=_seats,
    result=_result,
    bot=_bot,
    parse_move=moves.parse_move,
    format_move=moves.format_move,
    checkpoints=CheckpointFormat(_save_checkpoint, _load_checkpoint),
    summary=_summary,
)
