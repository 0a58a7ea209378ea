"""What is seen and heard of each event of a run."""

from collections.abc import Callable

from game.flight.events import Event
from game.modes.raid import wording
from game.modes.raid.rules import events
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.state import Phase
from game.screens.flight import colours
from game.screens.flight.banner import Banner
from game.screens.flight.effects import CUES, Effects, across, chain_reached
from game.screens.flight.sheet import place_of
from game.ui import theme
from game.view.synth import Cue

_CUES = CUES | {
    events.EnemyTurned: Cue.WHOLE,
    events.EnemyAnnounced: Cue.WARNING,
    events.PickedUp: Cue.PICK_UP,
    events.ShipHit: Cue.SHIP_LOST,
    events.ZoneDamaged: Cue.REFUSE,
    events.ZoneLost: Cue.SHIP_LOST,
    events.BossPhaseBegun: Cue.BOSS,
    events.PartBeaten: Cue.BOSS_HIT,
    events.MachineHit: Cue.HIT,
    events.WaveBegun: Cue.GO,
    events.WaveWon: Cue.WAVE_WON,
}
_BIG = 30
"""Turning an enemy that is worth this much shakes the field."""


def freeze(event: Event) -> float:
    """The seconds for which time stands still after it."""
    if isinstance(event, events.ShipHit):
        return 0.15 if event.shielded else 0.3
    return 0.25 if isinstance(event, events.PartBeaten) else 0.06 * bool(chain_reached(event))


def sound(before: Raid, raid: Raid, play: Callable[[Cue, float], object]) -> None:
    for event in raid.events:
        shielded = isinstance(event, events.ShipHit) and event.shielded
        if cue := Cue.BOSS_HIT if shielded else _CUES.get(type(event)):
            play(cue, across(raid, event))
    if raid.multiplier > before.multiplier:
        play(Cue.MULTIPLIER, 0.5)
    if raid.over:
        play(Cue.VICTORY if raid.won else Cue.GAME_OVER, 0.5)


def show(raid: Raid, event: Event, effects: Effects) -> None:
    place = place_of(event.at)
    match event:
        case events.EnemyTurned(enemy=enemy):
            effects.words(place, _name(event), colours.GOLD, 1.1 + enemy.worth / 60)
            effects.sparks(place, colours.BLUE, enemy.worth, flash=True)
            effects.shake(0.4 * (enemy.worth >= _BIG))
        case events.EnemyLanded(enemy=landed) if landed.boss_part:
            effects.ring(place, colours.RED, max(landed.shape.size), 0.6)
            effects.blast(place, raid.stage.goal.body.colour, 70)
            effects.shake(1)
        case events.PickedUp(pickup=pickup):
            effects.words(place, pickup.name.upper(), pickup.colour)
            effects.sparks(place, pickup.colour, 20, flash=True)
        case events.ShipHit(shielded=shielded):
            saved = "RED KILLS" if raid.stage.goal.harmless else "SHIELD"
            text, colour = (saved, theme.GOOD) if shielded else ("SHIP LOST", colours.FLAME)
            effects.words(
                place - 2j, "LAST SHIP" if raid.lives == 1 and not shielded else text, colour, 2.4
            )
            effects.blast(place, colour, 20 if shielded else 50)
            for share in (0.4, 0.7, 1):
                effects.ring(place, colour, raid.rules.run.crash_radius * share, 0.8 * share)
            effects.sparks(place, colour, 120, flash=True)
            effects.shake(1.3)
        case events.MachineHit(damage=damage):
            colour = colours.SPARK if damage else theme.DIM
            effects.ring(place, colour, 2 + min(5, damage / 20))
            effects.sparks(place, colour, 6 + min(30, damage // 3), flash=damage >= _BIG)
            effects.shake(0.25 * (damage >= _BIG))
        case events.LifeWon():
            effects.words(place, "EXTRA SHIP", theme.GOOD, 2.4)
        case events.ZoneLost():
            effects.words(place, "OVERRUN: SHIP LOST", colours.FLAME, 2.4)
            effects.ring(place, colours.FLAME, 2 * raid.rules.run.crash_radius, 0.8)
            effects.shake(1.3)
        case events.ZoneDamaged():
            effects.ring(place, colours.FLAME, 2.5)
        case events.PartBeaten(points=points):
            effects.words(place, _name(event), colours.GOLD, 2.4, f"+{points:,}" * bool(points))
            effects.blast(place, colours.GOLD, 60)
            effects.ring(place, colours.GOLD, 20, 0.7)
            effects.sparks(place, colours.GOLD, 90, flash=True)
            effects.shake(1)
        case events.WaveWon():
            effects.blast(place, colours.BLUE, raid.field.terrain.width)
            for seconds in (0.7, 1, 1.4):
                effects.ring(place, colours.BLUE, raid.field.terrain.width, seconds)
        case _:
            effects.show(raid, event)


def _name(event: events.EnemyTurned | events.PartBeaten) -> str:
    name = event.enemy.pattern.name if event.enemy.count > 1 else event.enemy.title
    return name.upper() + " TURNED" * isinstance(event, events.EnemyTurned)


def banner(raid: Raid) -> Banner | None:
    """The banner that this tick calls for, if any."""
    stage, happened = raid.stage, {type(event): event for event in raid.events}
    name, goal = wording.wave_name(raid), wording.goal(stage)
    if raid.over:
        colour = colours.GOLD if raid.won else colours.RED
        return Banner("", wording.verdict(raid), "", colour, striped=True, on_top=True)
    if events.BossPhaseBegun in happened:
        if (phase := raid.progress.boss_phase) == 1:
            return Banner("Warning", name, goal, colours.RED, striped=True)
        over = f"Phase {phase} of {stage.wave.phases}"
        return Banner(over, "", "", colours.RED)
    if isinstance(won := happened.get(events.WaveWon), events.WaveWon):
        title = f"{name} is yours" if stage.goal.boss else "Wave clear"
        return Banner(
            "", title, f"Bonus {won.points:,}", colours.ICE, striped=stage.goal.boss, on_top=True
        )
    if events.WaveBegun not in happened or raid.progress.phase is not Phase.BRIEFING:
        return None
    light = colours.PALETTES[stage.script.palette].light
    if stage.number or raid.settings.field_name:
        return Banner(wording.wave_number(raid), name, goal, light)
    twist, part = raid.settings.twist, "Act" if stage.region else "Sector"
    about = goal if stage.wave.gentle else stage.level.about
    about = f"Today's twist: {twist.text}" if twist and not raid.wave else about
    return Banner(f"{part} {stage.sector + 1}", stage.level.name, about, light)
