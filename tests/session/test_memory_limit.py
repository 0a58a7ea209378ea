"""A rule that explodes meets the memory limit."""

import pytest

from game.engine import space
from game.session import monitors


class TestAnExplodingRule:
    SEEDS = "x = 2, y = 3, rule = B2/S\n2o2$o!"

    @pytest.mark.parametrize("keys", ["space", "j"])
    def test_it_pauses_at_the_limit_and_may_go_on_to_twice_that(self, start, monkeypatch, keys):
        monkeypatch.setattr(monitors, "ROOM", 20_000)
        game = start(self.SEEDS)
        game.session.speed = 1000
        for limit in (20_000, 40_000):
            game.keys(keys)
            if keys == "j":
                game.type("9999")
                game.keys("enter")
            while game.session.running or game.session.seeker:
                game.wait(0.01)
            assert "memory limit" in game.director.toast.message
            assert limit < game.board.cells.words.nbytes
            assert game.board.generation < 9999

    def test_the_engines_own_limit_stops_the_run_and_not_the_game(self, start, monkeypatch):
        monkeypatch.setattr(space, "MAX_WORDS", 1000)
        game = start(self.SEEDS)
        game.keys("space")
        while game.session.running:
            game.wait(5)
        assert "memory limit" in game.director.toast.message
