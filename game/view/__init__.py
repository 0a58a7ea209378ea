"""Boards as pixels: the camera, the tracks, the colours and the drawing."""
