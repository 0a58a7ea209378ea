"""How the computer plays for ground: it picks legal launches at random, and judges them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from game.engine import Chance
from game.engine.keys import Ints
from game.modes.arena.bots.pace import EAGER, REACTION, SLOW, Pace
from game.modes.arena.forecast import futures, gains
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.moves import Launch
from game.play.foresight import later
from game.play.match import Side
from game.play.stamps import BLOCK, BOMB, GLIDER, POSES, SPACESHIP, STAMPS, StampKind, posed
from game.plugins.ground import held
from game.session.bot import Thought, best_first

_NEARBY = 8
_STRONG_TWICE = (*STAMPS.values(), SPACESHIP, BOMB)
"""A short search is best spent on these, which win the most ground by themselves."""
_SPREADING = (BOMB, BOMB, BOMB, SPACESHIP)
_CHEAP = (BLOCK, GLIDER, GLIDER, SPACESHIP)
"""On a crowded board any stamp can set the debris off, and a wide search finds where."""


@dataclass(frozen=True)
class ClassicStrategy:
    candidates: int
    horizon: int = 0
    """The generations for which it tries each candidate out. At 0, it goes by a glance."""
    kinds: tuple[StampKind, ...] = tuple(STAMPS.values())
    opening: tuple[StampKind, ...] = ()
    """Its kinds while more than a third of the board is nobody's, if they differ then."""
    pace: Pace = EAGER
    reaction: int = REACTION

    def wants_to_move(self, match: Arena, side: Side) -> bool:
        return self.pace.allows(match, side, (*self.kinds, *self.opening))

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
            return [launches[n] for n in best_first(_lacking(match, launches), chance)]
        copies = futures(match.board, launches)
        for _ in range(self.horizon):
            yield
            copies = copies.step()
        prices = np.array([match.rules.prices[launch.stamp] for launch in launches], np.int64)
        worth = gains(copies, side) * 1000 // prices
        return [launches[n] for n in best_first(worth, chance) if worth[n] > 0]

    def _candidates(self, arena: Arena, side: Side, chance: Chance) -> list[Launch]:
        site = arena.site(side)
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


def _lacking(arena: Arena, launches: Sequence[Launch]) -> Ints:
    """For each launch, how much ground close by its side does not hold."""
    board = arena.board
    wanted = (~(held(board)[launches[0].side.team.name] | board.forbidden)).window(board.box)
    wanted = np.pad(wanted, _NEARBY)
    boxes = (launch.box for launch in launches)
    areas = (wanted[b.y : b.bottom + 2 * _NEARBY, b.x : b.right + 2 * _NEARBY] for b in boxes)
    return np.array([np.count_nonzero(area) for area in areas], np.int64)


STRATEGIES = {
    "rookie": ClassicStrategy(candidates=1, pace=SLOW),
    "scout": ClassicStrategy(candidates=4, kinds=(BOMB,)),
    "tactician": ClassicStrategy(candidates=6, horizon=32, kinds=_STRONG_TWICE),
    "veteran": ClassicStrategy(candidates=12, horizon=48, kinds=_STRONG_TWICE),
    "master": ClassicStrategy(candidates=24, horizon=64, kinds=_CHEAP, opening=_SPREADING),
}
