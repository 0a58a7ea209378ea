"""Hills, the surge, the rack, and what a match earns."""

from dataclasses import replace
from itertools import combinations, product

import oracle
import pytest
from helpers import (
    ARENAS,
    BLUE,
    RED,
    STORED,
    after,
    blank,
    fixture,
    level,
    load_replay,
    points,
    replay_of,
    soup,
)

from game import BadInput
from game.modes.arena.achievements import STANDARD, AchievementFile, achievements_in
from game.modes.arena.rules.arena import Arena, Launch, Surge
from game.modes.arena.rules.rule_sets import ALL_STAMPS, BURST, FLARE, HILLS
from game.plugins.ground import held
from game.rules.stamps import BLOCK, BOMB, GLIDER
from game.storage import replays


@pytest.fixture
def arena():
    return Arena.start(level(blank(60, 40)), 0, HILLS)


def inside(box):
    return set(product(range(box.x, box.right), range(box.y, box.bottom)))


def test_a_whole_match_agrees_with_the_oracle_and_with_its_replay():
    picture = soup(24, 16, "#" + "." * 12, seed=3)
    session = fixture("arena", level(picture), 5, ("scout", "rookie"), "hills").session()
    match, surges = session.finish(), 0
    world, ground, score = oracle.parse(picture), {}, [0, 0]
    for generation in range(1200):
        for move in (move for at, _, move in session.inputs if at == generation):
            team = "RB"[move.side]
            if isinstance(move, Launch):
                world |= dict.fromkeys(points(match.board.plane(move.squares)), team)
                continue
            surges += 1
            for x, y in inside(match.board.box):
                if (x - move.x) ** 2 + (y - move.y) ** 2 < 2.5**2 and world.get((x, y)) != "#":
                    ground[x, y] = team
                    world |= {(x, y): team} if (x, y) in world else {}
        ground = oracle.claim(ground, world)
        world = oracle.step(world, edge="dead", size=(24, 16))
        if generation % 10 == 9:
            ground = oracle.claim(ground, world)
            for hill in match.hills.rounds[generation // 200]:
                red, blue = oracle.tally({at: ground[at] for at in inside(hill) & set(ground)})
                score[blue > red] += (red != blue) * (2 if generation >= 900 else 1)
        if generation % 200 == 199 and generation < 1000:
            new = set().union(*map(inside, match.hills.rounds[generation // 200 + 1]))
            ground = {at: team for at, team in ground.items() if at not in new}
    assert (match.generation, match.score) == (1200, tuple(score)) and min(score) and surges
    assert oracle.squares_of(match.board) == world
    again = load_replay(replays.save(replay_of(session, ("A", "B"))))
    assert again.playback().session.finish().score == match.score


def test_a_stored_match_for_hills_still_plays():
    load_replay(STORED / "arena-2.replay").verify()


@pytest.mark.parametrize("map_", [*ARENAS, level(blank(24, 16)), level(blank(157, 119))])
def test_hills_are_on_the_board_apart_and_alike_for_both_sides(map_):
    arena = Arena.start(map_, 7, HILLS)
    (width, height), solid = arena.board.box.size, points(arena.board.forbidden)
    for near, middle, far in arena.hills.rounds:
        assert all(map(arena.board.box.holds, (near, middle, far)))
        assert not any(a.overlap(b).area for a, b in combinations((near, middle, far), 2))
        assert (near.x, middle.x) == (width - far.right, width - middle.right)
        assert far.y in (near.y, height - near.bottom)
        assert len(inside(near) & solid) == len(inside(far) & solid)
    assert len(set(arena.hills.rounds)) > 1


def test_the_next_hills_show_four_seconds_ahead(arena):
    shown = [second for second in range(120) if arena.hills.coming(second)]
    assert shown == [start + n for start in range(16, 100, 20) for n in range(4)]
    assert arena.hills.coming(36) == arena.hills.at(40) != arena.hills.at(39)


def test_the_side_behind_has_its_surge_sooner(arena):
    assert after(arena, 10).charge == (2, 2)
    assert after(replace(arena, points=(10, 0)), 10).charge == (2, 3)
    assert after(replace(arena, points=(0, 99)), 10).charge == (4, 2)


def test_a_surge_needs_its_charge_and_reaches_into_the_rivals_home(arena):
    arena, surge = arena.act(Launch(BLUE, BLOCK, 0, 50, 20)), Surge(RED, 52, 22)
    with pytest.raises(BadInput, match="not charged"):
        arena.act(surge)
    arena = replace(arena, charge=(120, 7)).act(surge)
    assert (len(arena.board["red"]), len(held(arena.board)["blue"]), arena.charge) == (4, 0, (0, 7))


def test_a_side_has_four_kinds_of_stamp_and_in_classic_only_the_standard_ones(arena):
    for row, kind in enumerate((FLARE, BLOCK, GLIDER, BURST)):
        arena = after(arena.act(Launch(RED, kind, 0, 2, 10 * row)), 30)
    assert "not in your rack" in arena.move_error(Launch(RED, BOMB, 0, 16, 0))
    assert not arena.move_error(Launch(BLUE, BOMB, 0, 50, 0))
    assert "not in your rack" in Arena.start(arena.level, 0).move_error(Launch(RED, FLARE, 0, 2, 2))


@pytest.mark.parametrize(
    "name", ["glider", "spaceship", "bomb", "burst", "cruiser", "acorn", "puffer"]
)
@pytest.mark.parametrize("side", [RED, BLUE])
def test_a_stamp_starts_out_towards_the_rival(name, side):
    kind, arena = ALL_STAMPS[name], Arena.start(level(blank(160, 100)), 0, HILLS)
    launch = Launch(side, kind, kind.facing_rival(side), (40, 112)[side], 40)
    arena = after(replace(arena, tenths=(300, 300)).act(launch), 60)
    xs = [x for x, _ in points(held(arena.board)[str(side)])]
    assert (sum(xs) / len(xs) - (launch.x + (launch.box.width - 1) / 2)) * (1 - 2 * side) > 1


@pytest.mark.parametrize(
    ("gains", "rival", "feats"),
    [
        ([(1, 2)] * 120, "scout", []),
        ([(2, 1)] * 120, "scout", ["beat rookie", "beat scout"]),
        ([(3, 0)] + [(0, 2)] * 119, "master", ["all hills"]),
        ([(1, 1)] * 89 + [(1, 2)] + [(4, 2)] * 30, "rookie", ["beat rookie", "comeback"]),
    ],
)
def test_feats(arena, gains, rival, feats):
    course = [tuple(map(sum, zip(*gains[: n + 1], strict=True))) for n in range(120)]
    assert achievements_in(replace(arena, course=course, points=course[-1]), RED, rival) == [
        "played",
        *feats,
    ]


def test_a_rack_holds_only_what_is_earned_and_all_that_has_been_used():
    AchievementFile().save("played")
    file = AchievementFile()
    assert file.rack("puffer flare nonsense flare") == (FLARE, *STANDARD[:3])
    assert file.rack("flare", [BOMB]) == (FLARE, *STANDARD[:2], BOMB)
