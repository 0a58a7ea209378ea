"""Recording a game, playing it again, and going on with one that was left."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.engine import BadInput, progress
from game.formats.digest import of_text
from game.formats.tables import Newer
from game.session.game import AnyGame, G, Game, Result, Summary, Table
from game.session.session import Monitor, Session
from game.session.state import CheckpointStore, Input, S

_OPENING = 150
"""A card shows the board after this many ticks, or after a quarter of a shorter game."""
_SNAPSHOT_SECONDS, _MOST_SNAPSHOTS = 2, 200
"""Of a game that has checkpoints to fall back on."""


class Players(NamedTuple):
    """Who played, for a replay to show. Nothing in the rules depends on it."""

    names: tuple[str, ...] = ()
    you: int | None = None
    """The seat of the only person who played, if the others were bots."""


@dataclass(frozen=True)
class Replay:
    """A game as its settings and its moves. If it is not `finished`, it is a saved game.

    Each method raises `BadInput` if it finds that the replay is damaged.
    """

    game: AnyGame
    settings: Any
    inputs: tuple[Input, ...]
    result: Result
    finished: bool = True
    players: Players = field(default_factory=Players)
    course: Mapping[int, str] = field(default_factory=dict)
    """A short digest of the result after every second, by tick."""
    checkpoints: Mapping[int, Table] = field(default_factory=dict)

    @staticmethod
    def of(
        session: Session[Any], players: Players | None = None, forfeit: int | None = None
    ) -> Replay:
        """`forfeit` is the side whose leaving has ended the game, if any."""
        state = session.state
        recorder = next(one for one in session.monitors if isinstance(one, Recorder))
        return Replay(
            recorder.game,
            state.settings,
            tuple(session.inputs),
            replace(recorder.game.result(state), forfeit=forfeit),
            state.over or forfeit is not None,
            players or Players(),
            dict(recorder.course),
            dict(recorder.checkpoints),
        )

    def playback(self) -> Playback:
        """A game without checkpoints is short, so it is played through before it is shown."""
        session = self.session() if self.game.checkpoints else self.verify()
        self._check_finished()
        session.jump(0)
        session.furthest = self.result.tick
        return Playback(self, session)

    def verify(self) -> Session[Any]:
        """Play it from its first tick, to see that its moves lead to its result."""
        self._check_finished()
        return self._played_to_the_end(self.session())

    def resumed(self) -> Session[Any]:
        """A session that stands exactly where this one was left, with no controllers yet."""
        session = self.session()
        with reported_as_damage():
            session.jump(max(self.checkpoints, default=0))
        return self._played_to_the_end(session)

    def summary(self) -> Summary:
        with reported_as_damage():
            if self.game.summary:
                return self.game.summary(self.settings, self.result)
        session = self.session()
        play_until(session, min(_OPENING, self.result.tick // 4))
        scores = zip(self.players.names, self.result.scores, strict=True)
        return Summary(
            ", ".join(f"{name} {score:,}" for name, score in scores),
            f"{self.game.title} on {self.settings.level.name}",
            session.state.board,
        )

    def session(self) -> Session[Any]:
        """A session at the first tick. Its queue lacks any moves of the last tick."""
        with reported_as_damage():
            first = self.game.start(self.settings)
            seats, sides = self.game.seats(first), len(self.game.result(first).scores)
            if any(one.seat >= seats for one in self.inputs):
                raise BadInput("it has a move by a player who is not in it")
            if not self.game.summary and len(self.players.names) != sides:
                raise BadInput("it needs a name for each player")
        store: CheckpointStore[Any] = Snapshots()
        if self.game.checkpoints:
            recent: Snapshots[Any] = Snapshots(
                round(_SNAPSHOT_SECONDS * self.game.tick_rate), _MOST_SNAPSHOTS
            )
            store = _StoredCheckpoints(first, self.game.checkpoints.load, self.checkpoints, recent)
        session = Recorder(self.game, first, self).session(store)
        if self.result.forfeit is not None:
            session.last_tick = self.result.tick
        session.queue(one for one in self.inputs if one.tick < self.result.tick)
        return session

    def _played_to_the_end(self, session: Session[Any]) -> Session[Any]:
        play_until(session, self.result.tick)
        with reported_as_damage():
            for tick, seat, move in self.inputs[len(session.inputs) :]:
                if tick != session.state.tick or self.finished:
                    raise BadInput("its moves do not lead to its result")
                session.act(move, seat)
        self.check_end(session.state)
        return session

    def check_end(self, state: Any) -> None:
        over = self.finished and self.result.forfeit is None
        if state.over != over or not _agrees(self.game.result(state), self.result):
            raise _damaged("its moves do not lead to its result")

    def _check_finished(self) -> None:
        if not self.finished:
            raise BadInput("this is a game that is still under way, and not a replay")


class Playback(NamedTuple):
    """A replay, and a session at its first tick that has its moves in the queue."""

    replay: Replay
    session: Session[Any]


class Recorder(Monitor[G]):
    """Follows a session and notes the course of its game.

    Given a replay, it also stops the session as soon as the game leaves the recorded course.
    """

    def __init__(self, game: Game[G], first: G, replay: Replay | None = None) -> None:
        self.game, self._first, self._replay = game, first, replay
        self.course = dict(replay.course) if replay else {}
        self.checkpoints = dict(replay.checkpoints) if replay else {}

    def session(self, checkpoints: CheckpointStore[G] | None = None) -> Session[G]:
        session = Session(self._first, speed=self.game.tick_rate, checkpoints=checkpoints)
        session.monitors.append(self)
        return session

    def stepped(self, session: Session[G], before: G, after: G) -> None:
        tick, replay = after.tick, self._replay
        if tick % max(1, round(self.game.tick_rate)) == 0:
            mark = _mark(self.game.result(after))
            if self.course.setdefault(tick, mark) != mark:
                raise _off_course(tick)
        checkpoint = self.game.checkpoints and self.game.checkpoints.save(after)
        if replay and tick <= replay.result.tick:
            if not _same_checkpoint(checkpoint, self.checkpoints.get(tick)):
                raise _off_course(tick)
            if after.over or (replay.finished and tick == replay.result.tick):
                replay.check_end(after)
        elif checkpoint:
            self.checkpoints[tick] = checkpoint


class Snapshots(CheckpointStore[S]):
    """Keeps a state every so many ticks, and of those the `most` that it has met last."""

    def __init__(self, interval: int = 8, most: float = inf) -> None:
        self._interval, self._most = interval, most
        self.kept: dict[int, S] = {}

    def note(self, state: S) -> None:
        if state.tick % self._interval == 0:
            self.kept[state.tick] = state
            if len(self.kept) > self._most:
                del self.kept[next(iter(self.kept))]

    def start(self, now: S, tick: int) -> S:
        return self.kept[max((at for at in self.kept if at <= tick), default=min(self.kept))]


@dataclass
class _StoredCheckpoints(CheckpointStore[G]):
    """Takes a long game to any tick, from a checkpoint in its replay or from a recent snapshot."""

    first: G
    load: Callable[[Any, Table], G]
    tables: Mapping[int, Table]
    snapshots: Snapshots[G]

    def note(self, state: G) -> None:
        self.snapshots.note(state)

    def start(self, now: G, tick: int) -> G:
        latest = max((at for at in (*self.snapshots.kept, *self.tables) if at <= tick), default=0)
        if latest in self.tables:
            return self.load(self.first.settings, self.tables[latest])
        return self.snapshots.kept.get(latest, self.first)


def new_session(game: Game[G], settings: Any, bots: Sequence[str | None] = ()) -> Session[G]:
    """A new game, which is recorded. `bots` has a bot's name or None for each seat."""
    first = game.start(settings)
    session = Recorder(game, first).session()
    session.attach(game.bots(bots[: game.seats(first)], first))
    return session


