"""The ladder's screen, which stays under its matches."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.engine import BadInput
from game.modes.dogfight import ladder
from game.modes.dogfight.contract import GAME
from game.modes.dogfight.ladder import PLAYER, Ladder, LadderScore, LadderScores
from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.screens.match import DogfightScreen
from game.modes.dogfight.screens.result import result_screen
from game.screens.dialogs import Choices, MenuScreen, buttons, wait
from game.screens.flight import controls
from game.screens.gallery import Thumbnail
from game.screens.match.faces import Mood, draw_bots, draw_face
from game.screens.match.labels import MatchLabels
from game.screens.menu_info import Record
from game.screens.score_table import InitialsScreen, ScoresScreen
from game.screens.screen import Host, Screen, fresh_seed, page_header, reporting
from game.session.bot import BOTS
from game.session.replay import Replay, new_session
from game.session.session import Session
from game.storage.settings import HUMAN
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.layout import centred, columns, cut_bottom, cut_top
from game.ui.widget import Drawing, Widget

_RUNG_HEIGHT = 290


class LadderScreen(Screen):
    help_page = GAME.id

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._open()

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = "Beat each bot in turn. A defeat costs a life, and a higher rung multiplies a win."
        if self.ladder.match:
            goal = "Your match waits where you left it."
        header = page_header(area, "The ladder", goal, self.host.pop)
        acts: Choices = {"High scores": partial(self._show_scores, None)}
        if self.ladder.match or self.ladder.last_match:
            acts = {**acts, "End the climb": self._ask_to_end}
        row = columns(centred(cut_bottom(area, 44, 12), 170 * len(acts), 40), len(acts), 10)
        rise, rungs = (area.height - _RUNG_HEIGHT) // (len(BOTS) - 1), list[Widget]()
        for rung, lane in enumerate(columns(area, len(BOTS), 14)):
            rect = cut_bottom(lane, _RUNG_HEIGHT).move(0, -rise * rung)
            draw = partial(self._draw_rung, rung, Thumbnail(self.ladder.map(rung).board))
            is_next = rung == self.ladder.beaten and not self.ladder.over
            rungs.append(
                Card(rect, BOTS[rung], self._play, draw, lambda: True)
                if is_next
                else Drawing(rect, draw)
            )
        standing = Drawing(Rect(area.topleft, (300, 100)), self._draw_standing)
        return [*rungs, *buttons(row, acts), standing, *header]

    def on_uncovered(self) -> None:
        self._save_match()
        self.rebuild()

    def close(self) -> None:
        if self.ladder.over:
            self._keep(self.ladder)  # The disk may have had no room at first.
        self._save_match()

    def _open(self) -> None:
        waiting = ladder.latest(self.host.settings.initials)
        self._file, self.ladder = waiting or (ladder.new_file(), Ladder(fresh_seed()))
        self._playing: Session[Dogfight] | None = None

    def _play(self) -> None:
        if match := self.ladder.match:
            wait(
                self.host,
                "Going on",
                "The match that you left",
                partial(self._resumed, match),
                self._fly,
            )
        else:
            self._fly(new_session(GAME, self.ladder.settings))

    def _resumed(self, match: Replay) -> Session[Dogfight]:
        try:
            return match.resumed()
        except (
            BadInput
        ) as error:  # The rest of the ladder is whole, so only this match starts again.
            self.ladder = self.ladder._replace(match=None)
            raise BadInput(f"The match in {self._file.path.name} starts again: {error}") from None

    def _fly(self, session: Session[Dogfight]) -> None:
        self._playing, before = session, self.ladder
        session.attach(GAME.bots(before.bots, session.state))
        labels = replace(
            self._labels,
            conclude=lambda _: self._show_result(before, session, labels),
            caption=f"Rung {before.beaten + 1} · {_lives(before)}",
            kept=True,
            menu={"Back to the ladder": self.host.pop},
        )
        session.on_step.append(self._save_at_each_phase)
        session.on_end.append(partial(self._count_match, session))
        self.host.push(DogfightScreen(self.host, session, labels, {PLAYER: controls.EVERYTHING}))

    @property
    def _labels(self) -> MatchLabels:
        return MatchLabels.of([bot or HUMAN for bot in self.ladder.bots])

    def _save_at_each_phase(self, before: Dogfight, fight: Dogfight) -> None:
        if fight.phase is not before.phase:
            self._save_match()

    def _save_match(self) -> None:
        if self._playing:
            self._keep(self.ladder._replace(match=Replay.of(self._playing, self._labels.players)))

    def _count_match(self, session: Session[Dogfight]) -> None:
        self._playing = None
        self._keep(self.ladder.after(session.state.score, Replay.of(session, self._labels.players)))

    def _show_result(self, before: Ladder, session: Session[Dogfight], labels: MatchLabels) -> None:
        now = self.ladder
        note = f"Score {now.score:,} (+{now.score - before.score:,}), with {_lives(now)} left."
        if now.over:
            note = f"{'The ladder is yours!' if now.lives else 'Game over.'} {note}"
        onward: Choices = {"Next bot" if now.beaten > before.beaten else "Rematch": self._play}
        choices = {"Finish": self._finish} if now.over else {**onward, "The ladder": lambda: None}
        self.host.push(result_screen(self.host, session, labels, choices, note))

    def _keep(self, now: Ladder) -> None:
        self.ladder = now
        with reporting(self.host):
            ladder.store(self._file, now, self.host.settings.initials)

    def _ask_to_end(self) -> None:
        choices: Choices = {"Climb on": lambda: None, "End it": self._end}
        self.host.push(MenuScreen(self.host, "End the climb?", "The score so far counts.", choices))

    def _end(self) -> None:
        self._playing = None
        self._keep(self.ladder._replace(lives=0, match=None))
        self._finish()

    def _finish(self) -> None:
        row, scores = self.ladder.row(self.host.settings.initials), LadderScores()

        def show_scores() -> None:
            self._keep(self.ladder)
            self._open()
            self.rebuild()
            self._show_scores(row)

        if scores.admits(row):
            self.host.push(InitialsScreen(self.host, scores, row, show_scores))
        else:
            show_scores()

    def _show_scores(self, new: LadderScore | None) -> None:
        self.host.push(ScoresScreen(self.host, {"The ladder": LadderScores()}, new))

    def _draw_standing(self, canvas: Canvas, rect: Rect) -> None:
        canvas.text(f"{self.ladder.score:,}", rect.move(0, -16).midleft, 56, theme.FOCUS, bold=True)
        canvas.text(f"{_lives(self.ladder)} left", rect.move(2, 30).midleft, 20, theme.DIM)

    def _draw_rung(self, rung: int, picture: Thumbnail, canvas: Canvas, rect: Rect) -> None:
        beaten, room = rung < self.ladder.beaten, rect.inflate(-20, -20)
        if rung != self.ladder.beaten:
            canvas.box(rect, theme.WELL, theme.GOOD if beaten else theme.LINE)
        mood = Mood.SAD if beaten else Mood(rung == self.ladder.beaten)
        draw_face(canvas, cut_top(room, 92), BOTS[rung], PLAYER.rival.team.colour, mood)
        canvas.text(BOTS[rung].title(), cut_top(room, 26).center, 22, anchor="center", bold=True)
        note = "Beaten" if beaten else f"x{rung + 1} on {self.ladder.map(rung).name}"
        canvas.text(
            note,
            cut_bottom(room, 20).center,
            14,
            theme.GOOD if beaten else theme.DIM,
            "center",
            width=room.width,
        )
        picture.draw(canvas, room)
        if rung > self.ladder.beaten:
            canvas.fade(rect, 0.45)


def _lives(now: Ladder) -> str:
    return "1 life" if now.lives == 1 else f"{now.lives} lives"


def records() -> list[Record]:
    rows, waiting = LadderScores.current().rows, ladder.under_way()
    beaten = max([0, *(row.beaten for row in rows), *(one.beaten for one in waiting)])
    figures = {"Best ladder": f"{max((row.points for row in rows), default=0):,}"}
    figures["Bots beaten"] = f"{beaten} of {len(BOTS)}"
    suggestion = "Go on with the ladder" if waiting else "Climb the ladder"
    draw = partial(draw_bots, BOTS[:beaten])
    share = beaten / len(BOTS)
    return [Record(GAME.title, figures, draw, share, suggestion, lambda h: h.push(LadderScreen(h)))]
