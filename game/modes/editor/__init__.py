"""The editor, which makes levels for any mode. What each adds to it is its `Editing`."""

from game.modes.description import Mode

MODE = Mode("Editor")
