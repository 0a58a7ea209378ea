"""The controls and the drawing of flight."""
