"""The wall levels that come with the game."""

from game import from_picture
from game.engine import Box
from game.formats.level import Level
from game.storage import library

LEVELS = {entry.contents.name: entry.contents for entry in library.shipped()}


def level(picture, edge="dead", **options):
    return Level.of(from_picture(picture.replace(" ", "\n"), edge=edge, **options))


class TestShippedLevels:
    def test_there_are_at_least_eight_and_each_has_walls_a_goal_and_lasting_life(self):
        assert len(LEVELS) >= 8
        for name, level in LEVELS.items():
            board = level.board()
            assert level.about and board["wall"] and board.after(300).population, name

    def test_the_bounce_course_runs_for_ever(self):
        board = LEVELS["Bounce course"].board().after(700)
        assert board.picture() == board.after(30).picture()
        assert board.cells.window(Box(70, 30, 29, 30)).any(), "gliders reach the last leg"

    def test_the_carousel_comes_round(self):
        board = LEVELS["Carousel"].board()
        assert board.picture() == board.after(336).picture() != board.after(168).picture()
