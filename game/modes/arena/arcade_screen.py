"""The arcade run's screens: its route, which stays under the matches, and its high scores."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain, product

import pygame
from pygame import Rect

from game.engine import BadInput
from game.modes.arena import GAME, lesson, saves
from game.modes.arena.match_screen import ArenaScreen, chart
from game.modes.arena.rack import RackScreen
from game.modes.arena.rules.arena import Arena, with_homes
from game.modes.arena.rules.route import LEGS, RouteStop, Run
from game.modes.arena.rules.rule_sets import HILLS, SECOND
from game.modes.arena.saves import (
    ArcadeScore,
    ArcadeScores,
    ClassicScores,
    SavedRun,
    SuspendedMatch,
)
from game.rules.match import MatchSettings
from game.screens.dialogs import Choices, MenuScreen, wait
from game.screens.gallery import Thumbnail
from game.screens.match.faces import Mood, draw_face
from game.screens.match.labels import MatchLabels
from game.screens.match.result import ResultScreen
from game.screens.score_table import InitialsScreen, ScoresScreen
from game.screens.screen import Host, Screen, fresh_seed, page_header, reporting
from game.session.replay import Replay, new_session
from game.session.session import Session
from game.storage.scores import ScoreFile
from game.storage.settings import HUMAN
from game.ui import theme
from game.ui.buttons import Button, Card
from game.ui.canvas import Canvas
from game.ui.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top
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
    def choices(self) -> list[RouteStop]:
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
            "High scores": lambda: self.host.push(scores_screen(self.host)),
        }
        if self.run.played or self._saved.match:
            acts["End the run"] = self._ask_to_end
        row = columns(centred(cut_bottom(area, 44, 12), 170 * len(acts), 40), len(acts), 10)
        buttons = [
            Button(rect, act[0].lower(), *act) for rect, act in zip(row, acts.items(), strict=True)
        ]
        stops = _route_map(area, self.run, self.choices, self._choose)
        return [*stops, *buttons, standing, *header]

    def on_uncovered(self) -> None:
        self.rebuild()  # A match may have been played.

    def close(self) -> None:
        if self.run.over:
            self._keep(self._saved)  # The disk may have had no room at first.
        self._save_match()

    def _open_run(self) -> None:
        """Open the saved run, or else start a new one."""
        waiting = saves.latest(self.host.settings.initials)
        self._file, self._saved = waiting or (saves.new_file(), SavedRun(Run(fresh_seed())))
        self._playing: Session[Arena] | None = None

    def _choose(self, stop: RouteStop) -> None:
        if match := self._saved.match:
            work, then = partial(self._resumed, match), partial(self._play, stop, match.opponent)
            wait(self.host, "Going on", "The match that you left", work, then)
        else:
            _, opponent = lesson.delayed_for_lesson(
                self.host.settings, (HUMAN, self.run.opponent(stop))
            )
            settings = MatchSettings(saves.maps()[stop.map], self.run.match_seed, HILLS)
            self._play(stop, opponent, new_session(GAME, settings, self.run.seated(None, opponent)))

    def _resumed(self, match: SuspendedMatch) -> Session[Arena]:
        try:
            return match.resumed(self.run)
        except BadInput as error:  # The rest of the run is whole, so only this match starts again.
            self._saved = self._saved._replace(match=None)
            raise BadInput(f"The match in {self._file.path.name} starts again: {error}") from None

    def _play(self, stop: RouteStop, opponent: str, session: Session[Arena]) -> None:
        self._playing, run = session, self.run
        labels = MatchLabels.of(run.seated(HUMAN, stop.bot))
        labels = replace(
            labels,
            conclude=lambda _: self._show_result(stop, run, session, labels),
            caption=f"x{stop.multiplier} · {_lives(run)}",
            running_score=lambda match: run.score_in(stop, match.score),
            kept=True,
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

    def _count_match(self, stop: RouteStop, session: Session[Arena], labels: MatchLabels) -> None:
        self._playing = None
        run, replay = self.run.after(stop, session.state), Replay.of(session, labels.players)
        self._keep(SavedRun(run, last_match=replay))

    def _show_result(
        self, stop: RouteStop, before: Run, session: Session[Arena], labels: MatchLabels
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
        self.host.push(
            ResultScreen(self.host, session, labels, note, choices, chart(session.state))
        )

    def _keep(self, saved: SavedRun) -> None:
        self._saved = saved
        with reporting(self.host):
            saves.store(self._file, saved, self.host.settings.initials)

    def _ask_to_end(self) -> None:
        choices: Choices = {"Play on": lambda: None, "End it": self._end}
        self.host.push(MenuScreen(self.host, "End the run?", "The score so far counts.", choices))

    def _end(self) -> None:
        if self._playing:
            self._save_match()
            self._playing = None
            self.host.pop()
        score, match = self.run.score, self._saved.match
        if match and match.replay.result.scores:  # Format 1 did not store them.
            score = self.run.score_in(self.choices[0], match.replay.result.scores)
        self._keep(self._saved._replace(run=self.run._replace(lives=0, score=score), match=None))
        self._finish()

    def _finish(self) -> None:
        row = self._saved.score(self.host.settings.initials)

        def show_scores() -> None:
            self._keep(self._saved)
            self._open_run()
            self.rebuild()
            self.host.push(scores_screen(self.host, row))

        if ArcadeScores().admits(row):
            self.host.push(InitialsScreen(self.host, ArcadeScores(), row, show_scores))
        else:
            show_scores()

    def _draw_standing(self, canvas: Canvas, rect: Rect) -> None:
        room = rect.copy()
        lives = cut_right(room, 92, 14)
        draw_face(canvas, Rect(lives.topleft, (44, lives.height)), HUMAN, self.run.side.team.colour)
        canvas.text(f"x{self.run.lives}", lives.midright, 30, anchor="midright", bold=True)
        canvas.text(f"{self.run.score:,}", room.midright, 42, theme.FOCUS, "midright", bold=True)


def _lives(run: Run) -> str:
    return "1 life" if run.lives == 1 else f"{run.lives} lives"


def _route_map(
    area: Rect, run: Run, choices: Sequence[RouteStop], play: Callable[[RouteStop], None]
) -> list[Widget]:
    legs, lanes = saves.route_of(run.seed), columns(area, LEGS, area.width // 28)
    height = min(190, (area.height - 24) // 3)
    places = {
        stop: centred(lanes[stop.leg], lanes[stop.leg].width, height + 90 * stop.final).move(
            0, round(stop.height * (height + 12))
        )
        for stop in chain(*legs)
    }
    taken = [leg[row] for leg, row in zip(legs, run.path, strict=False)]
    ahead = list(choices)
    for stop in places:
        if stop not in ahead and any(one.leads_to(stop) for one in ahead):
            ahead.append(stop)

    def draw_roads(canvas: Canvas, rect: Rect) -> None:
        for start, end in product(places, places):
            if start.leads_to(end):
                trodden = start in taken and end in (*taken, *choices)
                colour = theme.FOCUS if trodden else theme.FAINT if start in ahead else theme.PANEL
                ends = canvas.pixels(places[start]).midright, canvas.pixels(places[end]).midleft
                pygame.draw.line(canvas.surface, colour, *ends, max(1, canvas.px(3 + trodden)))

    def draw_other(stop: RouteStop, canvas: Canvas, rect: Rect) -> None:
        canvas.box(rect, theme.WELL, _outcome(run, stop)[1] if stop in taken else theme.LINE)
        _draw_stop(run, stop, canvas, rect)
        if stop not in taken:
            canvas.fade(rect, 0.25 if stop in ahead else 0.8)

    widgets: list[Widget] = [Drawing(area, draw_roads)]
    for stop, rect in places.items():
        if stop in choices:
            draw = partial(_draw_stop, run, stop)
            widgets.append(
                Card(rect, f"stop {stop.row + 1}", partial(play, stop), draw, lambda: True)
            )
        else:
            widgets.append(Drawing(rect, partial(draw_other, stop)))
    return widgets


def _draw_stop(run: Run, stop: RouteStop, canvas: Canvas, rect: Rect) -> None:
    room, colour = rect.inflate(-16, -14), run.side.rival.team.colour
    if stop.final:
        draw_face(canvas, cut_top(room, 96), stop.bot, colour, Mood.HAPPY)
    top = cut_top(room, 44, 4)
    if not stop.final:
        draw_face(canvas, cut_left(top, 42, 8), stop.bot, colour)
    canvas.text(stop.bot.title(), top.move(0, -10).midleft, 17, bold=True)
    canvas.text(
        saves.maps()[stop.map].name, top.move(0, 11).midleft, 13, theme.DIM, width=top.width
    )
    note, ink = str(stop.bonus) or "No bonus", theme.GOOD if stop.bonus else theme.DIM
    if stop.final:
        note = f"The final, {run.head_start} s head start" if run.head_start else "The final"
    elif run.path[stop.leg : stop.leg + 1] == (stop.row,):
        note, ink = _outcome(run, stop)
    foot = cut_bottom(room, 18, 4)
    canvas.text(note, foot.center, 13, ink, "center", width=rect.width)
    canvas.text(
        f"x{stop.multiplier}", cut_right(room, 42).center, 28, theme.FOCUS, "center", bold=True
    )
    _thumbnail(stop.map).draw(canvas, room)


def _outcome(run: Run, stop: RouteStop) -> tuple[str, theme.Colour]:
    return ("Not won", theme.BAD) if stop.leg in run.missed else ("Won", theme.GOOD)


@cache
def _thumbnail(place: int) -> Thumbnail:
    return Thumbnail(lambda: with_homes(Arena.start(saves.maps()[place], seed=1)))


def scores_screen(host: Host, new: ArcadeScore | None = None) -> ScoresScreen:
    """It also shows any scores from the classic run."""
    files: dict[str, ScoreFile[ArcadeScore]] = {
        "The route": ArcadeScores(),
        "The classic run": ClassicScores(),
    }
    return ScoresScreen(host, files, new)
