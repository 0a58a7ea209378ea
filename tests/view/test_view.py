from itertools import islice, product

import numpy as np
import pygame
import pytest

from game import from_picture
from game.engine import Board, Box, Chance, Edge, Squares
from game.view import look, painter
from game.view.camera import Camera
from game.view.look import Look, contrast
from game.view.tracks import Tracks

WINDOW = Box(-70, -70, 200, 200)


def run(board, tracks, generations):
    """The generations since each square of the window last held a cell."""
    age = np.full(WINDOW.size, 10**6)
    for state in islice(board.generations(), generations):
        tracks.record(state)
        age = np.where(state.cells.window(WINDOW), 0, age + 1)
    return age


def picture(board, zoom, look, tracks=None):
    camera, surface = Camera(), pygame.Surface((160, 160), depth=32)
    camera.viewport = surface.get_rect()
    camera.fit(board.box)
    camera.zoom = zoom
    painter.paint(surface, camera, board, look, tracks)
    return lambda x, y: surface.get_at(camera.rect(Box(x, y, 1, 1)).center)[:3]


def soup(edge):
    return Board.blank(70, 40, edge).painted({"o": Squares.of_mask(Chance(2).mask(70, 40, 0.3))})


@pytest.mark.parametrize("edge", [Edge.WRAP, Edge.INFINITE])
@pytest.mark.parametrize("length", [2, 12, 31])
def test_short_tracks_lose_one_heat_a_generation(edge, length):
    tracks = Tracks(length)
    age = run(soup(edge), tracks, 270)
    assert np.array_equal(tracks.heat(WINDOW), np.maximum(0, length - age))


def test_long_tracks_fade_in_proportion():
    tracks = Tracks(128)
    age = run(soup(Edge.INFINITE), tracks, 270)
    assert np.abs(tracks.heat(WINDOW) - np.maximum(0, 31 * (1 - age / 128))).max() < 1


def test_permanent_tracks_keep_every_square():
    tracks = Tracks(4, permanent=True)
    age = run(soup(Edge.INFINITE), tracks, 300)
    assert np.array_equal(tracks.heat(WINDOW) > 0, age < 300)


def test_fading_tracks_do_not_pile_up_behind_a_glider():
    tracks = Tracks(8)
    run(from_picture(".R.\n..R\nRRR"), tracks, 2100)
    assert tracks.owner("red").words.nbytes < 6000


@pytest.mark.parametrize("zoom", [1, 3, 8])
def test_tracks_take_the_colour_of_the_team_that_left_them(zoom):
    board, tracks = from_picture("R....B", edge="dead"), Tracks()
    tracks.record(board)
    colour_at = picture(board.step(), zoom, Look(), tracks)
    (r1, _, b1), (r2, _, b2) = colour_at(0, 0), colour_at(5, 0)
    assert r1 > b1 + 30 and b2 > r2 + 30
    assert colour_at(3, 0) == Look().background


@pytest.mark.parametrize("zoom", [1, 12])
def test_no_choice_of_colours_hides_a_cell(zoom):
    assert min(map(len, (look.CELL_COLOURS, look.TRACK_COLOURS, look.BACKGROUNDS))) >= 5
    board, tracks = from_picture("o.R.B.G.Y...", edge="dead"), Tracks()
    tracks.record(from_picture("o" * 11 + ".", edge="dead"))
    for names in product(look.CELL_COLOURS, look.TRACK_COLOURS, look.BACKGROUNDS):
        colour_at = picture(board, zoom, Look.named(*names), tracks)
        for x in range(0, 10, 2):
            assert contrast(colour_at(x, 0), colour_at(11, 0)) > 3, names
        assert contrast(colour_at(0, 0), colour_at(10, 0)) > 2, names


@pytest.mark.parametrize("edge", [Edge.DEAD, Edge.INFINITE])
def test_a_lone_cell_shows_from_far_away(edge):
    board = Board.blank(1002, 1002, edge).painted({"o": Squares.at([0, 1001], [0, 1001])})
    colour_at = picture(board, 1 / 8, Look())
    assert colour_at(0, 0) == Look().cell
    assert contrast(colour_at(1001, 1001), colour_at(992, 1000)) > 4.5


def test_zooming_keeps_the_square_under_the_pointer():
    camera = Camera()
    camera.viewport = pygame.Rect(10, 20, 800, 600)
    camera.fit(Box(-(10**9), 50, 100, 100))
    square = camera.square_at((703, 101))
    for steps in (1, 3, -2, 5):
        camera.zoom_by(steps, (703, 101))
        assert camera.square_at((703, 101)) == square


@pytest.fixture(scope="module")
def long_track():
    board, tracks = from_picture(".R.\n..R\nRRR"), Tracks(permanent=True)
    for _ in range(700):
        tracks.record(board)
        board = board.step()
    return board, tracks


@pytest.mark.parametrize("zoom", [1 / 128, 1 / 8, 1 / 2, 1, 5])
@pytest.mark.parametrize("place", [(0, 0), (-333, 170), (9000, 0)])
def test_leaving_out_the_empty_part_of_a_view_changes_no_pixel(
    monkeypatch, long_track, zoom, place
):
    (board, tracks), camera = long_track, Camera()
    camera.viewport, camera.zoom = pygame.Rect(0, 0, 701, 503), zoom
    camera.x, camera.y = place

    def pixels():
        surface = pygame.Surface(camera.viewport.size, depth=32)
        painter._squares.cache_clear()
        painter.paint(surface, camera, board, Look(), tracks)
        return pygame.image.tobytes(surface, "RGB")

    quick = pixels()
    monkeypatch.setattr(painter, "_used", lambda box, *_: box)
    assert quick == pixels()
