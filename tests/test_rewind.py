"""Going back and forth in a run, and the lens and the endings as the screens show them."""

import json
import random
import tracemalloc

import numpy as np
import pygame
import pytest

from game import Mutants
from game.analysis.survey import Nature
from game.cli import main
from game.engine import Box, Edge, Rule, Squares
from game.formats.level import Level
from game.formats.puzzle import TARGETS
from game.modes.puzzle import areas
from game.parts.lens.lens_controls import described
from game.play.sandbox import Sandbox
from game.session.checkpoints import Checkpoints
from game.session.session import Session
from game.storage import assets
from game.view import tints

ZOO = 'edge = "wrap"\nsize = [40, 30]\nboard = "2$2.2o6.3o$2.2o12$20.o$21.o$19.3o"'
DIEHARD = 'size = [40, 40]\nboard = "18$22.o$16.2o$17.o3.3o"'


def facts(state):
    board = state.board
    return board.picture(), board.box, board.rule, repr(board.plugins), board.edge, state.frame


def soup(edge, side=24):
    level = Level({}, Box(0, 0, side, side), edge, seed=5)
    state = Sandbox.of(level).tuned(Mutants(rate=0.4)).filled(0.4, seed=1)
    return state.recorded(state, 0)


def meddled(state, rng):
    some = Squares.at(*np.array([rng.choices(range(-3, 27), k=9) for _ in "xy"]))
    edits = [
        lambda: state.draw(some, rng.choice("oRBG#@")),
        lambda: state.draw(some, rng.choice("oRBG#@")),
        lambda: state.erase(some),
        lambda: state.under(Rule.parse(rng.choice(["B3/S23", "B36/S23"]))),
        lambda: state.switched(rng.choice(["walls", "teams", "mutants"]), on=rng.random() < 0.5),
        lambda: state.reshaped(rng.randint(20, 30), 24, rng.choice(list(Edge))),
    ]
    return rng.choice(edits)()


def rewindable(state, limit):
    return Session(state, past=Checkpoints(limit), boards=Sandbox.boards)


@pytest.mark.parametrize("edge", [Edge.WRAP, Edge.INFINITE])
@pytest.mark.parametrize("limit", [10**8, 10**6])
def test_any_generation_comes_back_exactly_through_edits_and_mutants(edge, limit):
    rng, session, seen = random.Random(limit), rewindable(soup(edge), limit), {}
    for _ in range(260):
        while rng.random() < 0.15:
            if (edited := meddled(session.state, rng)).board is not session.state.board:
                session.edit(edited)
                seen = {g: was for g, was in seen.items() if g < edited.tick}
        state = session.state
        assert seen.setdefault(state.tick, facts(state)) == facts(state)
        if rng.random() < 0.08:
            session.jump(max(state.tape.first, state.tick - rng.randint(1, 12)))
        else:
            session.advance()
    kept = [generation for generation in seen if generation >= session.state.tape.first]
    assert len(kept) > 20 and len(session.state.tape.eras) > 3
    for generation in rng.sample(kept, 20):
        session.jump(generation)
        assert facts(session.state) == seen[generation]


def test_a_long_run_with_many_edits_stays_under_the_cap():
    limit, rng = 2_000_000, random.Random(1)
    state = soup(Edge.WRAP, side=512).switched("mutants", on=False)
    session = rewindable(state.recorded(state, 0), limit)
    state.step()
    tracemalloc.start()
    for generation in range(1200):
        session.advance()
        if generation % 2 == 0:
            session.edit(session.state.draw(Squares.at(rng.randrange(512), 9), "o"), first=False)
    for back in (1, 2, 50, 100):
        session.jump(session.state.tick - back)
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert limit / 10 < used < limit
    assert session.state.tape.first > 0


def test_checkpoints_thin_out_and_keep_the_whole_run():
    session = rewindable(soup(Edge.WRAP), 30_000)
    wanted = session.state.board.after(333).picture()
    session.jump(1000)
    assert session.past.stride > 32
    assert 999 - session.past.start(session.state, 999).tick <= session.past.stride + 32
    session.jump(333)
    assert session.state.board.picture() == wanted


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
    jump(game, "999999999")
    assert "Going to generation 999,999,999" in game.widget("Timeline")._read().text
    game.keys("escape")
    assert game.screen == "Sandbox" and game.session.seeker is None
    jump(game, "soon")
    assert "number of a generation" in game.complaint[1]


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


