"""The hills: on the board, and as three lamps under the clock."""

import numpy as np
import pygame
from pygame import Rect

from game.engine import Box, Colour
from game.modes.arena.rules import hills
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.rule_sets import SECOND
from game.parts.board.view import BoardView
from game.parts.readouts import clock, draw_shares
from game.play.match import Side, ahead
from game.plugins.ground import held
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import centred, columns, cut_top
from game.view import overlays, painter
from game.view.look import Look, mix

LAST_SECONDS = 10
_LIT, _FREE = 0.34, (22, 22, 26)
"""The share of a side's colour that is added to its ground in a hill, and what is to the rest."""


def draw_hills(canvas: Canvas, view: BoardView, arena: Arena, look: Look) -> None:
    assert arena.hills
    for box in arena.hills.coming(arena.second):
        region = hills.squares(box)
        mask = arena.board.plane(region).window(arena.board.box)
        overlays.draw_border(canvas.surface, view.camera, mask, theme.FOCUS, closed=True)
        stay = arena.hills.rules.stay
        wait = str(stay - arena.second % stay)
        canvas.text(
            wait, view.area_of(box).move(14, 16).topleft, 22, theme.FOCUS, "center", bold=True
        )
    for box, tally in zip(arena.hills.at(arena.second), arena.tallies, strict=True):
        _light(canvas, view, arena, box, look)
        rect = view.area_of(box).inflate(6, 6)
        canvas.box(rect, line=look.visible(_colour(ahead(tally))), radius=6, thickness=3)
        bar = centred(Rect(rect.midbottom, (0, 0)), rect.width - 30, 8).move(0, -2)
        canvas.box(bar.inflate(6, 4), look.background, radius=6)
        draw_shares(canvas, bar, {side.team: tally[side] for side in Side}, ticks=True)


def draw_clock_and_lamps(canvas: Canvas, room: Rect, arena: Arena, look: Look) -> None:
    assert arena.hills
    worth, stay = arena.hills.worth(arena.second), arena.hills.rules.stay * SECOND
    last = arena.seconds_left <= LAST_SECONDS
    colour = theme.BAD if last else theme.FOCUS if worth > 1 else theme.TEXT
    canvas.text(
        clock(arena.seconds_left), cut_top(room, 28, 4).center, 32, colour, "center", bold=True
    )
    row = centred(room, min(room.width - 20, 240), 20).move(0, -2)
    for rect, tally in zip(columns(row, 3), arena.tallies, strict=True):
        if (holder := ahead(tally)) is None:
            canvas.box(rect, theme.PANEL, theme.FAINT, radius=10)
            continue
        canvas.box(rect, holder.team.colour, radius=10)
        canvas.text(f"+{worth}", rect.move(6, 0).center, 15, theme.PAGE, "center", bold=True)
        token = painter.token(canvas.px(10), theme.PAGE, look.shape(str(holder)))
        canvas.image(token, rect.move(-14, 0).center)
    left = 1 - arena.generation % stay / stay
    canvas.box(centred(row, round(row.width * left), 3).move(0, 15), theme.DIM, radius=0)


def _light(canvas: Canvas, view: BoardView, arena: Arena, box: Box, look: Look) -> None:
    """Ground counts only here, so here it is brightest. On a pale board it is deepest."""
    board = arena.board
    light = np.full((box.height, box.width, 3), _FREE, np.uint8)
    for side, ground in zip(Side, held(board).values(), strict=True):
        colour = np.array(side.team.colour)
        light[ground.window(box)] = _LIT * (colour if look.dark else 255 - colour)
    light[board.cells.window(box)] = 0
    place = view.camera.rect(box)
    image = pygame.transform.scale(pygame.surfarray.make_surface(light.swapaxes(0, 1)), place.size)
    blend = pygame.BLEND_RGB_ADD if look.dark else pygame.BLEND_RGB_SUB
    canvas.surface.blit(image, place, special_flags=blend)


def _colour(holder: Side | None) -> Colour:
    return theme.TEXT if holder is None else mix(holder.team.colour, theme.TEXT, 0.25)
