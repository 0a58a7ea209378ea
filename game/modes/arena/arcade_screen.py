"""The arcade run's own screen: the ladder of opponents and the high scores."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from pygame import Rect

from game.engine import Board
from game.formats.level import Level
from game.modes.arena.arcade import HEAD_START, LIVES, OPPONENTS, Run
from game.modes.arena.match_screen import ArenaScreen
from game.modes.arena.rules.arena import Arena, with_homes
from game.modes.arena.scores import KEPT, Score, ScoreFile
from game.parts.dialogs import Choices, MenuScreen
from game.parts.initials import InitialsScreen
from game.parts.levels.gallery import Thumbnail
from game.parts.match import start_match
from game.parts.match.result import ResultScreen
from game.parts.page import page_header
from game.parts.screen import Host, Screen
from game.play.match import AnyMatch
from game.session.session import Session
from game.storage import library
from game.storage.settings import HUMAN
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.layout import centred, columns, cut_top
from game.ui.widget import Drawing, Widget

_ROW = 38
_END_THE_RUN = "End the run?", "The score so far counts."


class ArcadeScreen(Screen):
    """It stays under the matches of a run, and keeps the score."""

    help_page = "arena"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.run: Run | None = None
        self._maps = library.maps("arena")
        self._pictures = [Thumbnail(partial(_pictured, level)) for level in self._maps]
        self._file = ScoreFile()
        self._latest: Score | None = None
        if self._file.problem:
            host.say(self._file.problem, bad=True)

    @property
    def stake(self) -> tuple[str, str] | None:
        return _END_THE_RUN if self.run and not self.run.over else None

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = f"Win {len(OPPONENTS)} Arena matches. Each defeat costs one of {LIVES} lives."
        header = page_header(area, "Arcade run", goal, self.host.pop)
        area = centred(area, min(area.width, 1040), 112 + KEPT * _ROW + 16)
        ladder, table = columns(area, 2, 16)
        start = Rect(ladder.left + 20, ladder.bottom - 72, ladder.width - 40, 52)
        return [
            Drawing(ladder, self._draw_ladder),
            Drawing(table, self._draw_table),
            Button(
                start, "start the run", "Start the run", partial(self._play, Run()), primary=True
            ),
            *header,
        ]

    def close(self) -> None:
        """A run that is walked away from still counts, under the last initials."""
        self._record()

    def _play(self, run: Run) -> None:
        self.run, players = run, (HUMAN, run.opponent)
        labels = replace(
            start_match.labels_for(players),
            conclude=partial(self._conclude, run),
            caption=f"Round {run.won + 1} · {_lives(run)}\nScore {run.score:,}",
            menu={"End the run": self._ask_to_give_up},
        )
        session = start_match.new_match("arena", self._maps[run.won], players)
        self.host.push(ArenaScreen(self.host, session, labels))

    def _conclude(self, before: Run, session: Session[AnyMatch]) -> None:
        run = self.run = before.after(session.state)
        note = f"Score {run.score:,} (+{run.score - before.score:,}), with {_lives(run)} left."
        if run.over:
            note = f"You beat them all! {note}" if run.cleared else f"Game over. {note}"
            choices = {"Finish": self._finish}
        else:
            onward = f"Round {run.won + 1}: {_opponent(run.won)} on {self._maps[run.won].name}"
            label = onward if run.won > before.won else "Try this round again"
            choices = {label: partial(self._play, run), "End the run": self._finish}
        labels = start_match.labels_for((HUMAN, before.opponent))
        self.host.push(ResultScreen(self.host, session, labels, note, choices, escapable=run.over))

    def _ask_to_give_up(self) -> None:
        choices: Choices = {"Play on": lambda: None, "End it": self._give_up}
        self.host.push(MenuScreen(self.host, *_END_THE_RUN, choices))

    def _give_up(self) -> None:
        self.host.pop()
        self._finish()

    def _finish(self) -> None:
        if self.run and self._file.admits(self.run.score):
            self.host.push(InitialsScreen(self.host, self.run.score, self._record))
        else:
            self.run = None

    def _record(self) -> None:
        run, self.run = self.run, None
        if run and self._file.admits(run.score):
            self._latest = Score(self.host.settings.initials, run.score, run.won, str(date.today()))
            if problem := self._file.add(self._latest):
                self.host.say(problem, bad=True)

    def _draw_ladder(self, canvas: Canvas, rect: Rect) -> None:
        room = _plate(canvas, rect, "The rounds")
        for number, bot in enumerate(OPPONENTS):
            row = cut_top(room, _ROW + 4, 2)
            canvas.box(row, theme.PANEL, radius=5)
            canvas.text(str(number + 1), row.move(14, 0).midleft, 17, theme.DIM, bold=True)
            canvas.text(_opponent(number), row.move(42, 0).midleft, 17, bold=True)
            self._pictures[number].draw(
                canvas, Rect(row.left + 130, row.top + 2, 48, row.height - 4)
            )
            canvas.text(self._maps[number].name, row.move(188, 0).midleft)
            if ":" in bot:
                text = f"{HEAD_START} s head start"
                canvas.text(text, row.move(-12, 0).midright, theme.SMALL, theme.DIM, "midright")

    def _draw_table(self, canvas: Canvas, rect: Rect) -> None:
        room = _plate(canvas, rect, "High scores")
        scores = self._file.rows
        for place in range(KEPT):
            row = cut_top(room, _ROW + 5, 0)
            canvas.text(str(place + 1), row.move(24, 0).midleft, 17, theme.DIM, "midright")
            if place >= len(scores):
                canvas.text("---", row.move(42, 0).midleft, 20, theme.FAINT, bold=True)
                continue
            score = scores[place]
            colour = theme.FOCUS if score == self._latest else theme.TEXT
            canvas.text(score.initials, row.move(42, 0).midleft, 20, colour, bold=True, width=66)
            at = row.move(206, 0).midleft
            canvas.text(f"{score.points:,}", at, 20, colour, "midright", bold=True, width=96)
            facts = f"{score.won} won · {score.date}"
            canvas.text(facts, row.midright, theme.SMALL, theme.DIM, "midright", width=150)


def _plate(canvas: Canvas, rect: Rect, title: str) -> Rect:
    canvas.box(rect, theme.WELL, theme.LINE, radius=12)
    room = rect.inflate(-40, -32)
    canvas.text(title, cut_top(room, 34, 8).midleft, theme.LARGE, bold=True)
    return room


def _pictured(level: Level) -> Board:
    return with_homes(Arena.start(level, seed=1))


def _opponent(number: int) -> str:
    return start_match.labels_for((HUMAN, OPPONENTS[number])).names[1]


def _lives(run: Run) -> str:
    return "1 life" if run.lives == 1 else f"{run.lives} lives"
