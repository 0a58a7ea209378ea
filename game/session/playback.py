"""From a finished match to a replay, and back."""

from collections import deque
from hashlib import blake2b
from typing import NamedTuple

from game import mode_registry
from game.engine import BadInput
from game.formats.replay import Replay, Result, damaged
from game.play.match import AnyMatch
from game.session.seeker import Snapshots
from game.session.session import Session

_OPENING = 150


def recorded(session: Session[AnyMatch], players: tuple[str, str]) -> Replay:
    match = session.state
    moves = tuple((tick, str(move)) for tick, _, move in session.inputs)
    return Replay(match.level, match.seed, players, moves, _result(match))


class Playback(NamedTuple):
    """A session at its first tick, with a replay's moves in its queue."""

    session: Session[AnyMatch]
    players: tuple[str, str]

    @staticmethod
    def of(replay: Replay) -> "Playback":
        """It is played through once, to prove that it holds."""
        session = _played(replay, replay.result.generation)
        whole = session.state.over and len(session.inputs) == len(replay.moves)
        if not whole or _result(session.state) != replay.result:
            raise damaged("its moves do not lead to its result")
        session.jump(0)
        return Playback(session, replay.players)


def opening(replay: Replay) -> AnyMatch:
    """The match once it is under way, for a picture."""
    return _played(replay, min(_OPENING, replay.result.generation // 4)).state


def _played(replay: Replay, until: int) -> Session[AnyMatch]:
    if not (rules := mode_registry.mode(replay.level.mode).match):
        raise damaged(f"its level is for the mode {replay.level.mode}, which has no replays")
    try:
        session = Session(rules.start(replay.level, replay.seed), past=Snapshots())
    except BadInput as error:
        raise damaged(str(error)) from None
    moves = deque(enumerate(replay.moves, 1))
    while session.state.tick < until and not session.state.over:
        while moves and moves[0][1][0] == session.state.tick:
            number, (_, text) = moves.popleft()
            try:
                session.act(session.state.parse(text))
            except BadInput as error:
                raise damaged(f"move {number} ({text:.40}) cannot be made: {error}") from None
        session.advance()
    return session


def _result(match: AnyMatch) -> Result:
    """The digest is of text, so that no change to the packing can outdate a replay."""
    text = "\n".join([match.board.picture(), *(f"{red} {blue}" for red, blue in match.course)])
    digest = blake2b(text.encode(), digest_size=8).hexdigest()
    return Result(match.generation, *match.score, digest)
