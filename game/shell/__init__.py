"""The window, its loop, the stack of screens, and the screens that belong to no mode."""
