"""The editor's controls, beside those of any workbench."""

from game.screens.controls import function_key, letter

TEST = function_key("test", "F5", "T", "Test", "Test the level, and come back")
FIGURE = letter("next shape", "L", "Shape", "Pencil, line, rectangle, solid rectangle or fill")
MIRROR = letter("next mirror", "M", "Mirror", "Change the mirror")
