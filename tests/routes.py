"""A way to every screen, for whatever must visit them all."""

import time
from dataclasses import replace

from autopilot import checkpoint_before, take_off
from helpers import STORED

from game.engine import progress
from game.formats import files
from game.modes.arena.attract import AttractScreen
from game.modes.arena.saves import ArcadeScore, ArcadeScores
from game.modes.dogfight.rules.state import Phase
from game.modes.dogfight.screens.ladder_screen import LadderScreen
from game.modes.dogfight.screens.setup import practice
from game.modes.puzzle.rules.attempt import PuzzleState
from game.modes.raid import flights
from game.modes.raid.contract import GAME
from game.modes.raid.rules.settings import RunKind
from game.modes.raid.screens.flight import FlightScreen
from game.screens.dialogs import WaitingScreen
from game.screens.score_table import InitialsScreen
from game.session.replay import Recorder
from game.shell.online.text_entry import KeypadScreen
from game.storage import assets, library
from game.work import Task, threaded


def _from_title(*labels, keys=""):
    def go(game):
        for label in labels:
            game.click(label)
        game.keys(keys)

    return go


def _first_map(folder, keys=""):
    def go(game):
        game.director.open(library.load(library.shipped(folder)[0].path))
        game.keys(keys)

    return go


def _replay(name):
    def go(game):
        game.director.open(STORED / name)
        game.wait()

    return go


def _solved(game):
    game.director.open(files.read(STORED / "puzzle-1.toml"))
    attempt = game.scene.attempt
    game.session.edit(PuzzleState(attempt.without(attempt.pieces).placed(*attempt.puzzle.solution)))
    game.session.finish()
    game.wait(2)


def _result(game):
    settings = game.director.settings
    settings.modes["duel"].red = settings.modes["duel"].blue = "rookie"
    game.director.open(files.parse('mode = "duel"\nsize = [6, 4]\nboard = "R4.B"'))
    settings.modes["duel"].red = "human"
    game.session.finish()
    game.wait(2)


def _first_duel(game):
    game.director.settings.modes["duel"].lesson = True
    game.click("Duel")


def _clash_won(game):
    game.director.open(files.parse('mode = "clash"\nboard = "RR...B\\nRR...."'))
    game.session.finish()
    game.wait(2)


def _resting(game):
    plan = flights.planned(RunKind.RUN, None, 1, "normal")
    session = Recorder(GAME, checkpoint_before(plan, 6).resumed(plan)).session()
    game.director.push(FlightScreen(game.director, session, None))
    game.wait()


def _at_a_fork(game):
    _resting(game)
    while game.screen == "Upgrade":
        game.wait(0.4)
        game.keys("1")
        game.wait()


def _shot_down(game):
    session = take_off(game, flights.planned(RunKind.RUN, None, 1, "hard"), 14, "idle", lives=1)
    session.finish()
    game.wait(3)


def _between_rounds(game):
    _first_map("dogfight")(game)
    fight = replace(game.session.state, phase=Phase.ENDED, since=-1000)
    game.session.show(fight)
    game.wait(0.1, frames=3)


def _studied(game):
    game.director.open(next(c for c in assets.classics() if c.name == "Twin bees shuttle").level)
    lens_controls = game.scene.lens_controls
    game.keys(
        " ".join(
            key
            for key, on in (("l", lens_controls.tinting), ("u", lens_controls.counting))
            if not on
        )
    )
    while not (lens_controls.lens.survey and lens_controls.lens.survey.census):
        game.wait(0.05)


def _folder(game):
    _from_title("Sandbox", keys="ctrl+e")(game)
    game.click("Folder")


def _waiting(game):
    def work():
        for done in range(40):
            time.sleep(0.05)
            progress.report(done, 40)

    game.director.push(
        WaitingScreen(game.director, "Opening", "A file", Task(threaded(work)), bool)
    )


def _hosting(*labels):
    def go(game):
        game.click("Host")
        game.until(lambda: game.scene.client.in_room)
        _from_title(*labels)(game)

    return go


def _initials(game):
    row = ArcadeScore(initials="AAA", points=100, won=0, date="2026-01-01")
    game.director.push(InitialsScreen(game.director, ArcadeScores(), row, lambda: None))


def _keypad(game):
    game.director.push(KeypadScreen(game.director, "ANN", bool, 16))


ROUTES = {
    "Title": _from_title(),
    "Attract": lambda game: game.director.push(AttractScreen(game.director)),
    "Help": _from_title("How to play"),
    "Settings": _from_title("Settings"),
    "Keys": _from_title("Settings", "Keys and buttons"),
    "Listening": _from_title("Settings", "Keys and buttons", keys="enter"),
    "Flight": _from_title("raid"),
    "Upgrade": _resting,
    "Route": _at_a_fork,
    "Ending": _shot_down,
    "Hangar": _from_title("More raids", "Hangar"),
    "Guide": _from_title("More raids", "Field guide"),
    "Workshop": _from_title("More raids", "Workshop", keys="enter up enter up enter"),
    "RaidSetup": _from_title("More raids"),
    "Replay, of a raid": _replay("raid-1.replay"),
    "Chapters": _from_title("Puzzles"),
    "Puzzle": lambda game: game.director.open(files.read(STORED / "puzzle-1.toml")),
    "Solved": _solved,
    "Setup": _from_title("Arena"),
    "Dogfight": _first_map("dogfight"),
    "Dogfight, the practice": lambda game: game.director.push(practice(game.director)),
    "Cards": _between_rounds,
    "Setup, of a Dogfight": lambda game: game.director.push(game.director.match_setup("dogfight")),
    "Ladder": lambda game: game.director.push(LadderScreen(game.director)),
    "Replay, of a Dogfight": _replay("dogfight/two-against-two.replay"),
    "Arena": _first_map("arena"),
    "Replay, of the Arena": _replay("arena-1.replay"),
    "Duel": _first_map("duel"),
    "Duel, the lesson": _first_duel,
    "Replay, of a Duel": _replay("duel-1.replay"),
    "Result": _result,
    "Arcade": _from_title("Arcade run"),
    "Rack": _from_title("Arcade run", "Your stamps"),
    "Scores": _from_title("Arcade run", "High scores"),
    "Versus": _from_title("Red against Blue"),
    "Join": _from_title("Join"),
    "Keypad": _keypad,
    "Room": _hosting(),
    "Maps": _hosting("map"),
    "Records": _from_title("Records"),
    "Initials": _initials,
    "Replays": _from_title("Replays"),
    "Setup, of a Clash": _from_title("Clash"),
    "Clash": _first_map("clash", "space"),
    "Result, of a Clash": _clash_won,
    "Replay, of a Clash": _replay("clash-1.replay"),
    "Sandbox": _from_title("Sandbox", keys="g"),
    "Sandbox, a large object": _studied,
    "Menu": _from_title("Sandbox", keys="escape escape escape"),
    "Save": _from_title("Sandbox", keys="ctrl+s"),
    "About": _from_title("Sandbox", keys="f2"),
    "Export": _from_title("Sandbox", keys="ctrl+e"),
    "Files, for a folder": _folder,
    "Browser": _from_title("Wall levels"),
    "Catalogue": _from_title("Patterns"),
    "Files": _from_title("Open a file"),
    "Editor": _from_title("Editor"),
    "Waiting": _waiting,
}
"""Each starts at the title menu, and is named after the screen on which it ends."""


def visit(game, name):
    for _ in range(2):  # The first may offer unsaved work.
        game.director.show_title()
    game.wait()
    ROUTES[name](game)
