"""The objects on a board, told apart by what they do."""
