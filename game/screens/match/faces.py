"""The players' faces, which are made of cells, and what the bots say at the end."""

from collections.abc import Collection
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.rules.match import Side
from game.session.bot import BOTS
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import columns, cut_bottom


class Mood(IntEnum):
    SAD = -1
    CALM = 0
    HAPPY = 1

    @staticmethod
    def of(side: int, leader: int | None) -> "Mood":
        return Mood.CALM if leader is None else Mood.HAPPY if leader == side else Mood.SAD


class Character(NamedTuple):
    picture: str
    """Rows, with spaces between: `o` is in its side's colour, `+` is white, and `x` is gold."""
    on_winning: str = ""
    on_losing: str = ""

    def remark(self, mood: Mood) -> str:
        return {Mood.HAPPY: self.on_winning, Mood.SAD: self.on_losing}.get(mood, "")


_SIDE = 13
_PERSON = Character(
    "....ooooo.... ..ooooooooo.. .ooooooooooo. .o+++++++++o. oo++.+++.++oo oo++.+++.++oo "
    "oo+++++++++oo .ooooooooooo. .ooooooooooo. .ooooooooooo. .ooooooooooo. ..ooooooooo.. "
    "....ooooo...."
)
CHARACTERS = {
    "rookie": Character(
        "....xx.xx.... ......x...... ...ooooooo... ..ooooooooo.. .o+++ooo+++o. .o+.+ooo+.+o. "
        ".o+++ooo+++o. .ooooooooooo. .ooooooooooo. .ooooooooooo. ..ooooooooo.. ...ooooooo... "
        ".............",
        "I won? I won!",
        "Oh! Is it over already?",
    ),
    "scout": Character(
        "o...........o oo.........oo ooooooooooooo xxxxxxxxxxxxx .ooooooooooox .o+..ooo+..ox "
        ".o+++ooo+++o. .ooooooooooo. .ooooooooooo. .ooooooooooo. ..ooooooooo.. ...ooooooo... "
        ".....ooo.....",
        "Point and shoot. Who needs a plan?",
        "Perhaps I should have looked first.",
    ),
    "tactician": Character(
        "......x...... ......o...... .ooooooooooo. .xxxxxoxxxxx. ox+++xxx+++xo ox+.+xox+.+xo "
        "oxxxxxoxxxxxo .ooooooooooo. .ooooooooooo. .ooooooooooo. .ooooooooooo. .ooooooooooo. "
        "....o...o....",
        "Just as I calculated.",
        "That was not in my forecast.",
    ),
    "veteran": Character(
        "....xxxxx.... ..xxxx+xxxx.. .xxxxxxxxxxx. xxxxxxxxxxxxx .o.....ooooo. .oo...o.++.o. "
        ".oo...oo+.oo. .ooooooooooo. .ooooooooooo. +ooooooooooo+ ++ooooooooo++ .++ooooooo++. "
        "..+++++++++..",
        "Patience wins. It always has.",
        "Well fought. I mean that.",
    ),
    "master": Character(
        "x..x..x..x..x xx.xx.x.xx.xx .xxxxxxxxxxx. .ooooooooooo. .o..ooooo..o. .o++.ooo.++o. "
        ".oo++ooo++oo. .ooooooooooo. .ooooooooooo. .ooooooooooo. ..ooooooooo.. ...ooooooo... "
        "x....ooo....x",
        "I saw this six moves ago.",
        "The crown is yours. For now.",
    ),
}
_MOUTHS = {
    Mood.HAPPY: ((3, 8), (4, 9), (5, 10), (6, 10), (7, 10), (8, 9), (9, 8), (5, 9), (6, 9), (7, 9)),
    Mood.CALM: tuple((x, 9) for x in range(4, 9)),
    Mood.SAD: ((4, 10), (5, 9), (6, 9), (7, 9), (8, 10)),
}


def character(name: str) -> Character:
    """Any name but a bot's is a person's."""
    return CHARACTERS.get(name.lower(), _PERSON)


def draw_face(
    canvas: Canvas, rect: Rect, name: str, colour: theme.Colour, mood: Mood = Mood.CALM
) -> None:
    square = max(1, canvas.px(min(rect.size)) // _SIDE)
    canvas.image(_face(character(name).picture, square, colour, mood), rect.center)


@lru_cache(maxsize=64)
def _face(picture: str, square: int, colour: theme.Colour, mood: Mood) -> Surface:
    image = Surface((_SIDE * square,) * 2, pygame.SRCALPHA)
    inks = {"o": colour, "+": theme.TEXT, "x": theme.FOCUS}
    if colour == theme.FAINT:
        inks = dict.fromkeys(inks, colour)
    side = square - (square >= 6)
    for y, row in enumerate(picture.split()):
        for x, glyph in enumerate(row):
            if glyph in inks and (x, y) not in _MOUTHS[mood]:
                image.fill(inks[glyph], (x * square, y * square, side, side))
    return image


def draw_bots(beaten: Collection[str], canvas: Canvas, rect: Rect) -> None:
    """All five in a row, as trophies."""
    for bot, place in zip(BOTS, columns(rect, len(BOTS), 2), strict=True):
        ink, name = theme.TEXT if bot in beaten else theme.FAINT, cut_bottom(place, 16, 2)
        canvas.text(bot.title(), name.center, 13, ink, "center", width=name.width)
        colour = Side.RED.team.colour if bot in beaten else theme.FAINT
        draw_face(canvas, place, bot, colour, Mood.SAD if bot in beaten else Mood.HAPPY)
