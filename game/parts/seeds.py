"""The one place where the game is not deterministic."""

import secrets


def fresh_seed() -> int:
    return secrets.randbits(30)
