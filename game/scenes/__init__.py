"""One scene for each screen, the parts that they share, and the director that stacks them."""
