"""The Arena's computer players: one strategy for classic scoring, and one for hills."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from game.engine import CELL, Board, Box, Chance, batch
from game.engine.errors import one_of
from game.engine.keys import Ints
from game.modes.arena.forecast import gains, leads, trial_boards
from game.modes.arena.rules import hills
from game.modes.arena.rules.arena import Arena, Launch, Move, Surge
from game.modes.arena.rules.rule_sets import ALL_STAMPS, SECOND, ArenaRules
from game.plugins.ground import granted, held
from game.rules.lookahead import later
from game.rules.match import Side
from game.rules.stamps import BLOCK, BOMB, GLIDER, POSES, SPACESHIP, STAMPS, StampKind, posed
from game.session.bot import Thought, best_first
from game.work import Work

REACTION = SECOND // 2
_NEARBY = 8
_WEIGHTED = (*STAMPS.values(), SPACESHIP, BOMB)
"""The standard stamps, with double weight for the two that win the most ground by themselves."""
_SPREADING = (BOMB, BOMB, BOMB, SPACESHIP)
_CHEAP = (BLOCK, GLIDER, GLIDER, SPACESHIP)
"""On a crowded board any stamp can set the debris off, and a wide search finds where."""
_SAFE = 40
"""A hill is safe once a bot leads there by this many squares."""
_HELD, _GROUND = 20, 8
"""Holding a hill is worth `_HELD` squares in it; `_GROUND` squares elsewhere are worth one."""
_FLIGHT = 40
"""How many generations a stamp is run to see where it goes."""
_SURGE_FOR = 10
"""A bot spends its surge only on a hill that will stay for this many seconds."""


class MoveTiming(NamedTuple):
    """When a bot may move. Times are in generations."""

    rest: int = SECOND
    """The shortest time between its launches."""
    awake: range = range(10**6)

    def allows(self, match: Arena, side: Side, stamps: Iterable[StampKind] = ()) -> bool:
        """Whether the bot may move, and can afford all those stamps, once it has reacted."""
        price = max((match.rules.prices[stamp] for stamp in stamps), default=0)
        then = match.generation + REACTION
        rested = match.ready_at[side] and match.ready_at[side] - match.rules.pause + self.rest
        tenths = match.tenths[side] + match.rules.income * REACTION
        return then >= rested and then in self.awake and tenths >= price * SECOND


EAGER, SLOW = MoveTiming(), MoveTiming(rest=9 * SECOND // 2)


@dataclass(frozen=True)
class ClassicStrategy:
    candidates: int
    horizon: int = 0
    """How many generations it simulates for each candidate. At 0, it simulates nothing."""
    kinds: tuple[StampKind, ...] = tuple(STAMPS.values())
    opening: tuple[StampKind, ...] = ()
    """If given, the stamps that it uses while more than a third of the board is unclaimed."""
    timing: MoveTiming = EAGER
    reaction: int = REACTION

    def wants_to_move(self, match: Arena, side: Side) -> bool:
        return self.timing.allows(match, side, (*self.kinds, *self.opening))

    def limited_to(self, kinds: tuple[StampKind, ...]) -> ClassicStrategy:
        return replace(self, kinds=kinds, opening=())

    def think(self, match: Arena, side: Side, chance: Chance) -> Thought[Launch]:
        if self.horizon:
            match = replace(match, board=(yield from later(match.board, self.reaction)))
        launches = self._candidates(match, side, chance)
        if not launches:
            return []
        yield
        if not self.horizon:
            return [launches[n] for n in best_first(_unheld_nearby(match, launches), chance)]
        copies = trial_boards(match.board, launches)
        for _ in range(self.horizon):
            yield
            copies = copies.step()
        prices = np.array([match.rules.prices[launch.stamp] for launch in launches], np.int64)
        worth = gains(copies, side) * 1000 // prices
        return [launches[n] for n in best_first(worth, chance) if worth[n] > 0]

    def _candidates(self, arena: Arena, side: Side, chance: Chance) -> list[Launch]:
        site = arena.build_area(side)
        corners = cache(lambda shape: np.argwhere(site.corners(shape)))
        early = 3 * sum(arena.shares) < 2 * arena.board.box.area
        kinds = self.opening if early and self.opening else self.kinds
        launches = []
        for kind, pose, place in chance.numbers(3 * self.candidates).reshape(-1, 3).tolist():
            stamp = kinds[kind % len(kinds)]
            if len(free := corners(posed(stamp, pose % POSES).mask.shape)):
                y, x = free[place % len(free)].tolist()
                launches.append(Launch(side, stamp, pose % POSES, x, y))
        return launches


def _unheld_nearby(arena: Arena, launches: Sequence[Launch]) -> Ints:
    """For each launch, count the nearby squares that its side does not hold."""
    board = arena.board
    wanted = (~(held(board)[launches[0].side.team.name] | board.forbidden)).window(board.box)
    wanted = np.pad(wanted, _NEARBY)
    boxes = (launch.box for launch in launches)
    areas = (wanted[b.y : b.bottom + 2 * _NEARBY, b.x : b.right + 2 * _NEARBY] for b in boxes)
    return np.array([np.count_nonzero(area) for area in areas], np.int64)


CLASSIC_BOTS = {
    "rookie": ClassicStrategy(candidates=1, timing=SLOW),
    "scout": ClassicStrategy(candidates=4, kinds=(BOMB,)),
    "tactician": ClassicStrategy(candidates=6, horizon=32, kinds=_WEIGHTED),
    "veteran": ClassicStrategy(candidates=12, horizon=48, kinds=_WEIGHTED),
    "master": ClassicStrategy(candidates=24, horizon=64, kinds=_CHEAP, opening=_SPREADING),
}


@dataclass(frozen=True)
class HillsStrategy:
    rack: tuple[StampKind, ...]
    aim: int
    """It tries this many places, and takes the one from which a stamp goes nearest to the hill."""
    candidates: int = 1
    horizon: int = 0
    """How many seconds it simulates for each candidate."""
    timing: MoveTiming = EAGER
    reaction: int = REACTION

    def limited_to(self, kinds: tuple[StampKind, ...]) -> HillsStrategy:
        return replace(self, rack=kinds)

    def wants_to_move(self, match: Arena, side: Side) -> bool:
        surging = _surge(match, side) and self.timing.allows(match, side)
        return bool(surging) or self.timing.allows(match, side, self.rack)

    def think(self, match: Arena, side: Side, chance: Chance) -> Thought[Move]:
        if surge := _surge(match, side):
            return [surge]
        seen, targets = match.second, _targets(match, side)
        if self.horizon:
            match = replace(match, board=(yield from later(match.board, self.reaction)))
        launches = self._candidates(match, side, targets, chance)
        if not (self.horizon and launches):
            return launches
        yield
        worth = yield from self._worth(match, seen, launches)
        prices = np.array([match.rules.prices[launch.stamp] for launch in launches], np.int64)
        return [launches[n] for n in best_first(worth * 1000 // prices, chance)]

    def _candidates(
        self, arena: Arena, side: Side, targets: list[Box], chance: Chance
    ) -> list[Launch]:
        site = arena.build_area(side)
        corners = cache(lambda shape: np.argwhere(site.corners(shape))[:, ::-1])
        launches = []
        for kind, pose, target in chance.numbers(3 * self.candidates).reshape(-1, 3).tolist():
            stamp, hill = self.rack[kind % len(self.rack)], targets[target % len(targets)]
            best = []
            for turned in {pose % POSES, pose // POSES % POSES}:
                if len(free := corners(posed(stamp, turned).mask.shape)):
                    places = free[chance.numbers(self.aim) % len(free)]
                    ends = 2 * places + _track_offset(stamp, turned)
                    misses = ((ends - (hill.x + hill.right, hill.y + hill.bottom)) ** 2).sum(axis=1)
                    best.append((misses.min(), turned, *places[misses.argmin()].tolist()))
            launches += [Launch(side, stamp, *min(best)[1:])] if best else []
        return launches

    def _worth(self, arena: Arena, seen: int, launches: list[Launch]) -> Work[Ints]:
        """It knows only of the hills that were on show in the second when it looked."""
        assert arena.hills
        side, copies = launches[0].side, trial_boards(arena.board, launches)
        area = cache(lambda box: batch.in_every_copy(copies, hills.squares(box)))
        counted: tuple[Box, ...] = arena.hills.at(seen)
        values = np.zeros(len(launches) + 1, np.int64)
        for _ in range(self.horizon * SECOND):
            yield
            copies = copies.step()
            if copies.generation % SECOND:
                continue
            for lead in (leads(copies, side, area(box)) for box in counted):
                values += lead.clip(-_SAFE, _SAFE) + _HELD * np.sign(lead)
            if copies.generation % (arena.hills.rules.stay * SECOND) == 0:
                counted = arena.hills.coming(seen)
                for box in counted:
                    copies = granted(copies, {t: g - area(box) for t, g in held(copies).items()})
        return np.asarray(values[1:] - values[0] + self.horizon * gains(copies, side) // _GROUND)


def _targets(arena: Arena, side: Side) -> list[Box]:
    """The hills to aim at. Those outside the rival's home are listed twice, for double weight."""
    assert arena.hills
    if not (wanted := [*arena.hills.coming(arena.second)]):
        standing = zip(arena.hills.at(arena.second), arena.tallies, strict=True)
        wanted = [box for box, tally in standing if tally[side] - tally[side.rival] < _SAFE]
    rivals = arena.home(side.rival)
    near = [box for box in wanted if not box.overlap(rivals).area]
    return [*wanted, *near] or [arena.hills.at(arena.second)[1]]


