"""Cutting rectangles out of rectangles."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from pygame import Rect

GAP = 6


def cut_top(area: Rect, height: int, gap: int = GAP) -> Rect:
    """Take a strip off the top of `area`, which shrinks."""
    strip = Rect(area.left, area.top, area.width, height)
    area.update(area.left, strip.bottom + gap, area.width, area.height - height - gap)
    return strip


def cut_bottom(area: Rect, height: int, gap: int = GAP) -> Rect:
    strip = Rect(area.left, area.bottom - height, area.width, height)
    area.height -= height + gap
    return strip


def cut_left(area: Rect, width: int, gap: int = GAP) -> Rect:
    strip = Rect(area.left, area.top, width, area.height)
    area.update(strip.right + gap, area.top, area.width - width - gap, area.height)
    return strip


def cut_right(area: Rect, width: int, gap: int = GAP) -> Rect:
    strip = Rect(area.right - width, area.top, width, area.height)
    area.width -= width + gap
    return strip


def columns(area: Rect, count: int, gap: int = GAP) -> list[Rect]:
    edges = [area.left + (area.width + gap) * n // count for n in range(count + 1)]
    return [Rect(a, area.top, b - a - gap, area.height) for a, b in pairwise(edges)]


def weighted_columns(area: Rect, weights: Sequence[int]) -> list[Rect]:
    edges = [area.left + area.width * n // sum(weights) for n in accumulate(weights, initial=0)]
    return [Rect(a, area.top, b - a, area.height) for a, b in pairwise(edges)]


def cut_grid(area: Rect, count: int, across: int, height: int, gap: int = GAP) -> list[Rect]:
    """Take `count` places, in rows of `across`, off the top of `area`."""
    rows = [cut_top(area, height, gap) for _ in range(0, count, across)]
    return [place for row in rows for place in columns(row, across, gap)][:count]


def centred(area: Rect, width: int, height: int) -> Rect:
    rect = Rect(0, 0, width, height)
    rect.center = area.center
    return rect
