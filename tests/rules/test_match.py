"""What matches share: maps, stamps and fronts."""

import numpy as np
import pytest
from helpers import ARENAS, DUELS, points

from game import BadInput, Teams, from_picture
from game.modes.arena.rules.arena import Arena
from game.modes.duel.rules import Duel
from game.rules import stamps
from game.rules.match import contested_births
from game.rules.stamps import SPACESHIP
from game.rules.symmetry import mirrored
from game.storage import library


@pytest.mark.parametrize("pose", range(8))
def test_turning_and_flipping_act_on_the_stamp_as_it_looks(pose):
    def mask(pose):
        return stamps.posed(SPACESHIP, pose).mask.tolist()

    assert mask(stamps.turned(pose)) == np.rot90(mask(pose), -1).tolist()
    assert mask(stamps.flipped(pose)) == np.fliplr(mask(pose)).tolist()


@pytest.mark.parametrize("map_", ARENAS + DUELS, ids=lambda level: level.name)
def test_every_map_is_the_same_for_both_sides(map_):
    match = (Arena if map_.mode == "arena" else Duel).start(map_, seed=4)
    rows = match.board.picture().split()
    other = [row[::-1].translate(str.maketrans("RB", "BR")) for row in rows]
    assert rows in (other, other[::-1]) and mirrored(match.board)
    if map_.mode == "duel":
        assert (match.board.box.size, match.score) == ((18, 16), (40, 40))
    else:
        assert match.board.after(2).population >= match.board.population


def test_a_wall_level_lends_its_terrain_but_not_its_cells_or_rule():
    maze = library.shipped()[2].contents
    board = Arena.start(maze, 0).board
    assert (board.population, str(board.rule)) == (0, "B3/S23")
    assert points(board["wall"]) == points(maze.board()["wall"])
    with pytest.raises(BadInput, match="from 4 x 4 to 32 x 24 squares, and this one is 100 x 64"):
        Duel.start(maze, 0)


def test_fronts_are_newborns_with_parents_of_both_sides():
    board = from_picture("RRB...RRR", plugins=[Teams()])
    assert points(contested_births(board, board.step())) == {(1, -1), (1, 1)}
