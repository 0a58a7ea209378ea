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
from game.formats import replay, tables, toml_level
from game.formats.digest import of_text
from game.formats.tables import required, required_count, typed
from game.modes.raid.rules import soundness
from game.modes.raid.rules.geometry import SECOND
from game.modes.raid.rules.plan import DIFFICULTIES, MOST_PLAYERS, Kind, Plan
from game.modes.raid.rules.rests import Rest, Rests
from game.modes.raid.rules.score import Score
from game.modes.raid.rules.script import KEY
from game.modes.raid.rules.state import RULES, Raid
from game.modes.raid.rules.things import Choose, Resign, Steer
from game.modes.raid.rules.upgrades import Upgrade
from game.session.inputs import Input
from game.session.recording import Playback, Summary
from game.session.session import Session
from game.session.state import Computer

_MOVE = re.compile(
    r"(\d{1,7}) (\d) (?:resign|choose (\d)|(\d{1,3}) ([0-4]) (\d{1,3}) ([01])([01])([01]))"
)
_REST_COUNTS = "tick", "wave", "lives", "shields"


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

    plan: Plan
    inputs: tuple[Input, ...] = ()
    rests: tuple[Rest, ...] = ()
    result: Result | None = None
    left_at: int = 0
    """The tick from which a saved run goes on."""

    @staticmethod
    def of(session: Session[Raid]) -> RaidRecording:
        raid, rests = session.state, rests_of(session)
        end = (Result.of(raid), 0) if raid.over else (None, raid.tick)
        return RaidRecording(raid.plan, (*session.inputs,), rests, *end)

    @property
    def wave(self) -> int:
        """The one that a saved run is in, or is about to begin. The first is 1."""
        return self.rests[-1].wave + 2 if self.rests else 1

    @property
    def mode(self) -> str:
        return KEY

    def session(self, computers: Mapping[int, Computer] | None = None) -> Session[Raid]:
        """At its first tick, with the moves in its queue."""
        first = Raid.start(self.plan)
        session = Session(first, speed=SECOND, computers=computers, past=Rests(first, self.rests))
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
        result, session = self._result(), self._replace(rests=()).session()
        while session.state.tick < result.tick and not session.state.over:
            session.advance()
        if RaidRecording.of(session) != self:
            raise replay.damaged("its moves do not lead to its result")

    def summary(self) -> Summary:
        plan, result = self.plan, self._result()
        end = "won" if result.won else f"wave {result.wave}"
        stage = plan.stage(max(0, result.wave - 1)) or Raid.start(plan).stage
        about = f"Raid: {plan.title}, {plan.difficulty}"
        return Summary(f"{result.points:,} points, {end}", about, stage.level.board())

    def text(self) -> str:
        import tomlkit

        plan = self.plan
        table: dict[str, Any] = {"format": replay.FORMAT, "mode": KEY, "rules": RULES}
        table |= {"kind": str(plan.kind), "seed": plan.seed, "difficulty": plan.difficulty}
        table |= {"players": plan.players, "levels": _level_texts(plan)}
        table |= {"moves": "".join(f"{_line(one)}\n" for one in self.inputs)}
        table |= {"rests": [_rest_table(rest) for rest in self.rests]}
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


def rests_of(session: Session[Raid]) -> tuple[Rest, ...]:
    assert isinstance(session.past, Rests)
    return tuple(session.past.by_tick.values())


def read(table: dict[str, Any]) -> RaidRecording:
    if required_count(table, "rules") > RULES:
        raise tables.Newer("this run was flown under the rules of a newer Cellfront")
    tables.check_printable(table)
    if required(table, "checksum", str) != _checksum(table):
        raise BadInput("it has been changed since it was written")
    plan = _plan(table)
    inputs = tuple(_input(line, plan) for line in required(table, "moves", str).splitlines())
    rests = tuple(map(_rest, required(table, "rests", list)))
    if "result" in table:
        return RaidRecording(plan, inputs, rests, _result(table["result"]))
    return RaidRecording(plan, inputs, rests, left_at=required_count(table, "left_at"))


def _checksum(table: dict[str, Any]) -> str:
    """Of the values, so that line endings and the like do not matter."""
    return of_text(json.dumps(table | {"checksum": ""}, sort_keys=True, default=str))


@lru_cache(maxsize=1)
def _level_texts(plan: Plan) -> list[str]:
    return [toml_level.write(level, level.board()) for level in plan.levels]


def _plan(table: dict[str, Any]) -> Plan:
    levels = tuple(replay.level_of(typed(text, str)) for text in required(table, "levels", list))
    players = required_count(table, "players")
    if not (levels and 1 <= players <= MOST_PLAYERS):
        raise BadInput("it needs a level, and one or two players")
    if fault := next(filter(None, map(soundness.field_fault, levels)), ""):
        raise BadInput(fault)
    kind = one_of(Kind, "kind", required(table, "kind", str))
    difficulty = one_of(DIFFICULTIES, "difficulty", required(table, "difficulty", str))
    return Plan(kind, levels, required(table, "seed", int), difficulty, players)


def _line(one: Input) -> str:
    if isinstance(one.move, Resign):
        return f"{one.tick} {one.seat} resign"
    if isinstance(one.move, Choose):
        return f"{one.tick} {one.seat} choose {one.move.place}"
    return "{} {} {} {} {} {:d}{:d}{:d}".format(one.tick, *one.move)


def _input(line: str, plan: Plan) -> Input:
    if not (match := _MOVE.fullmatch(line)) or int(match[2]) >= plan.players:
        raise BadInput(f"{line!r:.40} is not a move")
    tick, seat, *rest = (int(part) for part in match.groups() if part)
    if not rest:
        return Input(tick, seat, Resign())
    if match[3]:
        return Input(tick, seat, Choose(*rest))
    heading, throttle, aim, *buttons = rest
    return Input(tick, seat, Steer(seat, heading, throttle, aim, *map(bool, buttons)))


def _rest_table(rest: Rest) -> dict[str, Any]:
    lists = {"seeds": [*rest.seeds], "upgrades": [*map(str, rest.upgrades)]}
    return {key: getattr(rest, key) for key in _REST_COUNTS} | lists | asdict(rest.score)


def _rest(table: object) -> Rest:
    tick, wave, lives, shields = (required_count(table, key) for key in _REST_COUNTS)
    seeds = tuple(typed(count, int) for count in required(table, "seeds", list))
    names = (typed(name, str) for name in required(table, "upgrades", list))
    upgrades = tuple(one_of(Upgrade, "upgrade", name) for name in names)
    score = Score(*(required_count(table, one.name) for one in fields(Score)))
    return Rest(tick, wave, lives, shields, seeds, upgrades, score)


def _result(table: object) -> Result:
    tick, points, wave = (required_count(table, key) for key in Result._fields[:3])
    return Result(tick, points, wave, required(table, "won", bool), required(table, "board", str))
