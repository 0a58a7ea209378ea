"""LifeHistory, against Golly and against single steps."""

import random
import shutil
import subprocess
from itertools import islice

import pytest
from helpers import points

from game import from_text, load
from game.engine.tree import Tree
from game.formats.universe import state_planes

GUN = "24.A$22.A.A$12.2A6.2A12.2A$11.A3.A4.2A12.2A$2A8.A5.A3.2A$2A8.A3.A.2A4.A.A$10.A5.A7.A$"
GUN += "11.A3.A$12.2A!"


def soup(seed, rule="LifeHistory"):
    chance = random.Random(seed)
    rows = ("".join(chance.choices(".ABCDEF", [40, 20, 8, 8, 8, 8, 1], k=30)) for _ in range(20))
    return f"x = 30, y = 20, rule = {rule}\n{'$'.join(rows)}!\n"


def states(board):
    return {state: points(plane) for state, plane in state_planes(board).items()}


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly is not installed")
@pytest.mark.parametrize("rule", ["LifeHistory", "LifeHistory:T40,24"])
def test_every_state_agrees_with_golly(rule, tmp_path):
    start, end = tmp_path / "start.rle", tmp_path / "end.mc"
    for seed in range(4):
        start.write_text(soup(seed, rule))
        flags = "-a", "RuleLoader", "-s", "/usr/share/golly/Rules/", "-m", "60", "-o", end
        subprocess.run(["bgolly", *flags, start], check=True, capture_output=True)
        assert states(load(start).after(60)) == states(load(end))


def test_a_boundary_kills_its_neighbours_and_is_no_part_of_the_population():
    board = from_text("x = 3, y = 2, rule = LifeHistory\n2AF$2A!")
    assert board.population == 4
    assert states(board.step()) == {
        1: {(0, 0), (0, 1)},
        2: {(1, 0), (1, 1)},
        **{state: set() for state in (3, 4, 5)},
        6: {(2, 0)},
    }


@pytest.mark.parametrize("seed", range(3))
def test_hashlife_gives_every_state_that_single_steps_give(seed, monkeypatch):
    board = from_text(soup(seed))
    stepped = next(islice(board.generations(), 70, None))
    monkeypatch.setattr(Tree, "vast", True)
    jumped = board.holding(Tree.of_plane(board.cells), board.planes).after(70)
    assert isinstance(jumped.cells, Tree)
    monkeypatch.undo()
    assert states(jumped) == states(stepped)


def test_a_gun_reaches_a_far_generation_and_is_saved_with_its_envelope(tmp_path):
    far = from_text(f"x = 0, y = 0, rule = LifeHistory\n{GUN}").after(2**30)
    assert far.population == 178_957_021 < far["envelope"].count
    for name in ("far.mc", "far.toml"):
        far.save(tmp_path / name)
        again = load(tmp_path / name)
        assert (again.cells, again["envelope"]) == (far.cells, far["envelope"])
