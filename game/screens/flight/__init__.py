"""What the screens of any game with ships are made of: the controls, and the drawing."""
