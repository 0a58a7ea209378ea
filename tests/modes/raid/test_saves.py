"""No run and no score is lost to a kill, a hang-up, a full disk or a second copy of the game."""

import errno
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path

import pygame
import pytest
from flying import HOLD, fly_on, lose, replay_path, short_run, text
from helpers import load_replay

from game.formats import files
from game.modes.raid import flights, saves
from game.modes.raid.rules.settings import RunKind
from game.modes.raid.scores import Medal, RaidScores, level_key
from game.modes.raid.screens.flight import fly, resume
from game.storage import atomic, library, paths


@pytest.fixture
def game(start, monkeypatch):
    return short_run(start, monkeypatch)


@pytest.fixture
def full_disk(monkeypatch):
    """Call it to fill the disk, and what it returns to make room again."""
    write = atomic.write

    def refuse(path, pieces):
        raise OSError(errno.ENOSPC, "No space left on device")

    def fill():
        monkeypatch.setattr(atomic, "write", refuse)
        return lambda: monkeypatch.setattr(atomic, "write", write)

    return fill


def saved_points():
    return sorted(run.replay.result.scores[0] for run in saves.under_way())


def scored():
    return [(row.initials, row.points) for row in RaidScores().rows]


def to_the_last_wave(game):
    game.keys("enter")
    for _ in range(2):
        fly_on(game)
        game.keys("1")
    return game.session


@pytest.mark.slow
def test_a_kill_on_any_screen_of_a_run_leaves_the_run_or_its_score(game, start, tmp_path):
    """What is on the disk at a moment is all that a kill at that moment would leave."""
    folder, moments = paths.mode_folder("raid"), []

    def note(screen):
        assert game.screen == screen
        copy = shutil.copytree(folder, tmp_path / str(len(moments)))
        moments.append((copy, session.state.score.points, session.state.over))

    game.keys("enter")
    session = game.session
    fly_on(game)
    note("Upgrade")
    game.keys("escape")
    note("Menu")
    game.keys("escape")
    game.wait(0.5)
    game.keys("1")
    note("Flight")
    fly_on(game)
    game.keys("1")
    session.finish()
    note("Flight")
    game.wait(2)
    note("Ending")
    game.type("ab")
    note("Ending")

    for copy, points, over in moments:
        game = start()
        shutil.rmtree(folder)
        shutil.copytree(copy, folder)
        if over:
            (row,) = RaidScores().rows
            assert (row.points, saved_points()) == (points, [])
            assert load_replay(replay_path(row)).verify().state.score.points == points
        else:
            game.keys("enter")
            assert game.director.stack[1].session.state.score.points == points > 0
    assert row.initials == "ABA"


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="Windows has no hang-up")
def test_a_hang_up_saves_the_very_tick():
    Path("a.toml").write_text(text(HOLD * 2))
    source = """
import os, pathlib, signal
from game.shell import app
from game.storage import library
frame = app.App.frame
def hang_up(self, elapsed):
    frame(self, 0)
    session = self.director.screen.session
    session.advance()
    if session.state.score.points:
        print(session.state.tick)
        os.kill(os.getpid(), signal.SIGHUP)
app.App.frame, app.sleep, app.App._draw = hang_up, bool, lambda self: None
app.play(library.load(pathlib.Path("a.toml")))
"""
    done = subprocess.run([sys.executable, "-c", source], capture_output=True, timeout=60)
    (run,) = saves.under_way()
    assert (done.returncode, run.replay.result.tick) == (0, int(done.stdout.split()[-1]))


def test_on_a_full_disk_the_run_stays_until_its_score_is_safe(game, full_disk):
    session = to_the_last_wave(game)
    before, make_room = saved_points(), full_disk()
    lose(game)
    assert "No space left" in game.director.toast.message
    assert (saved_points(), scored()) == (before, []) and before
    game.type("ann")
    make_room()
    game.click("Leave")
    assert (saved_points(), scored()) == ([], [("ANN", session.state.score.points)])


@pytest.mark.slow
def test_beside_newer_scores_an_ended_run_waits_and_is_entered_once_later(game, start):
    session = to_the_last_wave(game)
    RaidScores.path().write_text("format = 3")
    lose(game)
    game = start()
    game.click("More raids")
    assert "newer Cellfront" in game.director.toast.message
    assert RaidScores.path().read_text() == "format = 3"
    RaidScores.path().unlink()
    kept = (path := paths.mode_folder("raid") / "saved-run.toml").read_bytes()
    for _ in range(2):  # As if a kill had come between the score and the removal.
        path.write_bytes(kept)
        saves.enter_ended_runs("AAA")
        assert (scored(), path.exists()) == ([("AAA", session.state.score.points)], False)
    load_replay(replay_path(*RaidScores().rows)).verify()


