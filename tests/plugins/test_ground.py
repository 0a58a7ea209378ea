"""Held ground."""

import oracle
import pytest
from helpers import EDGES, points, soup

from game import from_picture
from game.plugins.ground import Ground, held


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("teams", [2, 4])
def test_ground_belongs_to_the_last_team_that_lived_on_it(edge, teams):
    picture = soup(20, 9, oracle.TEAMS[:teams] * 3 + "oo#@", seed=teams)
    board = from_picture(picture, edge=edge, plugins=[Ground()])
    world, ground = oracle.parse(picture), {}
    for _ in range(12):
        ground = oracle.claim(ground, world)
        found = {sq: team[0].upper() for team, plane in held(board).items() for sq in points(plane)}
        assert found == ground
        board, world = board.step(), oracle.step(world, edge=edge, size=(20, 9), teams=teams)


def test_ground_does_not_widen_a_picture_on_the_plane():
    board = from_picture(".R.\n..R\nRRR", plugins=[Ground()])
    assert board.after(40).picture() == board.picture()
