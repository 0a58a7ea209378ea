"""The rule plugins that come with the game, and the registry that finds the others."""
