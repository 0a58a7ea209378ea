"""The screens around a match of two sides: its setup, its frame and its result."""
