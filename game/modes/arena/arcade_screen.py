"""The arcade run's own screen. It stays under the matches of a run, and keeps the score."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from pygame import Rect

from game.modes.arena import lesson, route_view, saved_run
from game.modes.arena.match_screen import ArenaScreen
from game.modes.arena.rack_screen import RackScreen
from game.modes.arena.rules.arena import HILLS, Arena
from game.modes.arena.rules.route import PLAYER, Run, Stop
from game.modes.arena.saved_run import Begun
from game.modes.arena.scores import Score, ScoreFile
from game.modes.arena.scores_screen import ScoresScreen
from game.parts.dialogs import Choices, MenuScreen
from game.parts.initials import InitialsScreen
from game.parts.match import start_match
from game.parts.match.faces import draw_face
from game.parts.match.result import ResultScreen
from game.parts.page import page_header
from game.parts.screen import Host, Screen, reporting
from game.parts.seeds import fresh_seed
from game.parts.waiting import wait
from game.play.match import AnyMatch
from game.session.session import Session
from game.storage.settings import HUMAN
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.layout import centred, columns, cut_bottom, cut_right
from game.ui.widget import Drawing, Widget


class ArcadeScreen(Screen):
    help_page = "arena"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.run = Run(fresh_seed())
        self._begun: Begun | None = None
        self._playing: Session[Arena] | None = None
        self._file = ScoreFile()
        if self._file.problem:
            host.say(self._file.problem, bad=True)
        with reporting(host):
            self.run, self._begun = saved_run.load(route_view.route_of) or (self.run, None)

    @property
    def choices(self) -> list[Stop]:
        stops = self.run.choices(route_view.route_of(self.run.seed))
        return [stop for stop in stops if not self._begun or stop.row == self._begun.row]

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = "Choose your road to the Master. A defeat costs a life."
        if self._begun:
            goal = "Your match waits where you left it."
        header = page_header(area, "Arcade run", goal, self.host.pop)
        standing = Drawing(Rect(area.right - 300, 12, 300, 64), self._draw_standing)
        acts = {
            "Your stamps": lambda: self.host.push(RackScreen(self.host)),
            "High scores": lambda: self.host.push(ScoresScreen(self.host, self._file)),
        }
        if self.run.played or self._begun:
            acts["End the run"] = self._ask_to_end
        row = columns(centred(cut_bottom(area, 44, 12), 170 * len(acts), 40), len(acts), 10)
        buttons = [
            Button(rect, act[0].lower(), *act) for rect, act in zip(row, acts.items(), strict=True)
        ]
        stops = route_view.build(area, self.run, self.choices, self._choose)
        return [*stops, *buttons, standing, *header]

    def close(self) -> None:
        """A run that has ended counts, under the last initials. Any other waits."""
        if self.run.over:
            self._record()
        elif self._playing and self._begun:
            match, inputs = self._playing.state, tuple(self._playing.inputs)
            self._keep(self.run, self._begun._replace(tick=match.tick, inputs=inputs))

    def _choose(self, stop: Stop) -> None:
        if begun := self._begun:
            work, then = partial(self._taken_up, stop, begun), partial(self._play, stop)
            wait(self.host, "Going on", "The match that you left", work, then)
        else:
            _, opponent = lesson.held_back(self.host.settings, (HUMAN, self.run.opponent(stop)))
            self._keep(self.run, begun := Begun(stop.row, opponent))
            self._play(stop, self._taken_up(stop, begun))

    def _taken_up(self, stop: Stop, begun: Begun) -> Session[Arena]:
        level, players = route_view.maps()[stop.map], (HUMAN, begun.opponent)
        session = start_match.new_match("arena", level, players, self.run.match_seed, HILLS)
        for one in begun.inputs:
            session.submit(one)
        while session.state.tick < begun.tick and not session.state.over:
            session.advance()
        return session

    def _play(self, stop: Stop, session: Session[Arena]) -> None:
        self._playing, run = session, self.run
        labels = replace(
            start_match.labels_for((HUMAN, stop.bot)),
            conclude=partial(self._conclude, stop),
            caption=f"x{stop.multiplier} · {_lives(run)}",
            running_score=partial(run.score_in, stop),
            menu={"End the run": self._ask_to_end},
        )
        self.host.push(ArenaScreen(self.host, session, labels))

    def _conclude(self, stop: Stop, session: Session[AnyMatch]) -> None:
        before, run = self.run, self.run.after(stop, session.state)
        self._playing = None
        self._keep(run)
        note = f"Score {run.score:,} (+{run.score - before.score:,}), with {_lives(run)} left."
        if run.over:
            note = f"The route is yours! {note}" if run.cleared else f"Game over. {note}"
        elif run.won > before.won and stop.bonus:
            note = f"{stop.bonus}! {note}"
        choices: Choices = (
            {"Finish": self._finish} if run.over else {"On to the route": lambda: None}
        )
        labels = start_match.labels_for((HUMAN, stop.bot))
        self.host.push(ResultScreen(self.host, session, labels, note, choices))

    def _keep(self, run: Run, begun: Begun | None = None) -> None:
        self.run, self._begun = run, begun
        with reporting(self.host):
            if run.over:
                saved_run.forget()
            else:
                saved_run.save(run, begun)
        self.rebuild()

    def _ask_to_end(self) -> None:
        choices: Choices = {"Play on": lambda: None, "End it": self._end}
        self.host.push(MenuScreen(self.host, "End the run?", "The score so far counts.", choices))

    def _end(self) -> None:
        score = self.run.score
        if self._playing:
            score, self._playing = self.run.score_in(self.choices[0], self._playing.state), None
            self.host.pop()
        self._keep(self.run._replace(lives=0, score=score))
        self._finish()

    def _finish(self) -> None:
        if self._file.admits(self.run.score):
            self.host.push(InitialsScreen(self.host, self.run.score, self._show_scores))
        else:
            self._show_scores()

    def _show_scores(self) -> None:
        self.host.push(ScoresScreen(self.host, self._file, self._record()))
        self.rebuild()

    def _record(self) -> Score | None:
        run, self.run = self.run, Run(fresh_seed())
        if not self._file.admits(run.score):
            return None
        score = Score(self.host.settings.initials, run.score, run.won, str(date.today()))
        if problem := self._file.add(score):
            self.host.say(problem, bad=True)
        return score

    def _draw_standing(self, canvas: Canvas, rect: Rect) -> None:
        room = rect.copy()
        lives = cut_right(room, 92, 14)
        draw_face(canvas, Rect(lives.topleft, (44, lives.height)), HUMAN, PLAYER.team.colour)
        canvas.text(f"x{self.run.lives}", lives.midright, 30, anchor="midright", bold=True)
        canvas.text(f"{self.run.score:,}", room.midright, 42, theme.FOCUS, "midright", bold=True)


def _lives(run: Run) -> str:
    return "1 life" if run.lives == 1 else f"{run.lives} lives"
