"""The rules of Arena and Duel, held ground, and looking ahead."""

import random
from dataclasses import replace

import numpy as np
import oracle
import pytest
from test_engine import EDGES, blank, soup

from game import BadInput, Mutants, Teams, from_picture
from game.engine import Box, Edge, batch
from game.formats import files
from game.modes.arena import arcade
from game.modes.arena.forecast import forecasts
from game.modes.arena.rules import Arena, Launch
from game.modes.duel.preview import preview
from game.modes.duel.rules import Duel, Edit
from game.play import stamps
from game.play.match import Side, fronts
from game.play.stamps import StampKind
from game.play.symmetry import mirrored
from game.plugins.ground import Ground, held
from game.plugins.player import Place, Player
from game.session.tournament import Fixture
from game.storage import library

RED, BLUE = Side
ARENAS, DUELS = library.maps("arena"), library.maps("duel")


def level(picture, mode="arena", more=""):
    rows = "\n".join(picture.split())
    return files.parse(f'mode = "{mode}"\nboard = """\n{rows}\n"""\n{more}')


def points(plane):
    return set(zip(*(along.tolist() for along in plane.squares().points()), strict=True))


def after(match, generations):
    for _ in range(generations):
        match = match.step()
    return match


@pytest.fixture
def arena():
    return Arena.start(level(blank(30, 16)), seed=0)


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("teams", [2, 4])
def test_ground_belongs_to_the_last_team_that_lived_on_it(edge, teams):
    picture = soup(20, 9, oracle.TEAMS[:teams] * 3 + "oo#@", seed=teams)
    board = from_picture(picture, edge=edge, plugins=[Ground()])
    world, ground = oracle.parse(picture), {}
    for _ in range(12):
        ground = oracle.claim(ground, world)
        found = {sq: team[0].upper() for team, plane in held(board).items() for sq in points(plane)}
        assert found == ground
        board, world = board.step(), oracle.step(world, edge=edge, size=(20, 9), teams=teams)


def test_ground_does_not_widen_a_picture_on_the_plane():
    board = from_picture(".R.\n..R\nRRR", plugins=[Ground()])
    assert board.after(40).picture() == board.picture()


@pytest.mark.parametrize("edge", ["dead", "live", "wrap"])
@pytest.mark.parametrize("width", [5, 62, 64, 70])
def test_copies_in_a_batch_run_as_they_would_alone(edge, width):
    plugins = [Teams(), Player(), Ground()]
    board = from_picture(soup(width, 6, "RRBBo#@", width), edge=edge, plugins=plugins)
    spots = [(0, 0), (width - 1, 5), (width // 2, 3)]
    copies = batch.branched(board, [0] * 3)
    copies = copies.act(Place(batch.squares_in(copies, range(3), *zip(*spots, strict=True)), "R"))
    copies = batch.branched(copies.after(2), [2, 0, 1, 2]).after(3)
    for number, spot in enumerate([2, 0, 1, 2]):
        world = oracle.squares_of(board)
        world |= {} if world.get(spots[spot], ".") in "#@" else {spots[spot]: "R"}
        for _ in range(5):
            world = oracle.step(world, edge=edge, size=(width, 6))
        red = {square for square, glyph in world.items() if glyph == "R"}
        assert points(batch.copy_of(copies["red"], number, board)) == red
        assert batch.counts(copies["red"])[number] == len(red)


def test_a_whole_arena_match_agrees_with_the_oracle():
    picture = soup(24, 16, "#" + "." * 12, seed=3)
    session = Fixture("arena", level(picture), 5, ("scout", "scout")).session()
    match, moves = session.finish(), session.inputs
    world, ground, score, energy = oracle.parse(picture), {}, [0, 0], [150, 150]
    for generation in range(match.generation):
        for launch in (move for at, _, move in moves if at == generation):
            world |= dict.fromkeys(points(match.board.plane(launch.squares)), "RB"[launch.side])
            energy[launch.side] -= 10 * launch.stamp.price
            assert min(energy) >= 0
        ground = oracle.claim(ground, world)
        world = oracle.step(world, edge="dead", size=(24, 16))
        energy = [min(300, tenths + 3) for tenths in energy]
        red, blue = oracle.tally(oracle.claim(ground, world))
        if generation % 10 == 9 and red != blue:
            score[blue > red] += 1
    assert (tuple(score), tuple(energy)) == (match.score, match.tenths)
    assert max(score) == 90 and len(moves) > 20
    assert oracle.squares_of(match.board) == world


def test_with_no_ground_held_time_runs_out_in_a_draw(arena):
    end = after(arena, 1801)
    assert (end.generation, end.score, end.leader, end.energy(RED)) == (1800, (0, 0), None, 30)
    with pytest.raises(BadInput, match="over"):
        end.act(Launch(RED, StampKind.BLOCK, 0, 1, 1))


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        (29, 5, "off the board"),
        (0, -1, "off the board"),
        (19, 5, "rival's home"),
        (10, 13, "close to your own cells"),
        (16, 1, "close to your own cells"),
        (9, 2, "in the way"),
        (9, 13, None),
        (14, 1, None),
    ],
)
def test_where_one_may_build(arena, x, y, cause):
    arena = after(arena.act(Launch(RED, StampKind.BLOCK, 0, 9, 1)), 10)
    objection = arena.objection(Launch(RED, StampKind.BLOCK, 0, x, y))
    assert cause in objection if cause else not objection


