"""What is seen and heard of each event."""

from collections.abc import Callable
from typing import cast

from game.engine.keys import Ints
from game.modes.raid import wording
from game.modes.raid.rules.enemies import Enemy
from game.modes.raid.rules.state import Raid
from game.modes.raid.rules.things import Event, Gift, Happening
from game.modes.raid.view import colours
from game.modes.raid.view.effects import Effects
from game.modes.raid.view.sheet import place_of
from game.ui import theme
from game.view.synth import Cue

_CUES = {
    Happening.SHOT: Cue.SHOT,
    Happening.DRY: Cue.DRY,
    Happening.BURST: Cue.TURN,
    Happening.WHOLE: Cue.WHOLE,
    Happening.HARVEST: Cue.HARVEST,
    Happening.GRAZE: Cue.GRAZE,
    Happening.DASH: Cue.DASH,
    Happening.PLANT: Cue.PLANT,
    Happening.ANNOUNCED: Cue.WARNING,
    Happening.PICK_UP: Cue.PICK_UP,
    Happening.SHIELDED: Cue.BOSS_HIT,
    Happening.SHIP_LOST: Cue.SHIP_LOST,
    Happening.BREACH: Cue.REFUSE,
    Happening.BOSS: Cue.BOSS,
    Happening.PART_BEATEN: Cue.BOSS_HIT,
    Happening.WAVE_BEGUN: Cue.GO,
    Happening.WAVE_WON: Cue.WAVE_WON,
}
_FREEZES = {Happening.SHIP_LOST: 0.3, Happening.SHIELDED: 0.15, Happening.PART_BEATEN: 0.12}
_BIG = 30
"""The worth of an enemy whose turning shakes the field."""


def freeze(raid: Raid) -> float:
    """The seconds for which time stands still after this tick."""
    return max((_FREEZES.get(event.what, 0) for event in raid.events), default=0)


def sound(before: Raid, raid: Raid, play: Callable[[Cue, float], object]) -> None:
    for event in raid.events:
        if cue := _CUES.get(event.what):
            play(cue, min(1, max(0, place_of(event.at).real / raid.field.terrain.width)))
    if raid.score.multiplier > before.score.multiplier:
        play(Cue.MULTIPLIER, 0.5)
    if raid.over:
        play(Cue.VICTORY if raid.won else Cue.GAME_OVER, 0.5)


def show(raid: Raid, event: Event, effects: Effects) -> None:
    place, amount = place_of(event.at), event.amount
    points = f" +{amount:,}" if amount else ""
    match event.what:
        case Happening.SPENT:
            effects.sparks(place, theme.DIM, 3)
        case Happening.BURST:
            effects.ring(place, colours.ICE, amount + 0.5, 0.16 + 0.025 * amount)
            effects.sparks(place, colours.BLUE, 2 * amount)
        case Happening.WHOLE:
            enemy = cast(Enemy, event.about)
            effects.words(place, enemy.name.upper() + points, colours.GOLD, 1.1 + enemy.worth / 60)
            effects.sparks(place, colours.BLUE, enemy.worth, flash=True)
            effects.shake(0.4 * (enemy.worth >= _BIG))
        case Happening.HARVEST:
            cells = cast(Ints, event.about)[:12].tolist()
            effects.motes([place_of(raid.field.terrain.position(n)) for n in cells], place)
        case Happening.GRAZE:
            effects.words(place, "CLOSE", colours.FLAME, 1.1)
            effects.sparks(place, colours.FLAME, 6)
        case Happening.DASH:
            effects.ring(place, colours.GOLD, 3)
            effects.sparks(place, colours.FLAME, 12)
        case Happening.PLANT:
            effects.sparks(place, theme.GOOD, 40, flash=True)
            effects.shake(0.3)
        case Happening.LANDED if event.about:
            effects.ring(place, colours.RED, amount, 0.6)
            effects.shake(1)
        case Happening.PICK_UP:
            gift = cast(Gift, event.about)
            effects.words(place, wording.GIFTS[gift].upper(), colours.GIFTS[gift])
            effects.sparks(place, colours.GIFTS[gift], 20, flash=True)
        case Happening.SHIELDED | Happening.SHIP_LOST:
            lost = event.what is Happening.SHIP_LOST
            colour = colours.FLAME if lost else theme.GOOD
            effects.words(place - 2j, "SHIP LOST" if lost else "SHIELD", colour, 2.4)
            for share in (0.4, 0.7, 1):
                effects.ring(place, colour, amount * share, 0.8 * share)
            effects.sparks(place, colour, 120, flash=True)
            effects.shake(1.3)
        case Happening.SHIP_WON:
            effects.words(place, "EXTRA SHIP", theme.GOOD, 2.4)
        case Happening.BREACH:
            effects.ring(place, colours.FLAME, 2.5)
        case Happening.PART_BEATEN:
            effects.words(
                place, f"{cast(Enemy, event.about).name.upper()}{points}", colours.GOLD, 2.4
            )
            effects.ring(place, colours.GOLD, 20, 0.7)
            effects.sparks(place, colours.GOLD, 90, flash=True)
            effects.shake(1)
        case Happening.WAVE_WON:
            for seconds in (0.7, 1, 1.4):
                effects.ring(place, colours.BLUE, raid.field.terrain.width, seconds)
