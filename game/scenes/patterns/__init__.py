"""Patterns on their way in and out: the library, files, the clipboard and exports."""
