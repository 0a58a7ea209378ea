"""Clash."""
