"""Many generations of the infinite plane at a go, stepping only where something is happening.

The plane is cut into patches of 48 x 48. With a halo of 8 squares on every side a patch is 64 words
that need nothing else for 8 generations. A patch whose halo and all are as they were 8 generations
ago will stay so, and is skipped: still lifes and blinkers cost nothing.
"""

from collections.abc import Callable, Sequence

import numpy as np

from game.engine import kernel
from game.engine.keys import ROW, Ints, distinct, from_keys, places, to_keys
from game.engine.rule import Rule
from game.engine.space import check_room
from game.engine.squares import WORD, Squares, Words

HALO = 8
"""In squares, and so also the generations in a leap."""

Stepper = Callable[[Words], None]
"""Takes `[layer, row]`, a strip of the plane that is one word wide, `HALO` generations on."""

_SIDE = WORD - 2 * HALO
_MOST_AT_ONCE = 216
_SHIFT, _ACROSS = np.uint64(HALO), np.uint64(_SIDE)
_OWN = np.uint64((1 << _SIDE) - 1 << HALO)
_EDGE = (1 << HALO) - 1
_BITS_FACING = np.array([[_EDGE << HALO], [_OWN], [_EDGE << _SIDE]], np.uint64)
_BANDS = np.array([0, HALO, _SIDE - HALO])
_AROUND = np.array([[dy * ROW + dx] for dy in (-1, 0, 1) for dx in (-1, 0, 1)])

# A patch is gathered in blocks of `HALO` rows: the last from above, its own, the first from below.
_BLOCKS = _SIDE // HALO
_BLOCK = np.array([_BLOCKS - 1, *range(_BLOCKS), 0])
_BLOCK_FROM = np.array([0, *[3] * _BLOCKS, 6]) + np.arange(3)[:, None]

# Words and patches are both made of 16-square pieces.
_PIECE = np.dtype("<u2")
_IN_WORD, _IN_PATCH = WORD // 16, _SIDE // 16


class ByKernel:
    """The stepper for a rule that has a kernel, with no plugins.

    It lays the patches side by side, so that each generation can leave out the rows gone stale.
    """

    def __init__(self, rule: Rule, generation: int) -> None:
        self._rule = rule
        self._kernels = [rule.at(generation + n).kernel for n in range(HALO)]
        self._words = kernel.aligned(2 + len(rule.digits), _MOST_AT_ONCE * WORD)

    def __call__(self, strip: Words) -> None:
        patches = strip.reshape(len(strip), -1, WORD)
        count = patches.shape[1]
        stride = count + -count % kernel.LINE
        table = self._words[: len(strip), : WORD * stride].reshape(len(strip), WORD, stride)
        table[..., :count] = patches.swapaxes(1, 2)
        cells, *digits, spare = self._words[:, : WORD * stride]
        for compute in self._kernels:
            frame = kernel.Frame(cells, stride)
            cells, spare, *digits = (words[stride:-stride] for words in (cells, spare, *digits))
            compute(frame, [spare if digits else cells])
            if digits:
                born, after = self._rule.with_states(spare, digits)
                after[0] |= cells ^ (cells & born)
                for words, new in zip((cells, *digits), (born, *after), strict=True):
                    words[:] = new
        patches[..., HALO:-HALO] = table[:, HALO:-HALO, :count].swapaxes(1, 2)


