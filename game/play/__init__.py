"""The modes as immutable states: each move is a method that returns the next state."""
