"""Teaches the game: a hint beside the ship until it is followed, and each new enemy's name."""

from game.flight.field import BLUE
from game.flight.geometry import SECOND
from game.flight.ships import BOLT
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
_SEED_HINT = 18 * SECOND


class Coach:
    def __init__(self, raid: Raid) -> None:
        self._met = raid.settings.enemies_before(raid.wave)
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
            if enemy.type not in self._met:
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
        dry = ship.ammunition < 2 * BOLT
        if raid.stage.wave.gentle:
            if self._ticks_flown < _PRACTICE and not score.turned:
                return f"{legend.fly.cap}: fly"
            if not (score.turned or dry):
                return legend.lesson.format(legend.fire.cap)
            if not score.harvested and len(raid.field.find(BLUE)):
                return "Blue is yours. Fly through it to reload"
            if not (score.dashes or dry) and progress.share > 400:
                return f"{legend.dash.cap}: dash through danger"
        if dry:
            return "Fly through blue to reload"
        early = progress.share > 100 and raid.tick - progress.since < _SEED_HINT
        if raid.wave == 2 and early and ship.seeds and not score.planted:
            return f"{legend.plant.cap}: plant a seed in thick red"
        return ""
