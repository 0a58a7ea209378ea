"""From a finished match to a replay, and back."""

from collections import deque
from collections.abc import Iterator
from hashlib import blake2b
from itertools import islice

from game.engine import BadInput
from game.formats.replay import Replay, Result, damaged
from game.play.match import AnyContest
from game.session.session import CONTESTS, Match

_OPENING = 150


def recorded(contest: AnyContest, players: tuple[str, str]) -> Replay:
    moves = tuple((generation, str(move)) for generation, move in contest.moves)
    return Replay(contest.level, contest.seed, players, moves, _result(contest))


class Playback(Match[AnyContest]):
    """A match whose moves are on record. It is played through once, to prove that it holds."""

    def __init__(self, replay: Replay) -> None:
        self._states = list(_played(replay))
        self.players, self.end = replay.players, self._states[-1]
        super().__init__(self._states[0], {})

    def let_computers_move(self) -> None:
        for generation, move in self.end.moves[len(self.contest.moves) :]:
            if generation == self.contest.generation:
                self.act(move)

    def seek(self, generation: int) -> None:
        self.contest = self._states[max(0, min(generation, self.end.generation))]


def opening(replay: Replay) -> AnyContest:
    """The match once it is under way, for a picture."""
    return [*islice(_played(replay), min(_OPENING, replay.result.generation // 4) + 1)][-1]


def _played(replay: Replay) -> Iterator[AnyContest]:
    """The match at the start of each generation."""
    try:
        contest = CONTESTS[replay.level.mode].start(replay.level, replay.seed)
    except BadInput as error:
        raise damaged(str(error)) from None
    moves = deque(enumerate(replay.moves, 1))
    yield contest
    while not contest.over:
        while moves and moves[0][1][0] == contest.generation:
            number, (_, text) = moves.popleft()
            try:
                contest = contest.act(contest.parse(text))
            except BadInput as error:
                raise damaged(f"move {number} ({text:.40}) cannot be made: {error}") from None
        yield (contest := contest.step())
    if moves or _result(contest) != replay.result:
        raise damaged("its moves do not lead to its result")


def _result(contest: AnyContest) -> Result:
    """The digest is of text, so that no change to the packing can outdate a replay."""
    text = "\n".join([contest.board.picture(), *(f"{red} {blue}" for red, blue in contest.course)])
    digest = blake2b(text.encode(), digest_size=8).hexdigest()
    return Result(contest.generation, *contest.score, digest)
