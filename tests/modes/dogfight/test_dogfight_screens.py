"""Dogfight, through the real loop."""

from dataclasses import replace

import pygame
import pytest
from fighting import EAST, SHORT, WEST, put
from helpers import load_replay

from game.flight.geometry import middle
from game.modes.dogfight import ladder
from game.modes.dogfight.contract import GAME
from game.modes.dogfight.rules import lesson
from game.modes.dogfight.rules.state import Phase
from game.modes.dogfight.screens import setup
from game.modes.dogfight.screens.cards import CardsScreen
from game.rules.match import Side
from game.screens.flight.cards import Choice
from game.session.digest import digest
from game.storage import paths


@pytest.fixture
def game(start, settings, monkeypatch):
    """Rounds last four seconds."""
    for module in (setup, ladder):
        monkeypatch.setattr(module, "CURRENT_RULES", SHORT)
    monkeypatch.setitem(GAME.rule_sets, 1, SHORT)
    settings(dogfight_lesson=False)
    game = start()
    game.resize((640, 480))
    game.click("Dogfight")
    return game


def end_round(game, points):
    """Skip to the end of the round, with those points for it."""
    session = game.session
    while session.state.phase is not Phase.FIGHT:
        session.advance()
    since = session.state.tick - SHORT.round_time
    session.show(replace(session.state, since=since, points=(*session.state.points[:-1], points)))
    game.wait(0.2, frames=4)


def finish(game, points):
    for _ in SHORT.worths:
        end_round(game, points)
        game.keys("enter")
        game.wait(0.1, frames=2)
        while game.screen == "Cards":
            game.wait(0.4)
            game.keys("1")
            game.wait(0.1, frames=2)
    game.wait(1.3)
    game.wait(1.3)


def test_a_round_is_shown_again_and_then_come_the_cards_and_a_rematch_is_one_press(game):
    game.click("open-sky.toml")
    end_round(game, (0, 9))
    assert game.scene.scene.highlight and game.screen == "Dogfight"
    game.wait(1, frames=2)
    game.wait(0.1, frames=2)
    assert game.screen == "Cards" and len(game.director.stack[-2].session.state.offer) == 2
    game.keys("escape")
    game.click("Start again")
    finish(game, (0, 9))
    assert game.screen == "Result"
    game.keys("enter")
    assert (game.session.state.round, game.scene.labels.caption) == (1, "Wins: 0 to 1")


def test_each_of_two_players_flies_only_with_their_own_device(game):
    game.plug(0)
    game.plug(1)
    game.click("red player", 0.05)
    for seat, wanted in (("red", "pad2"), ("blue", "mouse")):
        while game.widget(f"{seat} device").get().id != wanted:
            game.click(f"{seat} device", 0.9)
    game.click("open-sky.toml")
    game.wait(0.1, frames=3)
    game.stick("left", 0, 1, id=0)
    game.key_down("w")
    game.wait(0.1, frames=3)
    assert not game.session.state.ships[0].input.throttle
    game.stick("left", 1, 0, id=1)
    game.drag((300, 280), button=3)
    game.wait(0.05, frames=3)
    red, blue = game.session.state.ships
    assert (red.input.heading, blue.input.throttle) == (EAST, 4) and abs(
        blue.input.heading - WEST
    ) < 32
    assert blue.dashes_at and not red.dashes_at


def test_a_person_gets_their_sides_first_ship_and_its_choice_of_cards(game):
    options = game.director.settings.modes["dogfight"]
    options.ships_a_side, options.blue, options.second_blue = 2, "scout", "human"
    game.click("open-sky.toml")
    assert game.scene.labels.names == ("Rookie & Rookie", "You & Scout")
    end_round(game, (9, 0))
    game.keys("enter")
    game.wait(0.1, frames=2)
    assert game.screen == "Cards" and len(game.director.stack[-2].session.state.offer) == 3


