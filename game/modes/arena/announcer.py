"""The turns of an Arena match, in words on the board and in sounds."""

from game.engine import Box
from game.modes.arena.hills_view import LAST_SECONDS
from game.modes.arena.rules import hills
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.moves import Move, Surge
from game.modes.arena.rules.rule_sets import SECOND
from game.parts.match.callouts import Callouts
from game.parts.match.effects import Effects
from game.parts.match.labels import MatchLabels
from game.play.match import Side
from game.ui import theme
from game.view.look import mix
from game.view.synth import Cue

_LAST_POINTS = 5
"""Of a classic match. Each ticks, like the countdown."""


class Announcer:
    def __init__(self, callouts: Callouts, effects: Effects, labels: MatchLabels) -> None:
        self._callouts, self._effects, self._labels = callouts, effects, labels
        self._leader: Side | None = None

    def moved(self, move: Move, arena: Arena) -> None:
        if not isinstance(move, Surge):
            self._effects.placed(move.side, move.box, arena.board)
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
            good, colour = self._effects.welcome(holder), holder.team.colour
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
