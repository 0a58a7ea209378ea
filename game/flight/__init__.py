"""Ships that fly over a Life board, fire bolts at it and plant patterns on it.

A game keeps a `World` in its state, calls `rules` to change it, and decides what each `Event`
is worth. Nothing here knows of waves or of a score, and red and blue are treated alike.
"""
