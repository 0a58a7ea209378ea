"""Puzzles: place a few pieces, so that the run meets its goals."""

from game.modes.description import Mode
from game.modes.puzzle.rules import validation

MODE = Mode("Puzzle", validation.level_error, validation.solution_error, validation.random_win_rate)
