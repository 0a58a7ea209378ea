"""Timing, and one line for each figure that says whether it meets its target."""

import tracemalloc
from collections.abc import Callable
from math import inf
from time import perf_counter


def race(*runners: Callable[[], object], rounds: int = 9) -> list[float]:
    """Each runner's best time. They take turns, so that a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in runners]
    for _ in range(rounds):
        for runner, taken in zip(runners, times, strict=True):
            start = perf_counter()
            runner()
            taken.append(perf_counter() - start)
    return [min(taken) for taken in times]


def peak(runner: Callable[[], object]) -> int:
    """The most bytes that it has allocated at once."""
    tracemalloc.start()
    runner()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def report(what: str, value: float, unit: str, least: float = 0, most: float = inf) -> bool:
    met = least <= value <= most
    limits = [f"at least {least:.3g}"] * (least > 0) + [f"at most {most:.3g}"] * (most < inf)
    verdict = "ok    " if met else "MISSED"
    print(f"{verdict} {what}: {value:.3g} {unit} ({', '.join(limits)})", flush=True)
    return met
