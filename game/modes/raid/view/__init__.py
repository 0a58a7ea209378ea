"""A run as pixels and sound."""
