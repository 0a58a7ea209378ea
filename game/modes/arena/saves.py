"""What is stored of an arcade run: the run while it lasts, and at its end the score."""

from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from game import notices
from game.engine import BadInput
from game.formats import tables
from game.formats.digest import of_text
from game.formats.level import Level
from game.formats.tables import Count
from game.modes.arena import GAME
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.route import RouteStop, Run, route
from game.modes.arena.rules.rule_sets import HILLS
from game.rules.match import MatchSettings, Side
from game.session import replay_file
from game.session.game import Result, Table
from game.session.replay import Replay, new_session, play_until
from game.session.session import Session
from game.storage import library, paths, saved_games
from game.storage.saved_games import SaveFile
from game.storage.scores import Score, ScoreFile

_FORMAT = 3
_KIND = "run"
_FINAL_MAP = "citadel"


@cache
def maps() -> list[Level]:
    """The Arena's maps, with the final's last. A route refers to them by their place here."""
    entries = sorted(library.shipped(GAME.id), key=lambda one: one.path.stem.endswith(_FINAL_MAP))
    return [entry.level for entry in entries]


def route_of(seed: int) -> list[list[RouteStop]]:
    return route(seed, len(maps()))


class ArcadeScore(Score, frozen=True, kw_only=True):
    won: Count
    """The number of matches won."""

    @property
    def achievement(self) -> str:
        return f"{self.won} won"


class ArcadeScores(ScoreFile[ArcadeScore]):
    version, title, row_type = 2, "file of arcade scores", ArcadeScore

    @staticmethod
    def path() -> Path:
        return paths.mode_folder(GAME.id) / "scores.toml"


class ClassicScores(ScoreFile[ArcadeScore]):
    """The scores of the first release's run of eight rounds. No new ones are added."""

    version, title, row_type = 1, "file of classic scores", ArcadeScore
    path = staticmethod(paths.scores_file)


class SuspendedMatch(NamedTuple):
    row: int
    opponent: str
    replay: Replay

    def resumed(self, run: Run) -> Session[Arena]:
        bots, replay = run.seated(None, self.opponent), self.replay
        if replay.result.scores:
            session = replay.resumed()
            session.attach(GAME.bots(bots, session.state))
        else:  # Format 1 kept only the player's moves, and the bot makes its own again.
            session = new_session(GAME, replay.settings, bots)
            session.queue(replay.inputs)
            play_until(session, replay.result.tick)
        return session


class SavedRun(NamedTuple):
    run: Run
    match: SuspendedMatch | None = None
    last_match: Replay | None = None
    """The last match that was finished. It becomes the replay of the run's score."""

    def score(self, initials: str) -> ArcadeScore:
        run = self.run
        return ArcadeScore(
            initials=initials,
            points=run.score,
            won=run.won,
            date=str(date.today()),
            id=of_text(str(tuple(run)[:-1])),  # Formats 1 and 2 had no side.
        )


class _File(Struct, omit_defaults=True):
    format: Count
    seed: int
    path: tuple[int, ...]
    played: Count
    won: Count
    lives: Count
    score: Count
    head_start: Count
    missed: tuple[int, ...] = ()
    side: Side = Side.RED
    row: Count | None = None
    opponent: str = ""
    match: Table | None = None
    last_match: Table | None = None
    tick: Count = 0
    moves: tuple[str, ...] = ()
    """With `tick`, what format 1 had in place of `match`."""


def new_file() -> SaveFile:
    return SaveFile(GAME.id, _KIND)


def exist() -> bool:
    return saved_games.exist(GAME.id, _KIND)


def latest(initials: str) -> tuple[SaveFile, SavedRun] | None:
    """The newest unfinished run. Any ended run whose score was not stored is entered first."""
    under_way = []
    for file, saved in saved_games.load(GAME.id, _read):
        if not saved.run.over:
            under_way.append((file, saved))
            continue
        try:
            store(file, saved, initials)
        except BadInput as error:
            notices.report(str(error))
    return next(iter(under_way), None)


def store(file: SaveFile, saved: SavedRun, initials: str) -> None:
    """Save a run or, if it is over, enter its score."""
    if saved.run.over:
        row = saved.score(initials)
        ArcadeScores().enter_run(row, saved.last_match, file, lambda: _text(saved))
    else:
        file.write(_text(saved))


def _text(saved: SavedRun) -> str:
    file = _File(_FORMAT, **saved.run._asdict())
    if match := saved.match:
        file.row, file.opponent = match.row, match.opponent
        file.match = replay_file.to_table(match.replay)
    if saved.last_match:
        file.last_match = replay_file.to_table(saved.last_match)
    return tables.dumps(tables.plain(file))


def _read(text: str) -> SavedRun:
    table, games = tables.parse(text), {GAME.id: GAME}
    tables.check_format(tables.field(table, "format", Count), _FORMAT, "saved run")
    file = tables.convert(table, _File)
    run = Run(**{key: getattr(file, key) for key in Run._fields})
    legs, stops = route_of(run.seed), []
    for leg, row in enumerate(run.path if file.row is None else (*run.path, file.row)):
        choices = run._replace(path=run.path[:leg], lives=1).choices(legs)
        stops = [stop for stop in choices if stop.row == row]
        if not stops:
            raise BadInput("its path is not on the route")
    if run.head_start > HILLS.seconds:
        raise BadInput("its head start is longer than a match")
    last_match = replay_file.from_table(file.last_match, games) if file.last_match else None
    if file.row is None:
        return SavedRun(run, None, last_match)
    if file.match:
        replay = replay_file.from_table(file.match, games)
    else:
        replay = _match_of_format_1(file, maps()[stops[0].map], run.match_seed)
    GAME.bot(file.opponent, GAME.start(replay.settings), run.side.rival)
    return SavedRun(run, SuspendedMatch(file.row, file.opponent, replay), last_match)


def _match_of_format_1(file: _File, level: Level, seed: int) -> Replay:
    inputs = tuple(replay_file.parse_input(GAME, one.replace(" ", " 0 ", 1)) for one in file.moves)
    settings = MatchSettings(level, seed, GAME.rule_set(2))
    return Replay(GAME, settings, inputs, Result(file.tick, ()), finished=False)
