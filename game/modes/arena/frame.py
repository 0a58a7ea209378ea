"""The frame around an Arena board, with what is the Arena's own in it."""

from game.modes.arena.announcer import Announcer
from game.modes.arena.hills_view import draw_clock_and_lamps
from game.modes.arena.rules.arena import SECOND, TARGET, TIME_LIMIT, Arena
from game.modes.arena.view import ArenaView
from game.parts.match.frame import FrameStyle, MatchFrame
from game.parts.match.labels import MatchLabels
from game.parts.readouts import clock
from game.parts.screen import Screen
from game.session.inputs import Input
from game.session.session import Session


def arena_frame(
    screen: Screen,
    session: Session[Arena],
    view: ArenaView,
    labels: MatchLabels,
    *,
    silent: bool = False,
) -> MatchFrame:
    goal = f"Tracks are ground. Hold more of it to score. First to {TARGET} wins."
    style = FrameStyle(goal, _clock, "{:,} ground", (100, 128), flanked=labels.humans)
    if session.state.hills:
        style = style._replace(
            goal="Tracks are ground. Each hill in which you have more scores every second.",
            draw_middle=lambda canvas, room: draw_clock_and_lamps(
                canvas, room, session.state, view.look()
            ),
        )
    frame = MatchFrame(screen, session, view, labels, style, silent=silent)
    announcer = Announcer(view.callouts, frame.effects, labels)
    if labels.remote:
        labels.remote.on_sent.append(lambda move: announcer.moved(move, session.state))

    def announce(one: Input) -> None:
        if not (labels.remote and one.seat in labels.humans):
            announcer.moved(one.move, session.state)

    session.on_input.append(announce)
    session.on_step.append(announcer.stepped)
    return frame


def _clock(tick: int) -> str:
    return clock(TIME_LIMIT - tick // SECOND)
