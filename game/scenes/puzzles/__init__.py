"""The screens of the puzzles: the chapter map, the board with its brief, and the stars."""
