"""Choosing the players and the map for an Arena match or a Duel."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from game.engine import Board, Squares
from game.formats.files import naming
from game.formats.level import Level, Mode
from game.modes.arena.rules import Arena
from game.modes.validity import MATCHES
from game.parts.levels import gallery
from game.parts.levels.maps import OwnMaps
from game.parts.match import start_match
from game.parts.page import page_header
from game.parts.screen import Host, Screen
from game.parts.waiting import wait
from game.play.match import AnyMatch, Side
from game.play.symmetry import mirrored
from game.plugins.ground import granted
from game.session.playback import Playback
from game.storage import library, replays
from game.storage.settings import HUMAN, PLAYERS
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.choosers import Segments
from game.ui.layout import cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Drawing, Widget, heading

_GOALS = {
    Mode.ARENA: "A race for ground in real time. Choose who plays, then a map to start.",
    Mode.DUEL: "A generation follows every move. Choose who plays, then a map to start.",
}
_HABITS = {
    Mode.ARENA: (
        "Mouse or keyboard.",
        "Slow, and places at random. Start here.",
        "Drops bombs near ground that it lacks.",
        "Tries 6 launches, about three seconds ahead.",
        "Tries 24 launches, about six seconds ahead.",
    ),
    Mode.DUEL: (
        "Mouse or keyboard.",
        "Kills almost at random. Start here.",
        "Tries a dozen kills, two generations ahead.",
        "Gives birth too, two generations ahead.",
        "Sees every square, and allows for your answer.",
    ),
}
_SHARED_KEYBOARD = ("W A S D to aim, E to place.", "The mouse, or the arrows and Enter.")
_LOPSIDED = "Uneven: one side may have the better half."


class SetupScreen(Screen):
    def __init__(self, host: Host, mode: Mode) -> None:
        super().__init__(host)
        self._mode, self._rules = mode, MATCHES[mode]
        self.help_page = mode.title()
        self._own = OwnMaps(self._offer)
        self._maps = self._own.among(library.shipped(mode))
        self._walls = self._own.among(library.shipped())
        self._scroll = Scroll()

    def update(self, elapsed: float) -> bool:
        if arrived := self._own.update(self.host.budget.seconds()):
            self.rebuild()
        return arrived

    def build(self, area: Rect) -> Sequence[Widget]:
        header = page_header(area, self._mode.title(), _GOALS[self._mode], self.host.pop)
        options = [widget for side in Side for widget in self._seat(side, cut_top(area, 36))]
        cut_top(area, 0, 10)
        rest = area.copy()
        widgets: list[Widget] = []
        others = "Your levels and the wall levels, without their cells"
        others = "Reading your levels…" if self._own.reading else others
        for title, maps in (("Maps", self._maps), (others, [*self._own.found, *self._walls])):
            if not maps:
                continue
            widgets.append(heading(cut_top(rest, 22), title))
            rects = gallery.places(rest, len(maps), 240 if self._mode is Mode.ARENA else 210)
            for rect, (entry, level, poster) in zip(rects, maps, strict=True):
                widgets.append(Card(rect, str(entry.path), partial(self.start, level), poster.draw))
        return [self._scroll.holding(area, widgets), *header, *options]

    def start(self, level: Level) -> None:
        self.host.push(start_match.friendly(self.host, self._mode, level))

    def drop(self, path: Path) -> None:
        """A level that is dropped here becomes the map, whatever it was made for."""

        def loaded(contents: Level | Playback) -> None:
            with naming(path):
                if isinstance(contents, Level):
                    contents.check_fits()
                    self.start(contents)
                else:
                    self.host.watch(contents)

        wait(self.host, "Opening", path.name, partial(replays.load_level_or_replay, path), loaded)

    def _seat(self, side: Side, rect: Rect) -> list[Widget]:
        settings, name = self.host.settings, f"{self._mode}_{side}"
        get, put = partial(getattr, settings, name), partial(setattr, settings, name)
        choice = Rect(rect.left + 56, rect.top, 470, rect.height)
        label = Drawing(rect, partial(self._draw_label, side))
        return [label, Segments(choice, f"{side} player", PLAYERS, get, put, str.title)]

    def _draw_label(self, side: Side, canvas: Canvas, rect: Rect) -> None:
        players = start_match.chosen_players(self.host.settings, self._mode)
        text = _HABITS[self._mode][PLAYERS.index(players[side])]
        if self._mode is Mode.ARENA and players == (HUMAN, HUMAN):
            text = _SHARED_KEYBOARD[side]
        canvas.text(str(side).upper(), rect.midleft, 15, side.team.colour, bold=True)
        canvas.text(text, rect.move(542, 0).midleft, 14, theme.DIM, width=rect.width - 542)

    def _offer(
        self, entry: library.Entry, level: Level
    ) -> tuple[library.Entry, Level, gallery.Poster] | None:
        return None if self._rules.misfit(level) else (entry, level, self._poster(level))

    def _poster(self, level: Level) -> gallery.Poster:
        about = level.about
        if level.mode is not self._mode:
            about = "Fair to both sides." if mirrored(level.board()) else _LOPSIDED
        return gallery.Poster(level.name, about, lambda: pictured(self._rules.start(level, seed=1)))


def pictured(match: AnyMatch) -> Board:
    """The start of a match, with the Arena's homes tinted."""
    if not isinstance(match, Arena):
        return match.board
    homes = {str(side): Squares.of_mask(match.site(side.rival).barred) for side in Side}
    return granted(match.board, {team: match.board.plane(home) for team, home in homes.items()})
