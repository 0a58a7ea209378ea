"""Patterns as web pages, spreadsheets, chat programs and old collections deliver them."""

import pytest

from game import from_picture
from game.engine.rule import NAMED_RULES
from game.formats import files

GLIDER = ".o.\n..o\nooo"


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        *NAMED_RULES.items(),
        ("HIGH LIFE", "B36/S23"),
        ("DAY AND NIGHT", "B3678/S34678"),
        ("Day & Night", "B3678/S34678"),
        ("life_without_death", "B3/S012345678"),
        ("Conway's Life", "B3/S23"),
        ("2x2", "B36/S125"),
    ],
)
def test_a_rule_may_be_named_wherever_it_may_be_spelt(name, rule):
    for text in (
        f"x = 1, y = 1, rule = {name}\no!",
        f"x = 1, y = 1, rule = {name} o!",
        f"x = 1, y = 1, rule = {name}:T9,9\no!",
        f"x = 1, y = 1, rule = {name}History\nC!",
        f"#r {name}\nx = 1, y = 1\no!",
        f"#Life 1.05\n#R {name}\n#P 0 0\n*",
        f"#Life 1.06\n#R {name}:P9,9\n0 0",
        f"[M2]\n#R {name}\n*$",
        f'rule = "{name}"\nboard = "o"',
    ):
        board = files.parse(text).board()
        assert (str(board.rule), board.population) == (rule, 1), text
    assert str(from_picture("o", rule=name).rule) == rule
