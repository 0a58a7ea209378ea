"""Boards typed as text, one glyph a square."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from game.engine import CELL, EMPTY, LIFE, BadInput, Board, Plugin, Rule, states
from game.formats import arguments, runs
from game.formats.level import Level
from game.plugins import registry

_OTHER_CELLS = "O*X"
_TYPOS = {
    EMPTY: " ,_-:·\t",
    CELL: "01x°●■\u043e\u03bf",
    "#": "3=|Ww█♯",
    "@": "2&aQ",
    "+": "*=#oOxX",
}
"""What a person who meant each glyph may have typed."""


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
    setting = arguments.setting(rule, edge, plugins, seed)
    text = arguments.checked(picture, str, "a picture is text (for an array, use from_array)")
    drawn = read(text, rule=setting.rule, plugins=setting.plugins)
    return replace(setting, marks=drawn.marks, box=drawn.box).board()


def read(
    text: str, first_line: int = 1, rule: Rule = LIFE, plugins: Iterable[Plugin] = ()
) -> Level:
    """A picture on the infinite plane. Its indent, and blank space around it, do not count."""
    symbols = glyphs(rule, plugins)
    typed = {digit: glyph for digit, glyph in states.TYPED.items() if glyph in symbols}
    if not (drawn := rows(text.translate(str.maketrans(typed)), symbols, first_line)):
        raise BadInput("the picture is empty")
    return Level(*runs.decode(drawn, symbols), rule=rule)


def rows(text: str, symbols: Mapping[str, str], first_line: int) -> str:
    """A picture in those symbols, as run-length text."""
    drawn = trimmed(text)
    check_symbols(drawn, symbols, "\n", first_line)
    return drawn.strip("\n").replace("\n", "$")


def unspaced(text: str) -> str:
    """Without its spaces, if one stands between every two squares and nowhere else."""
    drawn = trimmed(text)
    return (
        drawn.replace(" ", "") if re.fullmatch(r"(?:(?:\S(?: \S)*+)?+\n)*+", f"{drawn}\n") else text
    )


def trimmed(text: str) -> str:
    """Without the indent that all its rows share, or spaces at their ends."""
    lines = [line.rstrip() for line in text.splitlines()]
    indent = min((len(line) - len(line.lstrip(" \t")) for line in lines if line), default=0)
    return "\n".join(line[indent:] for line in lines)


def glyphs(rule: Rule = LIFE, plugins: Iterable[Plugin] = ()) -> dict[str, str]:
    """The glyph that each typed symbol stands for. `plugins` may be some that are not installed."""
    layers = *registry.drawable_layers(), *(layer for one in plugins for layer in one.layers)
    own = *(layer.glyph for layer in layers), *map(states.glyph_of, range(2, rule.states))
    return dict.fromkeys(CELL + _OTHER_CELLS, CELL) | {glyph: glyph for glyph in own if glyph}


def check_symbols(text: str, symbols: Mapping[str, str], also: str, first_line: int) -> None:
    """Refuse `text` if it holds anything but `symbols` and the characters in `also`."""
    if stray := re.search(f"[^{re.escape(EMPTY + also + ''.join(symbols))}]", text):
        line = first_line + text.count("\n", 0, stray.start())
        known = [EMPTY, *(g for g in dict.fromkeys(symbols.values()) if not states.state_of(g))]
        guesses = stray[0].swapcase(), *(g for g, typos in _TYPOS.items() if stray[0] in typos)
        guess = next((g for g in guesses if g in known), None)
        advice = f"did you mean {guess!r}? The" if guess else "the"
        raise BadInput(
            f"line {line}: {stray[0]!r} is not a glyph; {advice} glyphs are {' '.join(known)}"
        )
