"""The end of a run: its score, its place in the table, and one press to fly again."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from pygame import Rect

from game.flight.geometry import SECOND
from game.modes.raid import wording
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import script_of
from game.modes.raid.rules.settings import RunKind, RunSettings
from game.modes.raid.scores import HighScore, RaidScores, Table
from game.modes.raid.view import medals
from game.screens import controls, score_table
from game.screens.dialogs import sheet
from game.screens.flight import colours
from game.screens.readouts import clock
from game.screens.replay import ReplayButtons
from game.screens.screen import Host, Screen
from game.session.replay import Replay
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.initials import Initials
from game.ui.intents import Intent, Press, legend
from game.ui.layout import columns, cut_bottom, cut_grid, cut_right, cut_top
from game.ui.widget import Drawing, Widget, note

_COUNTING = 0.8
"""The seconds that the score takes to run up."""


class EndingScreen(Screen):
    is_overlay = True

    def __init__(
        self, host: Host, session: Session[Raid], again: Callable[[], None], *, ranked: bool
    ) -> None:
        """The run's score has been entered already, if it is `ranked` and makes its table."""
        super().__init__(host)
        self._raid, self._again, replay = session.state, again, Replay.of(session)
        self._scores, self._ranked = RaidScores(), ranked
        self._key = Table.of(replay.settings)
        row = HighScore.of(replay, host.settings.initials) if ranked else None
        self._earned = row if row and self._scores.admits(row) else None
        self._age = _COUNTING * host.look.calm
        self._replay_buttons = ReplayButtons(host, replay)

    def build(self, area: Rect) -> Sequence[Widget]:
        raid = self._raid
        colour = colours.GOLD if raid.won else colours.RED
        widgets, room = sheet(
            area, 840, 440, wording.verdict(raid).upper(), caption(raid.settings), colour
        )
        again, watch, save, leave = columns(cut_bottom(room, 46, 18), 4, 10)
        widgets += score_table.rows(cut_right(room, 420, 28), self._table, new=self._earned)
        widgets.append(Drawing(cut_top(room, 92, 8), self._draw_points))
        widgets.append(Drawing(cut_top(room, 112, 14), self._draw_tally))
        if self._earned:
            widgets.append(
                note(cut_top(room, 22), "Type your initials, or turn the wheels.", 14, centred=True)
            )
            place = room.inflate(-130, 0)
            widgets.append(score_table.initials(place, self.host, self._scores, self._earned))
        return [
            *widgets,
            Button(again, "again", "Fly again", self._fly_again, primary=True),
            *self._replay_buttons.build(watch, save),
            Button(leave, "leave", "Leave", self.back),
        ]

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
        counting, self._age = self._age < _COUNTING, self._age + elapsed
        return counting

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
            "Wave": f"{self._raid.wave + 1}",
            "Time": clock(self._raid.tick // SECOND),
            "Ships lost": f"{score.lost}",
            "Blue harvested": f"{score.harvested:,}",
            "Turned whole": f"{score.wholes:,}",
            "Near misses": f"{score.grazes:,}",
        }
        for (label, value), place in zip(
            tally.items(), cut_grid(rect.copy(), 6, 3, 53), strict=True
        ):
            canvas.box(place, theme.PANEL)
            canvas.text(value, place.move(0, -8).center, 22, anchor="center", bold=True)
            canvas.text(label, place.move(0, 15).center, theme.SMALL, theme.DIM, "center")


def caption(plan: RunSettings) -> str:
    return f"{plan.title}, {plan.difficulty}" + ", two players" * (plan.players > 1)
