"""The order of a tick, and the course of a wave from its briefing to the choice of an upgrade."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from game.engine import Box
from game.flight.geometry import SECOND, middle
from game.flight.ships import ShipInput
from game.modes.raid.rules import arrivals, flight, parts, pick_ups, turning, upgrades, weapons
from game.modes.raid.rules.field import BLUE, RED, Field
from game.modes.raid.rules.script import Goal
from game.modes.raid.rules.settings import RunKind, Stage
from game.modes.raid.rules.state import (
    BOLT,
    MOST_AMMUNITION,
    MOST_SEEDS,
    EventType,
    Phase,
    Progress,
    Ship,
)
from game.modes.raid.rules.upgrades import Upgrade

if TYPE_CHECKING:
    from game.modes.raid.rules.raid import Raid

BRIEFING, CELEBRATION = 3 * SECOND // 2, 2 * SECOND
MOST_BREACHES = 600
_MOST_LIVES = 6
_FIRST_BOLTS = 15
_PAR, _BONUS, _BONUS_A_SECOND = 60 * SECOND, 500, 20
_BIRTHS_A_CELL = 3


def begin(raid: Raid, stage: Stage) -> None:
    """Nothing is carried over but what a `Checkpoint` holds."""
    seed = int(raid.chance("board").numbers(1)[0])
    raid.stage, raid.field = stage, Field.of(stage.board(seed))
    raid.progress = Progress(since=raid.tick)
    raid.bolts = raid.arrivals = raid.enemies = raid.pick_ups = ()
    if not stage.number:
        raid.shields = raid.ranks[Upgrade.SHIELD]
    terrain = raid.field.terrain
    x, y = stage.script.start or (terrain.width // 2, terrain.height // 2)
    ammunition = _FIRST_BOLTS * BOLT if stage.wave.gentle else MOST_AMMUNITION
    safe = raid.tick + BRIEFING + SECOND
    for seat, old in enumerate(raid.ships):
        at = terrain.nearest_room(middle(x + 6 * seat - 3 * (len(raid.ships) - 1)), middle(y))
        raid.ships[seat] = Ship(*at, ShipInput(seat), old.seeds, ammunition, safe, (at, safe))
    raid.tell(EventType.WAVE_BEGUN, raid.ships[0].at)
    parts.bring(raid)


def choose(raid: Raid, upgrade: Upgrade) -> None:
    raid.ranks, raid.offer = raid.ranks + Counter([upgrade]), ()
    raid.shields += upgrade is Upgrade.SHIELD
    for ship in raid.ships if upgrade in (Upgrade.SHOCK, Upgrade.ESCORT) else ():
        ship.seeds = min(MOST_SEEDS, ship.seeds + 1)


def advance(raid: Raid) -> None:
    phase, age = raid.progress.phase, raid.tick - raid.progress.since
    if raid.lives <= 0:  # The player has resigned.
        _enter(raid, Phase.LOST)
        return
    if phase is Phase.CHOOSING:
        if not raid.offer and (stage := raid.settings.stage(raid.wave + 1)):
            raid.wave += 1
            begin(raid, stage)
        return
    for ship in raid.ships:
        flight.fly(raid, ship)
        weapons.arm(raid, ship)
    if raid.bolts:
        weapons.move_bolts(raid)
    if raid.pick_ups:
        pick_ups.collect(raid)
    if phase is Phase.FIGHT:
        _fight(raid)
    elif phase is Phase.BRIEFING and age >= BRIEFING:
        _enter(raid, Phase.FIGHT)
    elif phase is Phase.CLEARED:
        _live(raid)
        if age >= CELEBRATION:
            move_on(raid)


def _fight(raid: Raid) -> None:
    progress = raid.progress
    arrivals.advance(raid)
    if _live(raid):
        progress.share = min(1000, _share(raid))
    for ship in raid.ships:
        flight.meet_red(raid, ship)
    raid.score.drain()
    if raid.lives <= 0 or progress.breaches >= MOST_BREACHES:
        _enter(raid, Phase.LOST)
    elif progress.share == 1000:
        _win(raid)


def _live(raid: Raid) -> bool:
    """Run a generation if one is due, and say whether it was."""
    progress = raid.progress
    if raid.tick >= progress.life_stopped_until:
        progress.life_owed += (
            raid.stage.wave.speed * raid.settings.rules.difficulties[raid.settings.difficulty].speed
        )
    if progress.life_owed < 100 * SECOND:
        return False
    progress.life_owed %= 100 * SECOND
    before, raid.field = raid.board, raid.field.step()
    if progress.phase is Phase.FIGHT:
        if before["blue"] and before["red"]:  # Blue that is born beside red has won that square.
            won = (raid.board["blue"] - before.cells) & before["red"].spread()
            turning.credit(raid, len(won) // _BIRTHS_A_CELL)
        if raid.board.generation % 4 == 0:
            turning.review_foes(raid)
        pick_ups.drop(raid)
    return True


def _share(raid: Raid) -> int:
    wave, progress, field = raid.stage.wave, raid.progress, raid.field
    match wave.goal:
        case Goal.TURN:
            return 1000 * progress.turned // wave.quota
        case Goal.GATHER:
            return 1000 * progress.gathered // wave.quota
        case Goal.BOSS:
            return parts.follow_boss(raid)
        case Goal.CLEAR:
            red = len(raid.board["red"]) + sum(len(one.shape.cells[0]) for one in raid.arrivals)
            progress.most_red = max(progress.most_red, red, 1)
            return 1000 * (progress.most_red - red) // progress.most_red
        case Goal.HOLD:
            if wave.zone and len(
                red_within := field.find(RED, field.terrain.area(Box(*wave.zone)))
            ):
                progress.breaches += 1 + len(red_within) // 10
                raid.tell(EventType.BREACH, field.terrain.position(red_within[0]))
            return 1000 * (raid.tick - progress.since) // (wave.quota * SECOND)


def _win(raid: Raid) -> None:
    """All that is left comes over to blue."""
    spare = max(0, _PAR - (raid.tick - raid.progress.since)) // SECOND
    bonus = raid.score.earn(_BONUS + _BONUS_A_SECOND * spare)
    raid.field = raid.field.painted(BLUE, raid.field.find(RED))
    raid.arrivals = raid.enemies = ()
    raid.tell(EventType.WAVE_WON, raid.ships[0].at, bonus)
    after = raid.settings.stage(raid.wave + 1)
    if after and after.sector != raid.stage.sector and raid.lives < _MOST_LIVES:
        raid.lives += 1
        raid.tell(EventType.SHIP_WON, raid.ships[0].at)
    _enter(raid, Phase.CLEARED)


def move_on(raid: Raid) -> None:
    if raid.settings.stage(raid.wave + 1):
        raid.offer = upgrades.offer(raid.ranks, raid.chance("offer"))
        _enter(raid, Phase.CHOOSING)
    else:
        raid.score.earn(raid.lives * _BONUS * (1 if raid.settings.kind is RunKind.MISSION else 4))
        _enter(raid, Phase.WON)


def _enter(raid: Raid, phase: Phase) -> None:
    raid.progress.phase, raid.progress.since = phase, raid.tick
