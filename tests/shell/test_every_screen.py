"""What must hold on every screen."""

import gc
from importlib import import_module
from pkgutil import walk_packages
from weakref import WeakSet

import pygame
import pytest
from monkey import Monkey
from routes import ROUTES, visit

import game as package
from game.screens.screen import Screen


def test_there_is_a_route_to_every_screen_and_none_is_built_on_another():
    for module in walk_packages(package.__path__, "game."):
        if module.name != "game.__main__":
            import_module(module.name)  # The game imports its screens only when it needs them.
    screens = [kind for kind in Screen.__subclasses__() if kind.__module__.startswith("game.")]
    assert {f"{name.split(',')[0]}Screen" for name in ROUTES} == {kind.__name__ for kind in screens}
    assert not any(kind.__subclasses__() for kind in screens)


@pytest.mark.parametrize(("seed", "name"), list(enumerate(ROUTES)))
@pytest.mark.slow
def test_neither_a_tiny_window_nor_random_input_breaks_it(start, tmp_path, seed, name):
    game = start()
    game.resize((800, 600))
    visit(game, name)
    assert game.screen == name.split(",")[0]
    for size in ((1280, 50), (120, 40), (1, 1), (800, 600)):
        game.resize(size)  # As a window manager may, whatever the smallest size is.
    Monkey(game, seed, tmp_path).play(250)  # The long run is benchmarks/endurance.py.


@pytest.mark.slow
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
    assert set(seen) <= {game.scene, *game.director.persistent_screens.values()}


@pytest.mark.skipif(not hasattr(pygame, "Window"), reason="pygame 2.6.1 cannot set one")
def test_the_window_has_a_smallest_size(start):
    assert start().app.window.sdl.minimum_size == (640, 480)
