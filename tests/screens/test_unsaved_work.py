"""Whatever is on screen and in no file outlives kills, crashes, bad disks and second copies."""

import errno
import os
import subprocess
import sys

import pygame
import pytest
from helpers import STORED
from routes import visit

from game import from_picture
from game.formats import files
from game.modes.sandbox.sandbox_screen import SandboxScreen
from game.shell import app
from game.storage import assets, library, paths, unsaved
from game.ui import clipboard

EMPTY = 'board = "....."'
ROOM = 'size = [9, 9]\nboard = ""'


def python(source, *arguments):
    """Starts a process that can import the driver."""
    path = f"import sys; sys.path.insert(0, {str(STORED.parent)!r})\n"
    return subprocess.Popen([sys.executable, "-c", path + source, *arguments])


def autosaved(game):
    """Let the autosavers' pause pass, and their writing end."""
    game.wait(6)
    for workbench in [*game.director.persistent_screens.values(), game.scene]:
        if workbench.autosaver and workbench.autosaver._task:
            workbench.autosaver._task.run(30)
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
from game.storage import assets, library, paths, unsaved
game = Driver()
for workbench in ("Sandbox", "Editor"):
    game.click(workbench)
    game.drag(game.at(2, 3), game.at(4, 3))
    game.click("Menu")
    game.click("Title menu")
for _ in range(3000):
    game.wait(0.05)
    time.sleep(0.01)
    if len(unsaved.autosaves()) == 2:
        os._exit(9)
