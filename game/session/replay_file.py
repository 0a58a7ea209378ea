"""Replays and saved games as text. `docs/files.md` describes the format."""

import json
import re
from dataclasses import MISSING, fields
from functools import lru_cache
from typing import Any, get_type_hints

import msgspec
from msgspec import Struct

from game.engine import BadInput
from game.engine.errors import one_of
from game.formats import tables, toml_level
from game.formats.digest import of_text
from game.formats.level import Level
from game.formats.tables import Count, field
from game.session.game import AnyGame, Games, Result, RuleSet, Table
from game.session.replay import Players, Replay, reported_as_damage
from game.session.state import Input

FORMAT = 3
SUFFIX = ".replay"
_MOVE = re.compile(r"([0-9]{1,9}) ([0-9]) (.+)")
_MARK = re.compile(r"([0-9]{1,9}) ([0-9a-f]+)")
_LEVELS = tuple[Level, ...]


class _File(Struct, omit_defaults=True, kw_only=True):
    format: int
    mode: str
    rules: Count
    names: tuple[str, ...] = ()
    you: Count | None = None
    finished: bool = True
    moves: str
    course: str = ""
    settings: Table
    result: Result
    checkpoints: tuple[Table, ...] = ()


def write(replay: Replay) -> str:
    return tables.dumps(to_table(replay))


def read(text: str, games: Games) -> Replay:
    with reported_as_damage():
        return from_table(tables.parse(text), games)


def to_table(replay: Replay) -> Table:
    file = _File(
        format=FORMAT,
        mode=replay.game.id,
        rules=replay.settings.rules.id,
        names=replay.players.names,
        you=replay.players.you,
        finished=replay.finished,
        moves="".join(f"{format_input(replay.game, one)}\n" for one in replay.inputs),
        course="".join(f"{tick} {mark}\n" for tick, mark in sorted(replay.course.items())),
        settings=_settings_table(replay.settings),
        result=replay.result,
        checkpoints=tuple(replay.checkpoints.values()),
    )
    table = tables.plain(file)
    return {"checksum": _checksum(table), **table}


def from_table(table: Table, games: Games) -> Replay:
    version = field(table, "format", Count)
    tables.check_format(version, FORMAT, "replay")
    tables.check_printable(table)
    file = tables.convert(table if version > 2 else _from_format_2(table), _File)
    game = games[one_of(games, "mode", file.mode)]
    rules = game.rule_set(file.rules)
    # Playing a long game through takes many seconds, so its checkpoints are trusted to this.
    checked = version > 2 or "rests" in table
    if checked and field(table, "checksum", str) != _checksum(table):
        raise BadInput("it has been changed since it was written")
    if not (game.summary or len(file.names) == len(file.result.scores)):
        raise BadInput("it needs a name for each player")
    if (file.result.forfeit or -1) >= len(file.result.scores):
        raise BadInput("the side that forfeited is not in it")
    marks = (_matched(_MARK, "a mark", line) for line in file.course.splitlines())
    return Replay(
        game,
        _settings(game.settings, rules, file.settings),
        tuple(parse_input(game, line) for line in file.moves.splitlines()),
        file.result,
        file.finished,
        Players(file.names, file.you),
        {int(tick): mark for tick, mark in marks},
        {field(one, "tick", Count): one for one in file.checkpoints},
    )


def _checksum(table: Table) -> str:
    """A checksum of the values and not of the text, so that line endings do not matter."""
    return of_text(json.dumps(table | {"checksum": ""}, sort_keys=True, default=str))


def _matched(pattern: re.Pattern[str], what: str, line: str) -> tuple[str, ...]:
    if not (match := pattern.fullmatch(line)):
        raise BadInput(f"{line!r:.40} is not {what}")
    return match.groups()


def format_input(game: AnyGame, one: Input) -> str:
    return f"{one.tick} {one.seat:d} {game.format_move(one.move)}"


def parse_input(game: AnyGame, line: str) -> Input:
    tick, seat, text = _matched(_MOVE, "a move", line)
    try:
        return Input(int(tick), int(seat), game.parse_move(int(seat), text))
    except BadInput as error:
        raise BadInput(f"the move {text!r:.40} at tick {tick} cannot be read: {error}") from None


@lru_cache(maxsize=1)  # A run is saved again and again, and writing its levels takes a while.
def _settings_table(settings: Any) -> Table:
    def text_of(level: Level) -> str:
        return toml_level.write(level, level.board())

    table: Table = {}
    for name, kind in _stored_fields(type(settings)).items():
        value = getattr(settings, name)
        if kind == _LEVELS:
            table[name] = [*map(text_of, value)]
        else:
            table[name] = text_of(value) if kind is Level else msgspec.to_builtins(value)
    return table


def _settings(record: type[Any], rules: RuleSet, table: Table) -> Any:
    """A setting that came with a later release than the file has its default."""
    values: Table = {"rules": rules}
    optional = {one.name for one in fields(record) if one.default is not MISSING}
    for name, kind in _stored_fields(record).items():
        if kind == _LEVELS:
            values[name] = tuple(map(_level, field(table, name, list[str])))
        elif kind is Level:
            values[name] = _level(field(table, name, str))
        elif name in table or name not in optional:
            values[name] = field(table, name, kind)
    return record(**values)


def _stored_fields(settings: type[Any]) -> Table:
    kinds = get_type_hints(settings, include_extras=True)
    return {one.name: kinds[one.name] for one in fields(settings) if one.name != "rules"}


def _level(text: str) -> Level:
    try:
        return toml_level.read(text)
    except BadInput as error:
        raise BadInput(f"in its level, {error}") from None


def _from_format_2(old: Table) -> Table:
    """Formats 1 and 2 had three forms, and kept the settings among their other keys."""
    new = {**old, "settings": old}
    if "rests" in old:  # Raid's.
        new["checkpoints"] = old["rests"]
        if "result" not in old:
            return new | {"finished": False, "result": {"tick": old.get("left_at"), "scores": []}}
        end = field(old, "result", Table)
        scores, stage, digest = [end.get("points")], end.get("wave"), end.get("board")
        return new | {"result": {**end, "scores": scores, "stage": stage, "digest": digest}}

    end = field(old, "result", Table)
    if "mode" in old:  # Clash's.
        names, scores = field(old, "players", list[str]), field(end, "cells", list[int])
    else:  # The Arena's and Duel's. The Arena's second rule set was its only other scoring.
        names = [field(old, side, str) for side in ("red", "blue")]
        scores = [field(end, side, Count) for side in ("red", "blue")]
        scorings = ["classic", "hills"]
        scoring = field(old, "scoring", str) if old["format"] > 1 else scorings[0]
        new["rules"] = 1 + scorings.index(one_of(scorings, "scoring", scoring))
        new["mode"] = _level(field(old, "level", str)).mode
    moves = (line.replace(" ", " 0 ", 1) for line in field(old, "moves", list[str]))
    tick, digest = field(end, "generation", Count), field(end, "board", str)
    return new | {
        "names": names,
        "you": names.index("You") if "You" in names else None,
        "moves": "\n".join(moves),
        "result": {"tick": tick, "scores": scores, "digest": digest},
    }
