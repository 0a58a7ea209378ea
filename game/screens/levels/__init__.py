"""Choosing among levels: cards, the browser, and unsaved work."""
