"""Everything that the game keeps on disk, and where."""
