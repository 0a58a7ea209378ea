"""One generation on packed planes: the rule, then what the plugins propose, then their labels."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from game.engine.plane import Plane
from game.engine.plugin import Change, Kind, Layer, Proposal
from game.engine.tiles import trimmed

if TYPE_CHECKING:
    from game.engine.board import Board

_TRIM_EVERY = 64


def stepped(board: Board) -> Board:
    board = board.with_margin()
    rule = board.rule.at(board.generation)
    if board.idle and not board.planes:
        return _next(board, rule.apply(board.cells)[0], {})
    ruled, digits = rule.apply(board.counted, board.digits)
    proposals = [plugin.propose(board) or Proposal() for plugin in board.plugins]
    births = board.union(proposal.births for proposal in proposals)
    deaths = board.union(proposal.deaths for proposal in proposals)
    cells = (ruled | births) - (deaths | board.forbidden)
    if not board.planes:
        return _next(board, cells, {})

    newborn = cells - board.cells
    granted = newborn & births
    born = newborn ^ granted
    planes, overlapping = _higher_states(board, digits, cells), False
    for plugin, proposal in zip(board.plugins, proposals, strict=True):
        own = board.union([proposal.births])
        change = Change(cells, born, granted if own is births else granted & own)
        labels = plugin.label(board, change) or {}
        for layer in plugin.active_layers:
            if layer.name in labels:
                planes[layer.name] = labels[layer.name]
            else:
                planes[layer.name] = _carried(board, layer, cells)
            if layer.kind is Kind.TERRAIN:  # It may have moved, or its plugin may not forbid it.
                overlapping |= layer.name in labels or bool(planes[layer.name] & cells)
    labelled = type(board)(
        cells, planes, board.rule, board.plugins, board.seed, board.generation + 1
    )
    for plugin in board.plugins:
        planes = planes | dict(plugin.relabel(board, labelled) or {})
    after = _next(board, cells, planes)
    return after.normalized() if overlapping else after


def _higher_states(board: Board, digits: list[Plane], cells: Plane) -> dict[str, Plane]:
    if not digits:
        return {}
    if board.rule.fades:
        digits[0] |= board.cells - cells
    barred = cells | board.forbidden
    return {name: digit - barred for name, digit in zip(board.rule.digits, digits, strict=True)}


def _carried(board: Board, layer: Layer, cells: Plane) -> Plane:
    if layer.kind is Kind.FLASH:
        return Plane(board.space)
    return board[layer.name] & cells if layer.kind is Kind.TAG else board[layer.name]


def _next(board: Board, cells: Plane, planes: Mapping[str, Plane]) -> Board:
    generation, space = board.generation + 1, board.space
    after = type(board)(cells, planes, board.rule, board.plugins, board.seed, generation)
    fit = space.fitted(after.words) if generation % _TRIM_EVERY else trimmed(space, after.words)
    return after.into(fit)
