"""The route, its score, and a run through the real loop."""

from dataclasses import replace

import pytest
from helpers import STORED, blank, level, load_replay

from game.modes.arena import saves
from game.modes.arena.achievements import AchievementFile
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.route import Bonus, RouteStop, Run, route
from game.modes.arena.rules.rule_sets import HILLS
from game.modes.arena.saves import ArcadeScores, SavedRun
from game.session.replay import play_until
from game.storage import paths

ARENA = Arena.start(level(blank(30, 16)), 0, HILLS)
WON, LOST, DRAWN = (replace(ARENA, points=score) for score in [(150, 200), (250, 100), (7, 7)])


@pytest.fixture
def game(start, settings):
    settings(arena_lesson=False)
    game = start()
    game.choose("Arcade run")
    return game


def end_with(game, points):
    session = game.session
    board = replace(session.state.board, generation=1200)
    session.show(replace(session.state, board=board, points=points, course=(points,)))
    game.wait()
    game.wait(1.3)


@pytest.mark.parametrize("seed", range(5))
def test_every_leg_has_a_choice_until_the_final(seed):
    legs, runs = route(seed, 10), [Run(seed)]
    for leg in legs:
        assert all(len(run.choices(legs)) > 1 or leg is legs[-1] for run in runs)
        assert {stop for run in runs for stop in run.choices(legs)} == set(leg)
        assert not min(leg, key=lambda stop: stop.multiplier).bonus
        runs = [run.after(stop, WON) for run in runs for stop in run.choices(legs)]
    assert all(run.cleared for run in runs) and legs[-1][0][2:4] == ("master", 9)
    assert legs == route(seed, 10) != route(seed + 1, 10)


def test_lives_bonuses_and_points():
    life, start = (
        RouteStop(0, 0, "scout", 0, Bonus.LIFE),
        RouteStop(1, 2, "veteran", 0, Bonus.HEAD_START),
    )
    final = RouteStop(4, 0, "master", 9, Bonus.NONE)
    run = Run(0).after(life, WON).after(start, WON).after(life, LOST).after(start, DRAWN)
    assert (run.lives, run.won, run.opponent(final)) == (3, 2, "master:15s")
    assert run.score == 2 * 3000 + 4 * 3000 + 2 * 1000 + 4 * 70
    again = run.after(final, LOST)
    assert again.missed == run.missed == (life.leg, start.leg)
    assert (again.path, again.lives, again.over) == (run.path, 2, False)
    assert run.after(final, WON).score == run.score + 5 * 3000 + 3 * 12_000
    assert again.after(final, LOST).after(final, LOST).over


def test_losing_the_final_on_purpose_never_pays():
    final, run = RouteStop(4, 0, "master", 9, Bonus.NONE), Run(0, (0, 0, 0, 0))
    closest = replace(ARENA, points=(226, 224))
    assert run.after(final, closest).after(final, WON).score < run.after(final, WON).score


def test_a_run_to_the_high_scores_with_the_old_ones_apart(game):
    paths.scores_file().write_bytes(old := (STORED / "scores-1.toml").read_bytes())
    arcade, expected = game.scene, 0
    for _ in range(3):
        expected += 10 * 50 * arcade.choices[0].multiplier
        game.keys("enter")
        end_with(game, (90, 50))
        game.keys("enter")
        assert game.screen == "Result"  # A last stamp must not dismiss it.
        game.wait(1.3)
        game.keys("enter")
    game.type("é!")
    game.keys("up up right down enter")
    assert [[row.points for row in rows] for rows in game.scene.tables.values()] == [
        [expected],
        [2500, 90],
    ]
    (row,) = ArcadeScores().rows
    assert (row.initials, row.points, row.won) == ("ÉC-", expected, 0)
    assert paths.scores_file().read_bytes() == old
    game.keys("enter")
    assert (game.screen, arcade.run.played) == ("Arcade", 0)


