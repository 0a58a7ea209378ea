"""Pattern files: every format, the quirks of real files, and what is refused."""

import csv
import gzip
import random
import shutil
import subprocess
import tracemalloc
from dataclasses import replace
from pathlib import Path

import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import BadInput, from_picture
from game.engine import Box, Edge, Squares, progress
from game.formats import decoding, files, runs
from game.formats.level import Level

GLIDER = ".o.\n..o\nooo"
PATTERNS = Path(__file__).parents[3] / "shared" / "patterns"
SAMPLES = {
    "rle": "#CXRLE Pos=1,2\n#N Glider\n#O Géza\n#C Flies.\nx = 3, y = 3, rule = Life\nbo$2bo$3o!\n",
    "cells": "!Name: Glider\n!Author: Géza\n!Flies.\n.O.\n..O\nOOO\n",
    "1.05": "#Life 1.05\n#D Name: Glider\n#O Géza\n#D Flies.\n#N\n#P 0 -1\n.*\n..*\n#P 0 1\n***\n",
    "1.06": "#Life 1.06\n#N Glider\n#D Author: Géza\n#D Flies.\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "mc": "[M2] (x)\n#R B3/S23\n#N Glider\n#O Géza\n#C Flies.\n"
    "$$$$$$$*$\n$.......*$\n.*$**$\n4 0 1 2 3\n",
}
boards = st.builds(
    lambda rows, edge, rule: from_picture("\n".join(rows), edge=edge, rule=rule).step(),
    st.lists(st.text("..o", min_size=1, max_size=200), min_size=1, max_size=6),
    st.sampled_from(["dead", "wrap", "infinite"]),
    st.sampled_from(["B3/S23", "B36/S23", "B2/S"]),
)


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "pattern.txt").write_bytes(data)
        return files.read(tmp_path / "pattern.txt")

    return read


def shape(board):
    return board.picture(board.cells.squares().bounds())


@pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)
def test_encodings_line_ends_and_gzip_make_no_difference(read, text):
    encodings = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1")
    spellings = [text.encode(encoding) for encoding in encodings]
    spellings += [text.replace("\n", end).encode() for end in ("\r\n", "\r", "\r\r\n", " \n")]
    spellings += [data + b"\0" for data in spellings] + [f"\n\n{text}\x1a".encode()]
    for data in spellings + [gzip.compress(data) for data in spellings]:
        level = read(data)
        assert (level.name, level.author, level.comments) == ("Glider", "Géza", "Flies."), data
        assert (level.board().picture(), level.warnings) == (GLIDER, ()), data


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Conway\u2019s", "“Géza” \u2013 …", "ÀÉÎÕÜ", "°±", "é", "€5"]),
        *(
            (encoding, ["Conway\u2019s", "€5", "Erdő ライフ", "→ ★ 🙂", "é", "coding: cp1252 é"])
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
    ],
)
def test_every_letter_of_a_name_comes_out_right(read, encoding, names):
    forms = "#N {}\no!", "!Name: {}\nO", 'name = "{}"\nboard = "o"', "b$" * 9000 + "o!\n#N {}"
    for name in names:
        for form in forms:
            assert read(form.format(name).encode(encoding)).name == name


def test_a_stray_byte_in_the_text_does_not_shut_the_pattern_out(read):
    text = "!Name: it\u2019s\n.O.\n..O\nOOO\n"
    for data in (b"\xef\xbb\xbf" + text.encode("cp1252"), text.encode("utf-16")[:-1]):
        assert (read(data).name, read(data).board().population) == ("it\u2019s", 5)
    assert read(b"#N a\x81b\n3o!").board().population == 3


@pytest.mark.parametrize(
    "text",
    [
        "#N Glider\n#C Look! x = 1\nx=3,y=3,rule=23/3\nb\no$2b\no$3\no! trailing $ words",
        "bob$2bo$3o!",
        "#C No header.\n$bo$\n#C Wait!\n2bx$2yo!",
        "x = 0, y = 0\n.A$2.A$3A!",
        "x = 1, y = 1, skip = 1, rule = b3/s23, fps = 8\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23:T0,0\n b o$\t2b o$\xa03o !",
        "Code: Select all\n\n  x = 3, y = 3, rule = B3/S23\n  bo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "Look:\n[code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code]",
        "> x = 3, y = 3\n> bo$2bo$\n> 3o!",
        "#C Long.\n" * 9000 + "x = 3, y = 3\nbo$2bo$3o!",
        "x = 3, y = 3, rule = LifeHistory\nBAD$2BC$AEC!",
        "x = 3, y = 3, rule = B3/S23Super\nDE$2.C$3A!",
        "\n  .O.\n  ..*\n  XXo\n\n",
        ". o .\n. . o\no o o",
        ".\tX\t.\n.\t.\tX\nX\tX\tX",
        " o\n  o\nooo",
        "!\n\n.O\n..O\n! In between.\nOOO",
        "#C A picture.\n\t.*.\n\t..*\n\t***",
        "#Life 1.05\n#P\n.*\n\n..*\n#P\n***",
        "#P 5 5\n.*\n#P 5 7\n***\n#P 7 6\n*",
        "#Life 1.05\n#P 0 0\n.*\n  2\t1\n\n+0 2\n1 2\n2 2\n2 2",
    ],
    ids=lambda text: text[:40],
)
def test_spellings_of_a_glider(text):
    level = files.parse(text)
    assert (level.board().picture(), level.edge, level.warnings) == (GLIDER, Edge.INFINITE, ())
    assert str(level.rule) == "B3/S23"


