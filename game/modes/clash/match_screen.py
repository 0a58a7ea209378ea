"""The Clash screen."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.engine import Layer, Squares
from game.modes.clash.controls import NEXT_TEAM, PICK_FIVE, REMATCH
from game.modes.clash.rules import STORM, Clash, Drop, Ending, Terms
from game.parts import controls
from game.parts.board import tools
from game.parts.board.board_controls import BoardControls
from game.parts.board.drawing_view import DrawingView, Stroke
from game.parts.board.transport import TOOLBAR_HEIGHT, Transport
from game.parts.dialogs import MenuScreen, pause_menu
from game.parts.lens.graph import Graph
from game.parts.lens.lens_controls import LensControls
from game.parts.readouts import draw_gauge, draw_share_bar
from game.parts.screen import Host, Screen
from game.parts.seeds import fresh_seed
from game.play.shapes import Square, nearest
from game.plugins.teams import team_layers
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent
from game.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget, heading

_SIDE, _CENSUS_WIDTH = 128, 230
_SPEED = 15
_STAMPS = "block", "glider", "spaceship", "bomb"


class ClashScreen(Screen):
    help_page = "clash"
    session: Session[Clash]
    view: DrawingView

    def __init__(self, host: Host, terms: Terms, show_maps: Callable[[], object]) -> None:
        super().__init__(host)
        self._show_maps = show_maps
        self.session = Session(Clash.start(terms, fresh_seed()), speed=_SPEED)
        self.hand = tools.Hand([tools.Tool("cell", "Cell"), *tools.stamps(*_STAMPS)])
        self.view = DrawingView(
            lambda: self.match.board, lambda: host.look.for_teams(), self.hand, self._stroke
        )
        self.view.ghost = self._ghost
        self._controls = BoardControls(self, self.view, self._show_menu)
        self._transport = Transport(self, self.session, self.view)
        self.lens_controls = LensControls(self, self.session, self.view)
        self.session.on_step.append(lambda before, _: self.lens_controls.graph.note(before.board))
        self.session.on_result.append(self._show_result)
        self.wins: Counter[Layer | None] = Counter()
        self._before_stroke = self.match
        self._side_with(team_layers(self.match.board)[0])
        self.hand.take(-1)

    @property
    def match(self) -> Clash:
        return self.session.state

    def update(self, elapsed: float) -> bool:
        return self.lens_controls.update() | self._transport.update(elapsed)

    def bindings(self) -> Bindings:
        return {
            **({REMATCH: self._rematch} if self._decided else {}),
            **super().bindings(),
            **self._controls.bindings(),
            **self._transport.bindings(),
            **self.lens_controls.bindings(),
            NEXT_TEAM: self._next_team,
            controls.UNDO: self._take_back,
            controls.REDO: partial(self.session.undo, redo=True),
        }

    def key_bar(self) -> Sequence[Intent]:
        if self._decided and self.view.focused:
            return REMATCH, controls.HELP, controls.MENU
        keys = controls.STEP, controls.LENS, controls.FASTER, controls.SLOWER
        return self._controls.key_bar(self._transport.keys, PICK_FIVE, NEXT_TEAM, *keys)

    def build(self, area: Rect) -> Sequence[Widget]:
        area = Rect(14, 0, area.width - 28, area.height)
        left, right = cut_left(area, _SIDE, 12), cut_right(area, _SIDE, 12)
        header = Drawing(cut_top(area, 90, 0), self._draw_header)
        bar = cut_bottom(area, TOOLBAR_HEIGHT, 8)
        watching = self.lens_controls.buttons(*columns(cut_right(bar, 2 * bar.height + 6), 2))
        toolbar = [*self._transport.toolbar(bar, (controls.UNDO, Icon.UNDO)), *watching]
        if self.lens_controls.counting:
            toolbar += self.lens_controls.panel(cut_right(area, _CENSUS_WIDTH, 10))
        menu = self._controls.menu_button(cut_top(left, 90, 0).inflate(0, -52))
        cut_top(right, 90, 0)

        widgets: list[Widget] = [heading(cut_top(right, 16), "Play as")]
        for team in team_layers(self.match.board):
            act, draw = partial(self._side_with, team), partial(self._draw_team, team)
            widgets.append(
                Card(
                    cut_top(right, 112 + 16 * bool(self.wins), 6),
                    team.name,
                    act,
                    draw,
                    partial(self._is, team),
                )
            )
        widgets += [*toolbar, menu, heading(cut_top(left, 16), "Drop in")]
        for index in range(len(self.hand.tools)):
            rect = cut_top(left, 88, 8)
            widgets.append(self.hand.card(index, rect, self.view.look))
            widgets.append(Drawing(rect, partial(self._draw_price, index)))
        widgets += self._controls.stamp_buttons(cut_top(left, 32))
        captions = self.lens_controls.captions(area)
        return [self.view.place(area), *widgets, header, *captions]

    @property
    def _decided(self) -> bool:
        return self.session.result_delay.done

    def _stroke(self, stroke: Stroke) -> None:
        squares = self.view.footprint(stroke)
        if stroke.first:
            self._before_stroke = self.match
        if stroke.erasing:
            return
        if not self.hand.tool.stamp:
            squares = self.match.free(squares)
            squares = nearest(squares, stroke.start, max(1, self.match.reserves[self.team.name]))
        if squares:
            self.session.act(Drop(self.team, squares), undoable=self.match is self._before_stroke)

    def _ghost(self, square: Square) -> tuple[Squares, bool]:
        squares = self.view.footprint(Stroke(square, square))
        if self.match.objection(self.team, squares):
            return squares, False
        return self.match.free(squares), True

    def _show_menu(self) -> None:
        extras = {"Start a new match": self._rematch, "Choose another map": self._show_maps}
        self.host.push(pause_menu(self.host, "The match waits for you.", extras))

    def _rematch(self) -> None:
        self.session.restart(Clash.start(self.match.terms, fresh_seed()))
        self.lens_controls.graph = Graph()
        self.view.wipe()
        self.view.fit_board()

    def _is(self, team: Layer) -> bool:
        return team == self.team

    def _side_with(self, team: Layer) -> None:
        self.team = team
        self.hand.ink = tools.Tool(team.name, team.name, team.glyph, team.colour)

    def _next_team(self) -> None:
        teams = team_layers(self.match.board)
        self._side_with(teams[(teams.index(self.team) + 1) % len(teams)])

    def _take_back(self) -> None:
        if not self.session.undo():
            self.host.say("A drop can be taken back only until the next generation.")

    def _verdict(self) -> str:
        winner = self.match.leader
        return f"{winner.name.title()} wins" if winner else "A draw"

    def _show_result(self) -> None:
        match, host = self.match, self.host
        self.wins[match.leader] += 1
        self.rebuild()
        ranked = sorted(match.populations.items(), key=lambda item: -item[1])
        scores = ", ".join(f"{name} {cells}" for name, cells in ranked)
        text = f"{_reason(match)}\n{scores.capitalize()}."
        choices = {
            "Rematch": self._rematch,
            "Choose another map": self._show_maps,
            "Look at the board": lambda: None,
            "Title menu": host.bindings()[controls.TITLE],
        }
        colour = match.leader.colour if match.leader else theme.TEXT
        host.push(MenuScreen(host, self._verdict(), text, choices, colour))

    def _goal(self) -> str:
        match, you = self.match, self.team.name
        if match.ending:
            verdict = self._verdict()
            return f"{verdict}. Press R for a rematch." if self._decided else f"{verdict}."
        if not (self.session.running or match.tick):
            drop = f"Drop in {you} cells now or later. " if match.reserves[you] else ""
            return f"Most cells at the end wins. {drop}Press Space to start."
        if match.storming:
            return f"Mutants fall until generation {STORM} and break the symmetry. Most cells wins."
        return "Have the most cells when the board settles or time runs out."

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        terms = self.match.terms
        top = rect.top + 24
        canvas.text(
            terms.level.name, (rect.left + 4, top), 17, bold=True, width=rect.width // 3 - 20
        )
        clock = f"Generation {self.match.board.generation:,} of {terms.limit:,}"
        canvas.text(clock, (rect.centerx, top), 20, anchor="center", bold=True)
        population = f"Population {self.match.board.population:,}"
        canvas.text(population, (rect.right - 4, top), colour=theme.DIM, anchor="midright")
        bar = Rect(rect.left + 4, rect.top + 45, rect.width - 8, 14)
        draw_share_bar(canvas, bar, self.match.board, ticks=True)
        canvas.text(
            self._goal(), (rect.centerx, rect.top + 76), 14, theme.DIM, "center", width=rect.width
        )

    def _draw_team(self, team: Layer, canvas: Canvas, rect: Rect) -> None:
        match, room = self.match, rect.inflate(-20, -16)
        name = f"{team.name.upper()} · YOU" if self._is(team) else team.name.upper()
        canvas.text(
            name, cut_top(room, 18, 2).midleft, 14, team.colour, bold=True, width=room.width + 6
        )
        cells = match.populations[team.name]
        canvas.text(
            f"{cells:,}", cut_top(room, 40, 4).midleft, 36 if cells < 10_000 else 24, bold=True
        )
        if self.wins:
            won = f"Won {self.wins[team]} of {self.wins.total()}"
            canvas.text(won, cut_top(room, 14, 4).midleft, theme.SMALL)
        left = match.reserves[team.name]
        line = cut_top(room, 16, 5)
        canvas.text("To drop", line.midleft, theme.SMALL, theme.DIM)
        canvas.text(str(left), line.midright, colour=theme.FOCUS, anchor="midright", bold=True)
        draw_gauge(canvas, cut_top(room, 8), left / max(1, match.terms.reserve), team.colour)

    def _draw_price(self, index: int, canvas: Canvas, rect: Rect) -> None:
        stamp = self.hand.tools[index].stamp
        price = int(stamp.mask.sum()) if stamp else 1
        colour = theme.FOCUS if price <= self.match.reserves[self.team.name] else theme.FAINT
        canvas.text(str(price), (rect.right - 9, rect.top + 14), 16, colour, "midright", bold=True)


def _reason(match: Clash) -> str:
    if match.ending is Ending.LAST_ALIVE:
        return f"No rival was left at generation {match.tick:,}."
    if match.ending is Ending.SETTLED:
        return f"Settled at generation {match.tick - match.period:,}, with period {match.period:,}."
    return f"Time ran out at generation {match.tick:,}."
