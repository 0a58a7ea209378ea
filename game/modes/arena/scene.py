"""An Arena match on screen, whoever is playing it: its board, frame, announcements and music."""

from game.engine import Box
from game.modes.arena.rules import hills
from game.modes.arena.rules.arena import Arena, Move, Surge
from game.modes.arena.rules.rule_sets import SECOND
from game.modes.arena.view import LAST_SECONDS, ArenaView, draw_clock_and_lamps
from game.rules.match import Side
from game.screens.match.effects import Callouts, Effects
from game.screens.match.frame import FrameStyle, MatchFrame
from game.screens.match.labels import MatchLabels
from game.screens.readouts import clock
from game.screens.screen import Screen
from game.session.session import Session
from game.session.state import Input
from game.ui import theme
from game.view.look import mix
from game.view.music import BOSS_THEME, SILENCE, Music
from game.view.synth import Cue

_LAST_POINTS = 5
"""In a classic match, each of the last points before the target makes a countdown sound."""


class ArenaScene:
    def __init__(
        self,
        screen: Screen,
        session: Session[Arena],
        labels: MatchLabels,
        view: ArenaView | None = None,
        *,
        silent: bool = False,
    ) -> None:
        """Without a `view`, it makes one that is only for watching."""
        self._session, self._labels = session, labels
        screen.view = self._view = view or ArenaView(screen.host, session)
        self.frame = MatchFrame(screen, session, self._view, labels, self._style(), silent=silent)
        self.build = self.frame.build
        self._announcer = announcer = Announcer(self._view.callouts, self.frame.effects, labels)
        if labels.remote:
            labels.remote.on_sent.append(lambda move: announcer.moved(move, session.state))
        session.on_input.append(self._announce)
        session.on_step.append(announcer.stepped)

    @property
    def music(self) -> Music:
        match = self._session.state
        if match.over:
            return SILENCE
        if match.hills and match.seconds_left <= match.hills.rules.final_phase:
            return Music(BOSS_THEME, 1 if match.seconds_left <= LAST_SECONDS else 0.7)
        rules = match.rules
        gone = match.second / rules.seconds if match.hills else max(match.score) / rules.target
        return Music(match.seed % BOSS_THEME, 0.2 + 0.8 * gone)

    def update(self, elapsed: float) -> bool:
        return self.frame.update(elapsed) | self._view.callouts.age(elapsed)

    def _style(self) -> FrameStyle:
        session, rules = self._session, self._session.state.rules
        style = FrameStyle(
            f"Tracks are ground. Hold more of it to score. First to {rules.target} wins.",
            lambda tick: clock(rules.seconds - tick // SECOND),
            "{:,} ground",
            (100, 128),
            panel_sides=self._labels.humans,
        )
        if not rules.hills:
            return style
        return style._replace(
            goal="Tracks are ground. Each hill in which you have more scores every second.",
            draw_middle=lambda canvas, room: draw_clock_and_lamps(
                canvas, room, session.state, self._view.look()
            ),
        )

    def _announce(self, one: Input) -> None:
        """A player's own move online was announced when it was sent."""
        if not (self._labels.remote and one.seat in self._labels.humans):
            self._announcer.moved(one.move, self._session.state)


class Announcer:
    def __init__(self, callouts: Callouts, effects: Effects, labels: MatchLabels) -> None:
        self._callouts, self._effects, self._labels = callouts, effects, labels
        self._leader: Side | None = None

    def moved(self, move: Move, arena: Arena) -> None:
        if not isinstance(move, Surge):
            self._effects.placed(move.side, move.box)
            return
        colour = move.side.team.colour
        self._effects.cue(Cue.BOSS_HIT, move.x / arena.board.box.width)
        self._effects.burst((move.x + 0.5, move.y + 0.5), colour, 140, flash=colour)
        self._callouts.say("SURGE", move.box, _bright(move.side), 44, 1.2)

    def stepped(self, before: Arena, arena: Arena) -> None:
        if arena.generation % SECOND or arena.over:
            return
        if (leader := arena.leader) is not None:
            if self._leader is leader.rival:
                name = "YOU LEAD" if leader == self._labels.you else f"{leader} leads".upper()
                self._headline(arena, name, _bright(leader))
            self._leader = leader
        if arena.hills:
            self._count_hills(before, arena, arena.hills)
            self._tell_time(before, arena)
        elif max(before.score) < max(arena.score) >= arena.rules.target - _LAST_POINTS:
            self._effects.cue(Cue.COUNT)

    def _count_hills(self, before: Arena, arena: Arena, places: hills.Hills) -> None:
        boxes = places.at(arena.second)
        for box, was, holder in zip(boxes, before.holders, arena.holders, strict=True):
            if holder is None:
                continue
            if holder is was:
                self._callouts.say(f"+{places.worth(before.second)}", box, theme.TEXT, 22, 0.7)
                continue
            good, colour = self._effects.is_good_news(holder), holder.team.colour
            self._callouts.say(
                "TAKEN" if good or was is None else "LOST", box, _bright(holder), 28, 1.2
            )
            middle = box.x + box.width / 2, box.y + box.height / 2
            self._effects.burst(middle, colour, 40, flash=colour)
            self._effects.cue(Cue.WHOLE if good else Cue.GRAZE, middle[0] / arena.board.box.width)

    def _tell_time(self, before: Arena, arena: Arena) -> None:
        assert arena.hills
        for side in map(Side, self._labels.humans):
            if before.surge_share(side) < arena.surge_share(side) == 1:
                self._effects.cue(Cue.MULTIPLIER, side)
                self._callouts.say("SURGE READY", arena.home(side), theme.FOCUS, 30, 2)
        if arena.seconds_left == arena.hills.rules.final_phase:
            self._effects.cue(Cue.BOSS)
            self._headline(arena, "FINAL PHASE: DOUBLE POINTS", theme.FOCUS)
        elif arena.seconds_left <= LAST_SECONDS:
            self._effects.cue(Cue.COUNT)
            _, _, width, height = arena.board.box
            foot = Box(0, height * 3 // 4, width, height // 4)
            self._callouts.say(str(arena.seconds_left), foot, theme.FOCUS, 96, 0.8)
        elif arena.hills.coming(arena.second) and not arena.hills.coming(before.second):
            self._effects.cue(Cue.WARNING)

    def _headline(self, arena: Arena, text: str, colour: theme.Colour) -> None:
        box = arena.board.box
        self._callouts.say(text, box._replace(height=box.height // 4), colour, 44, 2)


def _bright(side: Side) -> theme.Colour:
    return mix(side.team.colour, theme.TEXT, 0.45)
