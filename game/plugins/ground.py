"""Territory: a square belongs to the last team that lived on it."""

from collections.abc import Mapping
from dataclasses import replace

from game.engine import Board, Change, Kind, Layer, Plane, Plugin
from game.plugins.teams import Teams, team_layers

_GROUND = {
    team.name: Layer(f"{team.name}_ground", "", team.colour, Kind.GROUND) for team in Teams.layers
}


class Ground(Plugin):
    name = "held_ground"
    about = "A square belongs to the last team that lived on it."
    layers = tuple(_GROUND.values())
    steady = local = True

    def label(self, board: Board, change: Change) -> dict[str, Plane]:
        ground = dict.fromkeys(_GROUND, Plane(board.space)) | held(board)
        return {_GROUND[team].name: plane for team, plane in ground.items()}


def held(board: Board) -> dict[str, Plane]:
    """Each team's ground. The layers lag a generation, so this adds what the cells stand on."""
    teams = {team.name: board[team.name] for team in team_layers(board)}
    unclaimed = Plane(board.space)
    for cells in teams.values():
        unclaimed |= cells
    unclaimed = ~unclaimed
    return {team: board[_GROUND[team].name] & unclaimed | cells for team, cells in teams.items()}


def granted(board: Board, ground: Mapping[str, Plane]) -> Board:
    """`board` with that ground for those teams."""
    layers = {_GROUND[team].name: plane for team, plane in ground.items()}
    return replace(board, planes={**board.planes, **layers})
