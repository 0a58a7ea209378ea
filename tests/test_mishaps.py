"""Kills, crashes, bad disks, second copies, exploding rules and faulty plugins."""

import errno
import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from game import BadInput, from_picture
from game.cli import main
from game.engine import space
from game.formats import files
from game.formats.level import Level
from game.modes.arena.scores import Score, ScoreFile
from game.modes.sandbox.sandbox_screen import SandboxScreen
from game.plugins import registry
from game.session import memory
from game.shell import app
from game.storage import library, paths, unsaved
from game.storage.settings import Settings, SettingsFile
from game.ui import clipboard

EMPTY = 'board = "....."'
ROOM = 'size = [9, 9]\nboard = ""'


def python(source, *arguments):
    """Starts a process that can import the driver."""
    path = f"import sys; sys.path.insert(0, {str(Path(__file__).parent)!r})\n"
    return subprocess.Popen([sys.executable, "-c", path + source, *arguments])


def autosaved(game):
    """Let the autosavers' pause pass, and their writing end."""
    game.wait(6)
    for bench in game.director.kept.values():
        if bench.autosaver._task:
            bench.autosaver._task.run(30)
    game.wait()


def recovered(start):
    """Quit, start again, and take what is offered."""
    game = start()
    assert game.screen == "Menu"
    game.keys("enter")
    return game.board.picture()


