"""Time under every mode: the clock, inputs, computer players, undo, rewind and replays."""
