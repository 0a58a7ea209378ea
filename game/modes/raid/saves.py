"""What is stored of a run: the run itself while it lasts, and at its end the score and replay."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game import notices
from game.engine import BadInput
from game.flight.moves import Leave, Resign
from game.modes.raid.career import CareerFile, tally_of
from game.modes.raid.contract import GAME
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.settings import RunKind, RunSettings
from game.modes.raid.scores import HighScore, RaidScores, Table
from game.session import replay_file
from game.session.replay import Replay
from game.session.session import Session
from game.session.state import Input
from game.storage import saved_games
from game.storage.saved_games import SaveFile


class SavedRun(NamedTuple):
    file: SaveFile
    replay: Replay

    @property
    def settings(self) -> RunSettings:
        settings: RunSettings = self.replay.settings
        return settings

    @property
    def wave(self) -> int:
        """The one that it is in, or is about to begin. The first is 1."""
        return len(self.replay.checkpoints) + 1

    def resumed(self) -> Session[Raid]:
        """It flies the present wave again, which takes a moment."""
        try:
            return self.replay.resumed()
        except BadInput as error:
            self.file.set_aside(error)
            raise


def new_file(settings: RunSettings) -> SaveFile:
    return SaveFile(GAME.id, settings.kind)


def exist(kind: RunKind) -> bool:
    return saved_games.exist(GAME.id, kind)


def under_way() -> list[SavedRun]:
    """The newest first."""
    return [SavedRun(*one) for one in saved_games.load(GAME.id, _read) if not one[1].finished]


def like(settings: RunSettings) -> SavedRun | None:
    """The newest that is of the same kind, field, difficulty and number of players."""
    table = Table.of(settings)
    return next((run for run in under_way() if Table.of(run.settings) == table), None)


def store_session(
    file: SaveFile, session: Session[Raid], initials: str, partner: int | None = None
) -> None:
    """What the run has earned is stored first, since its end removes the saved run.

    A run with a `partner` at another machine is saved without them, to be flown on alone.
    """
    raid, replay = session.state, Replay.of(session)
    if partner is not None and not raid.over:
        replay = without_partner(replay, partner)
    failure = CareerFile().save(tally_of(raid)) if raid.rules.ships else ""
    store(file, replay, initials)
    if failure:
        file.write(replay_file.write(replay))
        raise BadInput(f"The run is kept until what it earned can be stored. {failure}")


def without_partner(replay: Replay, seat: int) -> Replay:
    return replace(replay, inputs=(*replay.inputs, Input(replay.result.tick, seat, Leave(seat))))


def store(file: SaveFile, replay: Replay, initials: str) -> None:
    """Save a run or, if it is over, enter its score."""
    text = partial(replay_file.write, replay)
    if not replay.finished:
        file.write(text())
    elif row := HighScore.of(replay, initials):
        RaidScores().enter_run(row, replay, file, text)
    else:
        file.remove()


def enter_ended_runs(initials: str) -> None:
    """Try again for those whose scores could not be stored when they ended."""
    for file, replay in saved_games.load(GAME.id, _read):
        try:
            if replay.finished:
                store_session(file, replay.resumed(), initials)
        except BadInput as error:
            notices.report(str(error))


def resign(session: Session[Raid]) -> None:
    session.act(Resign())
    session.advance()


def _read(text: str) -> Replay:
    return replay_file.read(text, {GAME.id: GAME})
