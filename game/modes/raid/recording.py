"""A run as its plan and its moves. With a result it is a replay, and without one a saved run."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, fields
from functools import lru_cache
from typing import Any, NamedTuple

from game.engine import BadInput
from game.engine.errors import one_of
from game.flight.geometry import SECOND
from game.flight.ships import ShipInput
from game.formats import replay, tables, toml_level
from game.formats.digest import of_text
from game.formats.tables import required, required_count, typed
from game.modes.raid.content import RULE_SETS
from game.modes.raid.levels import field_error
from game.modes.raid.rules.checkpoints import Checkpoint, CheckpointStore
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import KEY
from game.modes.raid.rules.settings import MOST_PLAYERS, RunKind, RunSettings
from game.modes.raid.rules.state import Choose, Resign, Score
from game.session.inputs import Input
from game.session.recording import Playback, Summary
from game.session.session import Session
from game.session.state import Computer

_MOVE = re.compile(
    r"(\d{1,7}) (\d) (?:resign|choose (\d)|(\d{1,3}) ([0-4]) (\d{1,3}) ([01])([01])([01]))"
)
_CHECKPOINT_COUNTS = "tick", "wave", "lives", "shields"


class Result(NamedTuple):
    tick: int
    points: int
    wave: int
    won: bool
    board: str
    """A digest of the last board."""

    @staticmethod
    def of(raid: Raid) -> Result:
        board = of_text(raid.board.picture())
        return Result(raid.tick, raid.score.points, raid.wave + 1, raid.won, board)


class RaidRecording(NamedTuple):
    """A run takes too long to prove each time that it is opened, so its file has a checksum."""

    settings: RunSettings
    inputs: tuple[Input, ...] = ()
    checkpoints: tuple[Checkpoint, ...] = ()
    result: Result | None = None
    left_at: int = 0
    """The tick from which a saved run goes on."""

    @staticmethod
    def of(session: Session[Raid]) -> RaidRecording:
        raid, checkpoints = session.state, checkpoints_of(session)
        end = (Result.of(raid), 0) if raid.over else (None, raid.tick)
        return RaidRecording(raid.settings, (*session.inputs,), checkpoints, *end)

    @property
    def wave(self) -> int:
        """The one that a saved run is in, or is about to begin. The first is 1."""
        return self.checkpoints[-1].wave + 2 if self.checkpoints else 1

    @property
    def mode(self) -> str:
        return KEY

    def session(self, computers: Mapping[int, Computer] | None = None) -> Session[Raid]:
        """At its first tick, with the moves in its queue."""
        first = Raid.start(self.settings)
        session = Session(
            first, speed=SECOND, computers=computers, past=CheckpointStore(first, self.checkpoints)
        )
        for one in self.inputs:
            session.submit(one)
        return session

    def resumed(self, computers: Mapping[int, Computer]) -> Session[Raid]:
        """Just where it was left, so that leaving undoes nothing."""
        session = self.session(computers)
        session.jump(self.left_at)
        if self.inputs and self.inputs[-1].tick == session.state.tick:
            session.advance()
        return session

    def playback(self) -> Playback:
        session = self.session()
        session.furthest = self._result().tick
        return Playback(session, ())

    def prove(self) -> None:
        result, session = self._result(), self._replace(checkpoints=()).session()
        while session.state.tick < result.tick and not session.state.over:
            session.advance()
        if RaidRecording.of(session) != self:
            raise replay.damaged("its moves do not lead to its result")

    def summary(self) -> Summary:
        plan, result = self.settings, self._result()
        end = "won" if result.won else f"wave {result.wave}"
        stage = plan.stage(max(0, result.wave - 1)) or Raid.start(plan).stage
        about = f"Raid: {plan.title}, {plan.difficulty}"
        return Summary(f"{result.points:,} points, {end}", about, stage.level.board())

    def text(self) -> str:
        import tomlkit

        plan = self.settings
        table: dict[str, Any] = {"format": replay.FORMAT, "mode": KEY, "rules": plan.rules.id}
        table |= {"kind": str(plan.kind), "seed": plan.seed, "difficulty": plan.difficulty}
        table |= {"players": plan.players, "levels": _level_texts(plan)}
        table |= {"moves": "".join(f"{_line(one)}\n" for one in self.inputs)}
        table |= {"rests": [_checkpoint_table(checkpoint) for checkpoint in self.checkpoints]}
        table |= {"result": self.result._asdict()} if self.result else {"left_at": self.left_at}
        in_lines = {
            "levels": [tomlkit.string(text, multiline=True) for text in table["levels"]],
            "moves": tomlkit.string(table["moves"], literal=True, multiline=True),
        }
        return tomlkit.dumps(table | in_lines | {"checksum": _checksum(table)})

    def _result(self) -> Result:
        if not self.result:
            raise BadInput("this is a run that is still under way, and not a replay")
        return self.result


def checkpoints_of(session: Session[Raid]) -> tuple[Checkpoint, ...]:
    assert isinstance(session.past, CheckpointStore)
    return tuple(session.past.by_tick.values())


def read(table: dict[str, Any]) -> RaidRecording:
    if required_count(table, "rules") > max(RULE_SETS):
        raise tables.Newer("this run was flown under the rules of a newer Cellfront")
    tables.check_printable(table)
    if required(table, "checksum", str) != _checksum(table):
        raise BadInput("it has been changed since it was written")
    plan = _plan(table)
    inputs = tuple(_input(line, plan) for line in required(table, "moves", str).splitlines())
    checkpoints = tuple(_checkpoint(one, plan) for one in required(table, "rests", list))
    if "result" in table:
        return RaidRecording(plan, inputs, checkpoints, _result(table["result"]))
    return RaidRecording(plan, inputs, checkpoints, left_at=required_count(table, "left_at"))


def _checksum(table: dict[str, Any]) -> str:
    """Of the values, so that line endings and the like do not matter."""
    return of_text(json.dumps(table | {"checksum": ""}, sort_keys=True, default=str))


@lru_cache(maxsize=1)
def _level_texts(plan: RunSettings) -> list[str]:
    return [toml_level.write(level, level.board()) for level in plan.levels]


def _plan(table: dict[str, Any]) -> RunSettings:
    if not (rules := RULE_SETS.get(required_count(table, "rules"))):
        raise BadInput("it names rules that do not exist")
    levels = tuple(replay.level_of(typed(text, str)) for text in required(table, "levels", list))
    players = required_count(table, "players")
    if not (levels and 1 <= players <= MOST_PLAYERS):
        raise BadInput("it needs a level, and one or two players")
    if fault := next(filter(None, map(field_error, levels)), ""):
        raise BadInput(fault)
    kind = one_of(RunKind, "kind", required(table, "kind", str))
    difficulty = one_of(rules.difficulties, "difficulty", required(table, "difficulty", str))
    return RunSettings(rules, kind, levels, required(table, "seed", int), difficulty, players)


def _line(one: Input) -> str:
    if isinstance(one.move, Resign):
        return f"{one.tick} {one.seat} resign"
    if isinstance(one.move, Choose):
        return f"{one.tick} {one.seat} choose {one.move.place}"
    return "{} {} {} {} {} {:d}{:d}{:d}".format(one.tick, *one.move)


def _input(line: str, plan: RunSettings) -> Input:
    if not (match := _MOVE.fullmatch(line)) or int(match[2]) >= plan.players:
        raise BadInput(f"{line!r:.40} is not a move")
    tick, seat, *numbers = (int(part) for part in match.groups() if part)
    if not numbers:
        return Input(tick, seat, Resign())
    if match[3]:
        return Input(tick, seat, Choose(*numbers))
    heading, throttle, aim, *buttons = numbers
    return Input(tick, seat, ShipInput(seat, heading, throttle, aim, *map(bool, buttons)))


def _checkpoint_table(checkpoint: Checkpoint) -> dict[str, Any]:
    lists = {"seeds": [*checkpoint.seeds], "upgrades": [*map(str, checkpoint.upgrades)]}
    return (
        {key: getattr(checkpoint, key) for key in _CHECKPOINT_COUNTS}
        | lists
        | asdict(checkpoint.score)
    )


def _checkpoint(table: object, plan: RunSettings) -> Checkpoint:
    tick, wave, lives, shields = (required_count(table, key) for key in _CHECKPOINT_COUNTS)
    seeds = tuple(typed(count, int) for count in required(table, "seeds", list))
    names = (typed(name, str) for name in required(table, "upgrades", list))
    upgrades = tuple(one_of(plan.rules.upgrades, "upgrade", name) for name in names)
    score = Score(*(required_count(table, one.name) for one in fields(Score)))
    return Checkpoint(tick, wave, lives, shields, seeds, upgrades, score)


def _result(table: object) -> Result:
    tick, points, wave = (required_count(table, key) for key in Result._fields[:3])
    return Result(tick, points, wave, required(table, "won", bool), required(table, "board", str))
