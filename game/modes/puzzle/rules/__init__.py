"""Placing pieces, judging the run that follows, and checking that a level is sound."""
