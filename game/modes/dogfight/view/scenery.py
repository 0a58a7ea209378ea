"""What Dogfight adds to the field: the hills, the dangers, and whose ship is whose."""

from collections.abc import Mapping, Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

from game.engine import Box, Colour
from game.engine.keys import Ints
from game.flight.geometry import SECOND
from game.flight.ships import Ship
from game.formats.digest import of_text
from game.modes.dogfight.rules.dangers import ARC, HALO, TEAMS
from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.rules.state import (
    BombLanded,
    Downed,
    HillScored,
    Hit,
    Phase,
    Returned,
    side_of,
)
from game.modes.dogfight.view import announcements
from game.rules.match import Side, ahead
from game.screens.flight import colours, sprites
from game.screens.flight.banner import Banner
from game.screens.flight.colours import Palette
from game.screens.flight.effects import Effects
from game.screens.flight.field_view import Scenery
from game.screens.flight.sheet import Sheet, place_of
from game.screens.flight.ships import Livery, Pose
from game.ui import theme
from game.view.look import Look, mix
from game.view.textures import Shades

SIDE_COLOURS = colours.RED, colours.BLUE
HULLS = "Trident", "Manta"
"""By side. Red's is all points, and blue's all curves."""
_PLAYER_COLOURS = colours.GOLD, theme.GOOD, colours.WHITE, (255, 150, 255)
_HALO, _ARMING, _ARMED = 0.04, 0.08, 0.24
"""How strongly each kind of danger tints the floor."""


