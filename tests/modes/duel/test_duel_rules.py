"""The rules of a Duel."""

import random

import oracle
import pytest
from helpers import BLUE, DUELS, RED, after, level, points

from game import BadInput
from game.formats import files
from game.modes.duel import GAME
from game.modes.duel.draft import preview
from game.modes.duel.rules import RULES, RULES_1, Duel, Edit
from game.rules.match import MatchSettings
from game.session.replay import Replay, new_session

TWO_BLOCKS = "RR....BB RR....BB ........ .#...... ........"


@pytest.fixture
def duel():
    return Duel.start(level(TWO_BLOCKS, "duel"), seed=0)


def test_random_duels_agree_with_the_oracle_and_their_previews():
    for seed in range(6):
        rng, duel = random.Random(seed), Duel.start(DUELS[seed % 4], seed, RULES_1)
        world = oracle.squares_of(duel.board)
        while not duel.over:
            glyph = "RB"[(seed + duel.generation) % 2]
            own = sorted(square for square in world if world[square] == glyph)
            free = [(x, y) for x in range(18) for y in range(16) if (x, y) not in world]
            moves = [Edit(), Edit((rng.choice([s for s in world if world[s] in "RB"]),))]
            moves += [Edit(tuple(rng.sample(own, 2)), rng.choice(free))] if len(own) > 1 else []
            move = rng.choice(moves)
            passed = oracle.step(world, edge="dead", size=(18, 16))
            world = {square: world[square] for square in world if square not in move.killed}
            world |= {move.born: glyph} if move.born else {}
            world = oracle.step(world, edge="dead", size=(18, 16))

            shown = preview(duel, move)
            promised = oracle.squares_of(shown.survivors)
            promised |= {sq: team for team in "RB" for sq in points(shown.newborn[team])}
            assert promised == world and shown.shares == oracle.tally(world)
            assert points(shown.changed) == {square for square, _ in world.items() ^ passed.items()}
            duel = (duel.act(move) if move.squares else duel).step()
            assert oracle.squares_of(duel.board) == world
        assert 0 in oracle.tally(world) or duel.generation == 200


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Edit(((3, 3),)), "Only a live cell"),
        (Edit(((1, 3),)), "Only a live cell"),
        (Edit(((99, 3),)), "Only a live cell"),
        (Edit(((0, 0), (1, 0))), "a kill takes one cell"),
        (Edit(((0, 0), (0, 0)), (3, 3)), "two of your own"),
        (Edit(((0, 0), (6, 0)), (3, 3)), "Only your own"),
        (Edit(((0, 0), (1, 0)), (1, 3)), "free square"),
        (Edit(((0, 0), (1, 0)), (8, 0)), "free square"),
    ],
)
def test_a_duel_refuses(duel, move, cause):
    with pytest.raises(BadInput, match=cause):
        duel.act(move)


def test_a_turn_has_one_move(duel):
    with pytest.raises(BadInput, match="only one move"):
        duel.act(Edit(((6, 0),))).act(Edit(((7, 0),)))


def test_choosing_squares_builds_and_unbuilds_a_move(duel):
    draft, seen = Edit(), []
    for square in [(6, 0), (7, 0), (3, 3), (0, 0), (1, 0), (0, 1), (4, 4), (0, 1), (4, 4)]:
        draft = duel.drafted(draft, square)
        seen.append(str(draft))
    assert seen == [
        *("kill 6,0", "kill 7,0", "birth 3,3", "birth 3,3 0,0", "birth 3,3 0,0 1,0"),
        *("birth 3,3 1,0 0,1", "birth 4,4 1,0 0,1", "birth 4,4 1,0", "kill"),
    ]


@pytest.mark.parametrize(
    ("picture", "generation", "winner"),
    [
        ("RR...BB. RR..B..B .....BB. ........", 200, BLUE),
        (TWO_BLOCKS, 200, None),
        ("RR..B RR... ..... .....", 1, RED),
        ("R...B ..... ..... .....", 1, None),
    ],
)
def test_how_a_duel_ends(picture, generation, winner):
    end = after(Duel.start(level(picture, "duel"), 0, RULES_1), 201)
    assert (end.generation, end.leader) == (generation, winner)


def test_a_duel_map_with_one_colour_is_sown_evenly():
    red, blue = Duel.start(files.parse('mode = "duel"\nsize = [12, 6]\nboard = "2R$2R"'), 1).shares
    assert red == blue


def test_the_third_time_that_a_position_stands_is_a_draw_whoever_has_more():
    session = new_session(
        GAME, MatchSettings(level("RR...BB. RR..B..B .....BB. ........", "duel"), 0, RULES)
    )
    end = session.finish()
    assert (end.generation, end.score, end.leader) == (4, (4, 6), None)
    assert Replay.of(session).result.leader is None and "3 times" in end.summary


def test_a_bot_that_leads_steers_clear_of_the_draw():
    board = level("RR...BB..BB RR...BB..BB ........... ...........", "duel")
    ends = [
        new_session(GAME, MatchSettings(board, seed, RULES), [None, "tactician"]).finish()
        for seed in (0, 1)
    ]
    assert [end.leader for end in ends] == [BLUE, BLUE]
