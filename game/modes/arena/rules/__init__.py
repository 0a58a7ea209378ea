"""The rules of the Arena. Stored replays depend on every number here."""
