"""The end of a run: how it ended, what it earned, and one press to fly again."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.flight.geometry import SECOND
from game.modes.raid import wording
from game.modes.raid.career import GUIDE, Career, prize, tally_of
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import script_of
from game.modes.raid.rules.settings import RunKind, RunSettings
from game.modes.raid.scores import HighScore, RaidScores, Table
from game.modes.raid.screens.hangar import HangarScreen
from game.modes.raid.view import medals, route_map
from game.modes.raid.view.last_moments import LastMoments
from game.screens import controls, score_table
from game.screens.dialogs import Choices, buttons, sheet
from game.screens.fireworks import Fireworks
from game.screens.flight import colours
from game.screens.readouts import clock, draw_gauge
from game.screens.replay import ReplayButtons
from game.screens.screen import Host, Screen
from game.session.replay import Replay
from game.session.session import Session
from game.ui import clipboard, theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas, line_height
from game.ui.choosers import Segments
from game.ui.initials import Initials
from game.ui.intents import Intent, Press, legend
from game.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget, heading, note

_COUNTING = 0.8
"""The seconds that the score takes to run up."""


_PAGES = "This run", "High scores"
_MOST_PATTERNS = 4


class EndingScreen(Screen):
    is_overlay = True

    def __init__(
        self,
        host: Host,
        session: Session[Raid],
        moments: LastMoments,
        career: Career | None,
        again: Callable[[], object],
    ) -> None:
        """`career` is as it was before the run. With none, the run was a test and earns nothing."""
        super().__init__(host)
        self._raid, self._again, replay = session.state, again, Replay.of(session)
        self._scores, self._ranked, self._moments = RaidScores(), bool(career), moments
        self._key, self._page = Table.of(replay.settings), _PAGES[0]
        row = HighScore.of(replay, host.settings.initials) if career else None
        self._earned = row if row and self._scores.admits(row) else None
        self._career = (
            career.after(tally_of(self._raid)) if career and self._raid.rules.ships else None
        )
        before = career.earned if career else []
        self._unlocked = (
            [one for one in self._career.earned if one not in before] if self._career else []
        )
        self._age = _COUNTING * host.look.calm
        self._replay_buttons = ReplayButtons(host, replay)
        self._fireworks = Fireworks(colours.BLUE, calm=host.look.calm or not self._raid.won)

    def build(self, area: Rect) -> Sequence[Widget]:
        raid = self._raid
        colour = colours.GOLD if raid.won else colours.RED
        title = wording.verdict(raid).upper()
        seed = f". Seed {raid.settings.seed}" * (raid.settings.kind is RunKind.RUN)
        widgets, room = sheet(area, 880, 520, title, caption(raid.settings) + seed, colour)
        row = self._buttons(cut_bottom(room, 46, 14))
        right = cut_right(room, 470, 24)
        widgets.append(Drawing(cut_top(room, 216, 6), self._moments.draw))
        words = self._last_words()
        widgets.append(note(cut_top(room, 22, 8), words, 15, centred=True))
        widgets.append(Drawing(cut_top(room, 88, 6), self._draw_points))
        if self._earned:
            words = "Type your initials, or turn the wheels."
            widgets.append(note(cut_top(room, 20, 2), words, 14, centred=True))
            place = room.inflate(-170, 0)
            widgets.append(score_table.initials(place, self.host, self._scores, self._earned))
        tabs = Segments(cut_top(right, 34, 10), "page", _PAGES, lambda: self._page, self._turn_to)
        if self._page == _PAGES[0]:
            widgets += self._summary(right)
        else:
            widgets += score_table.rows(right, self._table, new=self._earned)
        return [*widgets, *row, tabs]

    def draw_backdrop(self, canvas: Canvas) -> None:
        super().draw_backdrop(canvas)
        self._fireworks.draw(canvas, canvas.rect)

    def key(self, press: Press) -> None:
        if press.activates and isinstance(self.form.focus, Initials):
            self._fly_again()
        else:
            super().key(press)

    def key_bar(self) -> Sequence[Intent]:
        if self.form.focus is self.form.home:
            return legend("Enter", "Fly again"), controls.FOCUS, controls.BACK.relabelled("Leave")
        return controls.CHOOSE, controls.CONFIRM, controls.BACK.relabelled("Leave")

    def back(self) -> None:
        self.host.pop()
        self.host.pop()

    def update(self, elapsed: float) -> bool:
        self._age += elapsed
        self._moments.update(elapsed)
        self._fireworks.update(elapsed)
        return True

    def _buttons(self, row: Rect) -> list[Widget]:
        """Copying the daily's line, or changing the ship, is offered only where it can be done."""
        extra: Choices = {}
        if self._raid.settings.twist:
            extra = {"Copy to share": self._share}
        elif self._career and (len(self._career.ships) > 1 or self._career.threat):
            extra = {"Hangar": lambda: self.host.push(HangarScreen(self.host))}
        again, *between, watch, save, leave = columns(row, 4 + len(extra), 10)
        return [
            Button(again, "again", "Fly again", self._fly_again, primary=True),
            *buttons(between, extra),
            *self._replay_buttons.build(watch, save),
            Button(leave, "leave", "Leave", self.back),
        ]

    def _last_words(self) -> str:
        if self._raid.won:
            return f"{wording.wave_name(self._raid)} is yours."
        return wording.cause(self._moments.fatal_event)

    def _summary(self, room: Rect) -> list[Widget]:
        raid, widgets = self._raid, list[Widget]()
        key = object()  # What is drawn for this run must not be shown for the next.
        if raid.settings.routed:
            route = partial(route_map.draw_strip, raid=raid)
            widgets.append(Drawing(cut_top(room, 80, 8), route, (key, "route")))
        widgets.append(Drawing(cut_top(room, 50, 8), self._draw_tally, (key, "tally")))
        if raid.score.by_pattern:
            height = 20 * min(_MOST_PATTERNS, len(raid.score.by_pattern))
            widgets.append(heading(cut_top(room, 16, 0), "Cells that your patterns turned"))
            widgets.append(Drawing(cut_top(room, height, 8), self._draw_patterns, (key, "bars")))
        lines = [
            (f"The {raid.rules.ship.name}, with {wording.build(raid) or 'no cards'}.", theme.DIM)
        ]
        if entries := [one for one in self._unlocked if one in GUIDE]:
            lines.append((f"New in the field guide: {', '.join(entries)}.", colours.ICE))
        if prizes := [one for one in self._unlocked if one not in GUIDE]:
            lines.append((f"You have earned: {'. '.join(prizes)}.", theme.GOOD))
        if self._career and (feat := self._career.nearest):
            done = f"{self._career.progress[feat]:,} of {feat.target:,}"
            lines.append(
                (f"Next: {feat.words} ({done}). It earns t{prize(feat)[1:]}.", colours.GOLD)
            )
        return [*widgets, Drawing(room, partial(_draw_lines, lines), (key, "lines"))]

    def _turn_to(self, page: str) -> None:
        self._page = page
        self.rebuild()

    def _share(self) -> None:
        line = wording.daily_line(self._raid)
        copied = clipboard.put(line)
        self.host.say(
            f"Copied: {line}" if copied else f"There is no clipboard. The line is: {line}"
        )

    def _fly_again(self) -> None:
        self.host.pop()
        self._again()

    def _table(self) -> list[HighScore]:
        """With the new score, even if that could not be stored yet."""
        rows = self._scores.table(self._key) if self._ranked else []
        new = [replace(self._earned, initials=self.host.settings.initials)] if self._earned else []
        return self._scores.kept([*rows, *new])

    def _draw_points(self, canvas: Canvas, rect: Rect) -> None:
        raid, earned, table = self._raid, self._earned, self._table()
        points = round(raid.score.points * min(1, self._age / _COUNTING))
        canvas.text(
            f"{points:,}", (rect.centerx, rect.top + 28), 60, colours.WHITE, "center", bold=True
        )
        at = rect.centerx, rect.bottom - 14
        if raid.settings.kind is RunKind.MISSION and earned:
            level = raid.stage.level
            medals.draw_medal(canvas, (rect.left + 50, at[1]), earned.medal(level))
            canvas.text(wording.medals(script_of(level)), (rect.left + 94, at[1]), 15, theme.DIM)
        elif raid.settings.kind is RunKind.MISSION and not raid.won:
            canvas.text("Only a win earns a medal and a place.", at, 17, theme.DIM, "center")
        elif earned and earned.points == table[0].points:
            canvas.text("NEW BEST", at, 20, colours.GOLD, "center", bold=True)
        elif table and (short := table[0].points - raid.score.points) > 0:
            canvas.text(f"{short:,} short of the best", at, 17, theme.DIM, "center")

    def _draw_tally(self, canvas: Canvas, rect: Rect) -> None:
        score = self._raid.score
        tally = {
            "Stop" if self._raid.settings.routed else "Wave": f"{self._raid.wave + 1}",
            "Time": clock(self._raid.tick // SECOND),
            "Ships lost": f"{score.lost}",
            "Turned by Life": f"{score.by_life / max(1, score.turned):.0%}",
        }
        for (label, value), place in zip(tally.items(), columns(rect, len(tally)), strict=True):
            canvas.box(place, theme.PANEL)
            canvas.text(value, place.move(0, -8).center, 22, anchor="center", bold=True)
            canvas.text(label, place.move(0, 14).center, theme.SMALL, theme.DIM, "center")

    def _draw_patterns(self, canvas: Canvas, rect: Rect) -> None:
        """The cells that each of the best patterns turned."""
        best, room = Counter(self._raid.score.by_pattern).most_common(_MOST_PATTERNS), rect.copy()
        for name, cells in best:
            row = cut_top(room, 20, 0)
            canvas.text(name, cut_left(row, 116).midleft, 14, width=116)
            canvas.text(f"{cells:,}", cut_right(row, 56).midright, 14, anchor="midright")
            draw_gauge(canvas, row.inflate(0, -12), cells / best[0][1], colours.BLUE)


def _draw_lines(lines: Sequence[tuple[str, theme.Colour]], canvas: Canvas, rect: Rect) -> None:
    """They are laid out from the bottom, so that the first is the one to be cut short."""
    room = rect.copy()
    for number, (text, colour) in reversed([*enumerate(lines)]):
        height = line_height(14) * len(canvas.wrap(text, room.width, 14))
        place = (
            cut_bottom(room, min(height, room.height - 2 * line_height(14)), 6) if number else room
        )
        canvas.paragraph(text, place, 14, colour)


def caption(plan: RunSettings) -> str:
    threat = f", threat {plan.threat}" * bool(plan.threat)
    return f"{plan.title}, {plan.difficulty}{threat}" + ", two players" * (plan.players > 1)
