"""The manual's examples run, and what it lists is so."""

import re
import shutil
from pathlib import Path

import pytest
from helpers import python
from PIL import Image

from game import from_picture, mode_registry
from game.cli import main
from game.formats import files
from game.shell.help import CONTROLS, guides

DOCS = Path(__file__).parents[1] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S)


@pytest.fixture
def lava(install):
    table, entry = blocks("plugins.md", "toml")[0].splitlines()
    group = table.split('"')[1]
    install("lava", blocks("plugins.md", "python")[1], f"[{group}]\n" + entry.replace('"', ""))


def test_five_lines_fly_a_glider(capsys):
    source = blocks("plugins.md", "python")[0]
    exec(source, {})
    pictures = capsys.readouterr().out.strip().split("\n\n")
    assert len(source.splitlines()) == 5
    assert (pictures[0], pictures[4]) == (".o..\n..o.\nooo.\n....", "....\n..o.\n...o\n.ooo")


def test_the_page_for_teachers_finds_a_period_a_curve_and_a_gif(capsys, tmp_path):
    exec(blocks("teaching.md", "python")[0], {})
    period, census, first, *curve = capsys.readouterr().out.splitlines()
    assert (period, census) == ("From generation 2, the period is 15.", "{'pentadecathlon': 1}")
    assert (first, len(curve)) == (" 0 " + "#" * 10, 16)
    with Image.open(tmp_path / "ten.gif") as gif:
        assert gif.n_frames == 15


def test_the_page_for_teachers_crashes_two_gliders(capsys):
    exec(blocks("teaching.md", "python")[1], {})
    cells, during, after, same = capsys.readouterr().out.splitlines()
    assert (cells, same) == ("[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] True", "True")
    assert "still changing" in during and "changing" not in after and after != "{}"


@pytest.mark.parametrize("edge", ["dead", "infinite"])
@pytest.mark.parametrize(("reach", "left"), [(1, 4), (2, 2), (3, 0)])
def test_lava_burns_as_far_as_its_level_says(lava, edge, reach, left):
    text = f'edge = "{edge}"\nboard = "~.RR\\n..RB"\n[plugins.lava]\nreach = {reach}'
    assert files.parse(text).board().step().population == left


def test_lava_gets_a_brush_a_colour_and_a_field_by_itself(lava, start):
    game = start('board = "....."')
    game.click("Lava")
    game.drag(game.at(2, 0))
    assert game.board.picture() == "..~.."
    assert game.colour(2, 0) == (255, 112, 40)
    game.click("Tab", 0.4)
    game.tab_to("lava reach")
    game.enter("lava reach", "3")
    assert game.board.plugin("lava").reach == 3


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"~"', '"#"', "glyph '#' is taken"), ("from game", "from gone", "No module named 'gone'")],
)
def test_an_unusable_plugin_is_named_and_left_out(install, caplog, old, new, cause):
    source = blocks("plugins.md", "python")[1].replace(old, new)
    install("lava", source, "[cellfront.plugins]\nlava = lava:Lava")
    assert from_picture("#o").population == 1
    assert "'lava' is left out" in caplog.text and cause in caplog.text


@pytest.mark.slow
def test_there_is_a_sound_example_level_for_every_mode(tmp_path):
    examples = blocks("levels.md", "toml")
    for number, text in enumerate(examples):
        (tmp_path / f"{number}.toml").write_text(text)
    assert [files.parse(text).mode for text in examples] == list(mode_registry.NAMES)
    assert main(["check", str(tmp_path)]) == 0
    board = files.parse(examples[0]).board()
    assert (board.box.size, board.population) == ((12, 5), 8)


def test_the_manual_lists_every_control():
    pages = {"puzzles": "puzzles", "editor": "puzzles", "arena": "versus", "duel": "duel"}
    pages |= {"clash": "clash", "patterns": "patterns", "lens": "lens", "raid": "raid"}
    pages |= {"network": "network", "dogfight": "raid"}
    listed = [
        (pages[guide.id], table)
        for guide in guides()
        for table in guide.keys
        if table not in CONTROLS
    ]
    for page, (_, intents) in [*listed, *(("playing", table) for table in CONTROLS)]:
        manual = (DOCS / f"{page}.md").read_text("utf-8")
        for intent in intents:
            assert f"| {intent.cap} | {intent.description} |".replace("Cmd", "Ctrl") in manual


PLAY_THE_GARDEN = """
from pathlib import Path
from driver import Driver
from game.cli import main
from game.storage import library

game = Driver()
game.keys("f1 left left")
assert len(game.scene.form.widgets) == 4 + 4, "a column for each short guide"
game.keys("escape")
game.click("Garden")
for x in range(11):
    game.drag(game.at(15 + x, 12))
assert game.complaint[1] == "There is nothing left to plant."
assert [move for *_, move in game.session.inputs] == [(15 + x, 12) for x in range(10)]
expected = game.board.after(100).picture()
game.keys("space")
while game.screen == "Garden":
    game.wait(0.5)
assert game.director.stack[0].view.board().picture() == expected
game.click("Done")

game.click("Editor")
game.drag(game.at(3, 3))
game.click("Mode", 0.1)
game.keys("f5")
assert game.screen == "Garden" and game.board["wall"]
game.keys("f5 ctrl+s enter")
game.director.open(library.own()[0].path)
assert game.screen == "Garden"
assert main(["check", str(library.own()[0].path)]) == 0
Path("wild.toml").write_text('mode = "garden"\\nedge = "infinite"\\nboard = "o"')
assert main(["check", "wild.toml"]) == 1
"""


def test_one_folder_and_one_line_add_a_mode(tmp_path):
    page = (DOCS / "modes.md").read_text("utf-8")
    for folder in ("game", "assets", "levels"):
        shutil.copytree(DOCS.parent / folder, tmp_path / folder)
    sources = re.findall(r"^`(game/modes/garden/\S+)`.*?```python\n(.*?)```", page, re.S | re.M)
    (tmp_path / "game/modes/garden").mkdir()
    for name, source in sources:
        (tmp_path / name).write_text(source, "utf-8")
    context, added = (line[1:] for line in blocks("modes.md", "diff")[0].splitlines(keepends=True))
    registry = tmp_path / "game/mode_registry.py"
    registry.write_text(registry.read_text("utf-8").replace(context, context + added), "utf-8")
    imports = f"import sys; sys.path[:0] = {[str(tmp_path), str(DOCS.parent / 'tests')]}\n"
    imports += "import os; os.environ['SDL_VIDEODRIVER'] = 'dummy'"
    done = python("-c", imports + PLAY_THE_GARDEN)
    assert done.returncode == 0, done.stderr
    assert "a garden needs a bounded board" in done.stderr
