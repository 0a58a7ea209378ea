"""A level that was saved in the middle of a run still starts every game from the beginning."""

from dataclasses import replace

import pytest
from helpers import GAMES, STORED, TYPED, load_replay

from game.formats import files, toml_level
from game.modes.puzzle.rules.attempt import Attempt
from game.session import replay_file
from game.session.replay import Replay

SAMPLES = ["arena/hills-spending", "duel/sown", "clash/spending", "raid/first-ranks"]


def saved_at_300(level):
    saved = files.parse(toml_level.write(level, replace(level.board(), generation=300)))
    assert saved.saved_board().generation == 300
    return saved


@pytest.mark.parametrize("name", SAMPLES)
def test_a_game_starts_at_tick_0_and_plays_the_same(name):
    replay = load_replay(STORED / f"{name}.replay")
    if hasattr(settings := replay.settings, "levels"):
        settings = replace(settings, levels=tuple(map(saved_at_300, settings.levels)))
    else:
        settings = replace(settings, level=saved_at_300(settings.level))
    first = replay.game.start(settings)
    assert (first.tick, first.board.generation) == (0, 0)
    again = Replay.of(replace(replay, settings=settings).verify(), replay.players)
    assert "generation = 300" not in (text := replay_file.write(again))
    assert replay_file.read(text, GAMES).result == again.result


def test_a_puzzle_starts_at_generation_0_and_its_solution_wins():
    attempt = Attempt.start(saved_at_300(files.parse(TYPED)))
    assert attempt.board.generation == 0
    assert attempt.placed(*attempt.puzzle.solution).stars == 3
