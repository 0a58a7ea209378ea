"""What a board is doing: its objects, their census, and its ending."""
