"""The moves of a game with ships, and their text in replays."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from game.engine import BadInput
from game.flight.ships import ShipInput

_MOVE = re.compile(
    r"resign|leave|choose (\d)|(\d{1,3}) ([0-4]) (\d{1,3}) ([01])([01])([01])"
    r"(?: (\d) (\d{1,3}))?",
    re.ASCII,
)


class Choose(NamedTuple):
    """Takes one of the things on offer between two fights."""

    place: int
    """Its position among them."""


@dataclass(frozen=True)
class Resign:
    """Ends a run, with the score as it stands."""


class Leave(NamedTuple):
    """Takes a player's ship out of a run for good. Their partner flies on, in the first seat."""

    seat: int


Move = ShipInput | Choose | Resign | Leave


def format_move(move: Move) -> str:
    if isinstance(move, Resign):
        return "resign"
    if isinstance(move, Leave):
        return "leave"
    if isinstance(move, Choose):
        return f"choose {move.place}"
    seed = f" {move.slot} {move.throw}" if move.slot or move.throw else ""
    return "{} {} {} {:d}{:d}{:d}".format(*move[1:7]) + seed


def parse_move(seat: int, text: str) -> Move:
    if not (match := _MOVE.fullmatch(text)):
        raise BadInput("that is not a move of a ship")
    numbers = [int(part) for part in match.groups() if part]
    if len(numbers) < 2:
        return Choose(*numbers) if numbers else Leave(seat) if text == "leave" else Resign()
    heading, throttle, aim, fire, dash, plant, *seed = numbers
    return ShipInput(seat, heading, throttle, aim, bool(fire), bool(dash), bool(plant), *seed)


def is_controls(move: object) -> bool:
    return isinstance(move, ShipInput)


def allowed_online(world: object, seat: int, move: Move) -> bool:
    """No player may end the game for another."""
    return isinstance(move, ShipInput | Choose)
