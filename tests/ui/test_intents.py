"""Keys, and what they mean."""

from importlib import import_module
from pathlib import Path

import pytest
from helpers import check_keys
from routes import visit

from game import modes
from game.modes.arena.controls import KeySet
from game.screens import controls
from game.ui import intents, keyboard
from game.ui.intents import Intent


def test_every_key_exists_and_every_id_has_one_set_of_keys():
    modules = [
        intents,
        controls,
        *(
            import_module(f"game.modes.{path.parent.name}.controls")
            for path in Path(modes.__file__).parent.glob("*/controls.py")
        ),
    ]
    values = [value for module in modules for value in vars(module).values()]
    values += [*controls.PANS, *controls.PICKS]
    values += [
        one for keys in values if isinstance(keys, KeySet) for one in (*keys, *keys.directions)
    ]
    keys = {(one.id, one.keys) for one in values if isinstance(one, Intent)}
    assert len(dict(keys)) == len(keys) > 80
    assert {key.rpartition("+")[2] for _, names in keys for key in names.split()} <= {
        *keyboard.NAMES,
        *intents.PAD_CAPS,
    }


@pytest.mark.parametrize(
    "name", ["Sandbox", "Editor", "Puzzle", "Clash", "Duel", "Replay, of the Arena"]
)
def test_no_key_has_two_meanings(start, name):
    game = start()
    visit(game, name)
    check_keys(game.scene.bindings())


def test_the_key_bar_names_a_key_once(start):
    game = start('board = "o"')
    game.keys("right")
    shown = [intent.label for intent, _ in game.scene.form.widgets[-1]._places]
    assert shown.count("Controls") == 1
