"""Charged cells turn the cells of other teams near them. Charge never decides who lives.

A charge has `LEVELS` levels, and loses one at fixed intervals. The layer "charge spent N" holds
the charged cells that have lost at least N, so a cell that is in none of them is fully charged.
"""

from collections.abc import Mapping
from dataclasses import replace

from game.engine import Board, Colour, Kind, Layer, Parameter, Plane, Plugin
from game.plugins.teams import Teams, team_layers

LEVELS = 8
TURNED = "turned by charge"


def _pale(colour: Colour) -> Colour:
    red, green, blue = ((part + 255) // 2 for part in colour)
    return red, green, blue


_CHARGED = {
    team.name: Layer(f"charged {team.name}", glyph, _pale(team.colour), Kind.TAG, within=team)
    for team, glyph in zip(Teams.layers, "rugy", strict=True)
}
_SPENT = [
    Layer(f"charge spent {n}", "", (0, 0, 0), Kind.TAG, visible=False) for n in range(1, LEVELS)
]

Strengths = list[Plane]
"""Item N is the charged cells that have lost at most N levels, so the last item is all of them."""


class Charge(Plugin):
    name = "charge"
    about = "A charged cell turns other teams' cells near it. Its children inherit the charge."
    layers = (*_CHARGED.values(), *_SPENT, Layer(TURNED, "", (255, 255, 255), Kind.FLASH))
    optional_brushes = True

    reach = Parameter(2, low=1, high=8, label="Turns within")
    length = Parameter(256, low=LEVELS, high=4096, label="Lasts for")
    passed = Parameter(0, low=0, high=LEVELS, label="Passed on")

    def relabel(self, board: Board, after: Board) -> Mapping[str, Plane] | None:
        if not charged(board):
            return None
        teams = {team.name: after[team.name] for team in team_layers(after)}
        strengths = _inherited(board, after, teams)
        if after.generation % (self.length // LEVELS) == 0:
            strengths = _weakened(strengths, after.cells)
        sources = {name: cells & strengths[-1] for name, cells in teams.items()}
        near = {name: cells.spread(self.reach) for name, cells in sources.items() if cells}
        rivals = {name: after.union(near[n] for n in near if n != name) for name in teams}
        # Where two charges meet they drain each other, so the stronger one is left.
        if met := after.union(sources[name] & rivals[name] for name in near):
            strengths = _weakened(strengths, met)

        uncharged = after.union(teams.values()) - after.union(sources.values())
        won = {name: (uncharged & near[name]) - (teams[name] | rivals[name]) for name in near}
        turned = after.union(won.values())
        teams = {n: after.union([cells - turned, won.get(n)]) for n, cells in teams.items()}
        strengths = _raised(strengths, turned, self.passed)
        return {**teams, **_layers(strengths, teams), TURNED: turned}


def charged(board: Board) -> Plane:
    """The charged cells of every team."""
    return board.union(board.planes.get(layer.name) for layer in _CHARGED.values())


def with_charge(board: Board, squares: Plane, levels: int) -> Board:
    """The teams' cells on those squares have at least so many levels, or with 0, lose them all."""
    teams = {team.name: board[team.name] for team in team_layers(board)}
    strengths = _strengths(board)
    if levels:
        strengths = _raised(strengths, squares & board.union(teams.values()), levels)
    else:
        strengths = [plane - squares for plane in strengths]
    return replace(board, planes={**board.planes, **_layers(strengths, teams)})


def _strengths(board: Board) -> Strengths:
    cells = charged(board)
    return [*(cells - board[layer.name] for layer in _SPENT), cells]


def _layers(strengths: Strengths, teams: Mapping[str, Plane]) -> dict[str, Plane]:
    cells, nowhere = strengths[-1], Plane(strengths[-1].space)
    spent = {layer.name: cells - plane for layer, plane in zip(_SPENT, strengths, strict=False)}
    return spent | {layer.name: cells & teams.get(n, nowhere) for n, layer in _CHARGED.items()}


def _inherited(board: Board, after: Board, teams: Mapping[str, Plane]) -> Strengths:
    """A survivor keeps its charge, and a newborn takes the strongest among its team's parents."""
    born = {n: cells - board.cells for n, cells in teams.items() if board[_CHARGED[n].name]}
    strengths, weaker = [], 0
    inherited = Plane(after.space)
    for plane in _strengths(board):
        if len(plane) > weaker:  # Most levels hold no further cell.
            weaker, inherited = len(plane), plane & after.cells
            for name, newborn in born.items():
                if parents := plane & board[name]:
                    inherited |= newborn & _beside(board, parents)
        strengths.append(inherited)
    return strengths


def _beside(board: Board, cells: Plane) -> Plane:
    """The squares that have one of those cells as a neighbour, under the board's rule."""
    if board.rule.neighbourhood.value:
        return ~board.rule.neighbours(cells).among({0})
    return cells.spread()


def _weakened(strengths: Strengths, squares: Plane) -> Strengths:
    stronger = [Plane(squares.space), *strengths]
    return [(now - squares) | before for now, before in zip(strengths, stronger, strict=False)]


def _raised(strengths: Strengths, squares: Plane, levels: int) -> Strengths:
    return [plane | squares if n >= LEVELS - levels else plane for n, plane in enumerate(strengths)]
