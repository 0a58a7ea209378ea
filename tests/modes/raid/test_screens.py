"""From the title to the high scores, through the real loop."""

import pygame
import pytest
from flying import HOLD, SHORT, fly_on, lose, replay_path, short_run, text
from helpers import STORED, load_replay
from pygame import Rect

from game.cli import main
from game.modes.raid import saves
from game.modes.raid.contract import GAME
from game.modes.raid.rules.script import script_of
from game.modes.raid.rules.settings import RunKind
from game.modes.raid.scores import Medal, RaidScores
from game.modes.raid.view.dashboard import Dashboard
from game.session.replay import Replay, play_until
from game.storage import library, paths
from game.ui.canvas import Canvas


@pytest.fixture
def game(start, monkeypatch):
    return short_run(start, monkeypatch)


def test_one_press_to_fly_and_one_to_fly_again(game):
    game.keys("enter")
    first = game.session
    assert (game.screen, first.running) == ("Flight", True)
    lose(game)
    game.type("ann")
    game.keys("enter")
    assert game.screen == "Flight" and game.session.state.settings.seed != first.state.settings.seed
    (row,) = RaidScores().rows
    assert (row.initials, row.points, row.wave) == ("ANN", first.state.score.points, 3)
    assert main(["check", str(replay_path(row))]) == 0 and not saves.like(first.state.settings)


def test_each_ending_shows_its_own_run(game):
    game.keys("enter")
    tallies = []
    for seconds in (0, 2):
        game.wait(seconds, frames=1 + 20 * seconds)
        saves.resign(game.session)
        game.wait(3, frames=12)
        (tally,) = (one for one in game.scene.form.widgets if "tally" in str(one.cache_key()))
        place = game.surface.subsurface(game.director.canvas.pixels(tally.rect))
        tallies.append(pygame.image.tobytes(place, "RGB"))
        game.click("Fly again")
    assert tallies[0] != tallies[1]


def test_a_pad_alone_does_all_of_it(game):
    game.plug()
    game.pad("a")
    lose(game, lambda game: game.pad("right a"))
    game.pad("a")
    assert (game.screen, len(RaidScores().rows)) == ("Flight", 1)
    game.pad("start")
    assert game.screen == "Menu"


def test_a_score_is_kept_if_the_game_is_closed_on_it(game, start):
    game.keys("enter")
    lose(game)
    start()
    assert len(RaidScores().rows) == 1


@pytest.mark.parametrize("chosen", [False, True])
@pytest.mark.slow
def test_a_run_that_is_left_goes_on_and_its_replay_is_whole(game, start, chosen):
    game.keys("enter")
    session = game.session
    fly_on(game)
    offer, points = session.state.offer, session.state.score.points
    game.keys("3" * chosen)
    game = start()
    game.keys("enter")
    game.wait(0.01)
    raid = game.director.stack[-1 if chosen else -2].session.state
    assert (raid.score.points, raid.offer) == (points, () if chosen else offer)
    assert raid.ranks == ({offer[2]: 1} if chosen else {})
    game.wait(0.5)
    lose(game)
    game.keys("escape")
    load_replay(replay_path(RaidScores().rows[0])).verify()


def test_leaving_in_a_wave_gives_no_ship_back(game, start):
    game.keys("enter")
    session = game.session
    for _ in range(2):
        fly_on(game)
        game.keys("1")
    while not session.state.score.lost:
        session.advance()
    for _ in range(7):
        session.advance()
    left = session.state
    game = start()
    game.keys("enter")
    game.wait(1)
    raid = game.session.state
    assert (raid.tick, raid.lives, raid.ships) == (left.tick, left.lives, left.ships)
    assert raid.board.picture() == left.board.picture()


@pytest.mark.parametrize("in_flight", [True, False])
def test_a_run_is_ended_only_after_a_question_and_its_score_counts(game, in_flight):
    game.keys("enter")
    session = game.session
    fly_on(game)
    if in_flight:
        game.keys("escape")
        game.click("End the run")
    else:
        game.director.show_title()
        game.click("More raids")
        game.click("Start again")
    assert saves.like(session.state.settings) and not RaidScores().rows
    game.keys("down enter")
    game.wait(2)
    game.director.show_title()
    (row,) = RaidScores().rows
    assert row.points == session.state.score.points and not saves.like(session.state.settings)
    load_replay(replay_path(row)).verify()