class _Damaged(BadInput):
    """Its message already says that a replay is damaged."""


def _damaged(cause: str) -> BadInput:
    return _Damaged(f"this replay is damaged: {cause}")


@contextmanager
def reported_as_damage() -> Iterator[None]:
    try:
        yield
    except (Newer, _Damaged):
        raise
    except BadInput as error:
        raise _damaged(str(error)) from None


def play_until(session: Session[Any], until: int) -> None:
    first = session.state.tick
    with reported_as_damage():
        while session.state.tick < until and not session.over:
            progress.report(session.state.tick - first, until - first)
            session.advance()


def _off_course(tick: int) -> BadInput:
    return _damaged(f"it leaves its recorded course at tick {tick:,}")


def _mark(result: Result) -> str:
    return of_text(" ".join(map(str, (*result.scores, result.stage, result.digest))), size=3)


def _agrees(found: Result, stored: Result) -> bool:
    """A saved game of format 2 has only its tick."""
    if not stored.scores:
        return found.tick == stored.tick
    same_board = found.digest == stored.digest or not found.digest
    figures = [(one.tick, one.scores, one.stage, one.won, one.drawn) for one in (found, stored)]
    return same_board and figures[0] == figures[1]


def _same_checkpoint(found: Table | None, stored: Table | None) -> bool:
    """A later release may keep more numbers in a checkpoint than an earlier one stored."""
    if found is None or stored is None:
        return found is stored
    return all(found.get(key) == value for key, value in stored.items())