def _surge(arena: Arena, side: Side) -> Surge | None:
    """A surge on the hill where the rival leads by most, if now is a good time for one."""
    assert arena.hills
    if arena.surge_share(side) < 1:
        return None
    deficits = [tally[side.rival] - tally[side] for tally in arena.tallies]
    stay = arena.hills.rules.stay
    timely = 1 <= arena.second % stay <= stay - _SURGE_FOR or arena.seconds_left < stay - 1
    if max(deficits) <= 0 or not timely:
        return None
    hill = arena.hills.at(arena.second)[deficits.index(max(deficits))]
    # An even hill has no middle square, so each side takes the one nearer to its own home.
    return Surge(
        side, hill.x + (hill.width - 1 + side) // 2, hill.y + (hill.height - 1 + side) // 2
    )


@cache
def _track_offset(stamp: StampKind, pose: int) -> tuple[int, int]:
    """The offset, in half squares, from a stamp's corner to the middle of its track."""
    board = Board.blank(120, 120).painted({CELL: posed(stamp, pose).squares.moved(50, 50)})
    covered = board.cells
    for _ in range(_FLIGHT):
        board = board.step()
        covered |= board.cells
    x, y = (round(2 * int(along.sum()) / len(along)) - 99 for along in covered.squares().points())
    return x, y


