"""A plugin that fails is named and switched off."""

import json
import pickle

import pytest

from game import from_picture
from game.cli import main
from game.plugins import registry


class TestAFaultyPlugin:
    LEVEL = 'board = """\n~....\n.....\n.ooo.\n.....\n"""'

    @pytest.fixture
    def faulty(self, install):
        def faulty(hook="propose", body="return 1 / 0 if board.generation else None"):
            source = (
                "from game import *\nclass Lava(Plugin):\n"
                ' name, layers = "lava", (Layer("lava", "~", (9, 9, 9)),)\n'
                " reach = Parameter(1, low=1, high=4)\n"
                f" def {hook}(self, board, *_): {body}"
            )
            install("lava", source, "[cellfront.plugins]\nlava = lava:Lava")

        return faulty

    def test_it_is_named_and_switched_off_and_the_run_goes_on(self, faulty, start):
        faulty()
        game = start(self.LEVEL)
        game.keys("space")
        game.wait(0.55, frames=11)
        assert game.director.toast.message == (
            "The plugin 'lava' is switched off: "
            "ZeroDivisionError: division by zero (lava.py, line 5)"
        )
        assert game.session.running and not game.board.plugin("lava")
        assert (game.board.generation, game.board.population) == (5, 3)
        assert game.scene.state.with_plugin_switched("lava", on=True).board["lava"]

    @pytest.mark.parametrize("hook", ["forbid", "crowd", "propose", "label", "covering"])
    @pytest.mark.parametrize(
        "body", ["raise BadInput('no')", "return 3", "return from_picture('o').cells"]
    )
    def test_any_hook_may_fail_in_any_way(self, faulty, tmp_path, capsys, caplog, hook, body):
        faulty(hook, body)
        (tmp_path / "level.toml").write_text(self.LEVEL)
        assert main(["run", "level.toml", "-g", "2", "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["population"] == 3
        assert caplog.text.count("'lava' is switched off") == 1

    def test_a_clash_goes_on_without_it(self, faulty, start):
        faulty()
        game = start('mode = "clash"\nboard = "RR.~.BB\\nRR...BB\\n.......\\n..RRR.."')
        game.keys("n n n")
        assert game.board.generation == 3
        assert "'lava' is switched off" in game.director.toast.message

    def test_one_that_is_left_out_is_named_in_the_window(self, faulty, start):
        faulty(body="(")
        game = start()
        game.wait(0.1, frames=5)
        assert "'lava' is left out" in game.director.toast.message

    def test_it_can_be_sent_to_another_process(self, faulty):
        faulty()
        copy = pickle.loads(pickle.dumps(registry.find("lava")(reach=3)))
        assert copy.reach == 3
        assert from_picture("ooo", plugins=[copy]).after(2).population == 3
