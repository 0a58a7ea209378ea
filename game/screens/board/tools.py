"""What the player has in hand, and the cards that offer it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Self

import numpy as np
from pygame import Rect

from game.engine import CELL, EMPTY, BadInput, Board, Box, Colour, Kind, Layer, Mask, Rule, Squares
from game.engine.rule_table import TableRule
from game.engine.states import glyph_of
from game.plugins import registry
from game.plugins.teams import Teams
from game.rules.regions import PasteMode
from game.rules.sandbox import Sandbox
from game.rules.shapes import Stamp
from game.screens import controls
from game.storage import assets
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.view import painter
from game.view.look import Look, contrast


@dataclass(frozen=True)
class Tool:
    id: str
    name: str
    glyph: str = ""
    """What a brush draws. Without one, a tool draws in the colour last used."""
    colour: Colour | None = None
    terrain: bool = False
    stamp: Stamp | None = None
    icon: Icon | None = None
    group: str = "Brushes"
    state: int = 0
    """The number of the rule's state that it draws, if it is one of those brushes."""
    area: str = ""
    """The short name of the area that it marks, in place of painting the board."""
    mark: Callable[[Sandbox, Squares, bool], Sandbox] | None = None
    """Adds squares to that area or, if told to erase, takes them from it."""
    earlier: tuple[Stamp, ...] = ()
    """The phases that its stamp has been stepped through."""

    def reshaped(self, change: Callable[[Stamp], Stamp]) -> Self:
        if not self.stamp:
            return self
        return replace(self, stamp=change(self.stamp), earlier=tuple(map(change, self.earlier)))

    def aged(self, rule: Rule) -> Self:
        """With its stamp a generation older. One that repeats comes round to its first phase."""
        if not self.stamp:
            raise BadInput("Take a stamp first.")
        later, earlier = self.stamp.stepped(rule), (*self.earlier, self.stamp)
        if not later.marks:
            raise BadInput("In the next generation there is nothing left of it.")
        return replace(self, stamp=later, earlier=() if later.equals(earlier[0]) else earlier)


STATES = "States"
PLAIN = Tool("cell", "Cell", CELL)
ERASER = Tool("erase", "Erase", EMPTY, terrain=True, icon=Icon.ERASE)
MOVER = Tool("move", "Move", terrain=True, icon=Icon.MOVE)
SELECTOR = Tool("select", "Select", terrain=True, icon=Icon.SELECT)
_TEAM_NAMES = {team.glyph: team.name for team in Teams.layers}
_DOT = np.ones((1, 1), np.bool_)
_WIDEST_ON_A_CARD, _TALL_ON_ANY_CARD = 52, 24
_SMALL_STAMP = 5


def brushes() -> list[Tool]:
    """The brushes that are always there."""
    kinds = (kind for kind in registry.available().values() if not kind.optional_brushes)
    declared = [_brush(layer) for kind in kinds for layer in kind.layers if layer.glyph]
    return [PLAIN, *declared, ERASER, MOVER, SELECTOR]


def _brush(layer: Layer) -> Tool:
    terrain = layer.kind is not Kind.TAG
    return Tool(layer.name, layer.name.capitalize(), layer.glyph, layer.colour, terrain=terrain)


def _plugin_brushes(board: Board) -> list[Tool]:
    layers = (layer for one in board.plugins if one.optional_brushes for layer in one.layers)
    usable = (one for one in layers if not one.within or one.within.name in board.planes)
    return [_brush(layer) for layer in usable if layer.glyph]


@lru_cache(maxsize=4)
def _state_brushes(rule: Rule) -> tuple[Tool, ...]:
    """For the states above 1, and for state 1 too if the rule gives it a colour."""
    table = rule if isinstance(rule, TableRule) else None
    names = table.state_names if table else {1: "Head", 2: "Tail", 3: "Wire"} if rule.wired else {}
    return tuple(
        Tool(
            f"state {state}",
            names.get(state, f"State {state}"),
            glyph_of(state) if state > 1 else CELL,
            colour,
            group=STATES,
            state=state,
        )
        for state, colour in enumerate(Look().of_states(rule))
        if state > (0 if rule.distinct_states else 1)
    )


def stamps(*names: str) -> list[Tool]:
    return [
        Tool(name, name.title(), stamp=assets.stamps()[name], group="Stamps")
        for name in names or assets.stamps()
    ]


