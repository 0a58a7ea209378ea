"""Puzzles: the format, the goals, the campaign, progress and `cellfront check`."""

import json
import random
import shutil
from dataclasses import replace
from itertools import islice

import oracle
import pytest
from helpers import CHAPTERS, PUZZLES, STORED, TYPED, points

from game import BadInput, from_picture, mode_registry
from game.cli import main
from game.formats import files, toml_level
from game.formats.puzzle import GoalType, PieceKind, Placement
from game.modes.puzzle.progress import ProgressFile, Solved
from game.modes.puzzle.rules import validation
from game.modes.puzzle.rules.attempt import Attempt
from game.modes.puzzle.rules.forecast import next_state
from game.storage import library, paths


def canonical(text):
    level = files.parse(text)
    return toml_level.write(level, level.board())


def attempt(board, goals, areas, pieces=(), generations=4, more=""):
    board, areas = ("\\n".join(picture.split()) for picture in (board, areas))
    text = f'board = "{board}"\n[puzzle]\nareas = "{areas}"\ngoals = [{goals}]\n{more}\n'
    text += f"generations = {generations}\nbudget = {{cell = 4, erase = 1, wall = 1, glider = 1}}"
    return Attempt.start(files.parse(text)).placed(*map(Placement.parse, pieces))


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "".join(f"    {line}\t \n" for line in text.splitlines()),
        lambda text: text.replace('"puzzle"', '" Puzzle"').replace('"B3/S23"', '"b3/s23"'),
        lambda text: text.replace('"fill"', '"FILL"').replace('"A"', '"a"').replace("dead", "Dead"),
        lambda text: text.replace('mode = "puzzle"', ""),
        lambda text: text.replace('"red"', '"Red"').replace('"cell 4,4"', '"Cell 4, 4"'),
    ],
)
def test_a_typed_puzzle_reads_like_a_clean_one(tmp_path, retyped):
    (tmp_path / "typed.toml").write_bytes(retyped(TYPED).encode())
    level = library.load(tmp_path / "typed.toml")
    assert retyped(TYPED) != TYPED
    assert toml_level.write(level, level.board()) == canonical(TYPED)
    assert not validation.solution_error(level)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[puzzle]", "[puzle]", "did you mean 'puzzle'"),
        ("seed = 0", "par = 2", r"belongs under \[puzzle\]"),
        ("hint =", "hnit =", "did you mean 'hint'"),
        ("cell = 3", "cels = 3", "did you mean 'cell'"),
        ("cell = 3", "cell = 300", "from 0 to 99"),
        ('"avoid"', '"avid"', "did you mean 'avoid'"),
        ('area = "B"', 'aera = "B"', "did you mean 'area'"),
        ('area = "B"', 'area = "E"', "choose from A, B, C, D"),
        ('area = "B"', "period = 3", "means nothing for a goal of the kind avoid"),
        ('{kind = "avoid", ', "{", "a goal needs a kind"),
        ('colour = "red"', 'colour = "rde"', "did you mean 'red'"),
        ("generations = 1", "generations = 0", "from 1 to 1,000"),
        ('"cell 4,4"', '"cell 4"', "is not a placement"),
        ('"cell 4,4"', '"cell 4,4 pose 8"', "is not a placement"),
        ("...o.....", "...0.....", "'0' is not a glyph; did you mean 'o'"),
        ("...o.....", "...h.....", "'h' is not a glyph; did you mean 'H'"),
        (".++B++++.", ".++B*+++.", r"'\*' is not a glyph; did you mean '\+'"),
    ],
)
def test_a_slip_is_refused_with_its_line_and_the_nearest_name(old, new, message):
    line = TYPED[: TYPED.index(old)].count("\n") + 1
    with pytest.raises(BadInput, match=f"line {line}[,:].*{message}"):
        files.parse(TYPED.replace(old, new, 1))


def test_goals_as_tables_are_blamed_on_their_own_lines():
    text = 'board = "o"\n[[puzzle.goals]]\nkind = "clear"\n[[puzzle.goals]]\nkind = "claer"'
    with pytest.raises(BadInput, match=r"line 5, .*did you mean 'clear'"):
        files.parse(text)


def test_a_small_letter_is_a_target_that_may_be_built_on():
    level = files.parse('board = "..."\n[puzzle]\nareas = "+aB"')
    areas = {name: squares.points()[0].tolist() for name, squares in level.puzzle.areas.items()}
    assert areas == {"+": [0, 1], "A": [1], "B": [2]}
    assert '"""\n+aB\n"""' in toml_level.write(level, level.board())


