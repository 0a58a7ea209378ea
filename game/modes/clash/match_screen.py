"""The Clash screen."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.engine import Layer, Squares
from game.modes.clash import GAME
from game.modes.clash.aim import DropForecaster, StickCursor
from game.modes.clash.rules import Clash, ClashSettings, Drop
from game.modes.clash.scene import (
    CARD_HEIGHT,
    CARD_WIDTH,
    HEADER_HEIGHT,
    ClashEffects,
    draw_header,
    draw_team,
    in_finale,
)
from game.plugins.teams import Teams
from game.rules.shapes import Square, nearest
from game.rules.stamps import STAMPS
from game.screens import controls
from game.screens.board import tools
from game.screens.board.board_controls import BoardControls
from game.screens.board.drawing_view import DrawingView, Stroke
from game.screens.board.transport import TOOLBAR_HEIGHT, Transport
from game.screens.controls import NEXT_TOOL, PREVIOUS_TOOL, letter
from game.screens.dialogs import pause_menu
from game.screens.lens.lens_controls import LensControls
from game.screens.match.labels import MatchLabels
from game.screens.match.result import ResultScreen
from game.screens.replay import clip_choice
from game.screens.screen import Host, Screen, fresh_seed, toggle_mute
from game.session.bot import BOTS
from game.session.replay import new_session
from game.session.session import Session
from game.storage.settings import HUMAN
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent, Press, legend
from game.ui.key_bar import pad_cap
from game.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget, heading
from game.view.look import Look
from game.view.music import Music
from game.work import Urgency

PICK_FIVE = legend("1-5", "Choose", "Choose what to drop", pad_cap=(PREVIOUS_TOOL, NEXT_TOOL))
NEXT_TEAM = letter("next team", "X", "Switch colour", "Play the next human's colour")
REMATCH = letter("rematch", "R", "Rematch")
_CENSUS_WIDTH = 230


class ClashScreen(Screen):
    """A match between the players last chosen."""

    help_page = "clash"
    session: Session[Clash]
    view: DrawingView

    def __init__(
        self, host: Host, settings: ClashSettings, winners: Sequence[Layer | None] = ()
    ) -> None:
        """`winners` has the winner of each earlier match in a series of rematches."""
        super().__init__(host)
        self._options, self.wins = host.settings.modes[GAME.id], Counter(winners)
        players = [getattr(self._options, team.name) for team in Teams.layers]
        bots = [None if player == HUMAN else player for player in players]
        self.session = session = new_session(GAME, replace(settings, seed=fresh_seed()), bots)
        self.labels = MatchLabels.of(players[: len(self.match.teams)])
        self.humans = [self.match.teams[seat] for seat in self.labels.humans]
        self.hand = tools.Hand([tools.Tool("cell", "Cell"), *tools.stamps(*STAMPS)])
        self.view = view = DrawingView(
            lambda: self.match.board, lambda: host.look.for_teams(), self.hand, self._stroke
        )
        view.ghost, view.annotate = self._ghost, self._annotate
        self._controls = BoardControls(self, view, self._show_menu)
        self._transport = Transport(self, session, view)
        self.lens_controls = LensControls(self, session, view)
        self._effects = ClashEffects(host, session, view, self.labels.humans)
        self.aim, self._stick = DropForecaster(view), StickCursor(view)
        session.on_step.append(lambda before, _: self.lens_controls.graph.note(before.board))
        session.on_result.append(self._conclude)
        self._before_stroke = self.match
        self._play_as((self.humans or self.match.teams)[0])
        if self.humans:
            self.hand.take(-1)
        else:
            self.hand.tools, session.running = [tools.MOVER], not self.match.over

    @property
    def match(self) -> Clash:
        return self.session.state

    @property
    def music(self) -> Music:
        return self._effects.music

    def update(self, elapsed: float) -> bool:
        moved = self._effects.update(elapsed) | self._stick.update(elapsed, self.host.devices.pads)
        moved |= self.lens_controls.update() | self._transport.update(elapsed)
        seconds = self.host.budget.seconds(Urgency.SOON if self.session.running else Urgency.NOW)
        return self.aim.update(self.match, self._aimed(), seconds) or moved

    def key(self, press: Press) -> None:
        gliding = press.direction and press.pad and any(press.pad.left) and self.view.focused
        if not gliding:
            super().key(press)

    def bindings(self) -> Bindings:
        return {
            **({REMATCH: self._rematch} if self._decided else {}),
            **super().bindings(),
            **self._controls.bindings(),
            **self._transport.bindings(),
            **self.lens_controls.bindings(),
            **({NEXT_TEAM: self._next_team} if len(self.humans) > 1 else {}),
            controls.MUTE: partial(toggle_mute, self.host),
            controls.UNDO: self._take_back,
            controls.REDO: partial(self.session.undo, redo=True),
        }

    def key_bar(self) -> Sequence[Intent]:
        if self._decided and self.view.focused:
            return REMATCH, controls.HELP, controls.MENU
        keys = controls.STEP, controls.LENS, controls.FASTER, controls.SLOWER
        if self.view.focused and not self.humans:
            return *self._transport.keys, *keys, controls.HELP, controls.MENU
        switch = [NEXT_TEAM] if len(self.humans) > 1 else []
        return self._controls.key_bar(self._transport.keys, PICK_FIVE, *switch, *keys)

    def build(self, area: Rect) -> Sequence[Widget]:
        area, top = area.inflate(-28, 0), HEADER_HEIGHT
        left, right = (cut(area, CARD_WIDTH, 12) for cut in (cut_left, cut_right))
        header = Drawing(cut_top(area, top, 0), self._draw_header)
        bar = cut_bottom(area, TOOLBAR_HEIGHT, 8)
        watching = self.lens_controls.buttons(*columns(cut_right(bar, 2 * bar.height + 6), 2))
        toolbar = [*self._transport.toolbar(bar, (controls.UNDO, Icon.UNDO)), *watching]
        if self.lens_controls.counting:
            toolbar += self.lens_controls.panel(cut_right(area, _CENSUS_WIDTH, 10))
        menu = self._controls.menu_button(cut_top(left, top, 0).inflate(0, -52))
        cut_top(right, top, 0)
        widgets = [*self._team_cards(right), *toolbar, menu]
        widgets += self._rack(left) if self.humans else []
        captions = self.lens_controls.captions(area)
        return [self.view.place(area), *widgets, header, *captions]

    def _team_cards(self, area: Rect) -> list[Widget]:
        cards: list[Widget] = []
        for team in self.match.teams:
            act, draw = partial(self._choose_team, team), partial(self._draw_team, team)
            rect = cut_top(area, CARD_HEIGHT)
            cards.append(Card(rect, team.name, act, draw, partial(self._is, team)))
            cards[-1].focusable = team in self.humans
        return cards

    def _rack(self, area: Rect) -> list[Widget]:
        widgets: list[Widget] = [heading(cut_top(area, 16), "Drop in")]
        for index in range(len(self.hand.tools)):
            rect = cut_top(area, 88, 8)
            widgets.append(self.hand.card(index, rect, self.view.look))
            widgets.append(Drawing(rect, partial(self._draw_price, index)))
        return [*widgets, *self._controls.stamp_buttons(cut_top(area, 32))]

    @property
    def _decided(self) -> bool:
        return self.session.result_delay.done

    def _stroke(self, stroke: Stroke) -> None:
        squares = self.view.footprint(stroke)
        if stroke.first:
            self._before_stroke = self.match
        if self.match.over and not self._decided:
            self.session.result_delay.renew()  # Still dropping, so the result would go unread.
            return
        if stroke.erasing:
            return
        if not self.hand.tool.stamp:
            squares = self.match.free(squares)
            squares = nearest(squares, stroke.start, max(1, self.match.reserves[self.team.name]))
        if squares:
            drop, seat = Drop(self.team, squares), self.match.teams.index(self.team)
            self.session.act(drop, seat, undoable=self.match is self._before_stroke)

    def _drop_at(self, square: Square) -> Drop:
        return Drop(self.team, self.view.footprint(Stroke(square, square)))

    def _aimed(self) -> Drop | None:
        """The drop that a click would make just now."""
        view = self.view
        if not (self.humans and (view.hovered or (view.by_keyboard and view.focused))):
            return None
        drop = self._drop_at(view.square)
        return None if self.match.move_error(drop) else drop

    def _ghost(self, square: Square) -> tuple[Squares, bool]:
        drop = self._drop_at(square)
        if self.match.move_error(drop):
            return drop.squares, False
        return self.match.free(drop.squares), True

    def _annotate(self, canvas: Canvas, look: Look) -> None:
        self._effects.draw(canvas)
        self.aim.draw(canvas)

    def _show_menu(self) -> None:
        extras = {"Start a new match": self._rematch, "Choose another map": self._show_maps}
        extras = {"Show the result": self._show_result, **extras} if self._decided else extras
        clip = clip_choice(self.host, self.session, self.labels.players)
        self.host.push(pause_menu(self.host, self.labels.pause_text, {**extras, **clip}))

    def _rematch(self) -> None:
        screen = ClashScreen(self.host, self.match.settings, [*self.wins.elements()])
        screen.session.speed = self.session.speed
        self.host.pop()
        self.host.push(screen)

    def _show_maps(self) -> None:
        self.host.show(self.host.match_setup(GAME.id))

    def _challenge(self, bot: str) -> None:
        for team in self.match.teams:
            if team not in self.humans:
                setattr(self._options, team.name, bot)
        self.wins.clear()
        self._rematch()

    def _is(self, team: Layer) -> bool:
        return team == self.team and team in self.humans

    def _play_as(self, team: Layer) -> None:
        self.team = team
        self.hand.ink = tools.Tool(team.name, team.name, team.glyph, team.colour)

    def _choose_team(self, team: Layer) -> None:
        if team in self.humans:
            self._play_as(team)
        else:
            self.host.say(f"To play {team.name}, make it Human where you choose the map.")

    def _next_team(self) -> None:
        humans = self.humans
        self._play_as(humans[(humans.index(self.team) + 1) % len(humans)])

    def _take_back(self) -> None:
        if not self.session.undo():
            self.host.say("A drop can be taken back only until the next generation.")

    def _conclude(self) -> None:
        self.wins[self.match.leader] += 1
        self._show_result()

    def _show_result(self) -> None:
        choices: dict[str, Callable[[], object]] = {}
        ranks = [*map(BOTS.index, self.labels.bots)]
        if self.match.leader in self.humans and ranks and max(ranks) + 1 < len(BOTS):
            bot = BOTS[max(ranks) + 1]
            choices[f"Take on {bot.title()}"] = partial(self._challenge, bot)
        choices |= {
            "Rematch": self._rematch,
            "Title menu": self.host.bindings()[controls.TITLE],
            "Choose a map": self._show_maps,
            "See the board": lambda: None,
        }
        host, note = self.host, self.match.summary
        host.push(ResultScreen(host, self.session, self.labels, note, choices, closes_match=False))

    def _goal(self) -> str:
        match, playing = self.match, self.humans and self.match.settings.reserve
        if not (self.session.running or match.tick):
            drop = f"Drop in {self.team.name} cells now or later. " if playing else ""
            start = pad_cap(controls.PLAY) if self.host.devices.by_pad else controls.PLAY.cap
            return f"Most cells at the end wins. {drop}Press {start} to start."
        if playing and in_finale(match):
            return "Spend all that you have: a bomb dropped now grows until the end."
        if match.storming:
            storm = match.settings.rules.storm
            return f"Mutants fall until generation {storm} and break the symmetry. Most cells wins."
        if (
            playing
            and match.settings.refill
            and match.reserves[self.team.name] == match.settings.reserve
        ):
            return "Your reserve is full, and refills only once you drop some of it."
        return "Have the most cells when the board settles or time runs out."

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        draw_header(canvas, rect, self.match, self.labels, self._goal())

    def _draw_team(self, team: Layer, canvas: Canvas, rect: Rect) -> None:
        note = f"Won {self.wins[team]} of {self.wins.total()}" if self.wins else team.name.title()
        name = self.labels.names[self.match.teams.index(team)]
        draw_team(canvas, rect, self.match, team, name, note, self._effects.gains.trends[team.name])

    def _draw_price(self, index: int, canvas: Canvas, rect: Rect) -> None:
        stamp = self.hand.tools[index].stamp
        price = int(stamp.mask.sum()) if stamp else 1
        colour = theme.FOCUS if price <= self.match.reserves[self.team.name] else theme.FAINT
        canvas.text(str(price), (rect.right - 9, rect.top + 14), 16, colour, "midright", bold=True)