class Patches:
    """`_rows` is `[layer, slot, row]`. Slot 0 is empty, and stands in for every missing patch."""

    def __init__(self, layers: Sequence[Squares], step: Stepper) -> None:
        self._step = step
        self._keys = np.zeros(0, np.int64)
        self._slots = np.zeros(1, np.int64)
        self._rows = np.zeros((len(layers), 1, _SIDE), np.uint64)
        self._awake = self._loaded(layers)

    @property
    def asleep(self) -> bool:
        """Whether no leap will ever change it again."""
        return not len(self._awake)

    def leap(self) -> None:
        keys = self._awake
        around = self._slots_of(keys + _AROUND)
        sources = (around * _BLOCKS).T.take(_BLOCK_FROM, axis=1) + _BLOCK
        blocks = self._rows.reshape(len(self._rows), -1, HALO)
        rows = np.empty((len(blocks), len(keys), _SIDE), np.uint64)
        for some in kernel.strips(len(keys), _MOST_AT_ONCE):
            west, centre, east = (blocks.take(sources[some, n], 1, mode="clip") for n in range(3))
            centre |= np.right_shift(west, _ACROSS, west)
            centre |= np.left_shift(east, _ACROSS, east)
            self._step(centre.reshape(len(blocks), -1))
            own = centre.reshape(len(blocks), -1, WORD)[..., HALO:-HALO]
            np.bitwise_and(own, _OWN, rows[:, some])
        self._awake = self._changed(keys, around[len(_AROUND) // 2], rows)

    def layers(self) -> list[Squares]:
        columns, rows = from_keys(self._keys)
        layers = []
        for layer in self._rows[:, self._slots[:-1]]:
            patch, row = np.nonzero(layer)
            keys = to_keys(columns[patch], rows[patch] * _SIDE + row)
            cut = Squares(keys, layer[patch, row] >> _SHIFT)
            layers.append(_regrouped(cut, _IN_PATCH, _IN_WORD))
        return layers

    def _loaded(self, layers: Sequence[Squares]) -> Ints:
        """Take in the first generation, and return the keys of the patches that it wakes."""
        cut = [_regrouped(squares, _IN_WORD, _IN_PATCH) for squares in layers]
        homes = [to_keys(x, y // _SIDE) for x, y in (from_keys(part.keys) for part in cut)]
        keys = distinct(*homes)
        rows = np.zeros((len(layers), len(keys), _SIDE), np.uint64)
        for layer, part, home in zip(rows, cut, homes, strict=True):
            layer[places(keys, home), from_keys(part.keys)[1] % _SIDE] = part.words << _SHIFT
        return self._changed(keys, self._slots_of(keys), rows)

    def _changed(self, keys: Ints, slots: Ints, rows: Words) -> Ints:
        """Store new rows. Returns the keys of the patches that have a change within their halo."""
        flips = self._rows.take(slots, axis=1)
        flips ^= rows
        flips = flips[0] if len(flips) == 1 else np.bitwise_or.reduce(flips)
        top, anywhere, bottom = bands = np.bitwise_or.reduceat(flips, _BANDS, axis=1).T
        anywhere |= top | bottom
        if len(new := np.logical_and(slots == 0, anywhere).nonzero()[0]):
            slots[new] = self._added(keys[new])
        self._rows[:, slots] = rows
        felt = bands[:, None] & _BITS_FACING != 0
        return distinct((keys + _AROUND)[felt.reshape(len(_AROUND), -1)])

    def _slots_of(self, keys: Ints) -> Ints:
        return self._slots.take(places(self._keys, keys))

    def _added(self, keys: Ints) -> Ints:
        slots = np.arange(len(self._slots), len(self._slots) + len(keys))
        if slots[-1] >= self._rows.shape[1]:
            check_room(int(slots[-1]) * _SIDE)
            self._rows = np.pad(self._rows, ((0, 0), (0, slots[-1]), (0, 0)))
        keys = np.concatenate([self._keys, keys])
        order = keys.argsort(kind="stable")
        self._keys = keys[order]
        self._slots = np.concatenate([np.concatenate([self._slots[:-1], slots])[order], [0]])
        return slots


def _regrouped(squares: Squares, pieces: int, wanted: int) -> Squares:
    """From words that are each that many pieces of a row, words that are each `wanted` pieces."""
    table = squares.words.astype("<u8", copy=False).view(_PIECE).reshape(-1, _IN_WORD)
    word, piece = np.nonzero(table)
    columns, rows = from_keys(squares.keys[word])
    columns, place = np.divmod(columns * pieces + piece, wanted)
    bits = table[word, piece].astype(np.uint64) << (16 * place).astype(np.uint64)
    return Squares.of_words(to_keys(columns, rows), bits)
