"""PNG pictures and animated GIFs of a board. They need no window, and no pygame."""

import io
from collections import deque
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice, repeat
from math import gcd
from operator import and_

import numpy as np
from PIL import Image

from game.engine import BadInput, Board, Box, Edge, Plane, progress
from game.view import hexagons, tokens
from game.view.inks import Bytes, inks_for
from game.view.look import Look
from game.view.tracks import HOTTEST, Tracks

MOST_FRAMES, FRAME_MS = 300, 70
_PNG_SIDE, _GIF_SIDE, _CLOSEST = 2048, 720, 16
"""In pixels: the longest side of each kind of image, and of a square."""
_MARGIN = 4
_GAPS_FROM = 4
_STRIDES_TRIED = 4
_LOOK_AHEAD, _LOOK_AHEAD_WORDS = 1000, 1 << 24
"""How far a short run is followed in search of a period: in generations, and in words stepped."""


def png(
    board: Board,
    look: Look,
    tracks: Tracks | None,
    window: Box | None = None,
    longest: int = _PNG_SIDE,
) -> bytes:
    file = io.BytesIO()
    _image(board, look, tracks, window or _window([board]), longest).save(file, "PNG")
    return file.getvalue()


def gif(
    board: Board,
    generations: int,
    look: Look,
    tracks: Tracks,
    window: Box | None = None,
    *,
    frame_ms: int = FRAME_MS,
    follow: bool = False,
) -> bytes:
    """From `board` to that many generations later. An oscillator finishes its period, and so loops.

    A long run skips some generations between frames. With `follow`, the window travels with the
    pattern.
    """
    if board.vast:
        raise BadInput("the pattern is too vast for a GIF; a PNG can show it")
    period = _period(board, generations, window)
    if period:
        length = generations + -generations % period
        tracks, last = _looping_tracks(board, period, tracks), length - 1
        # A step that shares a factor with the period would never show some of the phases.
        stride = min(_strides(length), key=lambda n: (gcd(n, period), length % n))
    else:
        stride, last = _stride(board, generations), generations

    def shown(tracks: Tracks | None, lap: int) -> Iterator[Board]:
        for n, now in enumerate(_run(board, last + 1, lap)):
            if n % stride == 0 or (n == last and not period):
                yield now
            if tracks:
                tracks.record(now)

    windows: Iterable[Box]
    if follow and not board.bounded:
        windows = _travelling([_window([now]) for now in shown(None, 2)])
    else:
        windows = repeat(window or board.limits or _window(shown(None, 2)))
    pairs = zip(shown(tracks, 3), windows, strict=False)
    frames = (_image(now, look, tracks, box, _GIF_SIDE) for now, box in pairs)
    file = io.BytesIO()
    next(frames).save(
        file, "GIF", save_all=True, append_images=frames, duration=frame_ms, loop=0, optimize=False
    )
    return file.getvalue()


def _run(board: Board, count: int, lap: int) -> Iterator[Board]:
    """That many generations, as one of the four passes that making a GIF takes."""
    for n, now in enumerate(islice(board.generations(), count)):
        progress.report(lap + n / count, 4)
        yield now


def _period(board: Board, generations: int, window: Box | None) -> int | None:
    """The period of the board, or of what the window shows of it, if it is an oscillator."""
    if not (generations and all(plugin.steady for plugin in board.plugins)):
        return None
    affordable = _LOOK_AHEAD_WORDS // max(1, len(board.cells.words))
    longest = max(generations + 1, min(_LOOK_AHEAD, affordable))
    if window:
        # Something may yet fly in, so the view must go on repeating for the whole run.
        views = [_digest(now, window) for now in _run(board, 2 * longest, 0)]
        for period in range(1, longest + 1):
            end = max(generations + 1, 2 * period)
            if views[period:end] == views[: end - period]:
                return period
        return None
    first = _digest(board)
    for period, now in enumerate(_run(board.step(), longest, 0), 1):
        if now.population == board.population and _digest(now) == first:
            return None if period > generations + 1 and _goes_round(board, period) else period
    return None


def _digest(board: Board, window: Box | None = None) -> int:
    box = window or board.box
    parts = (plane.squares().within(box) for plane in board.glyph_planes().values())
    return hash(tuple((part.keys.tobytes(), part.words.tobytes()) for part in parts))


