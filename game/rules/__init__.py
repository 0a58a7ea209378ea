"""What the rules of several modes share: stamps, sides, fair starts, and a board to edit."""