@pytest.mark.slow
def test_shots_that_are_still_being_fired_choose_nothing_and_end_nothing(game):
    game.keys("enter")
    session = game.session
    while not session.state.between_waves:
        session.advance()
    for _ in range(8):
        game.wait(0.2)
        game.keys("enter")
    assert game.screen == "Upgrade"
    game.wait(0.5)
    game.keys("1")
    fly_on(game)
    game.keys("1")
    game.key_down("w")
    session.finish()
    game.wait(4, frames=4)
    assert game.screen == "Flight"
    game.key_up("w")
    game.wait(2)
    assert game.screen == "Ending"


def test_clicks_that_are_still_being_fired_do_not_reach_the_ending(game):
    game.keys("enter")
    for _ in range(2):
        fly_on(game)
        game.keys("1")
    game.session.finish()
    for _ in range(10):
        game.wait(0.4)
        game.drag((320, 240))
    game.post(pygame.MOUSEBUTTONDOWN, pos=(320, 240), button=1)
    game.wait(4, frames=4)
    assert game.screen == "Flight"
    game.post(pygame.MOUSEBUTTONUP, pos=(320, 240), button=1)
    game.wait(2)
    assert game.screen == "Ending"


def test_the_key_that_pauses_also_flies_on(game):
    game.keys("enter p")
    assert game.screen == "Menu"
    game.keys("p")
    assert game.screen == "Flight"


def test_two_players_are_only_for_the_run_that_they_are_chosen_for(game):
    game.click("More raids")
    game.click("players", 0.9)
    game.click("Fly")
    game.keys("f")
    caps = [(key.cap, key.label) for key in game.scene.key_bar()]
    assert {("F", "P1 Fire"), ("Arrows", "P2 Fly")} < {*caps} and len(dict(caps)) == len(caps)
    game.director.show_title()
    game.click("raid")
    assert len(game.session.state.ships) == 1


def test_a_damaged_saved_run_is_named_and_kept(game):
    game.keys("enter")
    fly_on(game)
    game.director.show_title()
    path = paths.mode_folder("raid") / "saved-run.toml"
    path.write_text(path.read_text()[:-40])
    game.click("raid")
    assert "saved-run.damaged-1.toml" in game.director.toast.message
    assert game.screen == "Flight" and path.with_suffix(".damaged-1.toml").exists()


@pytest.mark.slow
def test_a_high_score_plays_its_replay_or_says_that_it_is_damaged(game):
    game.click("More raids")
    game.click("Fly")
    lose(game)
    game.click("Leave")
    game.wait()
    game.click("score 1")
    assert game.screen == "Replay"
    (row,) = RaidScores().rows
    assert game.session.finish().score.points == row.points
    game.director.pop()
    replay_path(row).write_text(replay_path(row).read_text().replace("players = 1", "players = 2"))
    game.click("score 1")
    assert game.screen == "RaidSetup" and "damaged" in game.director.toast.message


@pytest.mark.slow
def test_a_table_keeps_ten_scores_and_only_their_replays(game):
    game.keys("enter")
    lose(game)
    session = game.director.stack[-2].session
    best = session.state.score.points
    for points in range(1, 13):
        session.state.score.points = points
        saves.store(saves.new_file(session.state.settings), Replay.of(session), "AAA")
    rows = RaidScores().rows
    assert [row.points for row in rows] == [best, *range(12, 3, -1)]
    assert {replay_path(row) for row in rows} == {*replay_path(rows[0]).parent.glob("*.replay")}


@pytest.mark.parametrize(
    ("medals", "difficulty", "medal"),
    [
        ([90_000, 99_999], "normal", Medal.BRONZE),
        ([1, 99_999], "hard", Medal.SILVER),
        ([1, 2], "normal", Medal.GOLD),
        ([1, 2], "easy", Medal.BRONZE),
    ],
)
def test_a_mission_that_is_won_earns_a_medal(start, settings, medals, difficulty, medal):
    settings(raid_difficulty=difficulty)
    game = start(text(HOLD, f"medals = {medals}"))
    level = game.session.state.stage.level
    fly_on(game)
    game.keys("escape")
    assert RaidScores().medal(level) is medal


