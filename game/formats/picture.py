"""Boards typed as text, one glyph a square."""

import re
from collections.abc import Iterable
from dataclasses import replace
from textwrap import dedent

from game.engine import CELL, EMPTY, BadInput, Board, Edge, Plugin, Rule
from game.formats import runs
from game.formats.level import Level
from game.plugins import registry

_OTHER_CELLS = "O*X"


def from_picture(
    picture: str,
    *,
    rule: str = "B3/S23",
    edge: str = "infinite",
    plugins: Iterable[Plugin] = (),
    seed: int = 0,
) -> Board:
    """The board that `picture` shows, with its top left square at (0, 0).

    A plugin's glyph switches that plugin on; `plugins` adds others, or gives their settings.
    """
    level = read(picture)
    return replace(
        level,
        rule=Rule.parse(rule),
        edge=Edge.parse(edge),
        plugins=(*level.plugins, *plugins),
        seed=seed,
    ).board()


def read(text: str, first_line: int = 1) -> Level:
    """A picture on the infinite plane. Its indent, and blank space around it, do not count."""
    drawn = dedent("\n".join(line.rstrip() for line in text.splitlines()))
    check_symbols(drawn, "\n", first_line)
    rows = drawn.strip("\n")
    if not rows:
        raise BadInput("the picture is empty")
    return Level(*runs.decode(rows.replace("\n", "$"), glyphs()))


def glyphs() -> dict[str, str]:
    """The glyph that each typed symbol stands for."""
    symbols = dict.fromkeys(CELL + _OTHER_CELLS, CELL)
    return symbols | {layer.glyph: layer.glyph for layer in registry.drawable_layers()}


def check_symbols(text: str, also: str, first_line: int) -> None:
    """Refuse `text` if it holds anything but glyphs and the characters in `also`."""
    if stray := re.search(f"[^{re.escape(EMPTY + also + ''.join(glyphs()))}]", text):
        line = first_line + text.count("\n", 0, stray.start())
        known = " ".join([EMPTY, *dict.fromkeys(glyphs().values())])
        raise BadInput(f"line {line}: {stray[0]!r} is not a glyph; the glyphs are {known}")
