"""Small Dogfights, set up for one thing to happen."""

from dataclasses import replace

from helpers import blank, level

from game.engine import Squares
from game.flight.field import Field
from game.flight.geometry import SECOND, middle
from game.flight.ships import ShipInput
from game.modes.dogfight.content import CURRENT_RULES
from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.rules.state import DogfightSettings, Phase

EAST, WEST = 0, 128
OPEN = level(blank(64, 40), "dogfight")
QUIET = replace(CURRENT_RULES, bombs=(), briefing=1)
SHORT = replace(
    CURRENT_RULES, briefing=1, round_time=4 * SECOND, finale=SECOND, overtime=SECOND, celebration=1
)


def fighting(places=((10, 20), (30, 20)), rules=QUIET, field=OPEN):
    """Red is in seat 0 and blue in seat 1."""
    fight = Dogfight.start(DogfightSettings(field, 1, rules, len(places) // 2)).step()
    assert fight.phase is Phase.FIGHT
    for ship, (x, y) in zip(fight.ships, places, strict=True):
        ship.at = middle(x), middle(y)
    return fight


def put(fight, glyph, x, y, rows=("oo", "oo")):
    """A block, unless other rows are given."""
    cells = [
        (x + dx, y + dy) for dy, row in enumerate(rows) for dx, c in enumerate(row) if c == "o"
    ]
    board = fight.board.painted({glyph: Squares.at(*zip(*cells, strict=True))})
    return replace(fight, field=Field.of(board))


def run(fight, ticks, seat=None, **controls):
    """Returns the last state, with the events of all those ticks."""
    if seat is not None:
        fight = fight.act(ShipInput(seat, **controls))
    events = ()
    for _ in range(ticks):
        fight = fight.step()
        events += fight.events
    return replace(fight, events=events)


def happened(fight, kind):
    return [event for event in fight.events if isinstance(event, kind)]
