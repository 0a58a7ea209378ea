"""From a finished match to a replay, and back."""

from collections import deque
from typing import NamedTuple

from game import mode_registry
from game.engine import BadInput
from game.engine.errors import one_of
from game.formats.digest import of_text
from game.formats.replay import Replay, Result, damaged, write
from game.play.match import AnyMatch
from game.session.recording import Playback, Summary
from game.session.seeker import Snapshots
from game.session.session import Session

_OPENING = 150


class MatchRecording(NamedTuple):
    replay: Replay

    @staticmethod
    def of(session: Session[AnyMatch], players: tuple[str, str]) -> "MatchRecording":
        match = session.state
        moves = tuple((tick, str(move)) for tick, _, move in session.inputs)
        level, seed, scoring = match.level, match.seed, match.scoring
        return MatchRecording(Replay(level, seed, players, moves, _result(match), scoring))

    @property
    def mode(self) -> str:
        return self.replay.level.mode

    def text(self) -> str:
        return write(self.replay)

    def summary(self) -> Summary:
        level, _, (red, blue), _, result, _ = self.replay
        under_way = _played(self.replay, min(_OPENING, result.generation // 4)).state
        about = f"{mode_registry.mode(level.mode).title} on {level.name}"
        return Summary(f"{red} {result.red}, {blue} {result.blue}", about, under_way.board)

    def playback(self) -> Playback:
        """A match is short, so it is proved first."""
        session = self._proved()
        session.jump(0)
        return Playback(session, self.replay.players)

    def prove(self) -> None:
        self._proved()

    def _proved(self) -> Session[AnyMatch]:
        session = _played(self.replay, self.replay.result.generation)
        whole = session.state.over and len(session.inputs) == len(self.replay.moves)
        if not whole or _result(session.state) != self.replay.result:
            raise damaged("its moves do not lead to its result")
        return session


def _played(replay: Replay, until: int) -> Session[AnyMatch]:
    if not (rules := mode_registry.mode(replay.level.mode).match):
        raise damaged(
            f"its level is for the mode {replay.level.mode}, which has no replays like it"
        )
    try:
        scoring = one_of(rules.scorings, "scoring", replay.scoring)
        session = Session(rules.start(replay.level, replay.seed, scoring), past=Snapshots())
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


def digest(match: AnyMatch) -> str:
    """It is of text, so that no change to the packing can outdate a replay."""
    text = "\n".join([match.board.picture(), *(f"{red} {blue}" for red, blue in match.course)])
    return of_text(text)


def _result(match: AnyMatch) -> Result:
    return Result(match.generation, *match.score, digest(match))
