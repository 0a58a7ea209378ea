"""Small fields, and ways to fly over them. They are under rules 1, unless they say otherwise."""

from dataclasses import replace

import oracle

from game.engine import Squares
from game.flight.field import Field
from game.flight.geometry import SQUARE
from game.flight.ships import FULL_THROTTLE, ShipInput
from game.formats import files
from game.modes.raid import flights
from game.modes.raid.content import CURRENT_RULES, RULE_SETS, RULES_1
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.settings import RunKind, RunSettings
from game.modes.raid.rules.state import Phase
from game.modes.raid.scores import RaidScores

EAST, SOUTH, WEST, NORTH = 0, 64, 128, 192
QUIET = "[[raid.waves]]\nquota = 9999\npace = 0\nspeed = 15\n"
"""A wave in which nothing comes, and a generation is four ticks."""
CALM = QUIET.replace("15", "30") + "gentle = true\n"
"""A generation is two ticks, and the ship may stand still."""
SHORT = '[[raid.waves]]\nquota = 12\npace = 120\nenemies = ["glider", "spaceship"]\n'
HOLD = '[[raid.waves]]\ngoal = "hold"\nquota = 1\npace = 1\nenemies = ["glider"]\n'
DOOM = '[[raid.waves]]\npace = 300\nspeed = 40\nenemies = ["pi", "fleet"]\n'
BLOCK, GLIDER = "RR RR", ".R. ..R RRR"


def text(waves=QUIET, raid="", top=""):
    field = 'mode = "raid"\nname = "Yard"\nsize = [64, 40]\nboard = "."'
    return "\n".join([field, top, "[raid]", raid, waves])


def planned(waves=QUIET, raid="", top="", seed=1, rules=RULES_1, **more):
    return RunSettings(rules, RunKind.MISSION, (files.parse(text(waves, raid, top)),), seed, **more)


def fighting(waves=QUIET, *upgrades, top="", **more):
    """With the ship on square 32, 20, and no longer safe."""
    raid = Raid.start(planned(waves, f"upgrades = {[*upgrades]}", top, **more))
    while raid.progress.phase is not Phase.FIGHT:
        raid = raid.step()
    for ship in raid.ships:
        ship.safe_until = 0
    return raid


def sowing(waves=CALM, *upgrades, **more):
    """Like `fighting`, but under the present rules, with full energy and no mutants or guard."""
    rules = replace(CURRENT_RULES, run=CURRENT_RULES.run._replace(rare_mutants=0, guards=0))
    raid = fighting(waves, *upgrades, rules=rules, **more)
    raid.ships[0].energy = raid.ships[0].stats.most_energy
    return raid


def plant(raid, seed, aim=EAST, throw=0):
    """Returns the state a tick later, with the button let go."""
    slot = [one.id for one in raid.ships[0].seeds].index(seed)
    raid = run(raid, 1, aim=aim, plant=True, slot=slot, throw=throw)
    return raid.act(ShipInput(0, aim=aim))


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
    rules = replace(CURRENT_RULES, route=None, run=CURRENT_RULES.run._replace(guards=0))
    monkeypatch.setitem(RULE_SETS, rules.id, rules)
    monkeypatch.setattr(flights, "CURRENT_RULES", rules)
    monkeypatch.setattr(flights, "_on_route", lambda *choices: sectors)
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
        if game.screen in ("Upgrade", "Route"):
            game.wait(0.4)
            choose(game)
            game.wait()
        else:
            fly_on(game)
