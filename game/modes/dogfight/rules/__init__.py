"""The rules of a Dogfight. Start with `dogfight.py`."""
