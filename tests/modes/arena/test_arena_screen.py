"""The Arena, through the real loop."""

from dataclasses import replace

import pygame
import pytest
from helpers import BLUE, RED, SIZES, blank, check_keys, check_layout

from game.modes.arena.rules.arena import Surge
from game.modes.arena.rules.rule_sets import PICKET
from game.rules.stamps import BLOCK, BOMB, SPACESHIP
from game.session.replay import play_until
from game.storage import replays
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
    board = replace(session.state.board, generation=1800)
    session.show(replace(session.state, board=board, points=points, course=(points,)))
    game.wait()
    game.wait(1.3)


def launches(game, side):
    return [move for *_, move in game.session.inputs if move.side is side]


@pytest.mark.slow
def test_a_whole_match_by_mouse_its_replay_and_a_rematch(arena, heard):
    game = arena(countdown=1, arena_scoring="classic")
    game.drag(game.at(8, 8))
    assert game.scene.launchers[0].refusal == "Wait for the start."
    game.wait(2.1)
    game.click("Bomb")
    rows = iter([6, 16, 26] * 99)
    while not game.scene.match.over:
        game.drag(game.at(13, next(rows)))
        play_until(game.session, game.session.state.tick + 30)
    end, made = game.scene.match, launches(game, RED)
    game.wait(1.3)
    assert game.screen == "Result"
    assert {move.stamp for move in made} == {BOMB}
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
    assert game.session.state.generation == 50
    game.click("Replay", 0.95)
    game.keys("plus plus space")
    run(game, 30)
    assert (game.session.state.score, game.board.picture()) == (end.score, end.board.picture())


def test_blue_by_keyboard_alone(arena):
    game = arena("scout", "human")
    x, y = game.scene.launchers[0].square
    game.keys("left left w 3 r f q e enter")
    (launch,) = launches(game, BLUE)
    assert (launch.stamp, launch.x, launch.y) == (SPACESHIP, x - 2 - 2, y - 1 - 2)
    run(game, 2)
    assert max(game.board["blue"].squares().points()[1]) < y  # Turned, it flies up.