@pytest.mark.parametrize(
    ("text", "picture", "rule"),
    [
        ("!\nO\n\nO", "o\n.\no", "B3/S23"),
        ("o o\no o", "oo\noo", "B3/S23"),
        ("#R#\n#o#", "#R#\n#o#", "B3/S23"),
        ("o3$o!", "o\n.\n.\no", "B3/S23"),
        ("#r 23/36\nx = 1, y = 1\no!", "o", "B36/S23"),
        ("x = 1, y = 1, rule = B234\no!", "o", "B234/S"),
        ("x = 1, y = 1, rule = B36/S23History\nC!", "o", "B36/S23"),
        ("#Life 1.05\n#R 23/36\n#P 0 0\n*", "o", "B36/S23"),
        ("#Life 1.06\n#Rules of thumb\n#R23/36\n0 0", "o", "B36/S23"),
        ("[M2]\n#R B2/S\n*$", "o", "B2/S"),
        ("x = 3, y = 1, rule = Immigration\nA.B!", "R.B", "B3/S23"),
        ("x = 4, y = 1, rule = QuadLife\nABCD!", "RBGY", "B3/S23"),
        ("x = 3, y = 1, rule = LifeInvestigator\nADE!", "o@#", "B3/S23"),
        ("x = 0, y = 0\nb!", "", "B3/S23"),
        ("[M2]\n$\n" + "".join(f"{n + 3} {n} {n} {n} {n}\n" for n in range(1, 40)), "", "B3/S23"),
    ],
    ids=lambda value: value[:40],
)
def test_rows_rules_and_states(text, picture, rule):
    board = files.parse(text).board()
    assert (board.picture(), str(board.rule)) == (picture, rule)


@pytest.mark.parametrize(
    ("head", "edge", "size", "corner"),
    [
        ("x = 3, y = 3, rule = B3/S23:T10,7", Edge.WRAP, (10, 7), (4, 2)),
        ("x = 3, y = 3, rule = B3/S23:p9", Edge.DEAD, (9, 9), (3, 3)),
        ("x = 0, y = 0, rule = B3/S23:P9,8", Edge.DEAD, (9, 8), (0, 0)),
        ("#CXRLE Pos=-4,1\nx = 3, y = 3, rule = B3/S23:P9,8", Edge.DEAD, (9, 8), (0, 5)),
    ],
)
def test_rle_bounds_place_the_pattern_as_golly_does(head, edge, size, corner):
    board = files.parse(head + "\nbo$2bo$3o!").board()
    assert (board.edge, board.box.size) == (edge, size)
    assert board.cells.squares().bounds() == Box(*corner, 3, 3)


@pytest.mark.parametrize(
    ("text", "population", "warning"),
    [
        ("x = 3, y = 3\nbo$2bo", 2, "cut off: it does not end with '!'"),
        ("x = 3, y = 3\n3o$2", 3, "cut off"),
        ("bo$2bo$", 2, "cut off"),
        ("!Name: A\n.O.\n..O\nOO", 4, "cut off: its last row stops short"),
        ("#Life 1.06\n0 0\n1 1\n-1", 2, "cut off: its last line stops short"),
        ("#Life 1.05\n#P 0 0\n**\n#P 4 4\n", 2, "cut off: its last block has no rows"),
        ("#Life 1.05\n#P 0 0\n**\n#P 4", 2, "cut off"),
        ("[M2]\n*$\n**$\n4 1 2", 2, "cut off"),
        ("[M2]\n*$\n**$\n4 1 0 0 0\n", 1, "cut off: its last node"),
        ("o!\nx = 2, y = 1\n2o!", 1, "a second pattern"),
    ],
)
def test_a_doubtful_file_is_read_with_a_warning(text, population, warning):
    level = files.parse(text)
    assert level.board().population == population
    assert len(level.warnings) == 1 and warning in level.warnings[0]


