"""Flight with no Raid around it: a red ship against a blue one."""

from dataclasses import dataclass, replace

import oracle
import pytest

from game.engine import Board, Squares
from game.flight import rules
from game.flight.events import Burst, Crash, Dash, Event, Harvest
from game.flight.field import BLUE, RED, RIVALS, Field
from game.flight.geometry import middle
from game.flight.patterns import Pattern
from game.flight.ships import BOLT, FULL_THROTTLE, Seed, Ship, ShipInput, ShipType, Stats, Upgrade
from game.plugins.player import Player
from game.plugins.teams import Teams

EAST, WEST = 0, 128
SEED = Seed("block", "Block", "", (Pattern("Block", "2o$2o!", 1),), radius=3)
FIGHTER = ShipType("fighter", "Fighter", "", Stats(), rules.launch, (SEED,))
TEAMS, GLYPHS, FACING = (RED, BLUE), {RED: "R", BLUE: "B"}, (EAST, WEST)
each_seat = pytest.mark.parametrize("seat", [0, 1], ids=["red", "blue"])


@dataclass
class Match:
    field: Field
    ships: list
    tick: int = 0
    bolts: tuple = ()
    plantings: tuple = ()
    events: tuple = ()

    def emit(self, event):
        self.events += (event,)
        rules.run_hooks(self, event)

    def fly(self, ticks, *inputs):
        for one in inputs:
            self.ships[one.seat].input = one
        for _ in range(ticks):
            self.tick += 1
            rules.advance(self)
            if self.tick % 4 == 0:
                self.field = self.field.step()
            rules.collide(self)
        return self

    def seats(self, kind):
        return {event.seat for event in self.events if isinstance(event, kind)}

    def cells(self, team):
        return [*oracle.squares_of(self.field.board).values()].count(GLYPHS[team])


def match(*blocks, upgrades=((), ())):
    """The ships face each other from columns 10 and 49. A block is its team and its column."""
    board = Board.blank(60, 21, plugins=[Teams(), Player()])
    for team, x in blocks:
        board = board.painted({GLYPHS[team]: Squares.at([x, x + 1] * 2, [10, 10, 11, 11])})
    ships = [
        Ship.new(FIGHTER, TEAMS[seat], seat, (middle(x), middle(10)), upgrades[seat])
        for seat, x in enumerate((10, 49))
    ]
    return Match(Field.of(board), ships)


@each_seat
def test_a_bolt_passes_its_own_colour_and_turns_the_other(seat):
    own = TEAMS[seat]
    game = match((own, (18, 40)[seat]), (RIVALS[own], 29))
    game.fly(20, ShipInput(seat, aim=FACING[seat], fire=True))
    assert (game.cells(own), game.cells(RIVALS[own]), game.seats(Burst)) == (8, 0, {seat})


@pytest.mark.parametrize("colour", TEAMS)
def test_the_same_cells_reload_one_ship_and_hit_the_other(colour):
    game = match((colour, 14), (colour, 44))
    for ship in game.ships:
        ship.ammunition = 5 * BOLT
    game.fly(20, *(ShipInput(seat, FACING[seat], FULL_THROTTLE) for seat in (0, 1)))
    owner = TEAMS.index(colour)
    assert (game.seats(Harvest), game.seats(Crash)) == ({owner}, {1 - owner})
    assert [game.ships[seat].ammunition for seat in (owner, 1 - owner)] == [7 * BOLT, 5 * BOLT]


def test_each_ship_plants_its_own_colour():
    game = match()
    for ship in game.ships:
        ship.energy = 1
    game.fly(9, *(ShipInput(seat, aim=FACING[seat], plant=True) for seat in (0, 1)))
    squares = oracle.squares_of(game.field.board)
    assert {(x, glyph) for (x, _), glyph in squares.items()} == {
        *((21, "R"), (22, "R")),
        *((36, "B"), (37, "B")),
    }


@each_seat
def test_an_upgrade_belongs_to_one_ship(seat):
    heard = []

    def listen(world, ship, event, rank):
        heard.append((type(event), ship.seat, rank))

    heavy = Upgrade("heavy", "Heavy", ("", ""), "", stats={"bolt_radius": 1})
    ranks = [(replace(heavy, hooks={Dash: listen, Event: listen}), 2)]
    game = match(upgrades=[ranks * (n == seat) for n in (0, 1)])
    game.fly(1, *(ShipInput(n, aim=FACING[n], fire=True, dash=True) for n in (0, 1)))
    game.emit(Event((0, 0)))
    assert {bolt.owner: bolt.radius for bolt in game.bolts} == {seat: 5, 1 - seat: 3}
    assert heard == [(Dash, seat, 2), (Event, seat, 2)]
