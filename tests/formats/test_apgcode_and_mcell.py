import pytest

from game import BadInput, from_picture, from_text
from game.formats import apgcode, files
from game.storage import assets

CODES = {
    "Block": "xs4_33",
    "Beehive": "xs6_696",
    "Blinker": "xp2_7",
    "Glider": "xq4_153",
    "Lightweight spaceship": "xq4_6frc",
    "Pentadecathlon": "xp15_4r4z4r4",
    "Pulsar": "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
}
"""As Catagolue has them."""


@pytest.mark.parametrize("name", CODES)
def test_well_known_objects_have_their_well_known_codes(name):
    board = next(one for one in assets.classics() if one.name == name).level.board()
    assert apgcode.of(board) == CODES[name]
    assert from_text(f" {CODES[name].upper()}\n").census() == {name.lower(): 1}


@pytest.mark.parametrize("gap", [2, 3, 4, 39, 40, 41, 45])
def test_a_gap_of_any_width_reads_back(gap):
    board = from_picture("\n".join(["oo" + "." * gap + "oo"] * 2))
    assert apgcode.of(from_text(apgcode.of(board))) == apgcode.of(board)
    assert sorted(from_text(apgcode.of(board)).box.size) == [2, gap + 4]


def test_only_what_repeats_has_a_code():
    for picture in (".oo\noo.\n.o.", "o", "."):
        with pytest.raises(BadInput, match="Only a still life"):
            apgcode.of(from_picture(picture))


def test_a_code_that_is_cut_off_says_so():
    assert "says 6 cells, but it has 4" in files.parse("xs6_69").caution
    with pytest.raises(BadInput, match="cut off"):
        files.parse("xp2_7y")


def test_an_mcell_file_lies_on_its_board_as_in_golly():
    text = "#MCell 4.00\r\n#GAME Generations\r\n#RULE 2/13/60\r\n#BOARD 20x10\r\n#WRAP 1\r\n"
    level = files.parse(text + "#D Two lines\r\n#D of words\r\n#L A2.aB$\r\n#L bC3B\r\n")
    board = level.board()
    assert (str(board.rule), board.edge, board.box.size) == ("2/13/60", "wrap", (20, 10))
    assert board.to_array((8, 4, 4, 2), states=True).tolist() == [[1, 0, 0, 26], [51, 2, 2, 2]]
    assert (level.comments, level.warnings) == ("Two lines\nof words", ())


def test_mcell_life_takes_every_age_for_a_cell_and_wireworld_is_known_by_its_table():
    assert from_text("#MCell 4.00\n#RULE 23/36\n#L A.B$aC").picture() == "o.o\no.."
    table = "#RULE 1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,\n"
    text = f"#MCell 4.00\n#GAME Rules table\n{table}#RULE 0,3,1,1,3,3,3,3,3,3\n#L BA2C"
    assert from_text(text).step().picture() == "32o3"
