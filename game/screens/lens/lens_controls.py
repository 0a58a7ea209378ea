"""The lens and the census, for any screen with a running board."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pygame
from pygame import Rect

from game.analysis.classics import speed
from game.analysis.lens import Lens
from game.analysis.survey import FoundObject, ObjectType, survey_error
from game.engine import BadInput, Board
from game.plugins.teams import team_layers
from game.screens import controls
from game.screens.board.drawing_view import DrawingView
from game.screens.lens.census import CensusPanel
from game.screens.lens.graph import Graph
from game.screens.screen import Screen
from game.session.session import Session
from game.storage import assets
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent
from game.ui.layout import cut_bottom
from game.ui.popups import draw_bubble
from game.ui.widget import Drawing, Widget
from game.view import painter, tints, tokens
from game.work import Urgency

_LEGEND_HEIGHT = 20
_NORTH_SOUTH, _WEST_EAST = ("", "south", "north"), ("", "east", "west")


class LensControls:
    def __init__(self, screen: Screen, session: Session[Any], view: DrawingView) -> None:
        self._screen, self._session, self._view = screen, session, view
        self.tinting = self.counting = False
        self.lens: Lens | None = None
        self.graph = Graph()
        self._census = CensusPanel(lambda: self.lens, lambda: self.graph, view)

    def bindings(self) -> Bindings:
        return {
            controls.LENS: partial(self._toggle, "tinting"),
            controls.CENSUS: partial(self._toggle, "counting"),
        }

    def update(self) -> bool:
        """Say whether there is something new to show."""
        board = self._view.board()
        if (self.tinting or self.counting) and (why := survey_error(board)):
            self.tinting = self.counting = False
            self._changed()
            self._screen.host.say(f"No lens and no census: {why}.", bad=True)
            return True
        if self.counting:
            self.graph.note(board)
        if not (self.lens and (self.tinting or self.counting)):
            return False
        urgency = (
            Urgency.SPARE if self._session.running and assets.object_names().done else Urgency.NOW
        )
        seconds = self._screen.host.budget.seconds(urgency)
        return self.lens.work(board, self._view.camera.visible(None), seconds)

    def buttons(self, first: Rect, second: Rect) -> list[Widget]:
        return [
            self._button(first, controls.LENS, Icon.LENS, lambda: self.tinting),
            self._button(second, controls.CENSUS, Icon.CENSUS, lambda: self.counting),
        ]

    def panel(self, area: Rect) -> list[Widget]:
        return self._census.build(area)

    def captions(self, view: Rect) -> list[Widget]:
        """The legend, taken off the bottom of `stage`, and the name of what the pointer is on."""
        if not self.tinting:
            return []
        legend = Drawing(cut_bottom(view, _LEGEND_HEIGHT, 2), self._draw_legend)
        return [legend, Drawing(view, self._draw_name)]

    def _toggle(self, what: str) -> None:
        if why := survey_error(self._view.board()):
            raise BadInput(f"No lens and no census: {why}.")
        setattr(self, what, not getattr(self, what))
        self._changed()

    def _changed(self) -> None:
        self.lens = self.lens or Lens(assets.object_names())
        if not (self.tinting or self.counting):
            self.lens.survey = None
        self._view.tint = self._tinted if self.tinting else None
        self._screen.rebuild()

    def _tinted(self, board: Board) -> Board:
        if survey_error(board):
            return board
        return tints.tinted(board, self.lens.cells_by_type(board) if self.lens else {})

    def _button(self, rect: Rect, intent: Intent, icon: Icon, on: Callable[[], bool]) -> Widget:
        narrow = rect.width < 2 * rect.height
        button = self._screen.button(rect, intent, icon if narrow else None)
        button.chosen = on
        return button

    def _draw_name(self, canvas: Canvas, rect: Rect) -> None:
        view = self._view
        if (
            self.lens
            and view.pointing
            and (pointed := self.lens.object_at(self._view.board(), view.square))
        ):
            found, box = pointed
            colour = tints.COLOURS[found.kind]
            with canvas.clipped(rect):
                frame = view.camera.rect(box).inflate(8, 8)
                pygame.draw.rect(canvas.surface, colour, frame, 1, border_radius=5)
            draw_bubble(
                canvas, view.area_of(box).inflate(8, 8).clip(rect), described(found), colour
            )

    def _draw_legend(self, canvas: Canvas, strip: Rect) -> None:
        look, teams = self._view.look(), team_layers(self._view.board())
        entries = {
            kind.capitalize(): [(colour, str(kind))] for kind, colour in tints.COLOURS.items()
        }
        changing = [(tints.muted(team.colour), team.name) for team in teams]
        entries["Changing"] = changing or [(look.cell, tokens.NO_TEAM)]
        widths = [
            14 * len(c) + canvas.measure(name, theme.SMALL) + 16 for name, c in entries.items()
        ]
        x = strip.centerx - sum(widths) // 2
        canvas.box(Rect(x - 12, strip.top, sum(widths) + 12, strip.height), look.background)
        for (name, cells), width in zip(entries.items(), widths, strict=True):
            for place, (colour, shape) in enumerate(cells):
                token = painter.token(canvas.px(11), look.visible(colour), look.shape(shape))
                canvas.image(token, (x + 14 * place, strip.centery), "midleft")
            ink = look.visible(theme.TEXT)
            canvas.text(name, (x + 14 * len(cells) + 2, strip.centery), theme.SMALL, ink)
            x += width


def described(found: FoundObject) -> str:
    period, dx, dy = found.motion
    facts = f"{found.kind.capitalize()}, period {period}"
    if found.kind is ObjectType.SHIP:
        ways = _NORTH_SOUTH[(dy > 0) - (dy < 0)], _WEST_EAST[(dx > 0) - (dx < 0)]
        heading = "-".join(filter(None, ways))
        facts += f"\n{speed((dx, dy), period)}, heading {heading}"
    return f"{found.name.capitalize()}\n{facts}"
