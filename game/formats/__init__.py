"""Levels, pictures and RLE: text in, a `Level` out, and back."""
