"""The colours that a player can choose for the board, and the promise that cells stay visible."""

import colorsys
from dataclasses import dataclass, replace
from functools import lru_cache

from game.engine import Colour, Rule
from game.engine.rule_table import TableRule
from game.view.unlocks import HULLS, PALETTES, USUAL_HULL

CELL_COLOURS: dict[str, Colour] = {
    "White": (214, 226, 244),
    "Mint": (110, 245, 200),
    "Amber": (255, 170, 64),
    "Lime": (190, 245, 70),
    "Pink": (255, 140, 205),
    "Ink": (30, 36, 60),
}
TRACK_COLOURS: dict[str, Colour] = {
    "Teal": (30, 190, 190),
    "Indigo": (104, 112, 255),
    "Violet": (186, 96, 255),
    "Ember": (255, 116, 48),
    "Moss": (116, 190, 70),
    "Ash": (150, 160, 184),
}
BACKGROUNDS: dict[str, Colour] = {
    "Midnight": (13, 17, 31),
    "Black": (0, 0, 0),
    "Forest": (8, 30, 24),
    "Plum": (34, 14, 40),
    "Slate": (38, 44, 56),
    "Paper": (240, 236, 226),
}
_WIRED = (70, 140, 255), (240, 240, 240), (176, 104, 40)
"""A blue head, a white tail and copper wire. Golly's users read a signal's direction by these."""
_EMBERS = (255, 150, 60), (170, 50, 190)
_EMBER_SHADES = 30
_VIOLET, _MOST_DRIFT = 0.75, 0.15
_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)


@dataclass(frozen=True)
class Look:
    cell: Colour = CELL_COLOURS["White"]
    track: Colour = TRACK_COLOURS["Teal"]
    background: Colour = BACKGROUNDS["Midnight"]
    hull: str = USUAL_HULL
    grid: bool = True
    glow: bool = True
    shapes: bool = False
    """Whether teams differ by shape as well as by colour."""
    calm: bool = False
    """Whether nothing should flash or fly about."""

    @staticmethod
    @lru_cache(maxsize=8)
    def named(cell: str, track: str, background: str, *switches: bool) -> "Look":
        usual = Look()
        return Look(
            CELL_COLOURS.get(cell, usual.cell),
            TRACK_COLOURS.get(track, usual.track),
            BACKGROUNDS.get(background, usual.background),
            USUAL_HULL,
            *switches,
        )

    def wearing(self, palette: str, hull: str) -> "Look":
        """With what stars have unlocked. A name that is unknown changes nothing."""
        look = replace(self, hull=hull) if hull in HULLS else self
        if chosen := PALETTES.get(palette):
            return replace(look, cell=chosen.cell, track=chosen.track, background=chosen.background)
        return look

    @property
    def dark(self) -> bool:
        return contrast(self.background, _WHITE) > contrast(self.background, _BLACK)

    @property
    def glows(self) -> bool:
        """Light added to a pale background would only bleach it, and it would blur shapes."""
        return self.glow and self.dark and not self.shapes

    def for_teams(self) -> "Look":
        """Where teams compete, plain cells belong to nobody and must not look like a team."""
        return replace(self, cell=CELL_COLOURS["White"], track=TRACK_COLOURS["Ash"])

    def shape(self, team: str) -> str:
        """The name under which `tokens` has the shape of that team's cells."""
        return team if self.shapes else ""

    def of_states(self, rule: Rule) -> list[Colour]:
        """The colour of each of a rule's states, from 0."""
        if isinstance(rule, TableRule):
            return [self.background, *(self.visible(one, 1.6) for one in rule.colours.values())]
        if rule.wired:
            return [self.background, *(self.visible(one, 3) for one in _WIRED)]
        ages = (state / max(1, rule.states - 3) for state in range(rule.states - 2))
        higher = [self._ember(round(age * _EMBER_SHADES) / _EMBER_SHADES) for age in ages]
        return [self.background, self.visible(self.cell, 8), *higher]

    def _ember(self, age: float) -> Colour:
        return mix(self.visible(mix(*_EMBERS, age), 3), self.background, 0.5 * age)

    def visible(self, colour: Colour, least: float = 4.5) -> Colour:
        """`colour`, lightened or darkened until it stands out from the background."""
        away = _WHITE if self.dark else _BLACK
        shades = (mix(colour, away, step / 20) for step in range(21))
        return next((shade for shade in shades if contrast(shade, self.background) >= least), away)


def cooled(colour: Colour, age: float) -> Colour:
    """A track's hue drifts towards violet as its age goes from 0 to 1."""
    hue, saturation, value = colorsys.rgb_to_hsv(*colour)
    hue += age * max(-_MOST_DRIFT, min((_VIOLET - hue + 0.5) % 1 - 0.5, _MOST_DRIFT))
    red, green, blue = map(
        round, colorsys.hsv_to_rgb(hue % 1, min(1, saturation * (1 + age / 4)), value)
    )
    return red, green, blue


def mix(start: Colour, end: Colour, share: float) -> Colour:
    (red, green, blue), (r, g, b) = start, end
    return (
        round(red + (r - red) * share),
        round(green + (g - green) * share),
        round(blue + (b - blue) * share),
    )


@lru_cache(maxsize=1024)
def contrast(first: Colour, second: Colour) -> float:
    """The ratio of two colours' luminances, from 1 to 21."""
    low, high = sorted((_luminance(first), _luminance(second)))
    return (high + 0.05) / (low + 0.05)


def _luminance(colour: Colour) -> float:
    red, green, blue = (float((part / 255) ** 2.2) for part in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