def test_energy_and_the_second_between_stamps(arena):
    arena = arena.act(Launch(RED, StampKind.GLIDER, 0, 1, 1))
    assert (arena.energy(RED), arena.energy(BLUE)) == (8, 15)
    assert "costs 10 energy, and you have 8" in arena.objection(
        Launch(RED, StampKind.BOMB, 0, 1, 9)
    )
    block = Launch(RED, StampKind.BLOCK, 0, 1, 12)
    assert "a second" in after(arena, 9).objection(block)
    assert after(arena, 10).act(block).energy(RED) == 5


def test_bots_are_offered_exactly_the_legal_places():
    board = level(soup(24, 16, "RB#@" + "." * 14, seed=1))
    for side in Side:
        site = Arena.start(board, 0).site(side)
        legal = [
            [y, x] for y in range(16) for x in range(24) if not site.objection(Box(x, y, 3, 2))
        ]
        assert np.argwhere(site.corners((2, 3))).tolist() == legal != []


@pytest.mark.parametrize("pose", range(8))
def test_turning_and_flipping_act_on_the_stamp_as_it_looks(pose):
    def mask(pose):
        return stamps.posed(StampKind.SPACESHIP, pose).mask.tolist()

    assert mask(stamps.turned(pose)) == np.rot90(mask(pose), -1).tolist()
    assert mask(stamps.flipped(pose)) == np.fliplr(mask(pose)).tolist()


@pytest.mark.parametrize("map_", ARENAS + DUELS, ids=lambda level: level.name)
def test_every_map_is_the_same_for_both_sides(map_):
    match = (Arena if map_.mode == "arena" else Duel).start(map_, seed=4)
    rows = match.board.picture().split()
    other = [row[::-1].translate(str.maketrans("RB", "BR")) for row in rows]
    assert rows in (other, other[::-1]) and mirrored(match.board)
    if map_.mode == "duel":
        assert (match.board.box.size, match.score) == ((18, 16), (40, 40))
    else:
        assert match.board.after(2).population >= match.board.population


def test_the_arena_maps_use_every_kind_of_terrain():
    assert len({map_.board().picture() for map_ in ARENAS}) >= len(arcade.OPPONENTS) == 8
    assert {glyph for map_ in ARENAS for glyph in map_.marks} == set("#@o")
    assert any(map_.edge is Edge.WRAP for map_ in ARENAS)
    assert any(map_.board().plugin("mutants") for map_ in ARENAS)


def test_the_same_moves_from_the_other_side_give_the_other_result():
    match = Fixture("arena", ARENAS[1], 2, ("scout", "rookie")).session()
    for _ in range(300):
        match.advance()
    other = Arena.start(ARENAS[1], 2)
    for generation, _, move in match.inputs:
        x, y = 96 - move.box.right, 64 - move.box.bottom
        turned = Launch(move.side.rival, move.stamp, stamps.turned(move.pose, 2), x, y)
        other = after(other, generation - other.generation).act(turned)
    assert after(other, 300 - other.generation).course == tuple(
        pair[::-1] for pair in match.state.course
    )


def test_a_wall_level_lends_its_terrain_but_not_its_cells_or_rule():
    maze = library.shipped()[2].contents
    board = Arena.start(maze, 0).board
    assert (board.population, str(board.rule)) == (0, "B3/S23")
    assert points(board["wall"]) == points(maze.board()["wall"])
    with pytest.raises(BadInput, match="from 4 x 4 to 32 x 24 squares, and this one is 100 x 64"):
        Duel.start(maze, 0)


def test_a_forecast_comes_true_and_knows_nothing_of_mutants():
    arena = Arena.start(level(blank(40, 20)), 0).act(Launch(BLUE, StampKind.BOMB, 0, 28, 8))
    launch = Launch(RED, StampKind.SPACESHIP, 0, 2, 7)
    *growing, forecast = forecasts(arena.board, launch)
    left, placed = after(arena, 60), after(arena.act(launch), 60)
    assert forecast.gain == placed.shares[0] - placed.shares[1] + left.shares[1]
    assert points(held(placed.board)["red"]) - points(forecast.path) <= points(
        arena.board.plane(launch.squares)
    )
    assert forecast.whole and not any(part.whole for part in growing)
    stormy = arena.board.using((*arena.board.plugins, Mutants(rate=5)))
    assert list(forecasts(stormy, launch))[-1].gain == forecast.gain


def test_fronts_are_newborns_with_parents_of_both_sides():
    board = from_picture("RRB...RRR", plugins=[Teams()])
    assert points(fronts(board, board.step())) == {(1, -1), (1, 1)}


TWO_BLOCKS = "RR....BB RR....BB ........ .#...... ........"


@pytest.fixture
def duel():
    return Duel.start(level(TWO_BLOCKS, "duel"), seed=0)


def test_random_duels_agree_with_the_oracle_and_their_previews():
    for seed in range(6):
        rng, duel = random.Random(seed), Duel.start(DUELS[seed % 4], seed)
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
    end = after(Duel.start(level(picture, "duel"), 0), 201)
    assert (end.generation, end.leader) == (generation, winner)


def test_the_arcade_run_counts_lives_rounds_and_points(arena):
    won, lost, drawn = (replace(arena, points=score) for score in [(90, 30), (40, 90), (7, 7)])
    run = arcade.Run().after(won).after(drawn).after(lost)
    assert (run.won, run.lives, run.score, run.opponent) == (1, 2, 2500 + 800, "rookie")
    assert run.after(lost).after(lost).over and not run.after(lost).over
    for _ in range(7):
        run = run.after(won)
    assert (run.cleared, run.score) == (True, 36 * 2500 + 800 + 20_000)


def test_a_duel_map_with_one_colour_is_sown_evenly():
    red, blue = Duel.start(files.parse('mode = "duel"\nsize = [12, 6]\nboard = "2R$2R"'), 1).shares
    assert red == blue
