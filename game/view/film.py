"""PNG pictures and animated GIFs of a board. They need no window, and no pygame."""

import io
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice

import numpy as np
from PIL import Image

from game.engine import Board, Box
from game.formats import progress
from game.view import tokens
from game.view.inks import inks_for
from game.view.look import Look
from game.view.tracks import HOTTEST, Tracks

MOST_FRAMES = 300
_PNG_SIDE, _GIF_SIDE, _CLOSEST = 2048, 720, 16
"""In pixels: the longest side of each kind of image, and of a square."""
_MARGIN = 4
_GAPS_FROM = 4
_FRAME_MS = 70


def png(board: Board, look: Look, tracks: Tracks | None, window: Box | None = None) -> bytes:
    file = io.BytesIO()
    _image(board, look, tracks, window or _window([board]), _PNG_SIDE).save(file, "PNG")
    return file.getvalue()


def gif(
    board: Board, generations: int, look: Look, tracks: Tracks, window: Box | None = None
) -> bytes:
    """From `board` to that many generations later. A long run skips some between frames."""
    stride = -(-generations // MOST_FRAMES) or 1

    def shown(tracks: Tracks | None, lap: int) -> Iterator[Board]:
        for n, now in enumerate(islice(board.generations(), generations + 1)):
            progress.report(lap + n / (generations + 1), 2)
            if n % stride == 0 or n == generations:
                yield now
            if tracks:
                tracks.record(now)

    window = window or board.space.box or _window(shown(None, 0))
    frames = (_image(now, look, tracks, window, _GIF_SIDE) for now in shown(tracks, 1))
    file = io.BytesIO()
    next(frames).save(
        file, "GIF", save_all=True, append_images=frames, duration=_FRAME_MS, loop=0, optimize=False
    )
    return file.getvalue()


def _window(boards: Iterable[Board]) -> Box:
    """What shows all of every one of those boards."""
    boxes = (board.box if board.bounded else board.box.grown(_MARGIN) for board in boards)
    return reduce(Box.joined, boxes)


def _image(board: Board, look: Look, tracks: Tracks | None, box: Box, longest: int) -> Image.Image:
    shrink = 1 << ((max(box.size) - 1) // longest).bit_length()
    side = max(1, min(longest // max(box.size), _CLOSEST))
    x, y = box.x - box.x % shrink, box.y - box.y % shrink
    box = Box(x, y, *(end + -end % shrink for end in (box.right - x, box.bottom - y)))

    inks = inks_for(look, tuple(board.layers), tracks.hottest if tracks else HOTTEST, False)
    pixels = inks.of(board, tracks, box, shrink).repeat(side, axis=0).repeat(side, axis=1)
    if side >= _GAPS_FROM:
        gaps = np.tile(tokens.cell(side) < 0.5, (box.height, box.width))
        pixels[gaps & inks.cells_in(pixels)] = 0
    image = Image.fromarray(pixels)
    image.putpalette(bytes(np.array(inks.far_palette if shrink > 1 else inks.palette, np.uint8)))
    return image
