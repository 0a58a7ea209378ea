"""How a Dogfight looks and sounds, whoever is flying."""