BLINKER, MARKS = "..... ..... .RRR. ..... .....", "+++++ ..A.. .B.B. ..A.."


@pytest.mark.parametrize(
    ("goal", "end", "reason", "bad_squares"),
    [
        ('kind = "reach", area = "A"', 1, "", set()),
        ('kind = "reach", area = "A", team = "blue"', 4, "a blue cell never got into A", set()),
        ('kind = "avoid", area = "A"', 1, "a cell is alive in A", {(2, 1), (2, 3)}),
        ('kind = "protect"', 1, "a cell that started on the board has died", {(1, 2), (3, 2)}),
        ('kind = "survive", cells = 3', 4, "", set()),
        ('kind = "survive", area = "B"', 1, "there is no cell in B", set()),
        ('kind = "grow", cells = 4', 4, "there are fewer than 4 cells on the board", set()),
        ('kind = "fill", area = "B"', 4, "", set()),
        ('kind = "fill", area = "A"', 4, "a square in A has no cell", {(2, 1), (2, 3)}),
        ('kind = "clear", area = "A"', 4, "", set()),
        ('kind = "convert", team = "red"', 4, "", set()),
        (
            'kind = "convert", team = "blue", area = "B"',
            4,
            "a cell in B is not blue",
            {(1, 2), (3, 2)},
        ),
        (
            'kind = "stabilise", area = "B"',
            4,
            "the cells in B are still changing",
            {(1, 2), (3, 2)},
        ),
        ('kind = "oscillate"', 4, "", set()),
        (
            'kind = "oscillate", period = 4',
            4,
            "the cells on the board do not have a period of 4",
            set(),
        ),
    ],
)
def test_each_kind_of_goal_on_a_blinker(goal, end, reason, bad_squares):
    run = attempt(BLINKER, f"{{{goal}}}", MARKS).run
    assert (run.won, run.end, run.reason) == (not reason, end, reason)
    assert (points(run.bad_squares) if run.bad_squares else set()) == bad_squares


def test_a_broken_promise_loses_even_as_the_target_is_reached():
    run = attempt(BLINKER, '{kind = "reach", area = "A"}, {kind = "protect"}', MARKS).run
    assert (run.won, run.failed) == (False, [1])


@pytest.mark.parametrize("generations", [50, 51])
def test_a_settled_run_is_cut_short_and_ends_on_the_same_board(generations):
    run = attempt(BLINKER, '{kind = "fill", area = "A"}', MARKS, generations=generations).run
    assert run.won is (generations == 51) and run.end < 6 and run.end % 2 == generations % 2


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        (["cell 0,4"], "only inside the build area"),
        (["glider 3,0"], "only inside the build area"),
        (["cell 1,2"], "in the way"),
        (["cell 0,0", "wall 0,0"], "in the way"),
        (["erase 0,0"], "Only a live cell"),
        (["wall 0,0", "wall 1,0"], "no wall left"),
        (["rock 0,0"], "no rock left"),
    ],
)
def test_pieces_keep_to_the_area_and_the_budget(pieces, cause):
    with pytest.raises(BadInput, match=cause):
        attempt(BLINKER, "", "+++++ +++++ +++++", pieces)


def test_stars_fall_with_each_piece_over_par():
    spare = ["cell 0,0", "cell 4,0", "cell 0,4"]
    tries = [
        attempt(
            BLINKER, '{kind = "clear"}', "+++++ " * 5, ["erase 2,2", *spare[:n]], more="par = 1"
        )
        for n in range(4)
    ]
    assert [one.stars for one in tries] == [3, 2, 1, 1]
    assert tries[1].without(tries[1].pieces[:1]).stars == 0


def test_fates():
    board = from_picture("RB.oo.#\nR...o..\n.oo.oo@\noo.....", edge="dead")
    squares = [(0, 0), (2, 0), (1, 2), (6, 0), (6, 2), (1, 1), (3, 3), (5, 0)]
    assert [next_state(board, square) for square in squares] == [
        (2, "A red cell with 2 neighbours: it survives."),
        (2, "A free square with 2 neighbours: it stays free."),
        (4, "A live cell with 4 neighbours: it dies of crowding."),
        (0, "A wall with 0 neighbours: it counts as a dead neighbour."),
        (1, "A rock with 1 neighbour: it counts as a live neighbour."),
        (5, "A free square with 5 neighbours: it stays free."),
        (2, "A free square with 2 neighbours: it stays free."),
        (2, "A free square with 2 neighbours: it stays free."),
    ]
    board = from_picture("R.B\n...\n.R.", edge="dead")
    assert next_state(board, (1, 1)).text.endswith("it gives birth to a red cell.")
    assert next_state(board, (0, 0)).text.endswith("it dies of loneliness.")


