"""Boards kept along a tape, so that going to any generation needs only a short replay."""

from collections import deque
from collections.abc import Iterator

from game.engine import Board
from game.play.tape import Era, Tape, weight

_CLOSEST = 32
_MOST_NEARBY = 48


class Checkpoints:
    """Half of `limit` bytes is for evenly spaced ones, and a quarter for those near a recent stop.

    The last quarter is the tape's. A board counts only while its era is still on the tape.
    """

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.stride = _CLOSEST
        self._even: dict[int, tuple[Era, Board]] = {}
        self._nearby: deque[tuple[Era, Board]] = deque(maxlen=_MOST_NEARBY)
        self._weight = 0

    @property
    def tape_limit(self) -> int:
        return self.limit // 4

    def offer(self, tape: Tape, board: Board) -> None:
        if board.generation % self.stride or not self.limit:
            return
        if old := self._even.get(board.generation):
            self._weight -= weight(old[1])
        self._even[board.generation] = tape.era_at(board.generation), board
        self._weight += weight(board)
        while self._weight > self.limit // 2:
            self._thin_out(tape)

    def journey(self, tape: Tape, board: Board, target: int, run_up: int = 0) -> Iterator[Board]:
        """Each board on the way to that generation, from `board` or from a checkpoint.

        A checkpoint is taken at least `run_up` generations before it, if the tape goes so far.
        """
        back = target < board.generation
        starts = [*self._starts(tape, max(tape.first, target - run_up)), *([] if back else [board])]
        yield (board := max(starts, key=lambda start: start.generation))
        while board.generation < target:
            board = tape.after(board)
            self.offer(tape, board)
            # Ever closer together, because one step back is usually followed by another.
            if back and (left := target - run_up - board.generation) > 0 and left.bit_count() == 1:
                self._nearby.append((tape.era_at(board.generation), board))
                while sum(weight(kept) for _, kept in self._nearby) > self.limit // 4:
                    self._nearby.popleft()
            yield board

    def _starts(self, tape: Tape, target: int) -> Iterator[Board]:
        era = next(era for era in reversed(tape.eras[: tape.until(target)]) if era.snapshot)
        yield era.opened(era.setting.start)
        yield from (b for e, b in self._nearby if b.generation <= target and _valid(tape, e, b))
        for generation in sorted((g for g in self._even if g <= target), reverse=True):
            if _valid(tape, *self._even[generation]):
                yield self._even[generation][1]
                return

    def _thin_out(self, tape: Tape) -> None:
        kept = {g: entry for g, entry in self._even.items() if _valid(tape, *entry)}
        if 4 * len(kept) > 3 * len(self._even):
            self.stride *= 2
        self._even = {g: entry for g, entry in kept.items() if g % self.stride == 0}
        self._weight = sum(weight(board) for _, board in self._even.values())


def _valid(tape: Tape, era: Era, board: Board) -> bool:
    return board.generation >= tape.first and tape.era_at(board.generation) is era
