"""What must hold in every region's picture, however lovely it is."""

import numpy as np
import pygame
import pytest

from game import from_picture
from game.engine import LIFE, Board, Squares
from game.flight.content import zoo
from game.flight.courses import course
from game.flight.field import RED, Field, Terrain
from game.flight.geometry import middle
from game.flight.machines import Placed
from game.flight.patterns import shape
from game.plugins.teams import Teams
from game.screens.flight import colours, ghost, sprites
from game.screens.flight.effects import Effects
from game.screens.flight.floor import Floor, Lighting
from game.screens.flight.sheet import Sheet
from game.view.camera import Camera

SIDE = 10
LUMA = np.array([0.299, 0.587, 0.114])


def sheet():
    surface = pygame.Surface((64 * SIDE, 40 * SIDE), depth=32)
    return Sheet(surface, Camera(), surface.get_rect(), SIDE, [])


@pytest.mark.parametrize("palette", colours.PALETTES)
def test_in_grey_every_red_cell_of_a_crowd_stands_out_from_its_rim_and_the_floor(palette):
    soup = np.random.default_rng(1).random((40, 64)) < 0.35
    field, floor = (
        Field.of(Board.blank(64, 40, plugins=[Teams()]).painted({"R": Squares.of_mask(soup)})),
        Floor(),
    )
    for _ in range(12):
        floor.record(field)
        field = field.step()
    page = sheet()
    page.surface.blit(
        floor.image(Lighting(field, colours.PALETTES[palette], SIDE, True, list, lambda: None)),
        (0, 0),
    )
    page.fill(sprites.red_cell(SIDE), field.find(RED))
    grey = pygame.surfarray.array3d(page.surface).swapaxes(0, 1) @ LUMA
    middles, red = grey[SIDE // 2 :: SIDE, SIDE // 2 :: SIDE].ravel(), field.kinds == RED
    assert middles[red].min() > 1.5 * middles[~red].max()


def test_pop_ups_merge_and_never_cover_each_other(start):
    start()
    effects, page = Effects(), sheet()
    for text in ("GLIDER", "GLIDER", "CLOSE", "DIRECT HIT", "GLIDER", "A LONG ONE AT THE EDGE"):
        effects.words(complex(3, 20), text, colours.WHITE)
    effects.write(page)
    assert [(one.text, one.count) for one in effects._words].count(("GLIDER", 3)) == 1
    assert len(page.written) == 4 and all(
        len(one.collidelistall(page.written)) == 1 for one in page.written
    )


@pytest.mark.parametrize(("calm", "flashes"), [(False, 3), (True, 0)])
def test_blasts_light_the_floor_at_most_three_times_a_second(calm, flashes):
    effects, count = Effects(), 0
    effects.calm = calm
    for _ in range(59):
        effects.blast(0j, colours.WHITE, 60)
        count += any(light.radius == 0 for light in effects.lights)
        effects.age(1 / 60)
    assert count == flashes


def test_a_bombs_ghost_stays_on_its_own_side_of_a_wall():
    terrain = Terrain.of(from_picture(("." * 24 + "#" + "." * 23 + "\n") * 40, edge="dead"))
    bomb = Placed.around(shape(zoo.PI_HEPTOMINO, 0, LIFE), (middle(20), middle(20)))
    columns = ghost.dots(terrain, bomb) % 48
    assert columns.min() < 14 and 22 <= columns.max() < 24 < (course(terrain, bomb) % 48).max()
