"""What is kept of a run: the run itself while it lasts, and at its end the score and its replay."""

from contextlib import suppress
from pathlib import Path

from game.engine import BadInput
from game.formats.digest import of_text
from game.modes.raid import flights, scores
from game.modes.raid.recording import RaidRecording
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import KEY
from game.modes.raid.rules.settings import RunKind, RunSettings
from game.modes.raid.rules.state import Resign
from game.modes.raid.scores import HighScore, Table
from game.session.session import Session
from game.storage import library, paths, replays, saved_runs


def saved(plan: RunSettings) -> RaidRecording | None:
    """One of that kind, on that field."""
    return saved_runs.load(_path(plan), _under_way)


def waits(plan: RunSettings) -> bool:
    """Whether there is a saved one, without reading it."""
    return _path(plan).is_file()


def worth_saving(raid: Raid) -> bool:
    """A mission is too short to need it."""
    return raid.settings.kind is not RunKind.MISSION and raid.score.points > 0


def save(session: Session[Raid]) -> None:
    saved_runs.save(_path(session.state.settings), RaidRecording.of(session).text())


def resign(session: Session[Raid]) -> None:
    session.act(Resign())
    session.advance()


def forget(plan: RunSettings) -> None:
    library.remove(_path(plan))


def earned(raid: Raid, initials: str) -> HighScore | None:
    """The row for a run that is over, if it makes its table."""
    table, points = Table.of(raid.settings), raid.score.points
    better = sum(row.points >= points for row in scores.current().table(table))
    if (
        not points
        or better >= scores.KEPT
        or (raid.settings.kind is RunKind.MISSION and not raid.won)
    ):
        return None
    return HighScore(table, initials, points, raid.wave + 1, raid.won, str(flights.today()), "")


def enter(session: Session[Raid], initials: str) -> str:
    """Put a run in its table, if it belongs there. Returns what the player should be told."""
    if not (row := earned(session.state, initials)):
        return ""
    file, problem = scores.current(), ""
    before = file.table(row.table)
    try:
        row = row._replace(
            replay=replays.save(RaidRecording.of(session), scores.replays_folder()).name
        )
    except BadInput as error:
        problem = f"The replay was not saved. {error}"
    if unsaved := file.add(row):
        return unsaved
    for dropped in {*before} - {*file.rows}:
        with suppress(BadInput):
            library.remove(dropped.path)
    return problem


def _under_way(text: str) -> RaidRecording:
    run = replays.read(text)
    if not isinstance(run, RaidRecording) or run.result:
        raise BadInput("it is not a run that is under way")
    for checkpoint in run.checkpoints[-1:]:
        checkpoint.resumed(run.settings)
    return run


def _path(plan: RunSettings) -> Path:
    field = f"-{of_text(plan.field_name, 6)}" if plan.field_name else ""
    return paths.mode_folder(KEY) / f"saved-{plan.kind}{field}.toml"
