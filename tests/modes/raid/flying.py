"""Small fields, and ways to fly over them."""

import oracle

from game.engine import Squares
from game.flight.field import Field
from game.flight.geometry import SQUARE
from game.flight.ships import FULL_THROTTLE, ShipInput
from game.formats import files
from game.modes.raid import flights
from game.modes.raid.content import CURRENT_RULES
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.settings import RunKind, RunSettings
from game.modes.raid.rules.state import Phase
from game.modes.raid.scores import RaidScores

EAST, SOUTH, WEST, NORTH = 0, 64, 128, 192
QUIET = "[[raid.waves]]\nquota = 9999\npace = 0\nspeed = 15\n"
"""A wave in which nothing comes, and a generation is four ticks."""
SHORT = '[[raid.waves]]\nquota = 12\npace = 120\nenemies = ["glider", "spaceship"]\n'
HOLD = '[[raid.waves]]\ngoal = "hold"\nquota = 1\npace = 1\nenemies = ["glider"]\n'
DOOM = '[[raid.waves]]\npace = 300\nspeed = 40\nenemies = ["pi", "fleet"]\n'
BLOCK, GLIDER = "RR RR", ".R. ..R RRR"


def text(waves=QUIET, raid="", top=""):
    field = 'mode = "raid"\nname = "Yard"\nsize = [64, 40]\nboard = "."'
    return "\n".join([field, top, "[raid]", raid, waves])


def planned(waves=QUIET, raid="", top="", seed=1, rules=CURRENT_RULES, **more):
    return RunSettings(rules, RunKind.MISSION, (files.parse(text(waves, raid, top)),), seed, **more)


def fighting(waves=QUIET, *upgrades, top="", **more):
    """With the ship on square 32, 20, and no longer safe."""
    raid = Raid.start(planned(waves, f"upgrades = {[*upgrades]}", top, **more))
    while raid.progress.phase is not Phase.FIGHT:
        raid = raid.step()
    for ship in raid.ships:
        ship.safe_until = 0
    return raid


def put(raid, picture, x, y):
    marks = {}
    for square, glyph in oracle.parse(picture, x, y).items():
        marks.setdefault(glyph, []).append(square)
    squares = {glyph: Squares.at(*zip(*each, strict=True)) for glyph, each in marks.items()}
    raid.field = Field.of(raid.board.painted(squares))
    return raid


def run(raid, ticks, heading=None, **buttons):
    """Returns the last state, with the events of all of them."""
    throttle, events = 0 if heading is None else FULL_THROTTLE, ()
    raid = raid.act(ShipInput(0, heading or 0, throttle, **buttons))
    for _ in range(ticks):
        raid = raid.step()
        events += raid.events
    raid.events = events
    return raid


def told(raid, kind):
    return [event for event in raid.events if isinstance(event, kind)]


def tally(raid):
    """Red and blue."""
    return oracle.tally(oracle.squares_of(raid.board))


def square(ship):
    return ship.at[0] // SQUARE, ship.at[1] // SQUARE


def short_run(start, monkeypatch):
    """The game, with a run of two waves that win themselves and a third that is soon lost."""
    sectors = files.parse(text(HOLD * 2)), files.parse(text(DOOM))
    monkeypatch.setattr(flights, "sectors", lambda: sectors)
    game = start()
    game.resize((640, 480))
    return game


def replay_path(row):
    return RaidScores().replay_path(row)


def fly_on(game):
    """To the next choice of an upgrade, or to the end."""
    session = game.session
    session.advance()
    while not (session.state.between_waves or session.state.over):
        session.advance()
    game.wait(4, frames=2)
    game.wait(0.5)


def lose(game, choose=lambda game: game.keys("1")):
    while game.screen != "Ending":
        choose(game) if game.screen == "Upgrade" else fly_on(game)
