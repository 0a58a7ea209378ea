"""The interface's colours and type sizes."""

Colour = tuple[int, int, int]

PAGE = (9, 12, 22)
WELL = (13, 17, 31)
PANEL = (22, 28, 48)
RAISED = (34, 43, 72)
LINE = (44, 54, 86)
FAINT = (84, 96, 130)
DIM = (140, 152, 184)
TEXT = (228, 234, 248)
FOCUS = (255, 208, 84)
GOOD = (96, 240, 180)
BAD = (255, 120, 130)

SMALL, BODY, LARGE = 13, 15, 22
