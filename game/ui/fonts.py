"""Text as images. Whatever a string holds, it is shown as text and never interpreted."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

import pygame

from game.ui.theme import Colour

_FALLBACKS = (
    *("dejavusans", "segoeui", "arialunicodems", "notosans", "notosanscjkjp", "yugothic"),
    *("hiraginosans", "microsoftyahei", "malgungothic", "droidsansfallback", "unifont"),
)
_UNASSIGNED = "\uffff"
_PROBE_SIZE = 16


@lru_cache(maxsize=1024)
def render(text: str, size: int, colour: Colour, bold: bool) -> pygame.Surface:
    parts = [(font, font.render(run, True, colour)) for font, run in _runs(text, size, bold)]
    main = _font(_play(bold), size)
    image = pygame.Surface(
        (
            sum(p.get_width() for _, p in parts),
            max(main.get_height(), main.get_linesize(), *(p.get_height() for _, p in parts)),
        ),
        pygame.SRCALPHA,
    )
    x = 0
    for font, part in parts:
        image.blit(part, (x, main.get_ascent() - font.get_ascent()))
        x += part.get_width()
    return image


@lru_cache(maxsize=4096)
def width(text: str, size: int, bold: bool) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, size, bold))


def forget() -> None:
    """Drop the open fonts, which do not outlive `pygame.quit`."""
    _font.cache_clear()


def _runs(text: str, size: int, bold: bool) -> list[tuple[pygame.font.Font, str]]:
    letters = (_source(letter, bold) for letter in unicodedata.normalize("NFC", text))
    return [
        (_font(path, size), "".join(letter for _, letter in run))
        for path, run in groupby(letters, key=lambda pair: pair[0])
    ]


@cache
def _source(letter: str, bold: bool) -> tuple[str, str]:
    """The font file to draw a letter with, and the letter or what stands in for it."""
    if letter.isspace() or not letter.isprintable():
        return _play(bold), " "
    if letter.isascii() or _has(_play(bold), letter):
        return _play(bold), letter
    for path in filter(None, map(pygame.font.match_font, _FALLBACKS)):
        if _has(path, letter):
            return path, letter
    return _play(bold), "?"


def _has(path: str, letter: str) -> bool:
    """A font draws a letter that it lacks just as it draws one that does not exist."""
    font = _font(path, _PROBE_SIZE)
    try:
        images = (font.render(f"|{one}|", False, "white", "black") for one in (letter, _UNASSIGNED))
        return len({pygame.image.tobytes(image, "RGB") for image in images}) == 2
    except (pygame.error, UnicodeError):
        return False


@cache
def _play(bold: bool) -> str:
    return str(files("fontpkg_play") / "files" / f"Play-{'Bold' if bold else 'Regular'}.ttf")


@lru_cache(maxsize=64)
def _font(path: str, size: int) -> pygame.font.Font:
    return pygame.font.Font(path, size)
