import tracemalloc
from pathlib import Path

from helpers import STORED

from game.cli import main

LONG = (STORED / "long-puzzle.toml").read_text("utf-8")


def peak(generations):
    Path("a.toml").write_text(LONG.replace("1000", str(generations)))
    tracemalloc.start()
    try:
        assert main(["check", "a.toml", "--random", "--trials", "20"]) == 0
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_checking_a_long_puzzle_takes_no_more_memory_than_a_short_one():
    peak(1)  # What is imported or cached once must not count.
    assert peak(400) < 1.5 * peak(20)
