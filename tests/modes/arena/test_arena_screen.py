"""The Arena and the arcade run, through the real loop."""

from dataclasses import replace

import pygame
import pytest
from helpers import BLUE, RED, SIZES, blank, check_keys, check_layout

from game.modes.arena.scores import ScoreFile
from game.play.stamps import StampKind
from game.storage import paths, replays
from game.view.synth import Cue

SMALL = f'mode = "arena"\nname = "Small"\nboard = """\n{blank(48, 32)}\n"""'


@pytest.fixture
def arena(start, settings):
    """Starts a match on a small map, and waits out the countdown."""

    def arena(red="human", blue="rookie", countdown=3.1, **others):
        settings(arena_red=red, arena_blue=blue, arena_lesson=False, **others)
        game = start(SMALL)
        game.wait(countdown)
        return game

    return arena


def run(game, seconds):
    """Let that much of a match pass, however slow the machine."""
    session, until = game.session, game.session.state.tick + 10 * seconds
    while session.state.tick < until and not (session.state.over or session.waiting()):
        game.director.update(0.1)
    game.wait()


def end_with(game, points):
    """Skip to the last second of a match with that score."""
    session = game.session
    session.show(replace(session.state, points=points, course=(points,)))
    game.wait()
    game.wait(1.3)


def launches(game, side):
    return [move for *_, move in game.session.inputs if move.side is side]


def test_a_whole_match_by_mouse_its_replay_and_a_rematch(arena, heard):
    game = arena(countdown=1)
    game.drag(game.at(8, 8))
    assert game.scene.launchers[0].refusal == "Wait for the start."
    game.wait(2.1)
    game.click("Bomb")
    rows = iter([6, 16, 26] * 99)
    while not game.scene.match.over:
        game.drag(game.at(13, next(rows)))
        run(game, 3)
    end, made = game.scene.match, launches(game, RED)
    game.wait(1.3)
    assert game.screen == "Result"
    assert {move.stamp for move in made} == {StampKind.BOMB}
    assert {Cue.COUNT, Cue.GO, Cue.PLACE, Cue.RIVAL_PLACE, Cue.REFUSE, Cue.HIT} <= set(heard)
    assert heard[-1] is (Cue.VICTORY if end.leader is RED else Cue.DEFEAT)

    game.click("Save replay")
    game.click("Save replay")
    (saved,) = replays.saved()
    game.click("Rematch")
    assert (game.screen, game.session.inputs) == ("Arena", [])
    game.post(pygame.DROPFILE, file=str(saved))
    game.wait()
    game.keys("space right right left")
    game.wait(1)
    assert game.scene.match.generation == 50
    game.click("Replay", 0.95)
    game.keys("plus plus space")
    run(game, 30)
    assert (game.scene.match.score, game.board.picture()) == (end.score, end.board.picture())


def test_blue_by_keyboard_alone(arena):
    game = arena("scout", "human")
    x, y = game.scene.launchers[0].square
    game.keys("left left w 3 r f q e enter")
    (launch,) = launches(game, BLUE)
    assert (launch.stamp, launch.x, launch.y) == (StampKind.SPACESHIP, x - 2 - 2, y - 1 - 2)
    run(game, 2)
    assert max(game.board["blue"].squares().points()[1]) < y  # Turned, it flies up.


def test_two_sets_of_keys_held_at_once_and_the_mouse(arena):
    game = arena("human", "human")
    red, blue = game.scene.launchers
    game.hold("s a down right", 1.0)
    assert (red.square, blue.square) == ((0, 31), (47, 31))
    game.keys("1 0 e enter")
    assert [launches(game, side)[0].stamp for side in (RED, BLUE)] == [
        StampKind.BLOCK,
        StampKind.BOMB,
    ]
    run(game, 2)
    game.drag(game.at(40, 5))
    assert (len(launches(game, RED)), launches(game, BLUE)[1].box) == (1, (39, 4, 3, 3))


@pytest.mark.parametrize("players", [("human", "scout"), ("human", "human"), ("scout", "scout")])
def test_no_key_has_two_meanings_in_a_match(arena, players):
    scene = arena(*players).scene
    steering = [intent for launcher in scene.launchers for intent in launcher.keys.directions]
    check_keys([*steering, *scene.bindings()])


def test_a_refusal_is_shown_at_the_pointer_and_goes(arena):
    game = arena()
    game.drag(game.at(40, 12))
    bubble = pygame.mask.from_threshold(pygame.display.get_surface(), (255, 120, 130), (1, 1, 1))
    widest = max(bubble.get_bounding_rects(), key=lambda rect: rect.width)
    assert widest.width > 150 and widest.inflate(0, 120).collidepoint(game.at(40, 12))
    assert "rival's home" in game.scene.launchers[0].refusal and not launches(game, RED)
    game.wait(2)
    assert not game.scene.launchers[0].refusal


def test_the_forecast_is_drawn_along_the_path(arena):
    game = arena(countdown=0)
    game.keys("3")
    launcher = game.scene.launchers[0]
    while not (launcher.forecast and launcher.forecast.whole):
        game.wait()
    x, y = launcher.square
    assert game.colour(x + 25, y) == (255, 208, 84) != game.colour(x + 25, y + 6)
    assert launcher.forecast.gain > 100


def test_pause_stops_time_and_placing_and_so_does_leaving_the_window(arena):
    game = arena()
    game.post(pygame.WINDOWFOCUSLOST)
    game.wait()
    generation = game.scene.match.generation
    game.wait(1, frames=5)
    assert game.scene.match.generation == generation
    game.keys("enter")
    game.wait(0.11)
    assert game.scene.match.generation > generation and not launches(game, RED)
    game.keys("space")
    assert game.scene.paused


