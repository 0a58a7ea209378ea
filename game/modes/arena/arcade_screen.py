"""The arcade run's own screen. It stays under the matches of a run, and keeps the score."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.engine import BadInput
from game.modes.arena import GAME, lesson, route_view, saves
from game.modes.arena.match_screen import ArenaScreen
from game.modes.arena.rack_screen import RackScreen
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.route import PLAYER, Run, Stop
from game.modes.arena.rules.rule_sets import HILLS, SECOND
from game.modes.arena.saves import ArcadeScores, SavedRun, SuspendedMatch
from game.modes.arena.scores_screens import InitialsScreen, ScoresScreen
from game.parts.dialogs import Choices, MenuScreen, wait
from game.parts.match.faces import draw_face
from game.parts.match.labels import MatchLabels
from game.parts.match.result import ResultScreen
from game.parts.screen import Host, Screen, fresh_seed, page_header, reporting
from game.play.match import MatchSettings
from game.session.replay import Replay, new_session
from game.session.session import Session
from game.storage.settings import HUMAN
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.layout import centred, columns, cut_bottom, cut_right
from game.ui.widget import Drawing, Widget

_SAVE_EVERY = 10 * SECOND


class ArcadeScreen(Screen):
    help_page = "arena"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._open_run()

    @property
    def run(self) -> Run:
        return self._saved.run

    @property
    def choices(self) -> list[Stop]:
        stops, match = self.run.choices(saves.route_of(self.run.seed)), self._saved.match
        return [stop for stop in stops if not match or stop.row == match.row]

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = "Choose your road to the Master. A defeat costs a life."
        if self._saved.match:
            goal = "Your match waits where you left it."
        header = page_header(area, "Arcade run", goal, self.host.pop)
        standing = Drawing(Rect(area.right - 300, 12, 300, 64), self._draw_standing)
        acts = {
            "Your stamps": lambda: self.host.push(RackScreen(self.host)),
            "High scores": lambda: self.host.push(ScoresScreen(self.host)),
        }
        if self.run.played or self._saved.match:
            acts["End the run"] = self._ask_to_end
        row = columns(centred(cut_bottom(area, 44, 12), 170 * len(acts), 40), len(acts), 10)
        buttons = [
            Button(rect, act[0].lower(), *act) for rect, act in zip(row, acts.items(), strict=True)
        ]
        stops = route_view.build(area, self.run, self.choices, self._choose)
        return [*stops, *buttons, standing, *header]

    def on_uncovered(self) -> None:
        self.rebuild()  # A match may have been played.

    def close(self) -> None:
        if self.run.over:
            self._keep(self._saved)  # The disk may have had no room at first.
        self._save_match()

    def _open_run(self) -> None:
        """The run that waits, or else a new one."""
        waiting = saves.latest(self.host.settings.initials)
        self._file, self._saved = waiting or (saves.new_file(), SavedRun(Run(fresh_seed())))
        self._playing: Session[Arena] | None = None

    def _choose(self, stop: Stop) -> None:
        if match := self._saved.match:
            work, then = partial(self._resumed, match), partial(self._play, stop, match.opponent)
            wait(self.host, "Going on", "The match that you left", work, then)
        else:
            _, opponent = lesson.held_back(self.host.settings, (HUMAN, self.run.opponent(stop)))
            settings = MatchSettings(saves.maps()[stop.map], self.run.match_seed, HILLS)
            self._play(stop, opponent, new_session(GAME, settings, (None, opponent)))

    def _resumed(self, match: SuspendedMatch) -> Session[Arena]:
        try:
            return match.resumed()
        except BadInput as error:  # The rest of the run is whole, so only this match starts again.
            self._saved = self._saved._replace(match=None)
            raise BadInput(f"The match in {self._file.path.name} starts again: {error}") from None

    def _play(self, stop: Stop, opponent: str, session: Session[Arena]) -> None:
        self._playing, run = session, self.run
        labels = MatchLabels.of((HUMAN, stop.bot))
        labels = replace(
            labels,
            conclude=lambda _: self._show_result(stop, run, session, labels),
            caption=f"x{stop.multiplier} · {_lives(run)}",
            running_score=partial(run.score_in, stop),
            menu={"End the run": self._ask_to_end},
        )
        match = SuspendedMatch(stop.row, opponent, Replay.of(session, labels.players))
        self._keep(self._saved._replace(match=match))
        session.on_step.append(self._save_now_and_then)
        session.on_end.append(partial(self._count_match, stop, session, labels))
        self.host.push(ArenaScreen(self.host, session, labels))

    def _save_now_and_then(self, before: Arena, match: Arena) -> None:
        if match.tick % _SAVE_EVERY == 0:
            self._save_match()

    def _save_match(self) -> None:
        if self._playing and (match := self._saved.match):
            replay = Replay.of(self._playing, match.replay.players)
            self._keep(self._saved._replace(match=match._replace(replay=replay)))

    def _count_match(self, stop: Stop, session: Session[Arena], labels: MatchLabels) -> None:
        self._playing = None
        run, replay = self.run.after(stop, session.state), Replay.of(session, labels.players)
        self._keep(SavedRun(run, last_match=replay))

    def _show_result(
        self, stop: Stop, before: Run, session: Session[Arena], labels: MatchLabels
    ) -> None:
        run = self.run
        note = f"Score {run.score:,} (+{run.score - before.score:,}), with {_lives(run)} left."
        if run.over:
            note = f"The route is yours! {note}" if run.cleared else f"Game over. {note}"
        elif run.won > before.won and stop.bonus:
            note = f"{stop.bonus}! {note}"
        choices: Choices = (
            {"Finish": self._finish} if run.over else {"On to the route": lambda: None}
        )
        self.host.push(ResultScreen(self.host, session, labels, note, choices))

    def _keep(self, saved: SavedRun) -> None:
        self._saved = saved
        with reporting(self.host):
            saves.store(self._file, saved, self.host.settings.initials)

    def _ask_to_end(self) -> None:
        choices: Choices = {"Play on": lambda: None, "End it": self._end}
        self.host.push(MenuScreen(self.host, "End the run?", "The score so far counts.", choices))

    def _end(self) -> None:
        score = self.run.score
        if self._playing:
            score, self._playing = self.run.score_in(self.choices[0], self._playing.state), None
            self.host.pop()
        self._keep(self._saved._replace(run=self.run._replace(lives=0, score=score), match=None))
        self._finish()

    def _finish(self) -> None:
        row = self._saved.score(self.host.settings.initials)

        def show_scores() -> None:
            self._keep(self._saved)
            self._open_run()
            self.rebuild()
            self.host.push(ScoresScreen(self.host, row))

        if ArcadeScores().admits(row):
            self.host.push(InitialsScreen(self.host, row, show_scores))
        else:
            show_scores()

    def _draw_standing(self, canvas: Canvas, rect: Rect) -> None:
        room = rect.copy()
        lives = cut_right(room, 92, 14)
        draw_face(canvas, Rect(lives.topleft, (44, lives.height)), HUMAN, PLAYER.team.colour)
        canvas.text(f"x{self.run.lives}", lives.midright, 30, anchor="midright", bold=True)
        canvas.text(f"{self.run.score:,}", room.midright, 42, theme.FOCUS, "midright", bold=True)


def _lives(run: Run) -> str:
    return "1 life" if run.lives == 1 else f"{run.lives} lives"
