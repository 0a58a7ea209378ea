"""Sandbox: a board that the player may change in any way, and the wall levels."""

from game.modes.description import Mode

MODE = Mode("Sandbox")