def surveyed(game):
    lens = game.scene.lens_controls.lens
    while not (lens.survey and lens.survey.board is game.board):
        game.wait(0.05)
    return lens


def hue(colour):
    return int(np.argmax(colour))


def test_the_lens_colours_and_names_and_the_census_counts(start):
    game = start(ZOO)
    plain = game.colour(2, 2)
    assert game.scene.lens_controls.lens is None
    game.keys("l u")
    lens = surveyed(game)
    for square, nature in (
        ((2, 2), Nature.STILL),
        ((11, 2), Nature.OSCILLATOR),
        ((20, 17), Nature.SHIP),
    ):
        assert hue(game.colour(*square)) == hue(tints.COLOURS[nature])
        assert game.colour(*square) != plain
    assert lens.survey.census == {"blinker": 1, "block": 1, "glider": 1}
    game.post(pygame.MOUSEMOTION, pos=game.at(20, 17))
    game.wait()
    thing, _ = lens.thing_at(game.board, game.scene.view.square)
    assert described(thing) == "Glider\nSpaceship, period 4\nc/4 diagonal, heading south-east"
    game.keys("l")
    assert game.colour(2, 2) == plain


def test_the_far_corner_of_the_plane_can_be_flown_past_and_pointed_beyond(start):
    game = start("#CXRLE Pos=3999999998,3999999998\nx = 3, y = 3\nbo$2bo$3o!")
    game.keys("l u" + " n" * 9 + " o" * 40)
    assert surveyed(game).survey.census == {"glider": 1}
    game.drag(game.scene.view.camera.viewport.move(-9, -9).bottomright)
    assert game.board.population == 6


def test_clash_has_the_lens_and_a_graph_for_each_team(start):
    game = start(
        'mode = "clash"\nsize = [30, 20]\nboard = "2$2.2R9.3B$2.2R"\n[plugins.mutants]\nrate = 0'
    )
    game.keys("l u n")
    assert surveyed(game).survey.census == {"blinker": 1, "block": 1}
    samples = game.scene.lens_controls.graph.samples
    assert {team.name: cells for team, cells in samples[-1].items()} == {"red": 4, "blue": 3}


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", {"generation": 148, "settled_at": 148, "period": 4, "population": 28}),
        ("-g 148", {"generation": 148, "settled_at": 148}),
        ("-g 0 --census", {"census": {}, "changing": 7}),
        ("-g 147", {"generation": 147, "settled_at": None, "period": None}),
        ("-g 300 --mutants 0.001", {"generation": 300, "settled_at": None}),
        ("--census", {"census": {"block": 3, "glider": 2, "ship": 1}}),
    ],
)
def test_run_until_settled(tmp_path, capsys, flags, expected):
    (tmp_path / "b.rle").write_text("ob2o$3o$bo!")
    assert main(["run", "b.rle", "--until-settled", "--json", *flags.split()]) == 0
    assert json.loads(capsys.readouterr().out).items() >= expected.items()


def test_without_json_the_findings_stay_out_of_the_picture(tmp_path, capsys):
    (tmp_path / "row.txt").write_text("oooo")
    assert main(["run", "row.txt", "--until-settled", "--census"]) == 0
    out, err = capsys.readouterr()
    assert (out, err) == (
        ".oo.\no..o\n.oo.\n",
        "row.txt: settled at generation 2 with period 1; 1 beehive\n",
    )


def test_the_census_shows_an_object_too_wide_for_its_picture(start):
    game, name = start(), "Twin bees shuttle"
    game.director.open(next(one for one in assets.classics() if one.name == name).level)
    game.keys("u")
    while name.lower() not in surveyed(game).survey.census:
        game.wait(0.05)
    assert surveyed(game).survey.picture(name.lower()).size[0] > 28


def test_every_nature_and_target_has_a_colour_of_its_own():
    for things, colours in ((Nature, tints.COLOURS), (TARGETS, areas.TARGET_COLOURS)):
        assert len({colours[thing] for thing in things}) == len(things)
