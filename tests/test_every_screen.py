"""What must hold on every screen."""

import gc
from weakref import WeakSet

import pytest
from monkey import Monkey
from routes import ROUTES, visit

from game.scenes.scene import Scene

_ONLY_PARENTS = {"BoardScene", "Workbench", "MatchScene", "PickerScene"}


def descendants(kind):
    return {child.__name__ for child in kind.__subclasses__()}.union(
        *map(descendants, kind.__subclasses__())
    )


def test_there_is_a_route_to_every_screen():
    assert {f"{name.split(',')[0]}Scene" for name in ROUTES} == descendants(Scene) - _ONLY_PARENTS


@pytest.mark.parametrize(("seed", "name"), list(enumerate(ROUTES)))
def test_random_input_breaks_nothing(start, tmp_path, seed, name):
    game = start()
    game.resize((800, 600))
    visit(game, name)
    assert game.screen == name.split(",")[0]
    Monkey(game, seed, tmp_path).play(250)


def test_a_screen_that_has_gone_frees_its_memory(start):
    game, seen = start(), WeakSet()
    game.patient = False
    game.resize((800, 600))
    for name in ROUTES:
        visit(game, name)
        game.drag((1, 1))
        seen.update(game.director.stack)
    visit(game, "Title")
    gc.collect()
    assert set(seen) <= {game.scene, game.director.sandbox, game.director.editor}