class Hand:
    def __init__(self, tools: Sequence[Tool]) -> None:
        self.tools = list(tools)
        self._kit_size = len(tools)
        self._optional: tuple[Tool, ...] = ()
        self.index = 0
        self.ink = PLAIN
        """The cell brush last used, whose colour stamps take."""
        self.paste_mode = PasteMode.ADD

    @property
    def tool(self) -> Tool:
        return self.tools[self.index]

    @property
    def holding(self) -> bool:
        """Whether it has a stamp from elsewhere, which is put down in `paste_mode`."""
        return self.index >= self._kit_size

    @property
    def mode(self) -> PasteMode:
        return self.paste_mode if self.holding else PasteMode.ADD

    @property
    def glyph(self) -> str:
        return self.tool.glyph or self.ink.glyph

    def take(self, index: int) -> None:
        self.index = index % len(self.tools)
        if self.tool.glyph and not (self.tool.terrain or self.tool.state):
            self.ink = self.tool

    def hold(self, name: str, stamp: Stamp) -> None:
        """Take a stamp from elsewhere. It stays at the end of the tools until the next one."""
        self.tools[self._kit_size :] = [Tool("held", name, stamp=stamp, group="Stamps")]
        self.take(-1)

    def next_stamp(self) -> None:
        places = [index for index, tool in enumerate(self.tools) if tool.stamp]
        if places:
            self.take(next((index for index in places if index > self.index), places[0]))

    def swap(self, tool: Tool) -> None:
        """Put `tool` in the place of the one in hand."""
        self.tools[self.index] = tool

    def reshape(self, change: Callable[[Stamp], Stamp]) -> None:
        self.swap(self.tool.reshaped(change))

    def previous_phase(self) -> None:
        if earlier := self.tool.earlier:
            self.swap(replace(self.tool, stamp=earlier[-1], earlier=earlier[:-1]))

    def update_brushes(self, board: Board) -> bool:
        """Have the brushes for its rule's states and its plugins, and say if that is a change."""
        states, extras, held = _state_brushes(board.rule), _plugin_brushes(board), self.tool.id
        if (*states, *extras) == self._optional:
            return False
        optional = {tool.id for tool in self._optional}
        tools = [tool for tool in self.tools if tool.id not in optional]
        self._optional = *states, *extras
        first_stamp = next(n for n, tool in enumerate(tools) if tool.stamp)
        tools[first_stamp:first_stamp] = *extras, *states
        self._kit_size += len(tools) - len(self.tools)
        self.tools = tools
        self.take(next((n for n, tool in enumerate(tools) if tool.id == held), 0))
        return True

    def card(self, index: int, rect: Rect, look: Callable[[], Look]) -> Card:
        def paint(canvas: Canvas, rect: Rect) -> None:
            tool = self.tools[index]
            if tool.state and tool.colour:
                _draw_state(canvas, rect, tool, tool.colour)
                return
            if tool.area:
                text = tool.name if rect.width > 2 * rect.height else tool.area
                canvas.text(text, rect.center, 14, tool.colour or theme.TEXT, "center", bold=True)
                return
            ink = tool if tool.glyph else self.ink
            on_card = replace(look(), background=theme.PANEL)
            colour, shape = (
                ink.colour or on_card.visible(on_card.cell),
                on_card.shape(_TEAM_NAMES.get(ink.glyph, "")),
            )
            face = Rect(rect.left + 8, rect.top + 7, rect.width - 16, rect.height - 29)
            room = Box(0, 0, _WIDEST_ON_A_CARD, max(_TALL_ON_ANY_CARD, face.height))
            large = tool.stamp and not room.holds(Box(0, 0, *tool.stamp.size))
            if tool.icon or large:
                canvas.icon(tool.icon or Icon.FILE, face.center, tool.colour or theme.TEXT, 20)
            else:
                mask = tool.stamp.mask if tool.stamp else _DOT
                side = 16 if not tool.stamp else 10 if max(mask.shape) <= _SMALL_STAMP else 7
                draw_cells(canvas, face, mask, colour, side, shape)
            key = controls.SELECT.cap if tool is SELECTOR else str(index + 1) * (index < 9)
            canvas.text(key, (rect.left + 7, rect.top + 12), 12, theme.DIM, bold=True)
            caption = rect.centerx, rect.bottom - 12
            canvas.text(tool.name, caption, theme.SMALL, anchor="center", width=rect.width - 2)

        def face() -> Hashable:
            return index, self.tools[index], self.ink, look()

        name, take = self.tools[index].name, partial(self.take, index)
        card = Card(rect, self.tools[index].id, take, paint, lambda: self.index == index, face)
        card.hint = name if self.tools[index].area or self.tools[index].state else ""
        return card


def _draw_state(canvas: Canvas, rect: Rect, tool: Tool, colour: Colour) -> None:
    """Its number on its colour, and its name if there is room."""
    swatch = rect.inflate(-8, -8)
    if rect.width > 2 * rect.height:
        swatch.width = swatch.height
        place = swatch.right + 5, rect.centery
        canvas.text(tool.name, place, theme.SMALL, width=rect.right - swatch.right - 7)
    canvas.box(swatch, colour, radius=3)
    ink = max((0, 0, 0), (255, 255, 255), key=partial(contrast, colour))
    canvas.text(str(tool.state), swatch.center, 12, ink, "center", bold=True)


def draw_cells(
    canvas: Canvas, rect: Rect, mask: Mask, colour: Colour, largest: int, shape: str
) -> None:
    """A small shape in the middle of `rect`."""
    area = canvas.pixels(rect)
    height, width = mask.shape
    side = max(1, min(area.width // width, area.height // height, canvas.px(largest)))
    left, top = area.centerx - width * side // 2, area.centery - height * side // 2
    image = painter.token(side, colour, shape)
    for y, x in np.argwhere(mask).tolist():
        canvas.surface.blit(image, (left + x * side, top + y * side))
