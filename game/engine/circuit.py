"""Any truth table as bitwise operations, which run alike on arrays of words and on integers."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

Circuit = Callable[..., Any]
"""It takes one argument for each input."""

_NEVER, _ALWAYS = "(x0 ^ x0)", "~(x0 ^ x0)"


def compiled(table: Sequence[bool]) -> Circuit:
    """The table has an answer for each number whose bit `n` is input `n`.

    It becomes a decision diagram, in which each gate picks one of two earlier results by one
    input. That is written out as Python, since a call for each gate would be several times slower.
    """
    gates: list[tuple[str, str, str]] = []

    @cache
    def result(answers: tuple[bool, ...]) -> str:
        if len(answers) == 1:
            return _ALWAYS if answers[0] else _NEVER
        half = len(answers) // 2
        off, on, bit = answers[:half], answers[half:], f"x{half.bit_length() - 1}"
        if off == on:
            return result(off)
        if all(on) and not any(off):
            return bit
        if any(off) and not all(off) and all(a != b for a, b in zip(off, on, strict=True)):
            gates.append((f"{bit} ^ {result(off)}", result(off), ""))
        else:
            gates.append((_gate(bit, result(off), result(on)), result(off), result(on)))
        return f"g{len(gates)}"

    last = result(tuple(table))
    last_use = {name: n for n, (_, *used) in enumerate(gates, 1) for name in used if "g" in name}
    lines = [f"def circuit({', '.join(f'x{n}' for n in range(len(table).bit_length() - 1))}):"]
    for number, (formula, *_) in enumerate(gates, 1):
        # Arrays that are let go at once are reused, and so stay in the cache.
        spent = (f"; del {name}" for name, until in last_use.items() if until == number)
        lines.append(f"    g{number} = {formula}{''.join(spent)}")
    made: dict[str, Circuit] = {}
    exec("\n".join([*lines, f"    return {last}"]), made)
    return made["circuit"]


def _gate(bit: str, off: str, on: str) -> str:
    if off == _NEVER:
        return f"{bit} & {on}"
    if on == _ALWAYS:
        return f"{bit} | {off}"
    if on == _NEVER:
        return f"~{bit}" if off == _ALWAYS else f"{off} & {bit} ^ {off}"
    return f"~{bit} | {on}" if off == _ALWAYS else f"({off} ^ {on}) & {bit} ^ {off}"
