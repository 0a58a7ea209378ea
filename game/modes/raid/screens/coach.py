"""Teaches the game: a hint beside the ship until it is followed, and each new enemy's name."""

from game.flight.field import BLUE
from game.flight.geometry import SECOND
from game.flight.ships import BOLT, Ship
from game.modes.raid.rules.events import ShipHit
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.rule_set import Enemy
from game.modes.raid.rules.state import Phase, SpawnedEnemy
from game.screens.flight.controls import Legend

_UNDER_WAY = Phase.BRIEFING, Phase.FIGHT
_INTRODUCTION = 5 * SECOND
_PRACTICE = SECOND // 2
_AFTER_A_HIT = 3 * SECOND // 2
"""Hints pause after a hit, because its own words appear in the same place."""
_EARLY = 18 * SECOND
"""Of a fight. After that, a player is left in peace."""
_DASH = "{}: dash through danger"


class Coach:
    def __init__(self, raid: Raid) -> None:
        self._met = {enemy for stage in raid.route[:-1] for enemy in stage.enemies}
        self._ticks_flown = self._silent_until = 0
        self._introducing: list[tuple[SpawnedEnemy, int]] = []
        """Each with the tick at which it was announced."""

    def follow(self, raid: Raid) -> None:
        self._ticks_flown += any(ship.input.throttle for ship in raid.ships)
        if any(isinstance(event, ShipHit) for event in raid.events):
            self._silent_until = raid.tick + _AFTER_A_HIT
        recent = [one for one in self._introducing if 0 <= raid.tick - one[1] < _INTRODUCTION]
        self._introducing = recent if raid.progress.phase in _UNDER_WAY else []
        for enemy in raid.arrivals:
            # What is true of an enemy may not be true of a boss that is made of it.
            if enemy.type not in self._met and not enemy.boss_part:
                self._met.add(enemy.type)
                self._introducing.append((enemy, raid.tick))

    def newcomers(self, raid: Raid) -> list[SpawnedEnemy]:
        """The enemies that should have their names shown just now."""
        new = {(enemy.type, enemy.shape, enemy.lands): None for enemy, _ in self._introducing}
        present = {
            (enemy.type, enemy.shape, enemy.lands): enemy
            for enemy in (*raid.arrivals, *raid.enemies)
        }
        return [present[key] for key in new if key in present]

    @property
    def advised(self) -> Enemy | None:
        """The new enemy whose advice should be shown, if any."""
        return self._introducing[0][0].type if self._introducing else None

    def hint(self, raid: Raid, seat: int, legend: Legend) -> str:
        score, ship, progress = raid.score, raid.ships[seat], raid.progress
        if progress.phase not in _UNDER_WAY or raid.tick < self._silent_until:
            return ""
        firing = legend.lesson.format(legend.fire.cap)
        if words := raid.stage.goal.hint(raid):
            return words.format(fly=legend.fly.cap, fire=firing, plant=legend.plant.cap)
        dry = ship.ammunition < 2 * BOLT and bool(ship.type.gun)
        if raid.stage.wave.gentle:
            if self._ticks_flown < _PRACTICE and not score.turned:
                return f"{legend.fly.cap}: fly"
            if not (score.turned or dry):
                return firing
            if ship.type.gun and not score.harvested and len(raid.field.find(BLUE)):
                return "Blue is yours. Fly through it to reload"
            if ship.seed.charge and not score.planted and progress.share > 300:
                return f"{legend.plant.cap}: launch a torpedo. Its charge turns red"
            if not (score.dashes or dry) and progress.share > 600:
                return _DASH.format(legend.dash.cap)
        if dry:
            return "Fly through blue to reload"
        if progress.share <= 100 or raid.tick - progress.since >= _EARLY:
            return ""
        return _seed_hint(raid, ship, legend) or _later_hint(raid, legend)


def _seed_hint(raid: Raid, ship: Ship, legend: Legend) -> str:
    """It teaches the ship's last seed."""
    if raid.wave not in (1, 2) or ship.energy < ship.cost(ship.seed):
        return ""
    bomb = ship.type.seeds[-1]
    used = bomb.pattern(raid.board.rule).name in raid.score.by_pattern
    if raid.score.planted and (used or not bomb.charge):
        return ""
    if ship.seed is bomb:
        return f"{legend.plant.cap}: plant it in thick red"
    return f"{legend.switch.cap}: take the {bomb.name.lower()}"


def _later_hint(raid: Raid, legend: Legend) -> str:
    """A first run goes on to teach what its lesson has left out."""
    if not raid.settings.lesson or raid.wave not in (1, 2, 3):
        return ""
    if not raid.score.dashes:
        return _DASH.format(legend.dash.cap)
    untaught = raid.score.picked_up <= 1  # The lesson's beacon counts as one.
    lying = raid.pickups and not raid.stage.goal.needs_pickups
    return "A mutant has left a pick-up. Fly into it" if untaught and lying else ""
