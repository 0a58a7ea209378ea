"""Choosing a pattern from the library or from a folder."""
