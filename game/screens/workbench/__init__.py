"""The workbench, for a board that can be edited, saved and exported."""
