"""The patterns and upgrades that any game with ships can offer. Released ones never change."""