def test_cut_off_gzip_gives_what_is_there_and_a_warning(read):
    level = read(gzip.compress(GLIDER.encode())[:-6])
    assert level.board().picture() == GLIDER
    assert "cut off" in level.warnings[0]


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("B3/S23:K9*,9", "':K9\\*,9', a Klein bottle, is not supported"),
        ("B3/S23:T9+1,9", "a shifted torus"),
        ("B3/S23:C9,9", "a cross-surface"),
        ("B3/S23:S9", "a sphere"),
        ("B3/S23:T0,9", "an endless tube"),
        ("NoSuchRule", "there is no NoSuchRule.rule"),
        ("/2/3History", "'/2/3History' is not a rule"),
    ],
)
def test_rules_and_grids_that_the_game_lacks_are_refused_by_name(rule, message):
    for text in (f"x = 1, y = 1, rule = {rule}\no!", f"#Life 1.06\n#R {rule}\n0 0"):
        with pytest.raises(BadInput, match=message):
            files.parse(text).board()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"x = 3, y = 3\n3o$\n2Q!", "line 3: 'Q'"),
        (b"x = 3, y = 3\n3pA!", "line 2: 'pA'"),
        (b"x = a, y = 3\n3o!", "line 1: the header"),
        (b"x = 3, y = 3\n" + b"9" * 30 + b"bo!", "digits"),
        (b"x = 1, y = 1, rule = B3/S23:T999999,999999\no!", "too large"),
        (b"#Life 1.06\n0 0\nhello\n", "line 3: 'hello' is neither"),
        (b"#Life 1.06\n3 2\n\x85 2", "line 3: .* is neither"),
        (b"#Life 1.06\n#R Life:T9,9\n0 99999999999\n", "within 6,000,000,000"),
        (b"[M2]\n*$\n4 1 2 0 0\n", "node 2 has a quarter that is missing"),
        (b"[M2]\n*$\n5 1 0 0 0\n", "node 2 .* wrong size"),
        (b"[M2]\n1 0 2 0 0\n", "state 2 is not one that runs"),
        (b"[M2]\n*********$\n", "line 2: .* not a macrocell node"),
        (b"#N Glider\n#C The smallest", "comments but no cells"),
        (b"!Name: A\n.O\n.?", "line 3: '\\?' is not a glyph"),
        (b"<!DOCTYPE html>\n<pre>\nx = 1, y = 1\no!</pre>", "a web page"),
        (b"<html>Not found</html>", "a web page"),
        (b"404: Not Found", "no pattern format .* begins '404: Not Found'"),
        (b"https://example.org/glider.rle\n", "a web address"),
        (b'{"error": "gone"}', "in no pattern format"),
        (b"#MCell 4.20\n#GAME Cyclic CA\n#L 3A", "MCell's game 'Cyclic CA'"),
        (b"PK\x03\x04rest", "zip archive is damaged"),
        (b"\x89PNG\r\n", "an image"),
        (random.Random(1).randbytes(4000), "not a text file"),
        (random.Random(1).randbytes(4000).replace(b"\0", b""), "not a text file"),
        (b"\x1f\x8b\x08" + bytes(7) + b"\xff" * 9, "gzip data is damaged"),
        (b"\x1f\x8b\x08", "gzip data is cut off"),
        (b"x = 3, y = 3\nbo$" + bytes(9) + b"3o!", "not a text file"),
        (b" \n", "empty"),
        (b"", "empty"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_junk_is_refused_with_its_cause(read, data, message):
    with pytest.raises(BadInput, match=message):
        read(data).board()


def quadtree(sparse, dense):
    nodes = [f"{n + 3} {n} 0 0 0\n" for n in range(1, sparse)]
    nodes += [f"{n + 3} {n} {n} {n} {n}\n" for n in range(sparse, sparse + dense)]
    return ("[M2]\n*$\n" + "".join(nodes)).encode()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"x = 3, y = 3\n2000000000o!", "fills more than 67,108,864 squares"),
        (quadtree(1, 30), "too vast to unpack"),
        (quadtree(50, 1), "too far out to unpack"),
        (quadtree(20, 12), "too far out to unpack"),
        (quadtree(4, 13), "too vast to unpack"),
        (gzip.compress(b"b" * 2**20) * 64, "unpacks to more than 16 MiB"),
    ],
    ids=range(6),
)
def test_a_file_past_a_limit_is_refused_before_it_takes_memory(read, monkeypatch, data, message):
    monkeypatch.setattr(decoding, "MAX_UNPACKED", 2**24)
    read(b"o")  # The first reading imports the decoder.
    tracemalloc.start()
    with pytest.raises(BadInput, match=message):
        read(data).unpacked()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2**23


