"""One match on the server: it orders the moves, checks them, and keeps the time."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from game.engine import BadInput
from game.net import limits, terms
from game.net.limits import BEATS
from game.net.messages import Breach, Countdown, End, Message, Play, Seen, Start, Step, Wait
from game.play.match import Side
from game.session.digest import digest

_RECOVERY = 0.2
"""The time to return comes back this slowly, so that nobody can stall by leaving over and over."""


class Referee:
    """All its times are counted in beats."""

    def __init__(self, start: Start, tell: Callable[[Message], None]) -> None:
        self._start, self._tell = start, tell
        self.match = terms.started(start.terms, start.seed)
        self.end: End | None = None
        self._moves: list[tuple[int, str]] = []
        self._made: list[str] = []
        """In this tick, and not yet told."""
        self._digests = {0: digest(self.match)}
        self._stepped = self.match
        self._confirmed, self._missed = [0, 0], [0, 0]
        self._to_return = [float(limits.TO_RETURN * BEATS)] * 2
        self._to_move, self._to_start = limits.TO_MOVE * BEATS, self._countdown
        self._waits = self._moved = False
        self._told: Countdown | None = None

    @property
    def winner(self) -> Side | None:
        forfeit = self.end.forfeit if self.end else None
        return self.match.leader if forfeit is None else forfeit.rival

    def story(self) -> list[Message]:
        """For somebody who has just come, or come back."""
        tick = self.match.tick
        self._digests[tick] = now = digest(self._stepped)
        start = replace(self._start, tick=tick, moves=tuple(self._moves), digest=now)
        return [start, *filter(None, [self.end or self._told])]

    def play(self, side: Side, play: Play) -> None:
        match = self.match
        if self._waits or self._to_start:
            raise BadInput("The match is standing still.")
        if match.turn is not None and (match.turn is not side or self._moved):
            raise BadInput("It is not your turn.")
        if match.turn is not None and play.tick != match.tick:
            raise BadInput("That turn has passed.")
        if play.move:
            move = match.parse(play.move)
            if match.side_of(move) is not side:
                raise Breach("Nobody moves for the other side.")
            self.match = match.act(move)
            self._made.append(str(move))
        self._moved, self._missed[side] = True, 0

    def confirm(self, side: Side | None, seen: Seen) -> None:
        if seen.match != self._start.match:
            return
        if self._digests.get(seen.tick) != seen.digest:
            raise Breach(f"Your board differs from the server's in generation {seen.tick}.")
        if side is not None:
            self._confirmed[side] = max(self._confirmed[side], seen.tick)

    def forfeit(self, side: Side, deed: str) -> None:
        self._finish(End(side, f"{self._start.players[side].name} {deed}."))

    def beat(self, away: Collection[Side]) -> None:
        behind = self.match.tick - limits.FURTHEST_AHEAD
        missing = [side for side in Side if side in away or self._confirmed[side] < behind]
        for side in Side:
            left = self._to_return[side] + (-1 if side in missing else _RECOVERY)
            self._to_return[side] = min(left, limits.TO_RETURN * BEATS)
        self._waits = bool(missing)
        if missing:
            self._wait_for(min(missing, key=self._to_return.__getitem__))
        elif self._to_start:
            self._count(Wait.START, self._to_start)
            self._to_start -= 1
        elif self.match.turn is None or self._moved:
            self._step()
        else:
            self._run_the_clock(self.match.turn)

    @property
    def _countdown(self) -> int:
        return limits.COUNTDOWN * BEATS if self.match.turn is None else 0

    def _wait_for(self, side: Side) -> None:
        self._to_start = self._countdown
        if self._to_return[side] > 0:
            self._count(Wait.RETURN, self._to_return[side], side)
        else:
            self.forfeit(side, "did not come back")

    def _run_the_clock(self, side: Side) -> None:
        if self._to_move:
            self._count(Wait.MOVE, self._to_move, side)
            self._to_move -= 1
            return
        self._missed[side] += 1
        if self._missed[side] < limits.TURNS_MISSED:
            self._step()
        else:
            self.forfeit(side, f"let the clock run out {limits.TURNS_MISSED} times in a row")

    def _count(self, wait: Wait, beats: float, side: Side | None = None) -> None:
        countdown = Countdown(wait, int(-(-beats // BEATS)), side)
        if countdown != self._told:
            self._told = countdown
            self._tell(countdown)

    def _step(self) -> None:
        made, self._made = tuple(self._made), []
        self._moves += [(self.match.tick, move) for move in made]
        match = self.match = self._stepped = self.match.step()
        if match.over or match.turn is not None or not match.tick % BEATS:
            self._digests[match.tick] = digest(match)
        self._moved, self._to_move, self._told = False, limits.TO_MOVE * BEATS, None
        self._tell(Step(made, self._digests.get(match.tick, "")))
        if match.over:
            self._finish(End())

    def _finish(self, end: End) -> None:
        self.end = end
        self._tell(end)
