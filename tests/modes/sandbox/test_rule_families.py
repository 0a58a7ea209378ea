"""Rule files, brushes for states, and hexagons, in the real game."""

from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

from game import from_picture
from game.engine import Box
from game.storage import paths
from game.ui import clipboard

RULE = """@RULE Paint
@TABLE
n_states:40
neighborhood:vonNeumann
symmetries:none
@COLORS
1 250 20 20
39 20 250 20
"""


def test_a_dropped_rule_is_kept_and_has_a_brush_for_every_state(start, monkeypatch):
    game = start('board = "....."')
    Path("Paint (1).rule.txt").write_text(RULE)
    game.post(pygame.DROPFILE, file="Paint (1).rule.txt")
    game.until(lambda: "installed" in game.director.toast.message)
    game.enter("rule", "Paint")
    for x, state in enumerate((1, 17, 39)):
        game.click(f"state {state}")
        game.drag(game.at(x, 0))
    assert game.board.to_array(states=True).tolist() == [[1, 17, 39, 0, 0]]
    assert (game.colour(0, 0), game.colour(2, 0)) == ((250, 20, 20), (20, 250, 20))

    monkeypatch.setattr(clipboard, "get", lambda: RULE.replace("40", "3"))
    game.keys("ctrl+v")
    assert (paths.own_rules() / "Paint.rule.1.old").read_text() == RULE
    game = start()
    game.keys("enter")
    assert game.board.to_array(states=True).tolist() == [[1, 17, 39, 0, 0]]


@pytest.mark.parametrize("edge", ["dead", "infinite"])
@pytest.mark.parametrize("zoom", [1, 3, 5, 16])
def test_a_click_draws_the_hexagon_under_it(start, edge, zoom):
    game = start(f'rule = "B2/S34H"\nedge = "{edge}"\nsize = [40, 30]\nboard = "."')
    camera = game.scene.view.camera
    camera.zoom = zoom
    for square in ((20, 15), (23, 12), (17, 18)):
        rect = camera.rect(Box(*square, 1, 1))
        pixel = rect.left + zoom // 2, rect.centery
        game.drag(pixel)
        assert game.board.cells.has(square)
        game.drag(camera.viewport.topleft, button=2)
        assert game.surface.get_at(pixel)[:3] == game.director.look.cell


def test_six_neighbours_lie_evenly_around_a_hexagon(start):
    camera = start('rule = "B2/S34H"\nsize = [9, 9]\nboard = "."').scene.view.camera
    middle = camera.rect(Box(4, 4, 1, 1)).center
    for dx, dy in ((1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)):
        way = np.subtract(camera.rect(Box(4 + dx, 4 + dy, 1, 1)).center, middle)
        assert np.hypot(*way) == pytest.approx(camera.zoom, abs=1.5)
        assert camera.square_at(middle + 0.45 * way) == (4, 4)
        assert camera.square_at(middle + 0.55 * way) == (4 + dx, 4 + dy)


def test_a_picture_shows_a_ring_of_hexagons_as_a_ring():
    from_picture("oo.\no.o\n.oo", rule="B2/S34H").save("ring.png")
    with Image.open("ring.png") as image:
        pixels = np.array(image) > 0
    rows, columns = np.nonzero(pixels)
    ring = pixels[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    assert (ring == ring[:, ::-1]).all() and (ring == ring[::-1]).all()


@pytest.mark.parametrize("place", ["beside", "inside"])
def test_the_rule_field_finds_the_rule_that_a_pattern_came_with(start, place):
    Path("found").mkdir()
    pattern = "x = 1, y = 1, rule = Paint\nA!\n"
    Path("found/dot.rle").write_text(pattern + RULE * (place == "inside"))
    if place == "beside":
        Path("found/Paint.rule").write_text(RULE)
        Path("found/Stain.rule").write_text(RULE.replace("Paint", "Stain"))
    game = start()
    game.director.open(Path("found/dot.rle"))
    game.until(lambda: game.screen == "Sandbox")
    for name in ("Paint", "B3/S23", "Paint", "Stain")[: 4 if place == "beside" else 3]:
        game.enter("rule", name)
        assert str(game.board.rule) == name and not game.scene.form.error


@pytest.mark.parametrize(("rule", "states"), [("WireWorld", {1, 2, 3}), ("345/2/4", {1})])
def test_a_fill_uses_every_state_but_those_of_dying(start, settings, rule, states):
    settings(density=100)
    game = start(f'rule = "{rule}"\nsize = [20, 20]\nboard = "o"')
    game.keys("g")
    assert set(game.board.to_array(states=True).flat) == states
