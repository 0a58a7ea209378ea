"""Many copies of a board, stepped as one."""

import oracle
import pytest
from helpers import points, soup

from game import Teams, from_picture
from game.engine import batch
from game.plugins.ground import Ground
from game.plugins.player import Place, Player


@pytest.mark.parametrize("edge", ["dead", "live", "wrap"])
@pytest.mark.parametrize("width", [5, 62, 64, 70])
def test_copies_in_a_batch_run_as_they_would_alone(edge, width):
    plugins = [Teams(), Player(), Ground()]
    board = from_picture(soup(width, 6, "RRBBo#@", width), edge=edge, plugins=plugins)
    spots = [(0, 0), (width - 1, 5), (width // 2, 3)]
    copies = batch.branched(board, [0] * 3)
    copies = copies.act(Place(batch.squares_in(copies, range(3), *zip(*spots, strict=True)), "R"))
    copies = batch.branched(copies.after(2), [2, 0, 1, 2]).after(3)
    for number, spot in enumerate([2, 0, 1, 2]):
        world = oracle.squares_of(board)
        world |= {} if world.get(spots[spot], ".") in "#@" else {spots[spot]: "R"}
        for _ in range(5):
            world = oracle.step(world, edge=edge, size=(width, 6))
        red = {square for square, glyph in world.items() if glyph == "R"}
        assert points(batch.copy_of(copies["red"], number, board)) == red
        assert batch.counts(copies["red"])[number] == len(red)
