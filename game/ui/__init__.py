"""Widgets, focus and theme. Nothing here knows about Life."""
