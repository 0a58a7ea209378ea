"""The lens and the census on screen."""

import numpy as np
import pygame

from game.analysis.survey import ObjectType
from game.modes.puzzle import markings
from game.screens.lens.lens_controls import described
from game.storage import assets
from game.view import tints

ZOO = 'edge = "wrap"\nsize = [40, 30]\nboard = "2$2.2o6.3o$2.2o12$20.o$21.o$19.3o"'


def surveyed(game):
    lens = game.scene.lens_controls.lens
    while not (lens.survey and lens.survey.board is game.board):
        game.wait(0.05)
    return lens


def hue(colour):
    return int(np.argmax(colour))


def test_the_lens_colours_and_names_and_the_census_counts(start):
    game = start(ZOO)
    plain = game.colour(2, 2)
    assert game.scene.lens_controls.lens is None
    game.keys("l u")
    lens = surveyed(game)
    for square, kind in (
        ((2, 2), ObjectType.STILL),
        ((11, 2), ObjectType.OSCILLATOR),
        ((20, 17), ObjectType.SHIP),
    ):
        assert hue(game.colour(*square)) == hue(tints.COLOURS[kind])
        assert game.colour(*square) != plain
    assert lens.survey.census == {"blinker": 1, "block": 1, "glider": 1}
    game.post(pygame.MOUSEMOTION, pos=game.at(20, 17))
    game.wait()
    found, _ = lens.object_at(game.board, game.scene.view.square)
    assert described(found) == "Glider\nSpaceship, period 4\nc/4 diagonal, heading south-east"
    game.keys("l")
    assert game.colour(2, 2) == plain


def test_the_far_corner_of_the_plane_can_be_flown_past_and_pointed_beyond(start):
    game = start("#CXRLE Pos=3999999998,3999999998\nx = 3, y = 3\nbo$2bo$3o!")
    game.keys("l u" + " n" * 9 + " o" * 40)
    assert surveyed(game).survey.census == {"glider": 1}
    game.drag(game.scene.view.camera.viewport.move(-9, -9).bottomright)
    assert "within 6,000,000,000" in game.complaint[1] and game.board.population == 5


def test_clash_has_the_lens_and_a_graph_for_each_team(start):
    game = start(
        'mode = "clash"\nsize = [30, 20]\nboard = "2$2.2R9.3B$2.2R"\n[plugins.mutants]\nrate = 0'
    )
    game.keys("l u n")
    assert surveyed(game).survey.census == {"blinker": 1, "block": 1}
    samples = game.scene.lens_controls.graph.samples
    assert {team.name: cells for team, cells in samples[-1].items()} == {"red": 4, "blue": 3}


def test_the_census_shows_an_object_too_wide_for_its_picture(start):
    game, name = start(), "Twin bees shuttle"
    game.director.open(next(one for one in assets.classics() if one.name == name).level)
    game.keys("u")
    while name.lower() not in surveyed(game).survey.census:
        game.wait(0.05)
    assert surveyed(game).survey.picture(name.lower()).size[0] > 28


def test_every_nature_and_role_has_a_colour_of_its_own():
    assert len({tints.COLOURS[kind] for kind in ObjectType}) == len(ObjectType)
    assert len({role.value for role in markings.ROLES.values()}) == 4