def oracle_wins(level, start):
    """The goals as the manual words them, on the oracle's Life."""
    puzzle, rule = level.puzzle, level.rule
    first, worlds = oracle.squares_of(level.board()), [oracle.squares_of(start)]
    for _ in range(puzzle.generations + 3):
        worlds.append(
            oracle.step(worlds[-1], rule.births, rule.survivals, level.edge, level.box.size)
        )
    last, verdicts = puzzle.generations, []
    for goal in puzzle.goals:
        area = points(start.plane(puzzle.areas[goal.area])) if goal.area else None
        glyphs = goal.team[:1].upper() or oracle.ALIVE

        def cells(world, glyphs=glyphs, area=area):
            return {at for at in world if world[at] in glyphs and (area is None or at in area)}

        seen = [cells(world) for world in worlds]
        enough = len(seen[last]) >= goal.cells
        period = next((n for n in (1, 2, 3) if seen[last + n] == seen[last]), None)
        verdicts.append(
            {
                GoalType.REACH: any(len(now) >= goal.cells for now in seen[: last + 1]),
                GoalType.AVOID: not any(seen[: last + 1]),
                GoalType.PROTECT: all(cells(first) <= now for now in seen[: last + 1]),
                GoalType.FILL: seen[last] == area,
                GoalType.CLEAR: not seen[last],
                GoalType.CONVERT: enough and seen[last] == cells(worlds[last], oracle.ALIVE),
                GoalType.STABILISE: enough and period == 1,
                GoalType.OSCILLATE: enough and period == goal.period,
            }[goal.kind]
        )
    return all(verdicts)


@pytest.mark.parametrize("shipped", PUZZLES, ids=lambda shipped: shipped.key)
@pytest.mark.slow
def test_every_puzzle_is_whole_solved_and_no_lottery(shipped, capsys):
    level = shipped.entry.contents
    assert level.name and level.about and level.puzzle.hint
    path = shipped.entry.path
    assert check(capsys, path) == (0, [{"file": str(path), "mode": "puzzle", "ok": True}])
    assert level.puzzle.par == len(level.puzzle.solution)
    trials = 100 if Attempt.start(level).is_machine else 1000  # A machine's try is slow.
    assert shipped in CHAPTERS[0].puzzles or validation.random_win_rate(level, trials) <= 0.02
    assert canonical(path.read_text("utf-8")) == path.read_text("utf-8")


@pytest.mark.parametrize(
    "shipped", [s for s in PUZZLES if s.entry.contents.puzzle.generations <= 8], ids=lambda s: s.key
)
def test_batches_of_tries_agree_with_single_runs_and_the_oracle(shipped):
    level, rng = shipped.entry.contents, random.Random(1)
    start, solution = Attempt.start(level), level.puzzle.solution
    tries = [start.placed(*solution)]
    while len(tries) < 6:
        near = start.placed(*solution[rng.randrange(2) :])
        options = validation.legal_placements(near, rng.choice(near.kinds))
        tries += [near.placed(p) for p in rng.choices(options) if not near.placement_error(p)]
    expected = [oracle_wins(level, one.board) for one in tries]
    assert expected[0] and [one.run.won for one in tries] == expected
    assert validation.wins(start, [one.pieces for one in tries]).tolist() == expected


def test_luck_is_the_share_of_placements_that_win():
    level = next(
        shipped for shipped in PUZZLES if shipped.key == "three-for-a-birth"
    ).entry.contents
    level = replace(level, puzzle=replace(level.puzzle, budget={PieceKind.CELL: 1}))
    assert validation.random_win_rate(level, 4000) == pytest.approx(6 / 32, abs=0.02)


def test_the_campaign_is_large_and_varied():
    assert len(CHAPTERS) == 8 and len({shipped.key for shipped in PUZZLES}) == len(PUZZLES) == 54
    assert (
        len({goal.kind for shipped in PUZZLES for goal in shipped.entry.contents.puzzle.goals}) >= 6
    )
    assert len(list((paths.shipped("levels") / "puzzles").rglob("*.toml"))) == len(PUZZLES)


