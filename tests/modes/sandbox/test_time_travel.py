"""Going back and forth in a run, and its endings as the sandbox shows them."""

import pytest

from game import Mutants

ZOO = 'edge = "wrap"\nsize = [40, 30]\nboard = "2$2.2o6.3o$2.2o12$20.o$21.o$19.3o"'
DIEHARD = 'size = [40, 40]\nboard = "18$22.o$16.2o$17.o3.3o"'


def arrived(game):
    while game.session.seeker:
        game.wait()
    return game.board.generation


def jump(game, text):
    game.keys("j")
    game.type(text)
    game.keys("enter")


def test_stepping_back_replaying_and_changing_the_past(start):
    game = start(ZOO)
    game.keys("n n n")
    game.drag(game.at(4, 2))
    game.keys("n n")
    future = game.board.picture()
    game.keys("b b b b")
    assert arrived(game) == 1
    game.keys("n n n n")
    assert game.board.picture() == future
    game.keys("b b b b")
    arrived(game)
    game.drag(game.at(30, 5))
    assert game.scene.state.end == 1
    game.keys("ctrl+z")
    game.click("Timeline", 0.999)
    assert (arrived(game), game.board.picture()) == (5, future)


def test_the_timeline_is_dragged_and_a_long_jump_is_cancelled(start):
    game = start(ZOO)
    start_board = game.board
    jump(game, "1,000")
    assert arrived(game) == 1000
    game.click("Timeline", 0.5)
    assert game.board.picture() == start_board.after(arrived(game)).picture()
    assert abs(game.board.generation - 500) < 5
    game.session.edit(game.scene.state.with_plugin(Mutants()))  # So that it never repeats.
    jump(game, "999999999")
    assert "Going to generation 999,999,999" in game.widget("Timeline")._read().text
    game.keys("escape")
    assert game.screen == "Sandbox" and game.session.seeker is None
    jump(game, "soon")
    assert "number of generations" in game.complaint[1]


def test_the_graph_has_every_generation_of_a_jump_and_comes_back_with_undo(start):
    game = start(DIEHARD)
    populations = [game.board.after(n).population for n in range(40)]
    jump(game, "40")
    arrived(game)
    game.click("Timeline", 0.5)
    arrived(game)
    game.drag(game.at(1, 1))
    assert len(game.scene.lens_controls.graph.samples) == game.board.generation
    game.keys("ctrl+z")
    assert [sample[None] for sample in game.scene.lens_controls.graph.samples] == populations


def test_without_history_there_is_no_way_back(start, settings):
    settings(history=0)
    game = start(ZOO)
    game.keys("n b")
    assert game.board.generation == 1 and "switched off" in game.director.toast.message


@pytest.mark.parametrize(
    ("endings", "running", "words"),
    [
        ("say", True, "Died out at generation 130"),
        ("pause", False, "Died out at generation 130"),
        ("ignore", True, ""),
    ],
)
def test_the_end_is_told_and_may_pause_the_run_there(start, settings, endings, running, words):
    settings(endings=endings, speed=1000)
    game = start(DIEHARD)
    game.keys("space")
    while game.session.running and game.board.generation < 200:
        game.wait(0.1)
    assert (game.session.running, game.scene.time_travel.endings.text(game.scene.state)) == (
        running,
        words,
    )
    assert running or arrived(game) == 130
    assert game.director.toast.message.startswith(words)
    game.keys("b b")
    arrived(game)
    game.keys("" if running else "space")
    game.wait(0.1)
    assert running or (game.session.running, game.board.generation) == (False, 130)
    game.drag(game.at(5, 5))
    assert not game.scene.time_travel.endings.text(game.scene.state)


def test_a_jump_past_the_end_on_the_infinite_plane_finds_it(start):
    game = start("ob2o$3o$bo!")
    jump(game, "150")
    arrived(game)
    for _ in range(2000):
        if words := game.scene.time_travel.endings.text(game.scene.state):
            break
        game.wait()
    assert words == "Settled at generation 148, with period 4"


def test_a_watch_that_began_late_does_not_claim_to_know_when(start, settings):
    settings(endings="ignore")
    game = start("oo\noo".join(('board = """\n', '"""')))
    game.keys("n n n")
    game.director.settings.endings = "say"
    game.keys("n n")
    assert (
        game.scene.time_travel.endings.text(game.scene.state)
        == "Came to a standstill by generation 3"
    )
