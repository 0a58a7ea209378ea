import json
import sys

import numpy as np
import oracle
import pytest
from helpers import python
from PIL import Image, ImageSequence

from game.cli import main
from game.view.look import Look

GLIDER = ".o.\n..o\nooo\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "glider.txt").write_text(GLIDER)
    (tmp_path / "teams.toml").write_text('board = """\nRR.#\nRB.@\n"""')
    (tmp_path / "broken.toml").write_text('board = "o"\nedge = "round"')


@pytest.fixture
def run(capsys):
    def run(line, status=0):
        assert main(["run", *line.split()]) == status
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("line", "picture"),
    [
        ("glider.txt", GLIDER),
        ("glider.txt -g 400", GLIDER),
        ("teams.toml", "RR.#\nRB.@\n"),
        ("glider.txt -g 1 --edge dead", "...\no.o\n.oo\n"),
        ("glider.txt -g 1 --rule B/S", ""),
        ("glider.txt --size 5x4", ".....\n..o..\n...o.\n.ooo.\n"),
        ("glider.txt -g 20 --size 5x5 --edge wrap", ".....\n..o..\n...o.\n.ooo.\n.....\n"),
        ("glider.txt -g 4 --rule B0123478/S01234678", GLIDER),
        ("glider.txt -g 20 --rule B3/S23:T5,5", ".....\n..o..\n...o.\n.ooo.\n.....\n"),
        ("glider.txt -g 2^20", GLIDER),
        ("glider.txt -g 1e6", GLIDER),
        ("glider.txt -g 1000000000000000000", GLIDER),
    ],
)
def test_run_prints_only_the_picture(run, line, picture):
    assert run(line) == (picture, "")


def test_json_gives_a_line_a_file_and_goes_on_past_a_bad_one(run):
    out, err = run("./glider.txt broken.toml teams.toml gone.rle --json", status=1)
    glider, broken, teams, gone = map(json.loads, out.splitlines())
    assert glider == {"file": "./glider.txt", "generation": 0, "population": 5}
    assert (teams["population"], teams["teams"]) == (4, {"red": 3, "blue": 1})
    assert broken.keys() == gone.keys() == {"file", "error"}
    assert "broken.toml: line 2, edge: unknown edge 'round'" in err
    assert "gone.rle: No such file" in err


def test_mutants_follow_the_seed(run):
    line = "glider.txt --size 30x30 --rule B/S012345678 --mutants 2 -g 10 --seed "
    first = run(line + "1").out
    assert first.count("o") == 25
    assert run(line + "1").out == first != run(line + "2").out


@pytest.mark.parametrize("name", ["out.toml", "out.RLE", "out.txt"])
def test_output_reads_back(run, name):
    assert run(f"glider.txt -g 4 -o {name}") == ("", "")
    assert run(name).out == GLIDER


@pytest.mark.parametrize(
    ("line", "losses"),
    [
        ("teams.toml -o out.rle", "walls, rocks, colours (red, blue)"),
        ("teams.toml -o out.lif --edge live", "walls, rocks, colours (red, blue), the live edge"),
        ("glider.txt -o out.cells --rule B36/S23 --size 9x9", "the rule B36/S23, the dead edge"),
        ("glider.txt -o out.cells --size 20000x3", "the dead edge, such long rows in a way that"),
        ("teams.toml -o out.txt --mutants 1", "the dead edge, mutants"),
    ],
)
def test_output_says_what_the_format_loses(run, line, losses):
    assert f"warning: this format does not hold {losses}" in run(line).err


@pytest.mark.parametrize("line", ["teams.toml -o a.toml", "glider.txt -o a.LIF --size 9x9"])
def test_output_that_loses_nothing_is_silent(run, line):
    assert run(line).err == ""


def test_a_cut_off_file_runs_with_a_warning(run, tmp_path):
    (tmp_path / "cut.rle").write_text("x = 3, y = 3\nbo$2bo$3")
    result = run("cut.rle --json")
    assert json.loads(result.out)["population"] == 2
    assert "cut.rle: warning: it looks cut off" in result.err
    assert "cut off" in json.loads(result.out)["warnings"][0]


def squares_in(image, colour):
    """The squares, at 16 pixels each, whose middle has that colour."""
    middles = np.asarray(image.convert("RGB"))[8::16, 8::16]
    return {(x, y) for y, x in np.argwhere((middles == colour).all(axis=2)).tolist()}