def pieces(count):
    return tuple(islice((Placement(PieceKind.CELL, x, 0) for x in range(9)), count))


def test_progress_keeps_the_best_solution_of_each_puzzle():
    for stars, count in [(1, 5), (3, 2), (2, 3), (3, 1), (3, 2)]:
        assert ProgressFile().save(Solved("ライフ", stars, pieces(count))) == ""
    assert ProgressFile().rows == [Solved("ライフ", 3, pieces(1))]


@pytest.mark.parametrize(
    ("old", "new", "left"), [("", "", 2), ("stars = 2", "stars = 9", 1), ("]]", "", 0)]
)
def test_format_1_progress_opens_and_a_damaged_file_is_set_aside(home, old, new, left):
    text = (STORED / "progress-1.toml").read_text("utf-8").replace(old, new)
    home.mkdir(parents=True)
    paths.progress_file().write_text(text, "utf-8")
    progress = ProgressFile()
    assert len(progress.rows) == left and bool(progress.problem) is bool(old)
    if old:
        assert (home / "progress.damaged-1.toml").read_text("utf-8") == text
    else:
        assert progress.best("needle") == Solved(
            "needle", 3, (Placement(PieceKind.SPACESHIP, 2, 14, 6),)
        )


def check(capsys, *arguments):
    status = main(["check", "--json", *map(str, arguments)])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.slow
def test_check_passes_every_other_shipped_level(capsys, tmp_path, monkeypatch):
    """Each puzzle is checked in a test of its own, so only the first chapter is repeated here.

    Bosses are tried for a few seconds here, and for their whole minute by `.ci/run`.
    """
    monkeypatch.setattr("game.modes.raid.trials.SECONDS", 3)
    folder = shutil.copytree(paths.shipped("levels"), tmp_path / "levels")
    for chapter in sorted((folder / "puzzles").iterdir())[1:]:
        shutil.rmtree(chapter)
    status, reports = check(capsys, folder)
    assert status == 0 and len(reports) == len(list(folder.rglob("*.toml")))
    assert {report["mode"] for report in reports} == set(mode_registry.NAMES)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"cell 4,4"', '"cell 4,3"', "the solution fails at generation 1: a cell is alive in B"),
        ('"cell 4,4"', '"cell 0,0"', "cannot place 'cell 0,0'"),
        ('"cell 4,4"', '"cell 4,4", "cell 1,5", "cell 7,1", "cell 7,5"', "no cell left"),
        ('"cell 4,4"', '"cell 4,4", "cell 7,1"', "takes 2 pieces, and par is 1"),
        ('solution = ["cell 4,4"]', "", "there is no solution"),
        ('{kind = "fill", area = "A", team = "red"},', "", "doing nothing wins"),
        ('area = "B"', 'area = "C"', "the target C, which is not marked"),
        ("cell = 3", "cell = 0", "the budget has no pieces"),
        ('"dead"', '"infinite"', "needs a bounded board"),
        ('"puzzle"', '"arena"', "Arena maps are from"),
        ("format = 1", "format = 3", "from a newer Cellfront"),
    ],
)
def test_check_names_what_is_wrong_and_goes_on(tmp_path, capsys, old, new, cause):
    (tmp_path / "a.toml").write_text(TYPED.replace(old, new), "utf-8")
    (tmp_path / "b.toml").write_text(TYPED, "utf-8")
    status, (bad, good) = check(capsys, tmp_path, "--random", "--trials", 200)
    assert (status, bad["ok"], good["ok"], good["mode"]) == (1, False, True, "puzzle")
    assert cause in bad["error"] and 0 < good["random_wins"] < 0.2


def test_run_keeps_a_puzzle_whole_on_a_larger_board(tmp_path, capsys):
    moved = tmp_path / "moved.toml"
    assert main(["run", str(STORED / "puzzle-1.toml"), "--size", "21x15", "-o", str(moved)]) == 0
    assert check(capsys, moved)[0] == 0 and "cell 10,8" in moved.read_text()


def test_check_fails_on_what_is_not_there(tmp_path, capsys):
    status, reports = check(capsys, tmp_path, tmp_path / "gone.toml")
    assert (status, [report["ok"] for report in reports]) == (1, [False, False])
