"""Whether a level can be played in the mode that it names."""

from game.engine import BadInput
from game.formats.level import Level, Mode
from game.modes.arena.rules import Arena
from game.modes.clash.rules import Clash, Terms
from game.modes.duel.rules import Duel
from game.modes.puzzle.rules import soundness
from game.play.match import AnyMatch

MATCHES: dict[Mode, type[AnyMatch]] = {Mode.ARENA: Arena, Mode.DUEL: Duel}


def fault(level: Level) -> str:
    """Why it cannot; empty if it can."""
    try:
        if level.mode is Mode.PUZZLE:
            return soundness.fault(level)
        if level.mode is Mode.CLASH:
            Clash.start(Terms(level), level.seed)
        if level.mode in MATCHES and MATCHES[level.mode].start(level, level.seed).over:
            return "there is no room for the two sides' cells"
    except BadInput as error:
        return str(error)
    return ""
