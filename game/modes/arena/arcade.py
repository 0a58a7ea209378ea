"""The arcade run: Arena matches in a row, until the last is won or the lives are gone."""

from __future__ import annotations

from dataclasses import dataclass, replace

from game.play.match import AnyMatch, Side

LIVES = 3
HEAD_START = 10
OPPONENTS = tuple(
    f"{bot}{handicap}"
    for bot in ("rookie", "scout", "tactician", "master")
    for handicap in (f":{HEAD_START}s", "")
)
"""Each gives the player a head start the first time."""
PLAYER = Side.RED
_POINT, _WIN, _SPARE_LIFE = 10, 1000, 10_000


@dataclass(frozen=True)
class Run:
    won: int = 0
    lives: int = LIVES
    score: int = 0

    @property
    def cleared(self) -> bool:
        return self.won == len(OPPONENTS)

    @property
    def over(self) -> bool:
        return self.cleared or not self.lives

    @property
    def opponent(self) -> str:
        return OPPONENTS[self.won]

    def after(self, match: AnyMatch) -> Run:
        """A win moves on, a loss costs a life, and a draw changes nothing."""
        if match.leader is None:
            return self
        points, rivals = match.score[PLAYER], match.score[PLAYER.rival]
        number = self.won + 1
        if match.leader is not PLAYER:
            return replace(self, lives=self.lives - 1, score=self.score + number * _POINT * points)
        earned = number * (_WIN + _POINT * (2 * points - rivals))
        run = replace(self, won=number, score=self.score + earned)
        return replace(run, score=run.score + run.cleared * _SPARE_LIFE * run.lives)
