"""The frame around an Arena board, with what is the Arena's own in it."""

from game.modes.arena.rules.arena import SECOND, TARGET, TIME_LIMIT, Arena
from game.modes.arena.view import ArenaView
from game.parts.match.frame import FrameStyle, MatchFrame
from game.parts.match.labels import MatchLabels
from game.parts.screen import Screen
from game.session.inputs import Input
from game.session.session import Session
from game.view.synth import Cue

_LAST_POINTS = 5
"""Each of these ticks, like the countdown."""


def arena_frame(
    screen: Screen,
    session: Session[Arena],
    view: ArenaView,
    labels: MatchLabels,
    *,
    silent: bool = False,
) -> MatchFrame:
    goal = f"Tracks are ground. Hold more of it to score. First to {TARGET} wins."
    style = FrameStyle(goal, _clock, "{:,} ground", (100, 128))
    frame = MatchFrame(screen, session, view, labels, style, silent=silent)

    def placed(one: Input) -> None:
        frame.effects.placed(one.move.side, one.move.box, session.state.board)

    def count(before: Arena, after: Arena) -> None:
        if TARGET - _LAST_POINTS <= max(after.score) < TARGET and max(after.score) > max(
            before.score
        ):
            frame.effects.cue(Cue.COUNT)

    session.on_input.append(placed)
    session.on_step.append(count)
    return frame


def _clock(tick: int) -> str:
    minutes, seconds = divmod(TIME_LIMIT - tick // SECOND, 60)
    return f"{minutes}:{seconds:02}"
