"""The families of rules, against a square-by-square oracle and against Golly."""

import json
import random
import shutil
import subprocess
from itertools import islice

import numpy as np
import oracle
import pytest
from helpers import EDGES, STORED, soup
from hypothesis import given, settings
from hypothesis import strategies as st

from game import BadInput, Mutants, Teams, from_array, from_picture, from_text, load, mode_registry
from game.engine import Rule, Squares
from game.engine.neighbourhood import letters_for
from game.formats import files
from game.plugins.player import Place, Remove

GOLLY = json.loads((STORED / "golly-rules.json").read_text("utf-8"))
"""Soups under random rules, and what `bgolly` 3.3 wrote for them some generations later."""
AROUND = {
    "": oracle.AROUND,
    "H": [way for way in oracle.AROUND if way not in ((1, -1), (-1, 1))],
    "V": [way for way in oracle.AROUND if 0 in way],
}


def random_rule(chance, family):
    """As a person might type it, so not in its shortest form."""
    suffix = {"hexagonal": "H", "von Neumann": "V"}.get(family, "")
    if family in ("Generations", "B0"):
        suffix = chance.choice(["", "", "H", "V"])

    def counts(least):
        text = ""
        for count in range(least, len(AROUND[suffix]) + 1):
            letters = [one for one in sorted(letters_for(count)) if chance.random() < 0.5]
            lettered = family == "isotropic" or (not suffix and chance.random() < 0.2)
            tail = chance.choice(["", "-"]) + "".join(letters) if letters and lettered else ""
            text += (str(count) + tail) * (chance.random() < 0.55)
        return text

    if family == "Generations":
        return f"{counts(0)}/{counts(1)}/{chance.choice([3, 4, 5, 6, 10, 33, 256])}{suffix}"
    births = "0" * (family == "B0") + counts(1)
    return "WireWorld" if family == "WireWorld" else f"B{births}/S{counts(0)}{suffix}"


def random_board(seed, family):
    chance = random.Random(seed)
    rule = random_rule(chance, family)
    numbers = np.random.default_rng(seed)
    states = numbers.integers(1, Rule.parse(rule).states, (9, 14))
    states = np.where(numbers.random(states.shape) < 0.3, 1, states)
    array = states * (numbers.random(states.shape) < 0.6)
    return rule, from_array(array, rule=rule, edge=chance.choice(["infinite", "wrap", "dead"]))


def by_golly(folder, rule, board, generations):
    """Golly gets the rule as it was typed."""
    start, end = folder / "start.rle", folder / "end.mc"
    board.save(start)
    start.write_text(start.read_text().replace(f"rule = {board.rule}", f"rule = {rule}"))
    algorithm = (
        "RuleLoader" if board.rule.wired else "Generations" if board.rule.digits else "HashLife"
    )
    steps = "-m", str(generations), "-i", str(generations)
    flags = "-a", algorithm, "-s", "/usr/share/golly/Rules/", *steps, "-q", "-q", "-o", end
    subprocess.run(["bgolly", *flags, start], check=True, capture_output=True)
    return start.read_text(), end.read_text()


def check_against(start, end, generations):
    ours, theirs = from_text(start).after(generations), from_text(end)
    assert f"#R {ours.rule}" in end
    assert (ours.box, ours.population) == (theirs.box, theirs.population)
    assert (ours.to_array(states=True) == theirs.to_array(states=True)).all()


FAMILIES = "isotropic", "hexagonal", "von Neumann", "Generations", "WireWorld"


@pytest.mark.parametrize("case", GOLLY, ids=range(len(GOLLY)))
def test_a_rule_is_spelt_and_run_as_golly_did(case):
    check_against(**case)


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly is not installed")
@pytest.mark.parametrize("family", FAMILIES)
def test_random_rules_agree_with_golly_square_by_square(family, tmp_path):
    for seed in range(100, 112):
        check_against(*by_golly(tmp_path, *random_board(seed, family), 41), 41)


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly is not installed")
@pytest.mark.parametrize("generations", [20, 21])
def test_b0_rules_agree_with_golly_on_every_edge(generations, tmp_path):
    start, end = tmp_path / "start.rle", tmp_path / "end.rle"
    for seed in range(100, 124):
        board = random_board(seed, "B0")[1].after(seed % 2)
        board.save(start)
        flags = "-a", "QuickLife", "-m", str(generations), "-i", "1", "-q", "-q", "-o", end
        subprocess.run(["bgolly", *flags, start], check=True, capture_output=True)
        ours = board.after(generations - board.generation)
        theirs = from_text(end.read_text())
        assert ours.picture(ours.cells.bounds()) == theirs.picture(theirs.cells.bounds())


def oracle_step(world, rule, around, edge, size, generation):
    """`world` has glyphs, and numbers for the higher states."""
    cells = {square: glyph for square, glyph in world.items() if isinstance(glyph, str)}
    higher = {square: state for square, state in world.items() if square not in cells}
    counts = oracle.shown(rule.births, rule.survivals, generation, len(around))
    after = oracle.step(cells, *counts, edge, size, 2, around)
    if rule.wired:
        after = {at: glyph for at, glyph in after.items() if glyph in "#@" or higher.get(at) == 3}
        aged = dict.fromkeys(higher, 3)
    else:
        after = {at: glyph for at, glyph in after.items() if at not in higher}
        aged = {at: state + 1 for at, state in higher.items() if state + 1 < rule.states}
    return dict.fromkeys(cells if rule.states > 2 else (), 2) | aged | after


