"""Puzzles: place a few pieces, so that the run meets its goals."""

from game.modes.description import Mode
from game.modes.puzzle.rules import soundness

MODE = Mode("Puzzle", soundness.fault, soundness.solution_fault, soundness.luck)
