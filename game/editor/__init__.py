"""The editor, which makes levels for any mode. What each mode adds to it is its `Editing`."""