def world_of(board):
    drawn = oracle.squares_of(board)
    return {square: int(glyph) if glyph.isdigit() else glyph for square, glyph in drawn.items()}


@pytest.mark.parametrize("edge", EDGES)
@settings(max_examples=30)
@given(
    ending=st.sampled_from(["H", "V", "/3", "/5", "/6H", "/9V", "WireWorld"]),
    width=st.sampled_from([3, 64, 66]),
    glyphs=st.sampled_from(["o", "RB", "oRB#@"]),
    rate=st.sampled_from([0, 2]),
    seed=st.integers(0, 999),
)
def test_every_plugin_works_with_every_family(edge, ending, width, glyphs, rate, seed):
    chance, around = random.Random(seed), AROUND[ending[-1] * (ending[-1] in "HV")]
    births, survivals = (
        "".join(str(n) for n in range(least, len(around) + 1) if chance.random() < 0.5)
        for least in ("/" in ending, 0)
    )
    rule = Rule.parse(ending if ending == "WireWorld" else f"B{births}/S{survivals}{ending}")
    picture = soup(width, 5, glyphs + "23456789"[: rule.states - 2], seed)
    plugins = [Teams(), Mutants(rate=rate)] if rate else []
    board = from_picture(picture, rule=str(rule), edge=edge, plugins=plugins, seed=seed)
    world = world_of(board)
    for after in islice(board.generations(), 1, 5):
        xs, ys = after["mutant"].squares().points() if rate else ([], [])
        mutants = dict.fromkeys(zip(xs, ys, strict=True), "o")
        assert not mutants.keys() & world.keys()
        world = oracle_step(world, rule, around, edge, (width, 5), after.generation - 1) | mutants
        assert world_of(after) == world
        assert after.population == sum(glyph not in ("#", "@") for glyph in world.values())


@pytest.mark.parametrize("family", FAMILIES)
def test_leaps_give_what_single_steps_give(family):
    rule = random_rule(random.Random(3), family)
    board = from_picture(soup(60, 9, "oR#" + "2" * (Rule.parse(rule).states > 2), 1), rule=rule)
    assert board.after(43).picture() == next(islice(board.generations(), 43, None)).picture()


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("b2cekin/s12", "B2-a/S12"),
        ("B2nic_S", "B2cin/S"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2aceikn3/S", "B23/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("B2/S/C3", "/2/3"),
        ("g4b2s345", "345/2/4"),
        ("23/3/2", "B3/S23"),
        ("s34/b2h", "B2/S34H"),
        ("wireworld", "WireWorld"),
        ("Brians Brain", "/2/3"),
    ],
)
def test_spellings(typed, usual):
    assert str(Rule.parse(typed)) == usual and Rule.parse(typed) == Rule.parse(usual)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B7/S2H", "has only 6"),
        ("B2a/S2V", "has 2a"),
        ("B5z/S", "has 5z"),
        ("2/3/257", "from 2 to 256"),
        ("B2o/S2mH", "isotropic hexagonal"),
    ],
)
def test_what_is_refused_is_named(text, cause):
    with pytest.raises(BadInput, match=cause):
        Rule.parse(text)


def test_a_player_can_put_an_electron_on_a_wire_and_take_wire_away():
    board = from_picture("3333", rule="WireWorld").act(Place(Squares.at([0], [0])))
    assert board.act(Remove(Squares.at([3], [0]))).step().picture() == "2o3"


@pytest.mark.parametrize("suffix", [".rle", ".mc", ".toml"])
@pytest.mark.parametrize("far", [0, 600])
def test_every_state_is_written_and_read_back(suffix, far, tmp_path):
    array = np.zeros((far + 16, far + 16), np.uint8)
    array[-16:, -16:], array[0, 0] = np.arange(256).reshape(16, 16), 9
    from_array(array, rule="/2/256").save(path := tmp_path / f"states{suffix}")
    assert (load(path).to_array(states=True) == array).all()


@pytest.mark.parametrize("rule", ["B3/S23", "/2/3"])
def test_an_empty_board_makes_a_macrocell_too(rule, tmp_path):
    from_picture(".", rule=rule).save(tmp_path / "empty.mc")
    assert load(tmp_path / "empty.mc").population == from_text(f"[M2]\n#R {rule}\n").population == 0


@pytest.mark.parametrize("mode", ["arena", "duel", "clash", "puzzle", "raid"])
def test_the_games_say_that_they_need_a_life_like_rule(mode):
    size = [20, 20] if mode == "duel" else [90, 50]
    level = files.parse(f"mode = '{mode}'\nrule = '/2/3'\nsize = {size}\nboard = 'RB'")
    assert "not a Life-like rule" in mode_registry.mode(mode).level_error(level)
