"""A board on screen, the tools that draw on it, and the controls around it."""
