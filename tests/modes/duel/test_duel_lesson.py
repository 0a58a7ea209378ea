"""The guided first Duel, and a Duel by gamepad."""

import random
from contextlib import suppress

import pytest
from helpers import BLUE, check_layout, points

from game import BadInput
from game.modes.duel.draft import Draft
from game.modes.duel.lesson import STEPS, Lesson, lesson_match


@pytest.fixture
def game(start):
    game = start()
    game.click("Duel")
    return game


def steer(game, square):
    (x, y), (to_x, to_y) = game.scene.view.cursor, square
    game.pad("right " * (to_x - x) + "left " * (x - to_x))
    game.pad("down " * (to_y - y) + "up " * (y - to_y))


@pytest.mark.parametrize("seed", range(12))
def test_the_marks_lead_to_the_win_from_any_fumbling(seed):
    rng, session = random.Random(seed), lesson_match()
    draft = Draft(session, [BLUE])
    for _ in STEPS:
        squares = [*sorted(points(draft.duel.board.cells)), (7, 6), (0, 0), (5, 4)]
        draft.choose_to_pass()
        for square in rng.choices(squares, k=seed % 6):
            with suppress(BadInput):
                draft.choose(square)
        for _ in range(6):
            draft.move = draft.move or draft.marked  # The last step marks nothing before a try.
            if marked := Lesson(draft.duel, draft.move).marked:
                draft.choose(rng.choice(marked))
        assert Lesson(draft.duel, draft.move).ready
        session.act(draft.move)
        draft.take_back()
        session.advance()
        session.advance()
    assert (session.state.over, session.state.leader) == (True, BLUE)


def test_a_pad_wins_it_and_goes_on_to_a_real_match(game):
    game.plug()
    dangers = []
    for step in STEPS:
        dangers.append(game.director.music.danger)
        game.pad("y x")
        assert game.scene.draft.choosing and "card" in game.complaint[1]
        game.pad("lt")
        assert game.scene.draft.move is None
        for square in step.move.squares:
            steer(game, square)
            game.pad("a")
        game.pad("x")
        game.wait(5, frames=5)
    assert dangers == sorted(set(dangers))
    assert game.screen == "Result" and not game.director.settings.modes["duel"].lesson
    game.wait(2)
    game.pad("a")
    assert (game.screen, game.scene.card, game.scene.match.score) == ("Duel", None, (15, 15))


def test_it_is_skipped_for_good_until_settings_bring_it_back(game, start):
    game.keys("k")
    assert game.screen == "Setup"
    game = start()
    game.click("Duel")
    assert game.screen == "Setup"
    game.director.show_title()
    for label in ("Settings", "Duel lesson", "Done"):
        game.click(label)
    game.director.show_title()
    game.click("Duel")
    assert game.scene.card


@pytest.mark.parametrize("size", [(640, 480), (1280, 800)])
def test_its_card_is_clear_of_the_board(game, size):
    game.resize(size)
    check_layout(game)
    view = game.scene.view
    board = view.area_of(game.board.box)
    others = (widget.rect for widget in game.scene.form.widgets if widget.rect != view.rect)
    assert view.rect.contains(board) and not any(map(board.colliderect, others))
