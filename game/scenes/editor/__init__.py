"""The level editor: the sandbox's board and panel, with shapes, mirrors and a level's settings."""
