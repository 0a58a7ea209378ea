"""Places on a lattice as single integers, which sort in reading order and add like vectors."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]

ROW = 1 << 28
"""The key of one step down. One step east is 1."""
_COLUMN_BITS = ROW.bit_length() - 1


def to_keys(columns: Ints, rows: Ints) -> Ints:
    return (rows << _COLUMN_BITS) + columns


def from_keys(keys: Ints) -> tuple[Ints, Ints]:
    rows = (keys + ROW // 2) >> _COLUMN_BITS
    return keys - (rows << _COLUMN_BITS), rows


def places(keys: Ints, wanted: Ints) -> Ints:
    """Where each wanted key is among the sorted `keys`; one that is missing gets `len(keys)`."""
    found = keys.searchsorted(wanted)
    if len(keys):
        found[keys.take(found, mode="clip") != wanted] = len(keys)
    return found


def distinct(*parts: Ints) -> Ints:
    """Many times faster than `np.unique`, which hashes, on keys that are nearly in order."""
    keys = np.concatenate(parts)
    keys.sort(kind="stable")
    first = np.empty(len(keys), np.bool_)
    first[:1] = True
    np.not_equal(keys[1:], keys[:-1], first[1:])
    return keys[first]
