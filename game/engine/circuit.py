"""Any rule as bitwise operations, which run alike on arrays of words and on Python's integers."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

Bits = Any
_NEVER, _ALWAYS = 0, 1


class Circuit:
    """A decision diagram. Each gate looks at one square, and picks one of two earlier results."""

    def __init__(self, table: Sequence[bool]) -> None:
        """The table has an answer for each 3 x 3 block, in which square `n` is bit `n`."""
        self._gates: list[tuple[Callable[[Bits, Bits, Bits], Bits], int, int, int]] = []

        @cache
        def result(answers: tuple[bool, ...]) -> int:
            if len(answers) == 1:
                return _ALWAYS if answers[0] else _NEVER
            half = len(answers) // 2
            dead, alive = result(answers[:half]), result(answers[half:])
            if dead == alive:
                return dead
            self._gates.append((_gate(dead, alive), half.bit_length() - 1, dead, alive))
            return len(self._gates) + _ALWAYS

        self._last = result(tuple(table))

    def __call__(self, squares: Sequence[Bits]) -> Bits:
        nothing = squares[0] ^ squares[0]
        results = [nothing, ~nothing]
        for gate, square, dead, alive in self._gates:
            results.append(gate(squares[square], results[dead], results[alive]))
        return results[self._last]


def _gate(dead: int, alive: int) -> Callable[[Bits, Bits, Bits], Bits]:
    if dead == _NEVER:
        return lambda square, _, then: square & then
    if alive == _ALWAYS:
        return lambda square, otherwise, _: square | otherwise
    return lambda square, otherwise, then: (otherwise ^ then) & square ^ otherwise
