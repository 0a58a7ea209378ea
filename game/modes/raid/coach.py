"""Teaching by doing: one line beside the ship until it is done, and each enemy's name once."""

from game.flight.geometry import SECOND
from game.modes.raid.rules.enemies import Enemy
from game.modes.raid.rules.field import BLUE
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.state import BOLT, EventType, Phase, SpawnedEnemy
from game.parts.flight.controls import Legend

_INTRODUCTION = 5 * SECOND
_FLOWN = SECOND // 2
_AFTER_A_HIT = 3 * SECOND // 2
"""The word for the hit stands where a hint would."""
_TIP = 6 * SECOND


class Coach:
    def __init__(self, raid: Raid) -> None:
        self._met = raid.settings.enemies_before(raid.wave)
        self._flown = self._silent_until = 0
        self._introducing: list[tuple[SpawnedEnemy, int]] = []
        """Each with the tick at which it was announced."""

    def follow(self, raid: Raid) -> None:
        self._flown += any(ship.input.throttle for ship in raid.ships)
        if any(event.what in (EventType.SHIP_LOST, EventType.SHIELDED) for event in raid.events):
            self._silent_until = raid.tick + _AFTER_A_HIT
        recent = (one for one in self._introducing if 0 <= raid.tick - one[1] < _INTRODUCTION)
        self._introducing = (
            [*recent] if raid.progress.phase in (Phase.BRIEFING, Phase.FIGHT) else []
        )
        for foe in raid.arrivals:
            if foe.shape.enemy not in self._met:
                self._met.add(foe.shape.enemy)
                self._introducing.append((foe, raid.tick))

    def strangers(self, raid: Raid) -> list[SpawnedEnemy]:
        """Those on the field that are being introduced, as they are now."""
        new = {(foe.shape, foe.lands): None for foe, _ in self._introducing}
        present = {(foe.shape, foe.lands): foe for foe in (*raid.arrivals, *raid.enemies)}
        return [present[key] for key in new if key in present]

    @property
    def stranger(self) -> Enemy | None:
        """The one to say more about."""
        return self._introducing[0][0].shape.enemy if self._introducing else None

    def hint(self, raid: Raid, seat: int, legend: Legend) -> str:
        score, ship, progress = raid.score, raid.ships[seat], raid.progress
        if progress.phase not in (Phase.BRIEFING, Phase.FIGHT) or raid.tick < self._silent_until:
            return ""
        dry = ship.ammunition < 2 * BOLT
        if raid.stage.wave.gentle:
            if self._flown < _FLOWN and not score.turned:
                return f"{legend.fly.cap}: fly"
            if not (score.turned or dry):
                return legend.lesson.format(legend.fire.cap)
            if not score.harvested and len(raid.field.find(BLUE)):
                return "Blue is yours. Fly through it to reload"
            if not (score.dashes or dry) and progress.share > 400:
                return f"{legend.dash.cap}: dash through danger"
        if dry:
            return "Fly through blue to reload"
        if (
            raid.wave == 2
            and ship.seeds
            and not score.planted
            and raid.tick - progress.since < 3 * _TIP
        ):
            return f"{legend.plant.cap}: plant a seed in thick red" if progress.share > 100 else ""
        return ""