def test_a_gif_shows_every_generation_and_the_tracks_behind_it(run):
    run("glider.txt -g 8 --size 9x9 -o out.gif")
    world, trodden = oracle.parse(GLIDER, 3, 3), set()
    with Image.open("out.gif") as gif:
        assert gif.n_frames == 9
        for frame in ImageSequence.Iterator(gif):
            trodden |= set(world)
            assert squares_in(frame, Look().cell) == set(world)
            assert len(squares_in(frame, Look().background)) == 81 - len(trodden)
            world = oracle.step(world)


def test_a_long_gif_skips_generations_and_keeps_everything_in_view(run):
    run("glider.txt -g 1000 -o out.gif")
    with Image.open("out.gif") as gif:
        assert (gif.n_frames, gif.size) == (251, (522, 522))


def test_a_png_shows_the_last_generation(run):
    run("glider.txt -g 4 --size 9x9 -o out.png")
    with Image.open("out.png") as png:
        assert squares_in(png, Look().cell) == set(oracle.parse(GLIDER, 4, 4))


def test_a_vast_pattern_makes_a_picture_of_ordinary_size(run, tmp_path):
    (tmp_path / "far.rle").write_text("o999999999$999999999bo!")
    run("far.rle -o out.png")
    with Image.open("out.png") as png:
        assert 1024 <= max(png.size) <= 2050
        assert (np.asarray(png.convert("RGB")) != Look().background).any(axis=2).sum() == 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("glider.txt --rule B3/S23:K9,9", "Klein bottle"),
        ("glider.txt --rule nonsense", "not a rule that the game runs"),
        ("glider.txt --size 2x2", "outside the 2 x 2 board"),
        ("glider.txt -o out.doc", "unknown extension '.doc'"),
        ("glider.txt -o nowhere/out.rle", "No such file"),
        (".", "Is a directory"),
    ],
)
def test_bad_input_exits_with_1(run, line, message):
    assert message in run(line, status=1).err


def test_a_vast_picture_points_to_json_and_output(run, tmp_path):
    (tmp_path / "vast.rle").write_text("x = 0, y = 0\no999999$999999bo!")
    assert "use --json for the figures, or -o" in run("vast.rle", status=1).err
    assert json.loads(run("vast.rle --json").out)["population"] == 2


@pytest.mark.parametrize(
    "flags",
    [
        "-g -1",
        "--size 5",
        "--edge round",
        "--mutants -1",
        "--size 9x9 --edge infinite",
        "x -o y.rle",
    ],
)
def test_bad_usage_exits_with_2(flags):
    with pytest.raises(SystemExit) as stop:
        main(["run", "glider.txt", *flags.split()])
    assert stop.value.code == 2


def test_a_long_run_shows_progress_in_a_terminal_only(run, monkeypatch):
    monkeypatch.setattr("game.cli.progress_bar._PATIENCE", 0)
    assert run("glider.txt -g 50").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "glider.txt:   0%" in run("glider.txt -g 50").err


def test_run_never_imports_pygame():
    result = python("-X", "importtime", "-m", "game", "run", "glider.txt", "-o", "a.gif")
    assert result.returncode == 0
    assert "numpy" in result.stderr and "pygame" not in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_game_points_to_run():
    result = python("-m", "game")
    assert result.returncode == 1
    assert "cellfront run" in result.stderr and "Traceback" not in result.stderr


def test_frames_and_screenshot_with_no_sound_device(tmp_path):
    assert main(["teams.toml", "--frames", "2", "--screenshot", "shot.png"]) == 0
    header = (tmp_path / "shot.png").read_bytes()[:24]
    assert header[1:4] == b"PNG"
    assert (int.from_bytes(header[16:20]), int.from_bytes(header[20:])) == (1280, 800)


def test_the_window_does_not_open_on_a_broken_file(capsys):
    assert main(["broken.toml"]) == 1
    assert "broken.toml: line 2" in capsys.readouterr().err


def test_a_picture_of_a_settled_board_has_its_tracks(tmp_path):
    (tmp_path / "a.txt").write_text("oooo")
    assert main(["run", "a.txt", "--until-settled", "-o", "settled.png"]) == 0
    assert main(["run", "a.txt", "-g", "2", "-o", "second.png"]) == 0
    assert (tmp_path / "settled.png").read_bytes() == (tmp_path / "second.png").read_bytes()