"""
        assert python(source).wait() == 9
        game = start()
        game.click("Go on in the editor")
        assert (game.screen, game.board.picture((2, 3, 4, 1))) == ("Editor", "###.")
        assert (game.scene.state.unsaved, game.scene.state.level.name) == (True, "")
        assert (
            game.director.persistent_screens["sandbox"].state.board.population,
            unsaved.shelf(),
        ) == (3, [])

    def test_a_crash_keeps_the_drawing_as_well_as_what_became_of_it(self, start, monkeypatch):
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
            assert (game.board.generation, game.board.population) == (1, 0)
            assert game.scene.state.start.picture() == "oo..."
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

    @pytest.mark.parametrize("workbench", ["Sandbox", "Editor"])
    def test_undo_does_not_take_recovered_work_away(self, start, workbench):
        game = start()
        game.click(workbench)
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
        shown, game = game.board.picture(), restarted(start)
        assert (game.board.picture(), game.scene.state.start.picture()) == (shown, drawn)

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

    @pytest.mark.parametrize("outcome", ["deleted", "replaced"])
    def test_nor_is_one_saved_whose_file_went_while_another_screen_showed(self, start, outcome):
        game = start(EMPTY)
        game.drag(game.at(1, 0))
        game.keys("ctrl+s enter")
        if outcome == "deleted":
            game.keys("ctrl+o delete down enter")
        else:
            visit(game, "Editor")
            game.keys("ctrl+s")
            game.type("My level 1")
            game.keys("enter down enter")
        assert recovered(start) == ".o..."

    def test_a_level_of_nothing_but_a_name_is_kept(self, start):
        game = start()
        game.click("Editor")
        game.enter("Name", "An idea")
        start().keys("enter")
        assert library.load(unsaved.autosaves()[0]).name == "An idea"

    def test_a_drawing_made_while_testing_a_level_is_kept(self, start):
        game = start()
        game.click("Editor")
        game.keys("f5")
        game.drag(game.at(1, 0))
        autosaved(game)
        assert len(unsaved.autosaves()) == 1
        game.keys("f5")
        assert [entry.contents.board().population for entry in unsaved.shelf()] == [1]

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


def go_to(game, generation):
    game.keys("j")
    game.type(generation)
    game.keys("enter")
    game.until(lambda: not game.session.seeker)


def restarted(start):
    game = start()
    game.click("Go on in the sandbox")
    return game


def gun():
    return next(one for one in assets.classics() if "Gosper" in one.name).cells


class TestTheWholeRun:
    @pytest.mark.parametrize("saving", [False, True])
    def test_the_design_is_kept_beside_the_present_board(self, start, saving):
        game = start(ROOM.replace("9", "30") + "\n[plugins.mutants]")
        game.click("Glider")
        game.drag(game.at(3, 3))
        game.drag(game.at(13, 4))
        design = game.board.picture()
        go_to(game, "300")
        game.keys("1")
        game.drag(game.at(2, 20))
        present = game.board
        if saving:
            game.keys("ctrl+s enter")
            game = start(library.own()[0].path.read_text())
        else:
            restarted(start)
            game = restarted(start)
        assert (game.board.generation, game.board.picture()) == (300, present.picture())
        assert game.board.after(50).picture() == present.after(50).picture()
        game.keys("home")
        assert (game.board.generation, game.board.picture()) == (0, design)

    @pytest.mark.parametrize(("away", "generation", "back"), [("n n n", 5, "2"), ("b", 1, "2")])
    def test_so_is_a_drawing_made_on_the_way(self, start, away, generation, back):
        game = start(ROOM)
        game.keys("n n")
        game.drag(game.at(1, 4), game.at(2, 4))
        drawn = game.board.picture()
        game.keys(away)
        restarted(start)
        game = restarted(start)
        assert (game.board.generation, game.board.population) == (generation, 0)
        go_to(game, back)
        assert game.board.picture() == drawn

    def test_vast_work_is_autosaved_and_saved(self, start):
        game = start(gun())
        go_to(game, "2^30")
        game.enter("rule", "B36/S23")
        vast = game.board
        game = restarted(start)
        game.keys("ctrl+s enter")
        for board in (game.board, library.own()[0].level.saved_board()):
            assert (board.generation, board.rule) == (2**30, vast.rule)
            assert board.cells == vast.cells
        game.keys("home")
        assert game.board.population == 36

    def test_a_click_on_a_vast_pattern_draws_or_erases_and_leaves_it_a_tree(self, start):
        game = start(gun())
        go_to(game, "2^20")
        before = game.board
        for added in (1, 0):
            game.drag(game.at(20, -5))
            assert game.board.vast and game.board.population == before.population + added
        assert game.board.cells == before.cells

    def test_a_name_given_during_a_jump_stays(self, start):
        game = start(ROOM + "\n[plugins.mutants]")  # With them, the jump cannot skip ahead.
        game.drag(game.at(1, 4), game.at(3, 4))
        game.session.seek(10**9)
        game.keys("ctrl+s")
        game.type("Blinker")
        game.keys("enter")
        saved_at = game.board.generation
        game.until(lambda: game.board.generation > saved_at)
        assert game.session.seeker and game.scene.state.level.name == "Blinker"


class TestOtherFiles:
    def test_a_damaged_autosave_is_named_and_kept(self, start):
        path = paths.autosaves() / "sandbox-1.toml"
        path.parent.mkdir(parents=True)
        path.write_text('format = 1\nboard = """\noo')
        game = restarted(start)
        assert path.name in game.director.toast.message
        assert unsaved.shelf()[0].path.read_text().endswith("oo")

    def test_those_of_a_later_release_are_left_alone(self, start):
        later = [paths.autosaves() / "sandbox-1.toml", library.path_for("Mine")]
        for path in later:
            path.parent.mkdir(parents=True)
            path.write_text("format = 99\n")
        game = start()
        assert game.screen == "Title" and "sandbox-1.toml" in game.director.toast.message
        game.click("Sandbox")
        game.keys("ctrl+s")
        game.type("Mine")
        game.keys("enter")
        assert "newer Cellfront" in game.complaint[1]
        assert [path.read_text() for path in later] == ["format = 99\n"] * 2


@pytest.mark.parametrize("leaving", ["quit", "close", "open"])
def test_on_a_full_disk_the_player_is_asked_before_work_goes(start, monkeypatch, leaving):
    game = start(EMPTY)
    game.drag(game.at(1, 0))
    with monkeypatch.context() as patch:
        refuse_writing(patch, errno.ENOSPC)
        {
            "quit": lambda: game.press("ctrl+q"),
            "close": lambda: game.post(pygame.QUIT),
            "open": lambda: game.director.open(files.parse("ooo")),
        }[leaving]()
        game.wait()
        game.click("Stay here")
        assert not game.director.finished and game.board.picture() == ".o..."
        for _ in range(2):
            game.post(pygame.QUIT)
            game.wait()
        assert game.director.finished


def test_saving_over_ones_own_level_in_the_sandbox_keeps_its_mission(start):
    level = next(entry.level for entry in library.shipped() if entry.level.sections)
    path = library.save(level, level.board())
    game = start(path.read_text())
    game.keys("g ctrl+s enter")
    game.click("Replace it")
    saved = library.load(path)
    assert saved.board().picture() == game.board.picture() != level.board().picture()
    assert saved.sections["raid"].table() == level.sections["raid"].table()