def test_the_practice_waits_for_each_step_and_then_the_match_begins(start):
    game = start()
    game.resize((640, 480))
    game.click("Dogfight")
    session = game.session

    def place(x, y, seat=1):
        session.state.ships[seat].at = middle(x), middle(y)

    def play(seconds):
        for _ in range(int(60 * seconds)):
            session.advance()
        return session.state.lesson_step

    assert (play(3), session.state.score) == (0, (0, 0))
    hill = session.state.hills[1]
    place(hill.x, hill.y)
    assert play(0.1) == 1
    place(90, 4)
    session.show(put(session.state, "o", 84, 4))
    game.keys("f")
    assert play(0.3) == 2
    place(84, 4)
    assert play(0.1) == 3
    game.keys("e")
    assert play(0.1) == 4
    session.show(put(session.state, "B", hill.x, hill.y, ["oo.oo", "oo.oo"]))
    assert play(1) == 5
    game.keys("space")
    assert play(0.5) == 6 == len(lesson.STEPS) - 1
    place(6, 50), place(14, 50, seat=0)
    game.key_down("f")
    play(0.8)
    assert (
        session.state.phase is Phase.BRIEFING
        and not game.director.settings.modes["dogfight"].lesson
    )


def test_the_ladder_keeps_its_place_and_its_match_and_ends_in_the_score_table(game, start):
    game.click("ladder")
    game.keys("enter")
    finish(game, (3, 10))
    game.keys("enter")
    game.wait(0.5, frames=10)
    left = game.session.state
    assert game.scene.labels.names == ("Scout", "You")
    game = start()
    game.click("Dogfight")
    game.click("ladder")
    assert game.scene.ladder[1:4] == (1, 3, 40)
    game.keys("enter")
    assert digest(game.session.state) == digest(left) and left.tick
    game.keys("escape")
    for label in ("Back to the ladder", "End the climb", "End it"):
        game.click(label)
    game.keys("enter")
    (row,) = ladder.LadderScores().rows
    assert (game.screen, row.points, row.beaten, ladder.exists()) == ("Scores", 40, 1, False)
    assert load_replay(ladder.LadderScores().replay_path(row)).result.scores == (12, 40)


def test_only_a_win_climbs_and_three_defeats_end_the_ladder():
    climb = ladder.Ladder(1).after((1, 50), None).after((9, 9), None).after((0, 100), None)
    assert climb[1:4] == (2, 3, 50 + 2 * 100)
    lost = climb.after((80, 70), None).after((80, 70), None)
    assert (lost.score, lost.over, lost.after((1, 0), None).over) == (250, False, True)


def test_a_damaged_ladder_is_named_and_kept(game):
    folder = paths.mode_folder("dogfight")
    folder.mkdir(parents=True)
    (folder / "saved-ladder.toml").write_text(
        "format = 1\nseed = 1\nbeaten = 9\nlives = 1\nscore = 0"
    )
    game.click("ladder")
    assert "not on the ladder" in game.director.toast.message and not game.scene.ladder.beaten


def test_a_wall_level_offers_it_and_the_editor_tests_a_map(game):
    game.director.show_title()
    for label in ("Wall levels", "fortress.toml", "Dogfight"):
        game.click(label)
    assert game.session.state.settings.level.name == "Fortress"
    game.director.show_title()
    game.click("Editor")
    game.keys("ctrl+o")
    game.choose("corners.toml")
    game.keys("f5")
    assert game.screen == "Dogfight" and game.session.state.board["wall"]


@pytest.mark.slow
@pytest.mark.parametrize("card", SHORT.cards)
def test_every_card_has_a_living_picture(game, card):
    game.click("open-sky.toml")
    fight = replace(game.session.state, offer=(card,), choosers=(*Side,)[:: (-1) ** len(card)])
    game.director.push(CardsScreen(game.director, fight, ("A", "B"), Choice(print, print)))
    game.wait()
    first = pygame.image.tobytes(game.surface, "RGB")
    for _ in range(20):
        game.director.update(0.06)
    game.wait()
    assert pygame.image.tobytes(game.surface, "RGB") != first and not game.director.toast.message
