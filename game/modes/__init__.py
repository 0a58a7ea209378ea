"""One folder for each mode. `description` says what a mode is; `game.mode_registry` lists them."""
