"""From a finished match to a replay, and back."""

from collections import deque
from collections.abc import Iterator
from hashlib import blake2b
from itertools import islice

from game.engine import BadInput
from game.formats.replay import Replay, Result, damaged
from game.play.match import AnyMatch
from game.session.session import MATCHES, Session

_OPENING = 150


def recorded(match: AnyMatch, players: tuple[str, str]) -> Replay:
    moves = tuple((generation, str(move)) for generation, move in match.moves)
    return Replay(match.level, match.seed, players, moves, _result(match))


class Playback(Session[AnyMatch]):
    """A match whose moves are on record. It is played through once, to prove that it holds."""

    def __init__(self, replay: Replay) -> None:
        self._states = list(_played(replay))
        self.players, self.end = replay.players, self._states[-1]
        super().__init__(self._states[0], {})

    def let_computers_move(self) -> None:
        for generation, move in self.end.moves[len(self.state.moves) :]:
            if generation == self.state.generation:
                self.act(move)

    def seek(self, generation: int) -> None:
        self.state = self._states[max(0, min(generation, self.end.generation))]


def opening(replay: Replay) -> AnyMatch:
    """The match once it is under way, for a picture."""
    return [*islice(_played(replay), min(_OPENING, replay.result.generation // 4) + 1)][-1]


def _played(replay: Replay) -> Iterator[AnyMatch]:
    """The match at the start of each generation."""
    try:
        match = MATCHES[replay.level.mode].start(replay.level, replay.seed)
    except BadInput as error:
        raise damaged(str(error)) from None
    moves = deque(enumerate(replay.moves, 1))
    yield match
    while not match.over:
        while moves and moves[0][1][0] == match.generation:
            number, (_, text) = moves.popleft()
            try:
                match = match.act(match.parse(text))
            except BadInput as error:
                raise damaged(f"move {number} ({text:.40}) cannot be made: {error}") from None
        yield (match := match.step())
    if moves or _result(match) != replay.result:
        raise damaged("its moves do not lead to its result")


def _result(match: AnyMatch) -> Result:
    """The digest is of text, so that no change to the packing can outdate a replay."""
    text = "\n".join([match.board.picture(), *(f"{red} {blue}" for red, blue in match.course)])
    digest = blake2b(text.encode(), digest_size=8).hexdigest()
    return Result(match.generation, *match.score, digest)
