"""Two to four rival colours. Colour never decides who lives, only who a newborn belongs to."""

from collections.abc import Collection
from functools import reduce
from itertools import combinations
from operator import and_
from typing import Self

from game.engine import Board, Change, Edge, Kind, Layer, Parameter, Plane, Plugin, Tally


class Teams(Plugin):
    name = "teams"
    about = "A newborn takes the colour that most of its parents have."
    layers = (
        Layer("red", "R", (255, 84, 104), Kind.TAG),
        Layer("blue", "B", (72, 170, 255), Kind.TAG),
        Layer("green", "G", (80, 220, 130), Kind.TAG),
        Layer("yellow", "Y", (255, 214, 74), Kind.TAG),
    )
    count = Parameter(2, low=2, high=4, label="Colours")
    steady = local = True

    @property
    def active_layers(self) -> tuple[Layer, ...]:
        return self.layers[: self.count]

    def covering(self, glyphs: Collection[str]) -> Self:
        needed = [n for n, layer in enumerate(self.layers, 1) if layer.glyph in glyphs]
        return self.changed(count=max([self.count, *needed]))

    def label(self, board: Board, change: Change) -> dict[str, Plane]:
        claims = _between_two(board, change.born) or self._by_majority(board, change.born)
        return {team: (board[team] & change.cells) | won for team, won in claims.items()}

    def _by_majority(self, board: Board, born: Plane) -> dict[str, Plane]:
        teams = [layer.name for layer in self.active_layers]
        most = max(board.rule.at(board.generation).births, default=0)
        parents = {team: board.rule.neighbours(board[team], at_most=most) for team in teams}
        claims = dict.fromkeys(teams, born)
        for first, second in combinations(teams, 2):
            ahead, behind = parents[first].versus(parents[second])
            claims[first] &= ahead
            claims[second] &= behind
        if len(teams) == 4:
            for team, squares in _fourth_colours(parents).items():
                claims[team] |= squares & born
        return claims


def _between_two(board: Board, born: Plane) -> dict[str, Plane] | None:
    """Half the work, where every newborn has three parents and each is red or blue."""
    if (
        len(team_layers(board)) > 2
        or board.rule.at(board.generation).births != {3}
        or board.edge is Edge.LIVE
    ):
        return None
    if board.counted != board["red"] | board["blue"]:
        return None
    red = board.rule.neighbours(board["red"], at_most=3).among({2, 3}) & born
    return {"red": red, "blue": born ^ red}


def _fourth_colours(parents: dict[str, Tally]) -> dict[str, Plane]:
    """For each team, where it has no parent and every other team has exactly one."""
    single = {team: tally.among({1}) for team, tally in parents.items()}
    return {
        team: reduce(and_, (single[other] for other in parents if other != team), tally.among({0}))
        for team, tally in parents.items()
    }


def team_layers(board: Board) -> tuple[Layer, ...]:
    """The teams in play; none if the plugin is off."""
    plugin = board.plugin(Teams.name)
    return plugin.active_layers if plugin else ()


def team_populations(board: Board) -> dict[str, int]:
    return {layer.name: len(board[layer.name]) for layer in team_layers(board)}