@pytest.mark.parametrize("suffix", [".rle", ".lif", ".toml"])
def test_cells_in_opposite_corners_of_the_plane_take_a_few_bytes(suffix):
    far = Squares.at([-4 * 10**9, 4 * 10**9], [4 * 10**9, -4 * 10**9])
    board = from_picture(".").painted({"o": far})
    text = files.FORMATS[suffix].write(Level.of(board), board)
    assert len(text) < 300
    assert files.parse(text).board().cells.squares().keys.tolist() == far.keys.tolist()


@pytest.mark.parametrize("suffix", [".rle", ".mc", ".lif", ".cells", ".toml"])
@settings(max_examples=40)
@given(board=boards, name=st.text("aé #!=ラ", max_size=9), piece=st.sampled_from([128, 2**18]))
def test_what_is_written_reads_back_the_same(suffix, board, name, piece):
    kind = files.FORMATS[suffix]
    level = replace(Level.of(board), name=name, author="A. N.", comments="x = 1, y = 1\n\n  o!")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "_PIECE", piece)
        text = kind.write(level, board)
        again = files.parse(text)
    assert shape(again.board()) == shape(board)
    assert (again.name.split(), again.author, again.comments) == (
        name.split(),
        "A. N.",
        level.comments,
    )
    assert not again.warnings
    if suffix != ".cells":
        assert oracle.squares_of(again.board()) == oracle.squares_of(board)
        assert (again.rule, again.edge, kind.losses(board)) == (board.rule, board.edge, [])
    if suffix == ".rle":
        assert max(map(len, text.splitlines())) <= 70


@pytest.mark.skipif(not shutil.which("bgolly"), reason="bgolly is not installed")
@pytest.mark.parametrize("suffix", [".rle", ".lif", ".cells"])
@pytest.mark.parametrize("edge", ["infinite", "wrap", "dead"])
def test_golly_runs_what_is_written_to_the_same_end(suffix, edge, tmp_path):
    rng = random.Random(edge)
    soup = "\n".join("".join(rng.choices("o..", k=75)) for _ in range(22))
    board = from_picture(soup, edge=edge, rule="B36/S23").after(3)
    if suffix == ".cells":
        board = from_picture(board.picture())
    ours, theirs = tmp_path / f"ours{suffix}", tmp_path / "theirs.rle"
    level = replace(Level.of(board), name="Soup", comments="oo" * 15000)
    ours.write_text(files.FORMATS[suffix].write(level, board))
    last = str(files.read(ours).generation + 30)
    subprocess.run(["bgolly", "-m", last, "-i", "1", "-o", theirs, ours], capture_output=True)
    assert shape(files.read(theirs).board()) == shape(board.after(30))


@pytest.mark.parametrize("suffix", [".rle", ".lif", ".cells"])
def test_control_characters_in_comments_do_not_spoil_a_written_file(suffix):
    board = from_picture(GLIDER)
    level = replace(Level.of(board), name="a\0b", comments="\1\2\3\4")
    assert files.parse(files.FORMATS[suffix].write(level, board)).name == "a b"


def test_a_macrocell_sits_on_its_grid_where_golly_puts_it():
    board = files.parse("[M2]\n#R B3/S23:P20,20\n*$\n4 1 0 0 0\n").board()
    assert oracle.squares_of(board) == {(-8 + 10, -7 + 10): "o"}


@pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)
def test_every_reader_reports_its_progress_and_can_be_stopped_there(text):
    def stop(share):
        raise InterruptedError(share)

    with progress.watched(stop), pytest.raises(InterruptedError):
        files.parse(text)


def test_damaged_text_is_read_or_refused_but_never_crashes():
    rng = random.Random(1)
    level = (
        'name = "A"\nedge = "wrap"\nboard = """\n#.RR\n#o.B@\n"""\n[plugins.mutants]\nrate = 1\n'
    )
    samples = [*SAMPLES.values(), GLIDER, level, "x = 3, y = 3, rule = B3/S23:T9,9\nbo$2bo$3o!"]
    outcomes = set()
    for _ in range(2500):
        text = list(rng.choice(samples))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text[at : at + rng.randint(0, 3)] = rng.choice('0-9$!=[]".,\n o*#²é\x0c')
        try:
            files.parse("".join(text)).board()
            outcomes.add("read")
        except BadInput:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.skipif(not PATTERNS.is_dir(), reason="the public pattern files are absent")
def test_public_files_run_as_in_golly():
    with (PATTERNS / "expected.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows
    for row in rows:
        level = files.read(PATTERNS / row["file"])
        board = level.board()
        expected = int(row["population_0"]), int(row["population_100"]), ()
        assert (board.population, board.after(100).population, level.warnings) == expected, row
