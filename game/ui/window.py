"""What only pygame-ce can do with the window, and only through a call that it has deprecated."""

import warnings

import pygame


def configure(**properties: object) -> None:
    if hasattr(pygame, "Window"):
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            window = pygame.Window.from_display_module()
        for name, value in properties.items():
            setattr(window, name, value)