def test_the_first_match_teaches_itself_once(start):
    game = start(SMALL)
    waits = 0
    for keys in ("enter", "3 " + "down " * 8 + "enter", "4 " + "down " * 8 + "enter"):
        before = game.scene.match.generation
        game.wait(5, frames=5)
        waits += game.scene.match.generation == before
        game.keys(keys)
        run(game, 8)
    assert (waits, game.scene.lesson) == (3, None)
    assert game.scene.match.generation < 200
    assert start(SMALL).scene.lesson is None


@pytest.mark.parametrize("skip", [lambda game: game.keys("k"), lambda game: game.click("(K)")])
def test_the_lesson_can_be_skipped(start, skip):
    game = start(SMALL)
    skip(game)
    game.wait(3.1)
    run(game, 1)
    assert game.scene.lesson is None and game.scene.match.generation >= 10


@pytest.mark.parametrize("calm", [False, True])
def test_reduced_motion_has_no_sparks(arena, calm):
    game = arena(reduced_motion=calm)
    game.keys("enter")
    assert bool(game.scene.view.sparks) is not calm and launches(game, RED)


def test_a_change_of_lead_is_heard(arena, heard):
    game = arena("human", "human")
    game.keys("1 e")
    run(game, 2)
    assert Cue.LEAD_WON not in heard
    game.keys("enter")
    run(game, 2)
    assert heard.count(Cue.LEAD_WON) == 1


def test_an_arcade_run_to_the_high_score_table(start, settings):
    settings(arena_lesson=False)
    game = start()
    game.choose("Arcade run")
    game.keys("enter")
    rounds = []
    for points in [(90, 0), (90, 80), (10, 90), (0, 90), (0, 90)]:
        rounds.append((game.scene.labels.names[1], game.scene.match.level.name))
        end_with(game, points)
        game.keys("enter")
        assert game.screen == "Result"  # A last stamp must not dismiss it.
        game.wait(1.3)
        game.keys("enter")
    assert rounds == [("Rookie", "Open ground"), ("Rookie", "Barricades")] + 3 * [
        ("Scout", "Three gates")
    ]
    game.type("é!")
    game.keys("up up right down enter")
    assert game.screen == "Arcade"
    assert ScoreFile().rows[0][:3] == ("ÉC-", 2800 + 4000 + 300, 2)


def test_a_run_that_is_quit_still_counts_and_a_damaged_table_is_named(start, settings):
    settings(arena_lesson=False)
    paths.scores_file().write_text("[[scores")
    game = start()
    game.click("Arcade run")
    assert "scores.damaged-1.toml" in game.director.toast.message
    game.click("Start the run")
    end_with(game, (90, 0))
    start()
    assert [score.points for score in ScoreFile().rows] == [2800]


def test_left_alone_the_title_shows_a_silent_bot_match(start, heard):
    game = start()
    game.wait(14)
    game.keys("down")
    game.wait(14)
    assert game.screen == "Title"
    for leave in (lambda: game.keys("x"), lambda: game.drag((60, 45))):
        game.wait(16)
        run(game, 1)
        assert game.screen == "Attract" and game.session.inputs and not heard
        leave()
        assert game.screen == "Title"


def test_wall_levels_are_maps_from_the_list_or_dropped(start, tmp_path):
    game = start()
    game.choose("Arena")
    game.keys("down down enter")
    assert (game.screen, game.scene.match.level.name) == ("Arena", "Four rooms")
    game.keys("escape down down enter")
    for rows, screen in ((4, "Setup"), (20, "Arena")):
        (tmp_path / "walls.txt").write_text(("#" + "." * 28 + "#\n") * rows)
        game.post(pygame.DROPFILE, file=str(tmp_path / "walls.txt"))
        game.wait()
        assert game.screen == screen
    assert "walls.txt: Arena maps are from" in game.director.toast.message


def test_an_arena_level_of_no_usable_size_still_opens(start):
    game = start('mode = "arena"\nboard = "R#B"')
    assert (game.screen, game.board.picture()) == ("Editor", "R#B")
    assert "24 x 16" in game.director.toast.message


@pytest.mark.parametrize("size", SIZES)
def test_controls_stay_in_the_window_and_apart(arena, size):
    game = arena("human", "human")
    game.resize(size)
    check_layout(game)
    end_with(game, (90, 3))
    seen = set()
    for label in ("Choose a map", "Back", "Settings", "Done", "Replays", "Back", "Arcade run", ""):
        check_layout(game)
        seen.add(game.screen)
        if label:
            game.click(label)
    assert seen == {"Result", "Setup", "Title", "Settings", "Replays", "Arcade"}


@pytest.mark.parametrize("way", ["Title menu", "Quit", "a file"])
def test_a_run_ends_only_after_asking(start, tmp_path, way):
    game = start()
    game.click("Arcade run")
    game.click("Start the run")
    (tmp_path / "row.rle").write_text("3o!")
    for answer, ended in (("Play on", False), ("End it", True)):
        if way == "a file":
            game.post(pygame.DROPFILE, file="row.rle")
            game.wait()
        else:
            game.keys("escape")
            game.click(way)
            game.keys("ctrl+q" if way == "Quit" else "")  # Asking twice is one question.
        game.click(answer)
        assert (game.screen != "Arena" or game.director.finished) is ended
