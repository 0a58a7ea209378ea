"""The chapter map and the puzzles, through the real loop."""

import pytest
from helpers import CHAPTERS, PUZZLES, SIZES, TYPED, check_layout

from game.formats.puzzle import PieceKind
from game.modes.puzzle.progress import ProgressFile, Solved
from game.modes.puzzle.rules.pieces import (
    CATCHERS,
    box_of,
    can_mirror,
    can_turn,
    port_of,
    squares_of,
)
from game.ui import theme
from game.view.unlocks import PALETTES


@pytest.fixture
def puzzle(start):
    def puzzle(key):
        game = start()
        game.click("Puzzles")
        game.click(key)
        return game

    return puzzle


def place(game, piece):
    """By mouse, turning and mirroring the stamp as a player would."""
    game.click(piece.kind.title())
    hand, box = game.scene.hand, box_of(piece)
    if can_mirror(piece.kind) and (hand.pose >= 4) != (piece.pose >= 4):
        game.click("Mirror")
    while can_turn(piece.kind) and hand.pose != piece.pose:
        game.click("Turn")
    x, y = box.x + box.width // 2, box.y + box.height // 2
    if piece.kind in CATCHERS:
        x, y = map(int, port_of(piece).at)
    game.drag(game.at(x, y))


def run(game):
    game.keys("space")
    while not game.scene.state.over:
        game.director.update(0.5)
    game.director.draw()


def test_the_first_chapter_by_mouse_and_its_stars_the_next_day(start):
    game = start()
    game.choose("Puzzles")
    game.keys("enter")
    for shipped in CHAPTERS[0].puzzles:
        for piece in shipped.entry.contents.puzzle.solution:
            place(game, piece)
        run(game)
        game.wait(1.3)
        game.click("Next puzzle")
    assert [row.stars for row in ProgressFile().rows] == [3] * len(CHAPTERS[0].puzzles)
    game = start()
    game.choose("Puzzles")
    assert game.scene.form.focus.id == CHAPTERS[1].puzzles[0].key
    game.click("twins")
    assert [str(piece) for piece in game.scene.attempt.pieces] == ["cell 4,4"]


@pytest.mark.parametrize(
    "key", ["left-and-right", "interception", "mirror", "shelter", "periscope"]
)
def test_pieces_land_where_the_solution_has_them(puzzle, key):
    game = puzzle(key)
    for piece in next(s for s in PUZZLES if s.key == key).entry.contents.puzzle.solution:
        place(game, piece)
    run(game)
    assert ProgressFile().best(key).stars == 3


def test_an_early_puzzle_shows_only_the_controls_that_it_needs(puzzle):
    def controls(key):
        return {widget.label for widget in puzzle(key).scene.form.widgets}

    later = {"Turn", "Mirror", "Speed"}
    assert not later & controls("good-company") and later <= controls("bank-shot")


def test_a_pad_solves_one_and_goes_on(puzzle):
    game = puzzle("good-company")
    game.plug()
    game.pad("right a lt")
    assert not game.scene.attempt.pieces
    game.pad("up left a x")
    game.wait(4, frames=8)
    game.pad("a")
    assert game.scene.level.name == PUZZLES[1].entry.contents.name and ProgressFile().rows


def test_stars_unlock_a_palette_that_is_worn_from_the_records(start):
    ProgressFile().save(Solved(PUZZLES[1].key, 3, ()))
    game = start()
    game.click("Records")
    game.click("Sunset")
    assert "takes 6 stars, and you have 3" in game.complaint[1]
    game.click("Solve puzzle 1.1")
    game.click("good-company")
    place(game, *game.scene.level.puzzle.solution)
    run(game)
    assert "the Sunset palette" in game.director.toast.message
    game.director.show_title()
    game.click("Records")
    game.click("Sunset")
    assert start().director.look.background == PALETTES["Sunset"].background


def test_failing_stepping_and_retrying_by_keyboard(start):
    game = start()
    game.choose("Puzzles")
    game.keys("enter right enter")
    (piece,) = game.scene.attempt.pieces
    run(game)
    assert (game.scene.state.generation, game.scene.attempt.run.won) == (1, False)
    frame = game.scene.view.camera.rect(squares_of(piece).moved(-2, 0).bounds()).midleft
    assert game.surface.get_at(frame)[:3] == theme.BAD
    game.keys("b")
    assert game.board.population == 3 and game.scene.attempt.pieces == (piece,)
    game.keys("n space enter up left enter n n b")
    assert (game.scene.state.generation, game.board.population) == (1, 4)
    game.keys("n n space")
    assert game.screen == "Solved" and ProgressFile().best("good-company").stars == 3


def test_a_click_on_a_later_generation_only_rewinds(puzzle):
    game = puzzle("goalkeeper")
    game.keys("n n")
    game.drag(game.at(5, 10), game.at(9, 10))
    assert (game.scene.state.generation, game.scene.attempt.pieces) == (0, ())
    game.drag(game.at(5, 10), game.at(19, 10))
    assert game.scene.attempt.left(PieceKind.WALL) == 0
    game.drag(game.at(30, 10))
    assert "no wall left" in game.complaint[1]
    game.drag(game.at(6, 10), game.at(7, 10), button=3)
    assert [piece.x for piece in game.scene.attempt.pieces] == [5, 8]
    game.keys("ctrl+z")
    assert [piece.x for piece in game.scene.attempt.pieces] == [5, 6, 7, 8]


def test_the_only_stamp_moves_to_where_it_is_clicked(puzzle):
    game = puzzle("mind-the-gap")
    for square in [(4, 4), (5, 4), (8, 20)]:
        game.drag(game.at(*square))
    game.drag(game.at(25, 4))
    assert "build area" in game.complaint[1]
    assert [str(piece) for piece in game.scene.attempt.pieces] == ["glider 7,19"]


def test_a_hard_puzzle_can_be_skipped(puzzle):
    game = puzzle("grandchildren")
    game.click("Skip")
    assert game.scene.level.name == "Beehive" and not ProgressFile().rows
    game.keys("escape")
    game.click("Chapter map")
    assert game.scene.form.focus.id == "beehive"


def test_a_puzzle_from_a_file_keeps_its_own_progress(start):
    game = start(TYPED)
    game.drag(game.at(4, 4))
    run(game)
    assert (
        start(TYPED).scene.attempt.pieces
        and not start(TYPED.replace("= 3", "= 2")).scene.attempt.pieces
    )


@pytest.mark.parametrize("size", SIZES)
def test_controls_stay_in_the_window_and_apart(start, size):
    game = start()
    game.resize(size)
    for label in ("Puzzles", "needle", "Menu", "Title menu", "Editor"):
        game.click(label)
        if label != "Editor":  # Its palette scrolls.
            check_layout(game)
