"""Computer pilots. They work the same controls as a player."""

from game.modes.raid.bots.pilot import Habit, Pilot, Skill

_NOVICE, _AVERAGE = Skill(30, 14, 180, 12, 0.45, 0.0), Skill(18, 7, 300, 9, 0.33, 0.5)
_EXPERT = Skill(12, 3, 540, 6, 0.22, 1.0)

PILOTS = {
    "novice": (_NOVICE, Habit.FIGHT),
    "average": (_AVERAGE, Habit.FIGHT),
    "expert": (_EXPERT, Habit.FIGHT),
    "idle": (_EXPERT, Habit.NOTHING),
    "spinner": (_EXPERT, Habit.SPRAY),
    "turret": (_EXPERT, Habit.AIM),
    "dodger": (_EXPERT, Habit.FLY),
    "cornerer": (_EXPERT, Habit.AIM | Habit.HIDE),
    "circler": (_EXPERT, Habit.SPRAY | Habit.CIRCLE),
    "farmer": (_EXPERT, Habit.FIGHT | Habit.STALL),
}


def pilot(name: str, seed: int, seat: int = 0) -> Pilot:
    return Pilot(*PILOTS[name], seed, seat)
