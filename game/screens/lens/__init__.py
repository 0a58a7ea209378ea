"""The lens, the census and the population graph."""
