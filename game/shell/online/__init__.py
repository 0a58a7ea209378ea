"""The screens around a match between machines."""
