"""A level's `[raid]` table, as `check` sees it."""

import re
from pathlib import Path

import pytest
from flying import SHORT, text

from game.cli import main
from game.formats import files, toml_level
from game.modes.raid.rules.script import script_of
from game.storage import library

BOSS = '[[raid.waves]]\ngoal = "boss"\nparts = [%s]'
CAGE = '{put = "wall", at = [0, 0], size = [24, 24]}, {put = "grate", at = [4, 4], size = [16, 16]}'


@pytest.fixture(autouse=True)
def short_trials(monkeypatch):
    monkeypatch.setattr("game.modes.raid.trials.SECONDS", 4)


def check(tmp_path, capsys, contents):
    (tmp_path / "a.toml").write_text(contents, "utf-8")
    return main(["check", str(tmp_path / "a.toml")]), "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (text(SHORT.replace("glider", "glidder")), "line 11, .*'glider'"),
        (text(SHORT.replace("quota", "qouta")), "line 9, .*'quota'"),
        (text(SHORT.replace("12", "0", 1)), "from 1 to 9,999"),
        (text(SHORT, 'palette = "pink"'), "palette"),
        (text(SHORT, "start = [3]"), r"\[x, y\]"),
        (text(SHORT, "start = [64, 3]"), "start is outside"),
        (text(SHORT, "medals = [900, 20]"), "silver"),
        (text("waves = 3"), "list"),
        (text("[[raid.waves]]"), "wave 1 needs enemies"),
        (text(SHORT + SHORT + "zone = [60, 0, 9, 9]"), "wave 2 has a zone"),
        (text(SHORT + "zone = [50, 0, 9, 9]"), "zone, which only"),
        (text(SHORT + 'goal = "clear"'), "no red cells"),
        (text(SHORT + 'rule = "B2/S"'), "'glider', which does not live under B2/S"),
        (text(SHORT + 'parts = [{put = "wall", at = [1, 1], phase = 2}]'), "only a boss"),
        (text(BOSS % '{put = "gun"}'), "needs 'put'"),
        (text(BOSS % '{put = "gun", at = [40, 3]}'), "40, 3 that reaches outside"),
        (text(BOSS % '{put = "glider", at = [4, 3]}'), "guns or mines"),
        (text(BOSS % '{put = "pulsar", at = [4, 3], phase = 2}'), "each phase"),
        (text(BOSS % '{put = "pulsar", at = [4, 3]}, {put = "wall", at = [6, 3]}'), "wrecked"),
        (text(BOSS % f'{CAGE}, {{put = "nest", at = [8, 8]}}'), "no torpedo can reach the Octagon"),
        (text(SHORT + 'parts = [{put = "bomb", at = [4, 4], strength = 9}]'), "that repeats"),
        (text(SHORT + 'goal = "lesson"'), "only a first run"),
        (text(SHORT + 'goal = "escort"\nparts = [{put = "wall", at = [40, 20]}]'), "middle rows"),
        (text(BOSS.replace("boss", "prism") % '{put = "gun", at = [4, 3]}'), "needs reflectors"),
        (text(SHORT).replace("64, 40", "30, 20"), "from 48 x 32 to 128 x 80"),
        (text(SHORT).replace('"."', f'"{"64#$" * 39}"'), "too little open space"),
        (
            text(SHORT + 'parts = [{put = "wall", at = [0, 0], size = [64, 40]}]'),
            "parts that leave",
        ),
        (text("", top='rule = "B0/S"'), "nowhere would be safe"),
        (text("[[raid.waves]]").replace('"raid"', '"sandbox"'), "wave 1 needs enemies"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_is_wrong_is_named(tmp_path, capsys, contents, cause):
    status, said = check(tmp_path, capsys, contents)
    assert status == 1 and re.search(cause, said)


def test_letter_case_and_line_ends_do_not_matter():
    clean = text(SHORT + 'goal = "hold"', 'palette = "rust"\nupgrades = ["fan"]')
    typed = "\ufeff" + clean.replace("\n", " \r\n")
    for value in ("glider", "hold", "rust", "fan"):
        typed = typed.replace(value, value.title())
    Path("a.toml").write_bytes(typed.encode())
    assert script_of(files.read(Path("a.toml"))) == script_of(files.parse(clean))


@pytest.mark.parametrize("folder", [".", "raid", "raid/bosses"])
def test_a_script_is_written_as_it_was_read(folder):
    for level in (entry.read() for entry in library.shipped(folder)):
        again = files.parse(toml_level.write(level, level.board()))
        assert script_of(again) == script_of(level) and script_of(level).waves
