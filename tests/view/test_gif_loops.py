"""An oscillator's GIF loops truly, judged by decoding it."""

import io
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from game import from_picture
from game.cli import main
from game.engine import Box
from game.formats import files
from game.view import film
from game.view.look import Look
from game.view.tracks import Tracks

PULSAR = """x = 13, y = 13
2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$
2b3o3b3o!"""
PENTADECATHLON = "..o....o..\noo.oooo.oo\n..o....o.."
GLIDER = ".o.\n..o\nooo"
BLINKER_AND_GLIDER = "ooo.......o.\n...........o\n.........ooo"


def frames(data):
    with Image.open(io.BytesIO(data)) as gif:
        return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]


def cells(frame):
    return (frame[8::16, 8::16] == Look().cell).all(axis=2)


@pytest.mark.parametrize("generations", [1, 30])
@pytest.mark.parametrize(("text", "period"), [("ooo", 2), (PULSAR, 3), (PENTADECATHLON, 15)])
def test_it_lasts_as_long_as_asked_with_the_tracks_of_an_endless_run(text, period, generations):
    Path("a.txt").write_text(text)
    assert main(["run", "a.txt", "-g", str(generations), "-o", "a.gif"]) == 0
    shown = frames(Path("a.gif").read_bytes())
    assert len(shown) == max(generations, period)

    boards = list(islice(files.parse(text).board().generations(), 90 + len(shown)))
    window, tracks = film._window(boards), Tracks(31)
    for board in boards:
        if board.generation >= 90:
            image = film._image(board, Look(), tracks, window, 720).convert("RGB")
            assert np.array_equal(shown[board.generation - 90], image)
        tracks.record(board)


@pytest.mark.parametrize(("text", "stride"), [("ooo", 3), (PENTADECATHLON, 2)])
def test_a_long_one_skips_generations_but_no_phase(monkeypatch, text, stride):
    monkeypatch.setattr(film, "MOST_FRAMES", 30)
    board, window = from_picture(text), Box(-4, -4, 18, 11)
    shown = frames(film.gif(board, 60, Look(), Tracks(), window))
    phases = [board.after(n).cells.window(window) for n in range(0, 60, stride)]
    assert np.array_equal([cells(frame) for frame in shown], phases)


def test_a_selected_oscillator_loops_whatever_goes_on_elsewhere():
    board = from_picture(BLINKER_AND_GLIDER)
    assert len(frames(film.gif(board, 21, Look(), Tracks(512), Box(-1, -2, 5, 5)))) == 22


def test_a_selection_that_is_empty_only_at_first_is_no_still_life():
    assert len(frames(film.gif(from_picture(GLIDER), 60, Look(), Tracks(), Box(8, 8, 4, 4)))) > 9


def test_a_blinker_in_a_run_that_never_repeats_still_blinks(monkeypatch):
    monkeypatch.setattr(film, "MOST_FRAMES", 10)
    shown = frames(film.gif(from_picture(BLINKER_AND_GLIDER), 20, Look(), Tracks()))
    assert len({cells(frame)[:8, :8].tobytes() for frame in shown}) == 2


@pytest.mark.parametrize(("generations", "count"), [(8, 9), (100, 128)])
def test_a_spaceship_on_a_torus_loops_only_if_the_run_takes_it_round(generations, count):
    board = files.parse("x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!").board()
    assert len(frames(film.gif(board, generations, Look(), Tracks()))) == count


def test_the_game_exports_a_loop(start, tmp_path):
    start(PULSAR).keys("ctrl+e left enter")
    assert len(frames((tmp_path / "pattern.gif").read_bytes())) == 120