class DogfightScenery(Scenery[Dogfight]):
    def __init__(
        self, names: Sequence[str] = ("Red", "Blue"), tags: Mapping[int, str] | None = None
    ) -> None:
        """`names` are by side, and `tags` are shown at the ships of the people who play."""
        self._names, self._tags = names, tags or {}
        self.has_hills = True

    def palette(self, fight: Dogfight) -> Palette:
        """A map's name decides it, so that each map has a look of its own."""
        palettes = [*colours.PALETTES.values()]
        return palettes[int(of_text(fight.settings.level.name), 16) % len(palettes)]

    def stage(self, fight: Dogfight) -> object:
        return fight.round, fight.phase is Phase.PRACTICE

    def livery(self, fight: Dogfight, ship: Ship, look: Look) -> Livery:
        side = side_of(ship.seat)
        paint, whole = mix(SIDE_COLOURS[side], colours.WHITE, 0.35), not fight.hits_on(ship.seat)
        return Livery(HULLS[side], paint, fight.under_way, whole, ship.seat in self._tags)

    def react(self, before: Dogfight, fight: Dogfight, effects: Effects) -> None:
        if (
            fight.phase is Phase.ENDED is not before.phase
            and (winner := ahead(fight.points[-1])) is not None
        ):
            effects.blast(
                place_of(fight.ships[winner].at), SIDE_COLOURS[winner], fight.field.terrain.width
            )
        for event in fight.events:
            place, side = place_of(event.at), side_of(event.seat or 0)
            match event:
                case Hit():
                    effects.ring(place, theme.GOOD, 3.5)
                    effects.sparks(place, colours.FLAME, 24, flash=True)
                    effects.shake(0.4 * (event.seat in self._tags))
                case Downed(by_cells=by_cells, points=points):
                    text = f"{side} {'burnt' if by_cells else 'shot down'}".upper()
                    effects.words(
                        place, text, SIDE_COLOURS[side.rival], 2, f"+{points}" * bool(points)
                    )
                    effects.blast(place, SIDE_COLOURS[side.rival], 36)
                    for share in (0.4, 0.7, 1):
                        effects.ring(place, SIDE_COLOURS[side], 10 * share, 0.7 * share)
                    effects.sparks(place, SIDE_COLOURS[side], 110, flash=True)
                    effects.shake(1)
                case Returned():
                    effects.ring(place, SIDE_COLOURS[side], fight.rules.start_clearing, 0.5)
                case BombLanded():
                    effects.ring(place, theme.TEXT, 4)
                case HillScored(side=holder, taken=taken):
                    if taken:
                        effects.ring(place, SIDE_COLOURS[holder], fight.hills[0].width * 0.7, 0.5)
                case _:
                    effects.show(fight, event)

    def banner(self, fight: Dogfight) -> Banner | None:
        return announcements.banner(fight, self._names, SIDE_COLOURS)

    def tint(self, fight: Dogfight) -> Shades:
        ages = fight.dangers.ages
        strengths = np.where(
            ages[:, ARC] > 0, np.float32(_ARMING), np.float32(_HALO) * (ages[:, HALO] > 0)
        )
        strengths[ages[:, ARC] > fight.rules.fuse] = _ARMED
        return np.asarray(strengths.T @ np.array(SIDE_COLOURS, np.float32))

    def harmless(self, fight: Dogfight, cells: Ints) -> NDArray[np.bool_]:
        """A cell is armed only if it has not changed sides since the last generation."""
        kinds, (ages, last) = fight.field.kinds[cells], fight.dangers
        sides = (kinds == TEAMS[Side.BLUE]).astype(np.intp)
        armed = (last[cells] == kinds) & (ages[sides, HALO, cells] > fight.rules.fuse)
        return np.asarray(~armed & ~fight.field.charged[cells] & fight.under_way)

    def draw_ground(self, sheet: Sheet, fight: Dogfight) -> None:
        for hill, tally in zip(fight.hills, fight.tallies(), strict=True) if self.has_hills else ():
            _draw_hill(sheet, hill, tally)
        for hill in fight.coming_hills:
            sheet.corners(colours.GOLD, hill, 0.2)
            sheet.write(complex(hill.x + hill.width / 2, hill.y - 1), "NEXT", colours.GOLD, 1.1)

    def draw_marks(self, sheet: Sheet, fight: Dogfight, look: Look) -> None:
        for bomb in fight.bombs:
            left = (bomb.lands - fight.tick) / fight.rules.bomb_warning
            sheet.fill(
                sprites.ghost_cell(sheet.side, theme.DIM), bomb.placed.cells(fight.field.terrain)
            )
            sheet.ring(theme.DIM, place_of(bomb.placed.centre(0)), 2.5 + 3 * left, 0.12)
        for ship, start in zip(fight.ships, fight.starts, strict=True):
            if (left := ship.out_until - fight.tick) > 0:
                colour = self._colour_of(ship.seat) or SIDE_COLOURS[side_of(ship.seat)]
                sheet.ring(colour, place_of(start), 2 + 3 * left / fight.rules.out_time, 0.2)
                sheet.write(place_of(start), str(-(-left // SECOND)), colour, 2.4)

    def draw_warnings(self, sheet: Sheet, fight: Dogfight, poses: Sequence[Pose]) -> None:
        """Each person's ship has a marker in a colour that nothing else on the field has."""
        for ship, place in poses:
            if colour := self._colour_of(ship.seat):
                sheet.polygon(
                    colour, (place + corner for corner in (-3.1j, 0.8 - 4.2j, -0.8 - 4.2j))
                )
                if len(self._tags) > 1 or fight.tick < ship.safe_until or not fight.under_way:
                    sheet.write(place - 5.2j, self._tags[ship.seat], colour, 1.3)

    def _colour_of(self, seat: int) -> Colour | None:
        return dict(zip(self._tags, _PLAYER_COLOURS, strict=False)).get(seat)


def _draw_hill(sheet: Sheet, hill: Box, tally: tuple[int, int]) -> None:
    """Its frame has the colour of whoever leads in it, and a bar over it shows by how much."""
    holder, corner = ahead(tally), complex(hill.x, hill.y)
    colour = theme.DIM if holder is None else SIDE_COLOURS[holder]
    frame = pygame.Rect(sheet.pixel(corner), (hill.width * sheet.side, hill.height * sheet.side))
    pygame.draw.rect(sheet.surface, mix(colour, theme.PAGE, 0.35), frame, max(1, sheet.side // 8))
    sheet.corners(colour, hill, 0.36)
    if total := sum(tally):
        left, width = corner + 2.5 - 0.9j, hill.width - 5
        ends = left, left + width * tally[Side.RED] / total, left + width
        for side in Side:
            if tally[side]:
                sheet.line(SIDE_COLOURS[side], ends[side : side + 2], 0.45)
            at = corner + 1 + (hill.width - 2) * side - 1j
            sheet.write(at, str(tally[side]), SIDE_COLOURS[side], 1.3)
