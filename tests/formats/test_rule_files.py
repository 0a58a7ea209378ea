"""Rule files: what they mean, where they are found, and that a saved board keeps its own."""

import json
import random
import shutil
import subprocess
import warnings
import zipfile
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from helpers import EDGES, points

from game import BadInput, from_array, from_picture, from_text, load
from game.cli import main
from game.engine import rule_table
from game.engine.tree import Tree
from game.formats import decoding, rule_file
from game.storage import paths

GOLLY = Path("/usr/share/golly")
needs_golly = pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly is not installed")
SYMMETRIES = {
    "vonNeumann": (4, "none rotate4 rotate4reflect reflect_horizontal permute"),
    "Moore": (8, "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute"),
    "hexagonal": (6, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
    "oneDimensional": (2, "none reflect permute"),
}
HEAD = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n"
DRIFT = HEAD + "var a = {0,1,2}\nvar b = a\nvar c = a\na, b, c, b  # Everything moves east.\n"
PATTERN = "x = 2, y = 1, rule = Drift\nAB!\n"


def random_table(chance, neighbourhood, symmetry):
    size = SYMMETRIES[neighbourhood][0]
    lines = ["@RULE Random", "@TABLE", "n_states:4", f"neighborhood:{neighbourhood}"]
    lines += [f"symmetries:{symmetry}", *(f"var a{n}={{0,1,2,3}}" for n in range(size))]
    lines += ["var x={3,1}", "var y={0,x}", ",".join("0" * (size + 2))]
    for _ in range(25):
        ring = [chance.choice([f"a{n}"] * size + [*"00123xy"]) for n in range(size)]
        inputs = [chance.choice("0123xy"), *ring]
        output = chance.choice([*"0123", *(word for word in inputs if word in "xy")])
        lines.append(",".join([*inputs, output]))
    return "\n".join([*lines, ""])


def by_golly(start, rules, generations):
    flags = "-a", "RuleLoader", "-s", f"{rules}/", "-m", str(generations), "-o", "end.mc"
    subprocess.run(["bgolly", "-q", "-q", *flags, start], check=True, capture_output=True)
    return load("end.mc")


def as_tree(board):
    return board.holding(Tree.of_plane(board.cells), board.planes)


@needs_golly
@pytest.mark.parametrize(
    ("neighbourhood", "symmetry"),
    [(name, one) for name, (_, known) in SYMMETRIES.items() for one in known.split()],
)
def test_random_tables_agree_with_golly(neighbourhood, symmetry, tmp_path, monkeypatch):
    chance = random.Random(neighbourhood + symmetry)
    Path("Random.rule").write_text(random_table(chance, neighbourhood, symmetry))
    rows = "$".join("".join(chance.choices("..ABC", k=70)) for _ in range(12))
    grid = chance.choice(["", ":T72,14", ":P72,14"])
    Path("start.rle").write_text(f"x = 70, y = 12, rule = Random{grid}\n{rows}!")
    start, expected = load("start.rle"), by_golly("start.rle", tmp_path, 11).marks()
    ends = [start.after(11)]
    if not grid:
        monkeypatch.setattr(Tree, "vast", True)
        ends.append(as_tree(start).after(11))
        monkeypatch.setattr(Tree, "vast", False)
    for end in ends:
        assert {k: points(v) for k, v in end.glyph_planes().items() if v} == {
            k: set(zip(*v.points(), strict=True)) for k, v in expected.items()
        }


@needs_golly
@pytest.mark.parametrize("name", ["Langtons-Loops", "BBM", "Langtons-Ant", "golly-ants"])
def test_gollys_own_tables_and_trees_agree_with_it(name):
    """The ants run here under the game's own rule file, and there under Golly's."""
    path = next(GOLLY.rglob(f"{name}.rle"))
    ours, theirs = load(path).after(150), by_golly(path, GOLLY / "Rules", 150)
    assert (ours.cells, ours.digits) == (theirs.cells, theirs.digits)


@needs_golly
@pytest.mark.parametrize("vast", [False, True])
def test_golly_reads_a_macrocell_of_a_rule_file_with_two_states(vast):
    board = load(next(GOLLY.rglob("Banks-I-demo.rle")))
    board = board.moved(10**12, 0) if vast else board
    with warnings.catch_warnings(action="ignore"):  # That Golly's rule is not among the game's.
        board.save("banks.mc")
    assert load("banks.mc") == board
    assert by_golly("banks.mc", GOLLY / "Rules", 9).cells == board.after(9).cells


@pytest.mark.parametrize("rule", ["Majority", "B013/S2"])
def test_a_macrocell_that_golly_cannot_read_is_saved_with_a_warning(rule):
    with pytest.warns(UserWarning, match="a way that Golly reads"):
        from_picture("ooo", rule=rule).save("rule.mc")


def test_the_ant_walks_as_langton_described():
    painted, (x, y), (dx, dy) = set(), (0, 0), (0, -1)
    for _ in range(700):
        dx, dy = (dy, -dx) if (x, y) in painted else (-dy, dx)
        painted ^= {(x, y)}
        x, y = x + dx, y + dy
    board = from_picture("2", rule="Langtons-Ant").after(700)
    assert points(board.cells) == painted - {(x, y)}
    assert points(board.occupied - board.cells) == {(x, y)}


@pytest.mark.parametrize("edge", EDGES)
def test_life_as_a_table_is_life_with_every_plugin_and_edge(edge, monkeypatch):
    monkeypatch.setattr(rule_table, "_MOST_BYTES", 2000)  # So that it forgets again and again.
    paths.own_rules().mkdir(parents=True)
    (paths.own_rules() / "Mine.rule").write_text(
        "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n"
        + "".join(f"var {name}={{0,1}}\n" for name in "abcdefgh")
        + "0111000001\n1,1,1,a,0,0,0,0,0,1\n1,a,b,c,d,e,f,g,h,0\n"
    )
    picture = "\n".join("".join(random.Random(n).choices("...RRBBo#@", k=66)) for n in range(9))
    life, table = (from_picture(picture, rule=rule, edge=edge) for rule in ("Life", "mine"))
    for expected, board in islice(zip(life.generations(), table.generations(), strict=True), 6):
        assert board.picture() == expected.picture()


@pytest.mark.parametrize("place", ["beside", "own", "flag", "zip", "attached"])
def test_where_a_rule_is_found(place, capsys):
    Path("patterns").mkdir()
    path, folder = Path("patterns/drift.rle"), {"beside": "patterns", "own": paths.own_rules()}
    path.write_text(PATTERN + DRIFT * (place == "attached"))
    Path("elsewhere").mkdir()
    if place == "zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("__MACOSX/._a.rle", b"\0\5")
            archive.writestr("../../Drift.rule", DRIFT)
            archive.writestr("init.lua", "error()")
            archive.writestr("demo/a.rle", PATTERN)
    elif place != "attached":
        (rules := Path(folder.get(place, "elsewhere"))).mkdir(parents=True, exist_ok=True)
        (rules / "DRIFT.rule").write_text(DRIFT.replace("\n", "\r\n"), "utf-16")
    before = {*Path().rglob("*")}
    assert main(["run", str(path), "-g", "3", "--size", "8x1", "--rules", "elsewhere"]) == 0
    assert capsys.readouterr().out == "......o2\n"
    assert {*Path().rglob("*")} == before


def test_a_missing_rule_is_named_with_where_to_put_it(capsys):
    Path("drift.rle").write_text(PATTERN)
    assert main(["run", "drift.rle", "--json"]) == 1
    error = json.loads(capsys.readouterr().out)["error"]
    assert "Drift.rule" in error and str(paths.own_rules()) in error


def test_a_name_leads_to_no_other_folder():
    Path("Drift.rule").write_text(DRIFT)
    Path("inner").mkdir()
    Path("inner/drift.rle").write_text(PATTERN.replace("Drift", "../Drift"))
    with pytest.raises(BadInput, match="is not a rule"):
        load("inner/drift.rle")


@pytest.mark.parametrize("suffix", [".toml", ".rle"])
def test_a_saved_board_carries_its_rule(suffix):
    board = from_text(PATTERN + DRIFT + "@COLORS\n2 1 2 3 tail\n@ICONS\nXPM\n").after(5)
    board.save(f"saved{suffix}")
    Path("Drift.rule").write_text(HEAD)  # Another rule of that name must not take its place.
    again = load(f"saved{suffix}")
    assert again.rule == board.rule and again.rule.colours[2] == (1, 2, 3)
    assert (again.step().box, again.step().picture()) == ((6, 0, 2, 1), "o2")


@pytest.mark.parametrize("suffix", [".toml", ".mc"])
def test_a_vast_board_keeps_every_state(suffix):
    nodes = "".join(f"{n + 1} {n} {n} {n} {n}\n" for n in range(1, 30))
    board = from_text(f"[M2]\n#R WireWorld\n1 1 2 3 0\n{nodes}")
    board.save(f"vast{suffix}")
    again = load(f"vast{suffix}")
    assert again.vast and again.population == 3 * 4**29
    small = from_array(np.tile([[1, 2], [3, 0]], (20, 20)), rule="WireWorld")
    assert again.after(5).picture((10, 11, 9, 9)) == small.after(5).picture((10, 10, 9, 9))


TREE = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n"
MANY = "@RULE T\n@TABLE\nn_states:200\nneighborhood:vonNeumann\nsymmetries:none\n"
MANY += f"var a={{{','.join(map(str, range(200)))}}}\nvar b=a\nvar c=a\na,a,b,b,c,c"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@RULE T\n@COLORS\n1 2 3 4", "no @TABLE or @TREE"),
        (DRIFT.replace("Drift", "../Drift"), "a name of letters"),
        (HEAD + "0,1,q,1", "line 6: 'q' is neither a state nor a variable"),
        (HEAD + "0,1,3,1", "line 6: '3' is neither"),
        (HEAD + "0,1,1", "line 6: a transition should have 4 states"),
        (HEAD + "var a={1,2}\n0,1,1,a", "line 7: 'a' gives the next state"),
        (HEAD + "0001", "fills empty space"),
        (HEAD.replace("none", "rotate4"), "does not go with"),
        (HEAD.replace(":3", ":300"), "from 2 to 256"),
        (HEAD.replace("oneDimensional", "Margolus"), "unknown neighborhood"),
        (TREE, "num_nodes is 5, but it has 4"),
        (TREE + "5 3 4", "line 10: this node leads to one that does not fit"),
        (TREE + "5 3", "line 10: a node should be"),
        (MANY, "over 1,000,000 transitions"),
        (HEAD + "#" * rule_file.MAX_BYTES, "8 MiB"),
    ],
    ids=range(15),
)
def test_a_broken_rule_file_is_explained(text, message):
    with pytest.raises(BadInput, match=message):
        rule_file.read(text)


def test_an_archive_says_what_it_lacks_or_has_too_much_of(monkeypatch):
    def archive(**members):
        with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_DEFLATED) as file:
            for name, text in members.items():
                file.writestr(name.replace("_", "."), text)
        return "a.zip"

    with pytest.raises(BadInput, match="no pattern file"):
        load(archive(make_lua="x = 1"))
    with pytest.warns(UserWarning, match="a.rle is the first of its 2 patterns"):
        assert load(archive(a_rle="3o!", b_rle="o!")).population == 3
    monkeypatch.setattr(decoding, "MAX_UNPACKED", 1 << 20)
    with pytest.raises(BadInput, match="unpacks to more than 1 MiB"):
        load(archive(a_rle="3o!", b_rule=" " * 2**20))