def refuse_writing(monkeypatch, code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", refuse)


class TestUnsavedWork:
    def test_both_benches_survive_a_kill(self, start):
        source = """
import os, time
from driver import Driver
from game.storage import library, unsaved
game = Driver()
for bench in ("Sandbox", "Editor"):
    game.click(bench)
    game.drag(game.at(2, 3), game.at(4, 3))
    game.click("Menu")
    game.click("Title menu")
for _ in range(3000):
    game.wait(0.001)
    time.sleep(0.001)
    if len(unsaved.autosaves()) == 2:
        os._exit(9)
"""
        assert python(source).wait() == 9
        game = start()
        game.click("Go on in the editor")
        assert (game.screen, game.board.picture((2, 3, 4, 1))) == ("Editor", "###.")
        assert (game.scene.state.unsaved, game.scene.state.level.name) == (True, "")
        assert (game.director.kept["sandbox"].state.board.population, unsaved.shelf()) == (3, [])

    def test_a_crash_keeps_the_drawing_and_not_what_became_of_it(self, start, monkeypatch):
        def crash(scene, elapsed):
            scene.session.edit(scene.state.draw(from_picture("oo").cells.squares(), "o"))
            scene.session.advance()
            raise ZeroDivisionError

        with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
            patch.setattr(SandboxScreen, "update", crash)
            app.play(files.parse(EMPTY))
        for _ in range(2):
            game = start()
            game.click("Go on in the sandbox")
            assert game.board.picture() == "oo..."
        assert not unsaved.shelf()

    def test_an_offer_that_is_declined_is_not_repeated_and_loses_nothing(self, start):
        game = start(EMPTY)
        game.drag(game.at(1, 0))
        assert "unsaved work" in start(EMPTY).director.toast.message
        start().keys("escape")
        game = start()
        game.click("Wall levels")
        game.keys("down down down down enter")
        assert game.board.picture() == ".o..."

    def test_a_declined_draft_goes_back_to_the_editor_though_it_could_be_played(self, start):
        game = start()
        game.click("Editor")
        game.drag(game.at(1, 0))
        start().keys("escape")
        game = start()
        game.click("Wall levels")
        game.keys("down down down down enter")
        assert (game.screen, game.scene.state.unsaved) == ("Editor", True)

    @pytest.mark.parametrize("keys", ["ctrl+s enter", "ctrl+z"])
    def test_nothing_is_offered_once_nothing_is_unsaved(self, start, keys):
        game = start(EMPTY)
        game.drag(game.at(1, 0))
        autosaved(game)
        assert unsaved.autosaves()
        game.keys(keys)
        autosaved(game)
        assert not unsaved.autosaves()

    def test_a_second_copy_is_offered_it_only_once_the_first_has_gone(self, start):
        game = start(EMPTY)
        game.drag(game.at(1, 0))
        autosaved(game)
        second = "from driver import Driver; sys.exit(Driver().screen != 'Title')"
        assert python(second).wait() == 0
        assert len(unsaved.autosaves()) == 1 and not unsaved.shelf()
        assert recovered(start) == ".o..."

    @pytest.mark.parametrize("bench", ["Sandbox", "Editor"])
    def test_undo_does_not_take_recovered_work_away(self, start, bench):
        game = start()
        game.click(bench)
        game.drag(game.at(1, 0))
        drawn = game.board.picture()
        game = start()
        game.keys("enter ctrl+z")
        assert game.board.picture() == drawn == recovered(start)

    @pytest.mark.parametrize(("back", "on"), [("home", ""), ("b b b", ""), ("home", "n n n n")])
    def test_a_save_does_not_hold_the_generations_before_it(self, start, back, on):
        game = start(ROOM)
        game.drag(game.at(1, 4), game.at(5, 4))
        drawn = game.board.picture()
        game.keys("n n n ctrl+s enter")
        game.keys(back)
        game.keys(on)
        assert recovered(start) == drawn

    def test_a_save_does_not_hold_the_edits_that_a_rewind_left_ahead(self, start):
        game = start(ROOM)
        game.keys("n n")
        game.drag(game.at(1, 4), game.at(5, 4))
        drawn = game.board.picture()
        game.keys("b")
        game.keys("ctrl+s enter n")
        assert recovered(start) == drawn

    def test_a_board_whose_file_was_replaced_is_unsaved_again(self, start):
        game = start(EMPTY)
        game.drag(game.at(1, 0))
        game.keys("ctrl+s enter")
        game.drag(game.at(3, 0))
        game.keys("ctrl+s enter down enter ctrl+z")
        assert library.own()[0].contents.board().picture() == ".o.o."
        assert recovered(start) == ".o..."

    def test_a_pasted_pattern_is_in_no_file(self, start):
        game = start()
        clipboard.put("3o!")
        game.keys("ctrl+v")
        assert recovered(start) == "ooo"


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_refuses_is_named_once_and_loses_nothing(start, monkeypatch, code):
    game = start(EMPTY)
    game.drag(game.at(1, 0))
    game.keys("ctrl+s enter")
    with monkeypatch.context() as patch:
        refuse_writing(patch, code)
        game.drag(game.at(3, 0))
        autosaved(game)
        assert os.strerror(code) in game.director.toast.message
        game.wait(60)
        autosaved(game)
        assert not game.director.toast.message
        game.keys("ctrl+s enter")
        game.click("Replace it")
        assert game.director.toast.message.startswith("Not saved")
    assert [entry.contents.board().picture() for entry in library.own()] == [".o..."]
    autosaved(game)
    assert library.load(unsaved.autosaves()[0]).board().picture() == ".o.o."


def test_a_kill_in_the_middle_of_a_save_leaves_the_old_level():
    board = from_picture("oo")
    path = library.save(Level({}, board.box, name="Mine"), board)
    source = """
import os, pathlib
from game.storage import atomic
atomic.write(pathlib.Path(sys.argv[1]), (p or os._exit(9) for p in (b"#" * 99_999, b"")))
"""
    assert python(source, str(path)).wait() == 9
    assert [entry.contents.board().picture() for entry in library.own()] == ["oo"]


def test_two_copies_racing_to_add_rows_lose_none(tmp_path):
    source = """
import pathlib
from game.modes.puzzle import progress
file = progress.ProgressFile()
file._path = pathlib.Path(sys.argv[1])
file._path.with_name(sys.argv[2]).touch()
while not all(file._path.with_name(name).exists() for name in "ab"):
    pass
for number in range(25):
    assert not file.add(progress.Solved(f"{sys.argv[2]}{number}", 1, ()))
"""
    path = tmp_path / "progress.toml"
    copies = [python(source, str(path), name) for name in "ab"]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert path.read_text().count("[[solved]]") == 50


def test_two_equal_scores_are_both_kept():
    for file in (ScoreFile(),) * 2:
        file.add(Score("AAA", 10, 1, "2026-01-01"))
    assert len(ScoreFile().rows) == 2


def test_two_copies_keep_each_others_settings():
    first, second = SettingsFile(), SettingsFile()
    first.settings.speed, second.settings.muted = 30, True
    first.store()
    second.store()
    assert SettingsFile().settings == Settings(speed=30, muted=True)


def test_settings_that_a_newer_copy_wrote_meanwhile_are_left_alone(settings):
    file = SettingsFile()
    settings(format=2)
    file.settings.speed = 30
    with pytest.raises(BadInput, match="newer"):
        file.store()
    assert paths.settings_file().read_text() == "format = 2\n"


class TestAnExplodingRule:
    SEEDS = "x = 2, y = 3, rule = B2/S\n2o2$o!"

    @pytest.mark.parametrize("keys", ["space", "j"])
    def test_it_pauses_at_the_limit_and_may_go_on_to_twice_that(self, start, monkeypatch, keys):
        monkeypatch.setattr(memory, "ROOM", 20_000)
        game = start(self.SEEDS)
        game.session.speed = 1000
        for limit in (20_000, 40_000):
            game.keys(keys)
            if keys == "j":
                game.type("9999")
                game.keys("enter")
            while game.session.running or game.session.seeker:
                game.wait(0.01)
            assert "memory limit" in game.director.toast.message
            assert limit < game.board.cells.words.nbytes
            assert game.board.generation < 9999

    def test_the_engines_own_limit_stops_the_run_and_not_the_game(self, start, monkeypatch):
        monkeypatch.setattr(space, "MAX_WORDS", 1000)
        game = start(self.SEEDS)
        game.keys("space")
        while game.session.running:
            game.wait(5)
        assert "memory limit" in game.director.toast.message


class TestAFaultyPlugin:
    LEVEL = 'board = """\n~....\n.....\n.ooo.\n.....\n"""'

    @pytest.fixture
    def faulty(self, install):
        def faulty(hook="propose", body="return 1 / 0 if board.generation else None"):
            source = (
                "from game import *\nclass Lava(Plugin):\n"
                ' name, layers = "lava", (Layer("lava", "~", (9, 9, 9)),)\n'
                " reach = Parameter(1, low=1, high=4)\n"
                f" def {hook}(self, board, *_): {body}"
            )
            install("lava", source, "[cellfront.plugins]\nlava = lava:Lava")

        return faulty

    def test_it_is_named_and_switched_off_and_the_run_goes_on(self, faulty, start):
        faulty()
        game = start(self.LEVEL)
        game.keys("space")
        game.wait(0.55, frames=11)
        assert game.director.toast.message == (
            "The plugin 'lava' is switched off: "
            "ZeroDivisionError: division by zero (lava.py, line 5)"
        )
        assert game.session.running and not game.board.plugin("lava")
        assert (game.board.generation, game.board.population) == (5, 3)
        assert game.scene.state.switched("lava", on=True).board["lava"]

    @pytest.mark.parametrize("hook", ["forbid", "crowd", "propose", "label", "covering"])
    @pytest.mark.parametrize(
        "body", ["raise BadInput('no')", "return 3", "return from_picture('o').cells"]
    )
    def test_any_hook_may_fail_in_any_way(self, faulty, tmp_path, capsys, caplog, hook, body):
        faulty(hook, body)
        (tmp_path / "level.toml").write_text(self.LEVEL)
        assert main(["run", "level.toml", "-g", "2", "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["population"] == 3
        assert caplog.text.count("'lava' is switched off") == 1

    def test_a_clash_goes_on_without_it(self, faulty, start):
        faulty()
        game = start('mode = "clash"\nboard = "RR.~.BB\\nRR...BB\\n.......\\n..RRR.."')
        game.keys("n n n")
        assert game.board.generation == 3
        assert "'lava' is switched off" in game.director.toast.message

    def test_one_that_is_left_out_is_named_in_the_window(self, faulty, start):
        faulty(body="(")
        assert "'lava' is left out" in start().director.toast.message

    def test_it_can_be_sent_to_another_process(self, faulty):
        faulty()
        copy = pickle.loads(pickle.dumps(registry.find("lava")(reach=3)))
        assert copy.reach == 3
        assert from_picture("ooo", plugins=[copy]).after(2).population == 3
