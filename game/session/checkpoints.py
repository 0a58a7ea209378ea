"""The `CheckpointStore` of a board that is edited as it runs, and may run for ever."""

from collections import deque
from collections.abc import Iterator

from game.engine import BadInput, Board
from game.rules.edit_log import EditLog, EditSegment, byte_size
from game.rules.sandbox import Sandbox

_CLOSEST = 32
_MOST_NEARBY = 48
_RUN_UP, _LIGHT = 32, 200_000
"""A board of up to that many bytes is replayed for that long, to get its tracks back."""


class Checkpoints:
    """Half of `limit` bytes is for evenly spaced ones, and a quarter for those near a recent stop.

    The last quarter is the edit log's. A board counts only while its segment is in that log.
    """

    def __init__(self, limit: int) -> None:
        self._begin(limit)

    def set_limit(self, limit: int) -> None:
        if limit != self._limit:
            self._begin(limit)

    def note(self, state: Sandbox) -> None:
        edit_log, board = state.edit_log, state.board
        # Ever closer together, because one step back is usually followed by another.
        if (left := self._going_back_to - board.generation) > 0 and left.bit_count() == 1:
            self.keep(state)
        if board.generation % self.stride or not self._limit:
            return
        if old := self._even.get(board.generation):
            self._bytes -= byte_size(old[1])
        self._even[board.generation] = edit_log.segment_at(board.generation), board
        self._bytes += byte_size(board)
        while self._bytes > self._limit // 2:
            self._thin_out(edit_log)

    def keep(self, state: Sandbox) -> None:
        """Among the latest few, whatever its generation."""
        self._nearby.append((state.edit_log.segment_at(state.tick), state.board))
        while sum(byte_size(kept) for _, kept in self._nearby) > self._limit // 4:
            self._nearby.popleft()

    def edited(self, before: Sandbox, after: Sandbox) -> Sandbox:
        if not after.tick:
            self._begin(self._limit)
        return after.recorded(before, self._limit // 4)

    def start(self, now: Sandbox, tick: int) -> Sandbox:
        back, edit_log = tick < now.tick, now.edit_log
        if back and not self._limit:
            raise BadInput("History is switched off. Switch it on under More.")
        if tick < edit_log.first:
            raise BadInput(f"The history begins at generation {edit_log.first:,}.")
        early = tick - _RUN_UP if byte_size(now.board) <= _LIGHT and not now.board.vast else tick
        self._going_back_to = early if back else 0
        starts = [
            *self._starts(edit_log, max(edit_log.first, early)),
            *([] if back else [now.board]),
        ]
        return now.showing(max(starts, key=lambda start: start.generation))

    def _begin(self, limit: int) -> None:
        self._limit, self.stride = limit, _CLOSEST
        self._even: dict[int, tuple[EditSegment, Board]] = {}
        self._nearby: deque[tuple[EditSegment, Board]] = deque(maxlen=_MOST_NEARBY)
        self._bytes = self._going_back_to = 0

    def _starts(self, edit_log: EditLog, target: int) -> Iterator[Board]:
        segment = next(
            segment
            for segment in reversed(edit_log.segments[: edit_log.until(target)])
            if segment.snapshot
        )
        yield segment.applied_to(segment.design.start)
        yield from (b for e, b in self._nearby if b.generation <= target and _valid(edit_log, e, b))
        for generation in sorted((g for g in self._even if g <= target), reverse=True):
            if _valid(edit_log, *self._even[generation]):
                yield self._even[generation][1]
                return

    def _thin_out(self, edit_log: EditLog) -> None:
        kept = {g: entry for g, entry in self._even.items() if _valid(edit_log, *entry)}
        if 4 * len(kept) > 3 * len(self._even):
            self.stride *= 2
        self._even = {g: entry for g, entry in kept.items() if g % self.stride == 0}
        self._bytes = sum(byte_size(board) for _, board in self._even.values())


def _valid(edit_log: EditLog, segment: EditSegment, board: Board) -> bool:
    return board.generation >= edit_log.first and edit_log.segment_at(board.generation) is segment
