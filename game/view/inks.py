"""One byte for each visible square, and what each of the 256 values looks like.

Below `_SOLID` a byte is a track: a hue times 32, plus a heat. Held ground has its team's hue at
any heat. From `_SOLID` up a byte is something on the square, later ones covering earlier. Adding
`_LIT` picks it out: the top edge of terrain, or from far away the blocks whose first square is
alive. The values just below `_SOLID` are taken from the hues: the last for a rule's higher states,
and those before them for any ground that is not a team's.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.engine import Board, Box, Colour, Kind, Layer, Rule, states
from game.engine.rule_table import TableRule
from game.plugins.teams import Teams
from game.view import hexagons, tokens
from game.view.look import Look, cooled, mix
from game.view.tracks import HOTTEST, Tracks

Bytes = NDArray[np.uint8]
Pixels = NDArray[np.uint32]

_HUE = HOTTEST + 1
_SOLID, _LIT = 192, 32
OUTSIDE = 255
"""For what is not on the board, where its picture is not a rectangle."""
_MOST_STATE_INKS = 128
_NOTHING = 0x010203
_TEAM_COLOURS = {team.colour for team in Teams.layers}
_WHITE = (255, 255, 255)
_COOLEST_TRACK, _PERMANENT_TRACK, _HELD_GROUND, _HOTTEST_TRACK = 0.1, 0.15, 0.24, 0.46
_FLOOR = 0.5
_FAR_CELL = 0.55
_GLOW = 0.55
_GRID_FROM = 6
_GRID_LINES = {True: (140, 152, 200), False: (0, 0, 0)}
"""By whether the background is dark."""
_BARE_CORNERS_FROM = 14


class Inks:
    def __init__(
        self, look: Look, layers: tuple[Layer, ...], rule: Rule, hottest: int, permanent: bool
    ) -> None:
        self._look = look
        order = (Kind.TAG, Kind.FLASH, Kind.TERRAIN)
        shown = sorted((one for one in layers if one.visible), key=lambda one: bool(one.within))
        ranked = [layer for kind in order for layer in shown if layer.kind is kind]
        self._solids = {
            layer: min(_SOLID + n, _SOLID + _LIT - 2) for n, layer in enumerate(ranked, 1)
        }
        under = (k for k in shown if k.kind in (Kind.GROUND, Kind.FLOOR))
        plain = [layer for layer in under if layer.colour not in _TEAM_COLOURS]
        tags = [layer for layer in ranked if layer.kind is Kind.TAG and not layer.within]
        shades, shade_of = _shades(look.of_states(rule)[2:])
        self._states = range(_SOLID - len(shades), _SOLID)
        first_floor = self._states.start - len(plain)
        self._hues = dict(zip(tags, range(_HUE, first_floor - HOTTEST, _HUE), strict=False))
        by_colour = {tag.colour: hue for tag, hue in self._hues.items()}
        grounds = (layer for layer in layers if layer.kind is Kind.GROUND)
        self._grounds = {k: by_colour[k.colour] for k in grounds if k.colour in by_colour}
        self._floors = {layer: first_floor + n for n, layer in enumerate(plain)}
        self._cells = [_SOLID] + [n for k, n in self._solids.items() if k.kind is not Kind.TERRAIN]
        self._terrain = [n for n in self._solids.values() if n not in self._cells]

        self.palette = [look.background] * 256
        self._warmths: dict[int, float] = {}
        """For each ink that is a fading track, from 0 to 1."""
        for hue, colour in [(0, look.track)] + [(n, k.colour) for k, n in self._hues.items()]:
            held = hue in self._grounds.values()
            coolest = _HELD_GROUND if held else _PERMANENT_TRACK if permanent else _COOLEST_TRACK
            for heat in range(not held, _HUE):
                warmth = min(1, heat / hottest)
                share = coolest + (_HOTTEST_TRACK - coolest) * warmth**1.4
                shade = look.visible(colour if held else cooled(colour, 1 - warmth), 3)
                self.palette[hue + heat] = mix(look.background, shade, share)
                if not held:
                    self._warmths[hue + heat] = warmth
        self._state_inks = np.full(256, _SOLID - 1, np.uint8)
        """By what a square's digits spell."""
        self._state_inks[: len(shade_of) + 1] = 0, *(self._states[shade] for shade in shade_of)
        self.palette[self._states.start : _SOLID] = shades
        for layer, ink in self._floors.items():
            self.palette[ink] = mix(look.background, look.visible(layer.colour, 3), _FLOOR)
        self.palette[_SOLID] = look.of_states(rule)[1]
        for layer, ink in self._solids.items():
            self.palette[ink] = look.visible(layer.colour, 4.5 if ink in self._cells else 2)

        # From far away nearly every block holds a cell, so it takes two shades to show how many.
        self.far_palette = self.palette[: _SOLID + _LIT] + self.palette[_SOLID : _SOLID + _LIT]
        for ink in self._cells:
            self.far_palette[ink] = mix(look.background, self.palette[ink], _FAR_CELL)

        # A sixteenth each, so that a 3 x 3 blur can add whole pixels without a carry.
        light = np.zeros((256, 3))
        light[self._cells] = np.array(self.palette)[self._cells]
        own_colours = isinstance(rule, TableRule)
        light[_SOLID] = 0 if own_colours else mix(self.palette[_SOLID], look.track, 0.7)
        self.light = _packed(light * _GLOW / 16)

    def of(self, board: Board, tracks: Tracks | None, box: Box, shrink: int) -> Bytes:
        """The ink of each square, or block of squares, in `box`."""
        inks = np.zeros((box.height // shrink, box.width // shrink), np.uint8)
        for layer, hue in self._grounds.items():
            _cover(inks, board[layer.name].window(box, shrink), hue)
        if tracks:
            for layer, hue in self._hues.items():
                if hue not in self._grounds.values() and (owned := tracks.owner(layer.name)):
                    _cover(inks, owned.window(box, shrink), hue)
            inks |= tracks.heat(box, shrink)
        for layer, ink in self._floors.items():
            _cover(inks, board[layer.name].window(box, shrink), ink)
        if self._states:
            np.maximum(
                inks, self._state_inks.take(states.window(board.digits, box, shrink)), out=inks
            )
        _cover(inks, board.cells.window(box, shrink), _SOLID)
        for layer, ink in self._solids.items():
            if not board[layer.name].blank:
                _cover(inks, board[layer.name].window(box, shrink), ink)
        if shrink > 1:
            inks += board.cells.window(box, shrink, merge=False) * np.uint8(_LIT)
        return inks

    def cells_in(self, inks: Bytes) -> NDArray[np.bool_]:
        return (inks >= _SOLID) & (inks <= max(self._cells))

    def capped(self, inks: Bytes) -> Bytes:
        """With the top edge of terrain picked out."""
        terrain = inks >= min(self._terrain, default=255)
        terrain[1:] &= ~terrain[:-1]
        return inks + terrain * np.uint8(_LIT)

    def draw_sprites(self, side: int) -> Pixels:
        """Every ink as a picture of one square, indexed by `[pixel row, ink, pixel column]`."""
        look = self._look
        sprites = np.empty((256, side, side, 3), np.float32)
        sprites[:] = np.array(self.palette, np.float32)[:, None, None].repeat(side, axis=2)

        def blend(
            inks: int | slice | list[int], colour: Colour, cover: NDArray[np.floating]
        ) -> None:
            sprites[inks] += (np.array(colour, np.float32) - sprites[inks]) * cover[..., None]

        if (
            side >= _GRID_FROM
        ):  # A track is a dot that shrinks, so a trail tapers away from its head.
            tracks, warmths = [*self._warmths], np.array([*self._warmths.values()])
            cover = tokens.dots(side, 0.45 + 0.75 * warmths**1.5)[..., None]
            sprites[tracks] += (sprites[tracks] - look.background) * (cover - 0.7)
            np.clip(sprites, 0, 255, out=sprites)
        if look.grid and side >= _GRID_FROM:
            line = np.array(_GRID_LINES[look.dark], np.float32)
            for edge in (sprites[:_SOLID, -1], sprites[:_SOLID, :-1, -1]):
                edge += (line - edge) * min(0.11, 0.008 * side)
        for tag, hue in self._hues.items():
            if look.shapes and hue in self._grounds.values():
                blend(slice(hue, hue + _HUE), tag.colour, 0.3 * tokens.texture(side, tag.name))
        for ink in self._cells:
            colour = self.palette[ink]
            bare = side >= _BARE_CORNERS_FROM or look.shapes
            sprites[ink] = mix(look.background, colour, 0 if bare else 0.25)
            if look.glows and ink != _SOLID:  # Leave room for the glow, or it would shift the hue.
                colour = mix(colour, (0, 0, 0), 0.2)
                colour = mix(colour, _WHITE, 0.14)
            blend(ink, colour, tokens.cell(side, look.shape(self._teams[ink])))
        for ink in self._states:
            sprites[ink] = mix(look.background, self.palette[ink], 0.45)
            blend(ink, self.palette[ink], tokens.cell(side))
        rim = np.zeros((side, side))
        rim[: max(1, side // 7)] = 0.4
        for number, ink in enumerate(self._terrain):
            both = [ink, ink + _LIT]
            sprites[both] = self.palette[ink]
            if number:  # Only the first terrain is smooth, so that shape tells them apart too.
                blend(both, (0, 0, 0), 0.3 * (1 - tokens.diamond(side)))
            else:
                blend(ink + _LIT, _WHITE, rim)
        return np.ascontiguousarray(_packed(sprites).transpose(1, 0, 2))

    def draw_hexagons(self, side: int) -> Pixels:
        """Every ink as a hexagon, indexed by `[ink, place in its cover]`."""
        look, palette = self._look, np.array(self.palette, np.float32)[:, None]
        lines = look.grid and side >= _GRID_FROM
        line = mix(look.background, _GRID_LINES[look.dark], lines * min(0.16, 0.012 * side))
        cover = hexagons.cover(side, max(1, side // 14) if side >= _GRID_FROM else 0.5)
        sprites = line + (palette - line) * cover.reshape(-1, 1)
        for ink, team in self._teams.items() if look.shapes else ():
            shape, small = np.zeros_like(cover), side - side // 4
            top, left = (len(cover) - small) // 2, (side - small) // 2
            shape[top:, left:][:small, :small] = tokens.cell(small, team)
            sprites[ink] = sprites[0] + (palette[ink] - sprites[0]) * shape.reshape(-1, 1)
        pixels = _packed(sprites)
        pixels[OUTSIDE] = _NOTHING
        return pixels

    @property
    def _teams(self) -> dict[int, str]:
        """The name of the shape for each ink that is a cell."""
        tags = {ink: layer.name for layer, ink in self._solids.items() if ink in self._cells}
        return {_SOLID: tokens.NO_TEAM} | tags


inks_for = lru_cache(maxsize=64)(Inks)
sprites_for = lru_cache(maxsize=12)(Inks.draw_sprites)
hexagons_for = lru_cache(maxsize=4)(Inks.draw_hexagons)


def _shades(colours: list[Colour]) -> tuple[list[Colour], list[int]]:
    """As many of the colours as there are inks for, and the nearest of those to each."""
    shades = [*dict.fromkeys(colours)]
    shades = shades[:: -(-len(shades) // _MOST_STATE_INKS) or 1]
    return shades, [int(np.abs(np.subtract(shades, one)).sum(axis=1).argmin()) for one in colours]


def _cover(inks: Bytes, where: NDArray[np.bool_], ink: int) -> None:
    """Much faster than a masked assignment, and right because later inks are larger."""
    np.maximum(inks, where.view(np.uint8) * np.uint8(ink), out=inks)


def _packed(rgb: NDArray[np.floating]) -> Pixels:
    """Even a float32 holds all 24 bits."""
    return np.asarray(np.rint(rgb) @ np.array([1 << 16, 1 << 8, 1], rgb.dtype), np.uint32)
