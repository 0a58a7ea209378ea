"""What is seen and heard of each event."""

from collections.abc import Callable
from typing import cast

from game.engine.keys import Ints
from game.modes.raid import wording
from game.modes.raid.rules.enemies import Enemy
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.state import Event, EventType, PickupType
from game.modes.raid.view import colours
from game.modes.raid.view.effects import Effects
from game.modes.raid.view.sheet import place_of
from game.ui import theme
from game.view.synth import Cue

_CUES = {
    EventType.SHOT: Cue.SHOT,
    EventType.DRY: Cue.DRY,
    EventType.BURST: Cue.TURN,
    EventType.WHOLE: Cue.WHOLE,
    EventType.HARVEST: Cue.HARVEST,
    EventType.GRAZE: Cue.GRAZE,
    EventType.DASH: Cue.DASH,
    EventType.PLANT: Cue.PLANT,
    EventType.ANNOUNCED: Cue.WARNING,
    EventType.PICK_UP: Cue.PICK_UP,
    EventType.SHIELDED: Cue.BOSS_HIT,
    EventType.SHIP_LOST: Cue.SHIP_LOST,
    EventType.BREACH: Cue.REFUSE,
    EventType.BOSS: Cue.BOSS,
    EventType.PART_BEATEN: Cue.BOSS_HIT,
    EventType.WAVE_BEGUN: Cue.GO,
    EventType.WAVE_WON: Cue.WAVE_WON,
}
_FREEZES = {EventType.SHIP_LOST: 0.3, EventType.SHIELDED: 0.15, EventType.PART_BEATEN: 0.12}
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
        case EventType.SPENT:
            effects.sparks(place, theme.DIM, 3)
        case EventType.BURST:
            effects.ring(place, colours.ICE, amount + 0.5, 0.16 + 0.025 * amount)
            effects.sparks(place, colours.BLUE, 2 * amount)
        case EventType.WHOLE:
            enemy = cast(Enemy, event.about)
            effects.words(place, enemy.name.upper() + points, colours.GOLD, 1.1 + enemy.worth / 60)
            effects.sparks(place, colours.BLUE, enemy.worth, flash=True)
            effects.shake(0.4 * (enemy.worth >= _BIG))
        case EventType.HARVEST:
            cells = cast(Ints, event.about)[:12].tolist()
            effects.motes([place_of(raid.field.terrain.position(n)) for n in cells], place)
        case EventType.GRAZE:
            effects.words(place, "CLOSE", colours.FLAME, 1.1)
            effects.sparks(place, colours.FLAME, 6)
        case EventType.DASH:
            effects.ring(place, colours.GOLD, 3)
            effects.sparks(place, colours.FLAME, 12)
        case EventType.PLANT:
            effects.sparks(place, theme.GOOD, 40, flash=True)
            effects.shake(0.3)
        case EventType.LANDED if event.about:
            effects.ring(place, colours.RED, amount, 0.6)
            effects.shake(1)
        case EventType.PICK_UP:
            gift = cast(PickupType, event.about)
            effects.words(place, wording.GIFTS[gift].upper(), colours.GIFTS[gift])
            effects.sparks(place, colours.GIFTS[gift], 20, flash=True)
        case EventType.SHIELDED | EventType.SHIP_LOST:
            lost = event.what is EventType.SHIP_LOST
            colour = colours.FLAME if lost else theme.GOOD
            effects.words(place - 2j, "SHIP LOST" if lost else "SHIELD", colour, 2.4)
            for share in (0.4, 0.7, 1):
                effects.ring(place, colour, amount * share, 0.8 * share)
            effects.sparks(place, colour, 120, flash=True)
            effects.shake(1.3)
        case EventType.SHIP_WON:
            effects.words(place, "EXTRA SHIP", theme.GOOD, 2.4)
        case EventType.BREACH:
            effects.ring(place, colours.FLAME, 2.5)
        case EventType.PART_BEATEN:
            effects.words(
                place, f"{cast(Enemy, event.about).name.upper()}{points}", colours.GOLD, 2.4
            )
            effects.ring(place, colours.GOLD, 20, 0.7)
            effects.sparks(place, colours.GOLD, 90, flash=True)
            effects.shake(1)
        case EventType.WAVE_WON:
            for seconds in (0.7, 1, 1.4):
                effects.ring(place, colours.BLUE, raid.field.terrain.width, seconds)