def test_a_wall_level_offers_its_mission_and_endless_raid(game):
    for choice, kind in (("Fly the mission", RunKind.MISSION), ("Endless Raid", RunKind.ENDLESS)):
        game.director.show_title()
        game.click("Wall levels")
        game.click("bounce-course.toml")
        game.click(choice)
        plan = game.session.state.settings
        assert (plan.kind, plan.field_name) == (kind, "Bounce course")


@pytest.mark.parametrize(("size", "screen"), [("60, 40", "Menu"), ("20, 20", "Sandbox")])
def test_an_own_level_is_a_field_if_it_is_of_a_size_for_it(game, size, screen):
    paths.own_levels().mkdir(parents=True)
    (paths.own_levels() / "mine.toml").write_text(f'size = [{size}]\nboard = "##"')
    game.click("Wall levels")
    game.click("mine.toml")
    assert game.screen == screen


def test_an_enemy_is_named_only_the_first_time(start):
    game = start(text(SHORT.replace("12", "999", 1) + "gentle = true"))
    session, coach, named = game.session, game.scene.scene.coach, {}
    for _ in range(500):
        session.advance()
        named |= dict.fromkeys(
            (enemy.type.title, enemy.lands) for enemy in coach.newcomers(session.state)
        )
    assert [name for name, _ in named] == [
        "Glider",
        "Spaceship",
    ] and session.state.progress.arrived > 4


def test_the_editor_makes_and_tests_a_raid_level(start, monkeypatch):
    monkeypatch.setattr("game.modes.raid.trials.SECONDS", 3)
    game = start()
    game.click("Editor")
    game.click("Tab", 0.3)
    game.click("Make this a Raid level")
    assert game.colour(48, 27) != game.colour(16, 12) == game.colour(20, 12)  # The ship.
    while game.widget("wave 1 goal").get() != "boss":
        game.click("wave 1 goal", 0.05)
    game.choose("Add a fixed part")
    game.keys("f5")
    wave = game.session.state.stage.wave
    assert (game.screen, wave.goal, wave.parts[0].put) == ("Flight", "boss", "gun")
    game.keys("escape down enter")
    assert game.screen == "Editor"
    game.keys("ctrl+s enter")
    (entry,) = library.own()
    assert script_of(entry.read()).waves == (wave,) and main(["check", str(entry.path)]) == 0
    game.director.show(game.director.level_browser())
    game.click(entry.path.name)
    game.click("Sandbox")
    assert (game.screen, game.board.box.size) == ("Sandbox", (96, 54))


@pytest.mark.parametrize(
    ("wave", "words"),
    [
        ("quota = 1200", {"Turn 1,200 cells. So far 0"}),
        (
            'goal = "clear"\nparts = [{put = "pulsar", at = [4, 4]}]',
            {"Leave no red. Cells left: 53"},
        ),
        ('goal = "gather"\nquota = 3', {"Gather 3 pick-ups. So far 0"}),
        (
            'goal = "boss"\nparts = [{put = "pulsar", at = [4, 4]}]',
            {"Turn every machine"},
        ),
        ('goal = "hold"\nquota = 75', {"Hold out for 73 seconds"}),
        ('goal = "hold"\nquota = 75\nzone = [2, 2, 9, 9]', {"Hold out for 73 seconds", "ZONE"}),
    ],
)
def test_the_dashboard_says_what_the_goal_is(start, monkeypatch, wave, words):
    game = start(text(f'[[raid.waves]]\npace = 1\nenemies = ["glider"]\n{wave}'))
    play_until(game.session, 90 + 2 * 60)
    shown = set()
    monkeypatch.setattr(Canvas, "text", lambda canvas, words, *more, **how: shown.add(words))
    Dashboard(game.session.state, 0, game.director.look.hull).draw(
        game.session.state, game.director.canvas, Rect(0, 0, 960, 54)
    )
    assert words <= shown


def test_a_replay_goes_to_any_second_and_plays_on(start):
    game, path = start(), STORED / "raid/first-ranks.replay"
    straight = load_replay(path).playback().session
    game.director.open(path)
    game.wait()
    slider = game.widget("Replay")
    for second in (1, len(slider.values) // 2, 3):
        slider.choose(second)
        while not game.session.running:
            game.wait()
        straight.jump(0)
        play_until(straight, 60 * second)
        assert GAME.result(game.session.state) == GAME.result(straight.state)
