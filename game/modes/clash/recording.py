"""From a finished Clash to a replay, and back. It has up to four sides, and so its own form."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from game.engine import BadInput
from game.formats import replay, tables, toml_level
from game.formats.digest import of_text
from game.formats.tables import required, required_count, typed
from game.modes.clash.rules import LIMITS, RESERVES, TEAMS, Clash, Drop, Terms
from game.session.inputs import Input
from game.session.recording import Playback, Summary
from game.session.seeker import Snapshots
from game.session.session import Session

RULES = 1
"""A change that alters a match needs a new number, with the old behaviour kept for the old one."""
_OPENING = 60


class Result(NamedTuple):
    generation: int
    cells: list[int]
    board: str
    """A digest of the last board's picture, which no change to the packing can outdate."""

    @staticmethod
    def of(match: Clash) -> Result:
        digest = of_text(match.board.picture())
        return Result(match.tick, [*match.populations.values()], digest)


class ClashRecording(NamedTuple):
    terms: Terms
    seed: int
    players: tuple[str, ...]
    moves: tuple[tuple[int, Drop], ...]
    result: Result

    @staticmethod
    def of(session: Session[Clash], players: tuple[str, ...]) -> ClashRecording:
        match, moves = session.state, tuple((tick, move) for tick, _, move in session.inputs)
        return ClashRecording(match.terms, match.board.seed, players, moves, Result.of(match))

    @property
    def mode(self) -> str:
        return Clash.mode

    def text(self) -> str:
        import tomlkit

        terms = self.terms
        level = replace(terms.level, mode=Clash.mode, puzzle=None, sections={})
        moves = tomlkit.array()
        moves.extend(f"{generation} {drop}" for generation, drop in self.moves)
        table: dict[str, object] = {"format": replay.FORMAT, "mode": Clash.mode, "rules": RULES}
        table |= {"seed": self.seed, "players": list(self.players), "teams": terms.teams}
        table |= {"reserve": terms.reserve, "refill": terms.refill, "limit": terms.limit}
        table["moves"] = moves.multiline(True)
        table["level"] = tomlkit.string(toml_level.write(level, level.board()), multiline=True)
        return tomlkit.dumps(table | {"result": self.result._asdict()})

    def summary(self) -> Summary:
        scores = zip(self.players, self.result.cells, strict=True)
        title = ", ".join(f"{name} {cells:,}" for name, cells in scores)
        board = self._played(min(_OPENING, self.result.generation // 4)).state.board
        return Summary(title, f"Clash on {self.terms.level.name}", board)

    def playback(self) -> Playback:
        session = self._proved()
        session.jump(0)
        return Playback(session, self.players)

    def prove(self) -> None:
        self._proved()

    def _proved(self) -> Session[Clash]:
        session = self._played(self.result.generation)
        whole = session.state.over and len(session.inputs) == len(self.moves)
        if not whole or Result.of(session.state) != self.result:
            raise replay.damaged("its moves do not lead to its result")
        return session

    def _played(self, until: int) -> Session[Clash]:
        with replay.blaming_the_file():
            session = Session(Clash.start(self.terms, self.seed), past=Snapshots())
            # All in one seat, because the order in which they were made must be kept.
            for generation, drop in self.moves:
                session.submit(Input(generation, 0, drop))
        while session.state.tick < until and not session.state.over:
            session.advance()
        return session


def read(table: dict[str, Any]) -> ClashRecording:
    if required_count(table, "rules") > RULES:
        raise tables.Newer("this Clash was played under the rules of a newer Cellfront")
    terms = Terms(
        replay.level_of(required(table, "level", str)),
        _within(table, "teams", TEAMS),
        _within(table, "reserve", RESERVES),
        _within(table, "limit", LIMITS),
        required(table, "refill", bool),
    )
    result = required(table, "result", dict)
    players = tuple(typed(name, str) for name in required(table, "players", list))
    cells = [typed(count, int) for count in required(result, "cells", list)]
    if len(players) != len(cells):
        raise BadInput("it needs a player for each team")
    moves = map(replay.timed_move, required(table, "moves", list))
    return ClashRecording(
        terms,
        required(table, "seed", int),
        players,
        tuple((generation, Drop.parse(text)) for generation, text in moves),
        Result(required_count(result, "generation"), cells, required(result, "board", str)),
    )


def _within(table: dict[str, Any], key: str, allowed: range) -> int:
    if (value := required(table, key, int)) not in allowed:
        raise BadInput(f"{key!r} should be from {allowed[0]} to {allowed[-1]:,}")
    return value
