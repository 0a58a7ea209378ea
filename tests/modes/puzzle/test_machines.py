"""Forecasts, mirrored stamps, machines, bests, and what the stars unlock."""

from itertools import product

import oracle
import pytest
from helpers import CHAPTERS, PUZZLES, STORED, points

from game.engine import CELL, Board
from game.formats import files
from game.formats.puzzle import GoalType, PieceKind, Placement
from game.modes.puzzle import markings
from game.modes.puzzle.progress import ProgressFile, Solved
from game.modes.puzzle.rules import forecast, pieces, validation
from game.modes.puzzle.rules.attempt import Attempt, BestResults
from game.storage import paths
from game.view.unlocks import HULLS, PALETTES, unlocked_between
from game.work import Task

LEVELS = {shipped.key: shipped.entry.contents for shipped in PUZZLES}
MACHINES = [shipped.key for chapter in CHAPTERS[6:] for shipped in chapter.puzzles]


def solved(key):
    return Attempt.start(LEVELS[key]).placed(*LEVELS[key].puzzle.solution)


def course(kind, pose):
    """How far it has moved after four generations."""
    start = Board.blank(20, 20).painted({CELL: pieces.squares_of(Placement(kind, 8, 8, pose))})
    before, after = (min(points(board.cells)) for board in (start, start.after(4)))
    return after[0] - before[0], after[1] - before[1]


@pytest.mark.parametrize(
    ("kind", "pose"), list(product((PieceKind.GLIDER, PieceKind.SPACESHIP), range(8)))
)
def test_a_mirrored_ship_keeps_its_course(kind, pose):
    other = pieces.mirrored(kind, pose)
    assert (other < 4) != (pose < 4) and pieces.mirrored(kind, other) == pose
    assert course(kind, other) == course(kind, pose) != (0, 0)


def test_the_forecast_of_a_bank_shot_is_where_the_oracle_flies_it():
    level, shot = LEVELS["bank-shot"], solved("bank-shot")
    world, flown = oracle.squares_of(shot.board), set()
    for _ in range(level.puzzle.generations + 1):
        flown |= {at for at, glyph in world.items() if glyph in oracle.ALIVE}
        world = oracle.step(world, edge="dead", size=level.box.size)
    path = points(Task(forecast.flight(Attempt.start(level), shot.pieces[0])).result.path)
    assert path == flown and path & points(shot.board.plane(level.puzzle.areas["A"]))


@pytest.mark.parametrize(("kind", "flipped"), list(product(sorted(pieces.CATCHERS), (False, True))))
def test_a_catcher_snaps_to_a_lane_and_works_there(kind, flipped):
    text = 'size = [90, 90]\nboard = "."\n[puzzle]\ngenerations = 240\n'
    text += 'budget = {gun = 1, reflector = 1, eater = 1}\nareas = """\n'
    level = files.parse(text + ("+" * 90 + "\n") * 90 + '"""')
    gun = Attempt.start(level).placed(Placement(PieceKind.GUN, 10, 10))
    (lane,) = Task(forecast.machine(gun)).result.lanes
    x, y = map(int, lane.point(20))
    piece = forecast.snapped(gun, [lane], kind, (x + 2, y - 1), flipped=flipped)
    courses = {one.direction for one in Task(forecast.machine(gun.placed(piece))).result.streams}
    turned = {(1, -1) if flipped else (-1, 1)} if kind is PieceKind.REFLECTOR else set()
    assert courses == {(1, 1)} | turned
    assert not gun.placed(piece).board.after(240).cells.has(tuple(map(int, lane.point(30))))
    assert forecast.snapped(gun, [lane], kind, (x + 12, y - 12), flipped=flipped) is None


def test_the_machines_have_several_stages_and_the_finale_has_most():
    pars = [LEVELS[key].puzzle.par for key in MACHINES]
    assert len(pars) == 12 and min(pars) >= 2 and pars[-1] == max(pars) >= 8
    kinds = {piece.kind for piece in solved(MACHINES[-1]).pieces}
    assert kinds == {*pieces.MACHINE_PARTS, PieceKind.WALL}


def test_the_finale_needs_every_piece():
    finale = solved(MACHINES[-1])
    tries = [finale.without([piece]).pieces for piece in finale.pieces]
    assert not validation.wins(Attempt.start(LEVELS[MACHINES[-1]]), tries).any()


def test_a_colour_means_one_thing_throughout_the_campaign():
    meanings = {}
    for puzzle in (level.puzzle for level in LEVELS.values()):
        for goal in (goal for goal in puzzle.goals if goal.area):
            meanings.setdefault(goal.kind, set()).add(markings.colour_of(goal.area, puzzle))
    assert all(len(colours) == 1 for colours in meanings.values())
    kinds = map(GoalType, ("fill", "clear", "protect", "reach"))
    assert len(set().union(*(meanings[kind] for kind in kinds))) == 4


def test_bests_are_measured_and_each_is_kept_by_itself():
    assert BestResults.of(solved("twins")) == (1, 1, 1)
    assert BestResults.of(solved("bank-shot"))[:2] == (1, 20)
    one, two = (Placement(PieceKind.CELL, x, 0) for x in range(2))
    for row in [((one, two), 4, 90), ((one,), 9, 70), ((two, one), 6, 30)]:
        ProgressFile().save(Solved("a", 3, *row))
    assert ProgressFile().rows == [Solved("a", 3, (one,), 4, 30)]


def test_a_solution_from_format_1_is_measured_and_saved_with_the_next_win(home):
    home.mkdir(parents=True)
    paths.progress_file().write_bytes((STORED / "progress-1.toml").read_bytes())
    progress = ProgressFile()
    old = progress.best("needle")
    assert progress.measured("needle", LEVELS["needle"])[:4] == (*old[:3], 20)
    progress.save(Solved.of("bank-shot", solved("bank-shot")))
    assert "format = 2" in paths.progress_file().read_text()
    assert {row.puzzle: row.stars for row in ProgressFile().rows} == {
        "bank-shot": 3,
        "needle": 3,
        "twins": 2,
    }


def test_every_look_can_be_earned_and_is_announced_once():
    news = [look for n in range(3 * len(PUZZLES)) for look in unlocked_between(n, n + 1)]
    assert len(set(news)) == len(news) == len(PALETTES) + len(HULLS) - 1
