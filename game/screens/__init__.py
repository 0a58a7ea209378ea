"""What screens are composed of. Nothing here knows a mode by name."""
