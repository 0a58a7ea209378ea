"""Seeing what a board is doing: the lens, the census, its ending and its past."""
