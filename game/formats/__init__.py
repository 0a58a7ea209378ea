"""Levels and pattern files: text in, a `Level` out, and back."""
