"""Raid's rules: whole numbers, fixed ticks, and no pygame."""