def _rack(names: str) -> tuple[StampKind, ...]:
    return tuple(ALL_STAMPS[name] for name in names.split())


HILLS_BOTS = {
    "rookie": HillsStrategy(_rack("glider flare bomb block"), aim=2, timing=SLOW),
    "scout": HillsStrategy(_rack("burst picket spaceship flare"), aim=40),
    "tactician": HillsStrategy(_rack("spaceship cruiser bomb picket"), 30, candidates=4, horizon=3),
    "veteran": HillsStrategy(_rack("acorn burst flare spaceship"), 60, candidates=8, horizon=4),
    "master": HillsStrategy(_rack("bomb burst flare spaceship"), 120, candidates=24, horizon=6),
}


def strategy(bot: str, handicap: str, rules: ArenaRules) -> ClassicStrategy | HillsStrategy:
    """A handicap is `30s` of doing nothing, playing only `until30s`, or stamps, as `block+bomb`."""
    usual = HILLS_BOTS[bot] if rules.hills else CLASSIC_BOTS[bot]
    if not handicap:
        return usual
    if match := re.fullmatch(r"(until)?([0-9]{1,3})s", handicap):
        then, always = int(match[2]) * SECOND, usual.timing.awake
        awake = always[:then] if match[1] else always[then:]
        return replace(usual, timing=usual.timing._replace(awake=awake))
    known = {str(stamp): stamp for stamp in rules.prices}
    names = [one_of(known, "handicap", name) for name in handicap.split("+", rules.rack - 1)]
    return usual.limited_to(tuple(known[name] for name in names))
