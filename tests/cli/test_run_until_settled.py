"""`run --until-settled` and `--census`."""

import json

import pytest

from game.cli import main


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", {"generation": 148, "settled_at": 148, "period": 4, "population": 28}),
        ("-g 148", {"generation": 148, "settled_at": 148}),
        ("-g 0 --census", {"census": {}, "changing": 7}),
        ("-g 147", {"generation": 147, "settled_at": None, "period": None}),
        ("-g 300 --mutants 0.001", {"generation": 300, "settled_at": None}),
        ("--census", {"census": {"block": 3, "glider": 2, "ship": 1}}),
    ],
)
def test_run_until_settled(tmp_path, capsys, flags, expected):
    (tmp_path / "b.rle").write_text("ob2o$3o$bo!")
    assert main(["run", "b.rle", "--until-settled", "--json", *flags.split()]) == 0
    assert json.loads(capsys.readouterr().out).items() >= expected.items()


def test_without_json_the_findings_stay_out_of_the_picture(tmp_path, capsys):
    (tmp_path / "row.txt").write_text("oooo")
    assert main(["run", "row.txt", "--until-settled", "--census"]) == 0
    out, err = capsys.readouterr()
    assert (out, err) == (
        ".oo.\no..o\n.oo.\n",
        "row.txt: settled at generation 2 with period 1; 1 beehive\n",
    )