@pytest.mark.parametrize("first_copy_loses", [False, True])
@pytest.mark.parametrize("second_copy_goes_on", [False, True])
@pytest.mark.slow
def test_a_second_copy_keeps_its_progress(game, first_copy_loses, second_copy_goes_on):
    """The second copy is another screen, which shares nothing with the first but the disk."""
    game.keys("enter")
    first = game.scene
    fly_on(game)
    game.keys("1")
    (run,) = saves.under_way()
    if second_copy_goes_on:
        resume(game.director, run)
    else:
        run.file.remove()
        fly(game.director)
    game.wait()
    second = game.session
    fly_on(game)
    game.keys("2")
    game.director.pop()
    assert game.scene is first
    if first_copy_loses:
        lose(game)
    game.director.show_title()
    left = [one.replay.inputs for one in saves.under_way()]
    assert tuple(second.inputs) in left and len(left) == 2 - first_copy_loses


@pytest.mark.parametrize("way", ["close", "quit", "drop"])
def test_a_mission_that_is_left_is_kept(start, way):
    game = start(text(HOLD * 2))
    session = game.session
    while not session.state.score.points:
        session.advance()
    if way == "drop":
        Path("a.txt").write_text("ooo")
        game.post(pygame.DROPFILE, file="a.txt")
    elif way == "quit":
        game.press("ctrl+q")
    game.wait()
    game = start(text(HOLD * 2))
    game.click("Go on at wave 1")
    assert (game.screen, game.session.state.tick) == ("Flight", session.state.tick)


def test_a_run_that_is_ended_at_a_checkpoint_has_a_sound_replay(game, start):
    game.keys("enter")
    fly_on(game)
    game = start()
    game.keys("enter escape")
    game.click("End the run")
    game.click("End it")
    load_replay(replay_path(*RaidScores().rows)).verify()


@pytest.mark.parametrize("newer", [("format = 3", "format = 4"), ("rules = 2", "rules = 99")])
def test_a_saved_run_from_a_later_release_is_left_alone(game, newer):
    game.keys("enter")
    fly_on(game)
    game.director.show_title()
    path = paths.mode_folder("raid") / "saved-run.toml"
    path.write_text(later := path.read_text().replace(*newer, 1))
    game.click("raid")
    assert "saved-run.toml is left as it is" in game.director.toast.message
    lose(game)
    assert path.read_text() == later and not [*path.parent.glob("*damaged*")]


def test_the_main_button_flies_what_was_chosen_and_the_saved_run_is_named(game):
    game.click("More raids")
    game.click("players", 0.9)
    game.click("Fly")
    fly_on(game)
    game.director.show_title()
    game.click("More raids")
    assert game.widget("Go on at wave 2").primary
    game.click("players", 0.1)
    game.click("difficulty", 0.9)
    game.click("Fly")
    plan = game.session.state.settings
    assert (plan.players, plan.difficulty) == (1, "hard")
    game.director.pop()
    game.click("The run, normal, two players, wave 2")
    assert len(game.director.stack[-2].session.state.ships) == 2


def test_yesterdays_daily_is_offered_under_its_date(game, monkeypatch):
    monkeypatch.setattr(flights, "today", lambda: date(2026, 3, 4))
    fly(game.director, RunKind.DAILY)
    fly_on(game)
    game.director.show_title()
    monkeypatch.setattr(flights, "today", lambda: date(2026, 3, 5))
    game.click("More raids")
    game.click("kind", 0.5)
    game.click("Fly")
    assert game.session.state.settings.seed == 20260305
    game.director.pop()
    game.click("Daily run of 2026-03-04, normal, wave 2")
    assert game.director.stack[-2].session.state.settings.seed == 20260304


def test_a_level_is_known_by_its_content(start):
    shipped, own = library.maps(".")[0], text(HOLD).replace("Yard", "Four rooms")
    game = start(own)
    fly_on(game)
    reworded = files.parse(text(HOLD + 'name = "First"', 'mission = "Hold."\npalette = "rust"'))
    assert shipped.name == "Four rooms" and RaidScores().medal(shipped) is None
    assert RaidScores().medal(reworded) is Medal.BRONZE
    assert RaidScores().medal(files.parse(own.replace('"."', '"#"'))) is None


def test_an_endless_run_waits_only_on_its_own_field(game):
    field, other = (files.parse(text("").replace('"."', board)) for board in ('"."', '"##"'))
    fly(game.director, RunKind.ENDLESS, field)
    game.session.show(replace(raid := game.session.state, score=replace(raid.score, points=10)))
    game.director.show_title()
    fly(game.director, RunKind.ENDLESS, other)
    assert game.session.state.settings.levels == (other,) and saved_points() == [10]


def test_a_levels_key_never_changes():
    """Stored scores hold it."""
    assert level_key(files.parse(text(HOLD))) == "05544848fb2efcfc"