def test_a_run_goes_on_from_the_very_tick_at_which_it_was_left(game, start):
    game.keys("enter")
    end_with(game, (0, 90))
    game.wait(1.3)
    game.keys("enter enter")
    game.wait(3.1)
    session = game.session
    for keys in ("4 enter", "3 " + "down " * 9 + "enter", ""):
        for _ in range(40):
            session.advance()
        game.keys(keys)
    left, run = session.state, game.director.stack[-2].run
    game = start()
    game.click("Arcade run")
    assert (game.scene.run, len(game.scene.choices)) == (run, 1) and run.score
    game.keys("enter")
    assert game.session.inputs == session.inputs and len({one.seat for one in session.inputs}) == 2
    assert (game.board.picture(), game.session.state.tenths) == (left.board.picture(), left.tenths)


def test_a_run_is_ended_after_a_question_and_the_points_of_its_last_match_count(game):
    multiplier = game.scene.choices[0].multiplier
    game.keys("enter")
    game.session.show(replace(game.session.state, points=(3, 12)))
    for answer, screen in (("Play on", "Arena"), ("End it", "Initials")):
        game.keys("escape")
        game.click("End the run")
        game.click(answer)
        assert game.screen == screen
    game.director.show_title()
    assert [row.points for row in ArcadeScores().rows] == [120 * multiplier]
    game.click("Arcade run")
    assert len(game.scene.choices) == 2


def test_the_points_of_a_match_that_was_left_count_when_the_run_is_ended(game):
    multiplier = game.scene.choices[0].multiplier
    game.keys("enter")
    game.session.show(replace(game.session.state, points=(3, 12)))
    game.director.show_title()
    for label in ("Arcade run", "End the run", "End it"):
        game.click(label)
    assert [row.points for row in ArcadeScores().rows] == [120 * multiplier]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("path = []", "path = [7]"),
        ("lives = 3", "lives = -1"),
        ("opponent = ", 'opponent = "x"#'),
        ("[]", "["),
    ],
)
def test_a_damaged_saved_run_is_named_and_kept(game, old, new):
    game.keys("enter")
    game.director.show_title()
    path = paths.mode_folder("arena") / "saved-run.toml"
    path.write_text(path.read_text().replace(old, new))
    game.click("Arcade run")
    assert "saved-run.damaged-1.toml" in game.director.toast.message
    assert len(game.scene.choices) == 2


def lose_two_matches(game):
    for _ in range(2):
        game.keys("enter")
        end_with(game, (90, 50))
        game.wait(1.3)
        game.keys("enter")
    game.keys("enter")


@pytest.mark.slow
def test_the_score_and_the_feats_are_stored_the_moment_that_the_last_match_ends(game):
    lose_two_matches(game)
    AchievementFile.path().unlink()
    end = game.session.finish()
    (row,), arcade = ArcadeScores().rows, game.director.stack[-2]
    assert (game.screen, row.points, saves.exist()) == ("Arena", arcade.run.score, False)
    assert load_replay(ArcadeScores().replay_path(row)).verify().state.score == end.score
    assert AchievementFile().rows == ["played"]


def test_a_match_is_saved_as_it_goes(game):
    game.keys("enter")
    play_until(game.session, 150)
    assert saves.latest("AAA")[1].match.resumed(Run(0)).state.tick == 100


def test_beside_newer_scores_an_ended_run_waits_for_its_place(game):
    lose_two_matches(game)
    ArcadeScores.path().write_text("format = 3")
    end_with(game, (90, 50))
    points = game.director.stack[2].run.score
    game.director.show_title()
    ArcadeScores.path().unlink()
    game.click("Arcade run")
    assert ([row.points for row in ArcadeScores().rows], saves.exist()) == ([points], False)


def test_two_copies_keep_a_run_each(game):
    game.keys("enter")
    file, saved = saves.latest("AAA")
    saves.store(file, theirs := SavedRun(saved.run._replace(score=70)), "AAA")
    game.keys("escape")
    game.click("End the run")
    game.click("End it")
    assert saves.latest("AAA")[1] == theirs and game.director.stack[2].run == theirs.run