def _goes_round(board: Board, period: int) -> bool:
    """A spaceship on a torus comes back too, but is no reason to make a run longer."""
    if board.edge is not Edge.WRAP:
        return False
    boxes = (now.cells.squares().bounds() for now in islice(board.generations(), period))
    crossed = reduce(Box.joined, boxes)
    return crossed.width == board.box.width or crossed.height == board.box.height


def _looping_tracks(board: Board, period: int, tracks: Tracks) -> Tracks:
    """Tracks as they are after many periods. Longer ones would cool on a cycle of their own."""
    looping = Tracks(tracks.hottest, permanent=tracks.permanent)
    for _ in range(-(-looping.length // period)):
        for now in _run(board, period, 1):
            looping.record(now)
    return looping


def _strides(generations: int) -> range:
    """The steps between frames to choose from."""
    least = -(-generations // MOST_FRAMES) or 1
    return range(least, least + _STRIDES_TRIED)


def _stride(board: Board, generations: int) -> int:
    """The step that freezes least of what oscillates at the end of the run."""
    if generations <= MOST_FRAMES:
        return 1
    end = deque(_run(board, generations + 1, 1), maxlen=1)[0]
    return min(_strides(generations), key=lambda n: _frozen(end, n) + _frozen(end.step(), n))


def _frozen(board: Board, stride: int) -> int:
    """The cells that would be in several frames running, though they die in between."""

    def lasting(step: int) -> Plane:
        boards = islice(board.generations(), 0, 4 * stride + 1, step)
        return reduce(and_, (now.cells for now in boards))

    return len(lasting(stride) - lasting(1))


def _window(boards: Iterable[Board]) -> Box:
    """What shows all of every one of those boards."""
    boxes = (board.box if board.bounded else board.box.grown(_MARGIN) for board in boards)
    return reduce(Box.joined, boxes)


def _travelling(boxes: list[Box]) -> list[Box]:
    """Windows of one size that hold those boxes, and move at an even pace."""
    corners = np.array([box[:2] for box in boxes])
    moves = np.rint(np.linspace(0, corners[-1] - corners[0], len(boxes))).astype(np.int64).tolist()
    moved = (
        Box(x - dx, y - dy, *size) for (x, y, *size), (dx, dy) in zip(boxes, moves, strict=True)
    )
    x, y, width, height = reduce(Box.joined, moved)
    return [Box(x + dx, y + dy, width, height) for dx, dy in moves]


def _image(board: Board, look: Look, tracks: Tracks | None, box: Box, longest: int) -> Image.Image:
    span = max(box.width + box.height // 2 * board.rule.hexagonal, box.height)
    shrink = 1 << ((span - 1) // longest).bit_length()
    side = max(1, min(longest // span, _CLOSEST))
    x, y = box.x - box.x % shrink, box.y - box.y % shrink
    box = Box(x, y, *(end + -end % shrink for end in (box.right - x, box.bottom - y)))

    inks = inks_for(
        look, tuple(board.layers), board.rule, tracks.hottest if tracks else HOTTEST, False
    )
    squares = inks.of(board, tracks, box, shrink)
    if board.rule.hexagonal:
        pixels = _as_hexagons(squares, side)
    else:
        pixels = squares.repeat(side, axis=0).repeat(side, axis=1)
    if side >= _GAPS_FROM and not board.rule.hexagonal:
        gaps = np.tile(tokens.cell(side) < 0.5, (box.height, box.width))
        pixels[gaps & inks.cells_in(pixels)] = 0
    image = Image.fromarray(pixels)
    image.putpalette(bytes(np.array(inks.far_palette if shrink > 1 else inks.palette, np.uint8)))
    return image


def _as_hexagons(squares: Bytes, side: int) -> Bytes:
    (height, width), step = squares.shape, int(hexagons.pitch(side))
    layout = hexagons.layout((width + height // 2 + 2) * side, (height + 2) * step, side)
    around = np.zeros(layout.size[::-1], np.uint8)
    around[3:, height // 2 + 2 :][:height, :width] = squares
    pixels = around.take(layout.cells)
    if side >= hexagons.SHAPED_FROM:
        pixels[hexagons.cover(side, 1).take(layout.within) < 0.75] = 0
    return pixels