def test_two_sets_of_keys_held_at_once_and_the_mouse(arena):
    game = arena("human", "human")
    red, blue = game.scene.launchers
    game.hold("s a down right", 1.0)
    assert (red.square, blue.square) == ((0, 31), (47, 31))
    game.keys("1 0 e enter")
    assert [launches(game, side)[0].stamp for side in (RED, BLUE)] == [
        BLOCK,
        BOMB,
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
    bubble = pygame.mask.from_threshold(game.surface, (255, 120, 130), (1, 1, 1))
    widest = max(bubble.get_bounding_rects(), key=lambda rect: rect.width)
    assert widest.width > 150 and widest.inflate(0, 120).collidepoint(game.at(40, 12))
    assert "rival's home" in game.scene.launchers[0].refusal and not launches(game, RED)
    game.wait(2)
    assert not game.scene.launchers[0].refusal


def test_the_forecast_is_drawn_along_the_path(arena):
    game = arena(countdown=0, arena_scoring="classic")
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


def test_the_lesson_asks_again_for_the_stamp_that_it_wants(start):
    game = start(SMALL)
    game.keys("enter")
    run(game, 8)
    game.keys("down " * 8 + "enter")
    assert "needs the spaceship" in game.scene.launchers[0].refusal
    run(game, 8)
    assert (game.scene.lesson.wanted, len(launches(game, BLUE))) == (SPACESHIP, 1)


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


def test_a_change_of_lead_is_seen_and_heard(arena, heard):
    game = arena("human", "human")
    game.session.show(replace(game.session.state, points=(1, 0), charge=(0, 120)))
    run(game, 2)
    assert Cue.LEAD_WON not in heard
    game.keys("6")
    game.drag(game.at(*game.session.state.hills.at(0)[2][:2]))
    run(game, 2)
    assert heard.count(Cue.LEAD_WON) == 1 and "BLUE LEADS" in game.scene.view.callouts.texts


def test_left_alone_the_title_shows_a_silent_bot_match(start, heard):
    game = start()
    game.wait(29)
    game.keys("down")
    game.wait(29)
    assert game.screen == "Title"
    for leave in (lambda: game.keys("x"), lambda: game.drag((60, 45))):
        game.wait(31)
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
    for label in (
        *("Choose a map", "Your stamps", "Back", "Back", "Settings", "Done", "Replays", "Back"),
        *("Records", "Back", "Red against Blue", "Arcade run", "High scores", ""),
    ):
        check_layout(game)
        seen.add(game.screen)
        if label:
            game.click(label)
    assert seen == {
        "Result",
        "Setup",
        "Title",
        "Settings",
        "Replays",
        "Arcade",
        "Rack",
        "Records",
        "Versus",
        "Scores",
    }


def test_a_win_earns_stamps_that_can_be_taken_into_the_next_match(arena):
    game = arena()
    game.keys("escape")
    game.click("Choose a map")
    game.click("Your stamps")
    game.click("picket")
    assert game.complaint == ("picket", "To earn it: Beat Rookie.")
    game.keys("escape")
    game.click("open-ground.toml")
    end_with(game, (90, 3))
    game.click("Choose a map")
    game.click("Your stamps")
    game.click("picket")
    assert "Put one back" in game.complaint[1]
    game.click("glider")
    game.click("picket")
    game.keys("escape")
    game.click("open-ground.toml")
    game.wait(3.1)
    game.keys("4 enter")
    assert launches(game, RED)[0].stamp is PICKET


def test_a_pad_aims_chooses_turns_places_and_surges(arena):
    game = arena()
    game.plug()
    launcher = game.scene.launchers[0]
    x, y = launcher.square
    game.stick("left", 0, 1)
    game.wait(0.2)
    game.stick("left", 0, 0)
    game.pad("rt y a lb")
    assert launcher.square == (x, y + 12) and "not charged" in launcher.refusal
    assert launches(game, RED) == [launcher.launch]
    game.session.show(replace(game.session.state, charge=(120, 0)))
    game.pad("lb a")
    assert launches(game, RED)[-1] == Surge(RED, x, y + 12)
    assert launcher.launch[1:3] == (SPACESHIP, 1) and not launcher.surging


def test_of_two_people_red_has_the_first_pad(arena):
    game = arena("human", "human")
    game.plug()
    game.pad("rt a")
    assert [move[:2] for *_, move in game.session.inputs] == [(RED, SPACESHIP)]


def test_blue_keeps_the_second_pad_while_the_first_is_unplugged_and_after(arena):
    game = arena("human", "human")
    game.plug(0)
    game.plug(1)
    game.unplug(0)
    game.pad("rt", id=1)
    game.plug(2)
    game.pad("lt", id=2)
    red, blue = (launcher.stamp for launcher in game.scene.launchers)
    assert (red, blue) == (BLOCK, SPACESHIP)


def test_a_capture_the_final_phase_and_the_last_seconds_are_seen_and_heard(arena, heard):
    game = arena("human", "human")
    session, callouts = game.session, game.scene.view.callouts
    hill = session.state.hills.at(0)[0]
    before = game.colour(hill.x, hill.y + 1)
    session.show(replace(session.state, charge=(120, 0)))
    session.act(Surge(RED, hill.x + 3, hill.y + 3))
    run(game, 1)
    assert "TAKEN" in callouts.texts and Cue.WHOLE in heard
    assert game.colour(hill.x, hill.y + 1)[0] > before[0] + 90
    calm = game.scene.music
    for tick, text, cue in ((899, "FINAL PHASE: DOUBLE POINTS", Cue.BOSS), (1099, "10", Cue.COUNT)):
        session.show(replace(session.state, board=replace(session.state.board, generation=tick)))
        session.advance()
        assert text in callouts.texts and cue is heard[-1]
        assert game.scene.music.danger > calm.danger


def test_a_pause_and_the_lesson_cover_nothing_on_the_board(start):
    game = start(SMALL)
    board = game.scene.view.camera.rect(game.board.box)
    assert not game.director.canvas.pixels(game.widget("(K)").rect).colliderect(board)
    while not ((forecast := game.scene.launchers[0].forecast) and forecast.whole):
        game.wait()
    seen = []
    for _ in range(2):
        game.keys("space")
        seen.append(pygame.image.tobytes(game.surface.subsurface(board), "RGB"))
    assert seen[0] == seen[1]


def test_the_chart_is_one_press_from_the_result(arena):
    game = arena()
    end_with(game, (90, 3))
    game.keys("c")
    assert game.widget("Chart").chosen()
