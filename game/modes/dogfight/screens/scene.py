"""A match on screen, whoever is flying: the field, the scores, the sounds and the highlights."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from game.flight.geometry import SECOND
from game.modes.dogfight.content import CURRENT_RULES
from game.modes.dogfight.contract import GAME
from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.rules.state import DogfightSettings, Downed, Phase
from game.modes.dogfight.view import announcements, scoreboard
from game.modes.dogfight.view.highlights import Highlights
from game.modes.dogfight.view.scenery import DogfightScenery
from game.screens.flight import colours, ghost
from game.screens.flight.demo import Demo
from game.screens.flight.field_view import FieldView
from game.screens.flight.sheet import Sheet
from game.screens.flight.slow_motion import SlowMotion
from game.screens.flight.strip import STRIP_HEIGHT, Strip
from game.screens.match.labels import MatchLabels
from game.screens.screen import Host, fresh_seed
from game.session.bot import BOTS
from game.session.replay import new_session
from game.session.session import Session
from game.storage import library
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import cut_top
from game.ui.widget import Drawing, Widget
from game.view.music import Music

_FREEZE, _LINGER = 0.1, 0.4
"""The seconds for which time stands still after a down, and a highlight's last picture stays."""
_COUNTED = 5


class Scene:
    def __init__(
        self,
        host: Host,
        session: Session[Dogfight],
        labels: MatchLabels,
        tags: Mapping[int, str] | None = None,
    ) -> None:
        """`tags` name the ships of the people who play here, by seat."""
        self._host, self._session, self._labels, self._tags = host, session, labels, tags or {}
        self._scenery = DogfightScenery(labels.names, tags)
        self.field = FieldView(lambda: session.state, lambda: host.look, self._scenery)
        self.field.ahead, self.field.annotate = lambda: session.ahead, self._annotate
        self.hint: Callable[[Sheet], None] = lambda sheet: None
        self.frozen = 0.0
        """The seconds for which time still stands still."""
        self.highlight: SlowMotion[Dogfight] | None = None
        """It is shown in place of the field, and the match waits for it."""
        self._highlights, self._strip = Highlights(), Strip(self._draw_scores)
        session.waiting = lambda: self.frozen > 0 or self.highlight is not None
        (labels.remote.session if labels.remote else session).on_step.append(
            self._highlights.record
        )
        session.on_step.append(self._follow)
        session.on_seek.append(lambda before: self._begin())
        ghost.prepare(session.state)

    @property
    def music(self) -> Music:
        return announcements.music(self._session.state)

    def build(self, area: Rect) -> list[Widget]:
        strip = cut_top(area, STRIP_HEIGHT, 0).inflate(-32, 0)
        self.field.rect = area
        return [self.field, Drawing(area, self._draw_highlight), Drawing(strip, self._strip.draw)]

    def update(self, elapsed: float) -> bool:
        self.frozen -= elapsed
        if self.highlight:
            self._session.result_delay.renew()
            self.highlight.update(elapsed)
            if self.highlight.overrun > _LINGER:
                self.skip_highlight()
        self._session.update(elapsed, self._host.budget)
        self.field.age(elapsed)
        self._strip.update(elapsed)
        return True

    def skip_highlight(self) -> None:
        self.highlight, self.field.hidden = None, False

    def _begin(self) -> None:
        self._highlights.forget()
        self.skip_highlight()
        self.field.begin()

    def _follow(self, before: Dogfight, fight: Dogfight) -> None:
        self.field.follow(before, fight)
        announcements.sound(before, fight, self._labels.humans, self._host.sound)
        if any(isinstance(event, Downed) for event in fight.events):
            self.frozen = _FREEZE
        if fight.round != before.round:
            self.skip_highlight()
            ghost.prepare(fight)
        elif before.phase is Phase.ENDED and fight.phase is not Phase.ENDED:
            title, states = self._highlights.of(fight)
            if states:
                self.highlight = SlowMotion(states, lambda: self._host.look, self._scenery, 0.6)
                self.highlight.view.annotate, self.field.hidden = partial(_caption, title), True

    def _annotate(self, sheet: Sheet) -> None:
        fight = self._session.state
        if (
            announcements.is_close(fight)
            and 0 < (left := announcements.seconds_left(fight)) <= _COUNTED
        ):
            fading = 1 - fight.fought % SECOND / SECOND
            sheet.write(sheet.middle, str(left), colours.FLAME, 16, 0.45 * fading)
        self.hint(sheet)

    def _draw_highlight(self, canvas: Canvas, rect: Rect) -> None:
        if self.highlight:
            canvas.box(rect, theme.PAGE, radius=0)
            self.highlight.view.rect = rect
            self.highlight.view.draw(canvas)

    def _draw_scores(self, canvas: Canvas, rect: Rect) -> None:
        labels, seats = self._labels, self._tags or range(2)
        scoreboard.draw(self._session.state, labels.names, seats, labels.caption, canvas, rect)


def _caption(title: str, sheet: Sheet) -> None:
    top = complex(sheet.middle.real, 3)
    sheet.write(top, "ONCE MORE", theme.TEXT, 1.4)
    sheet.write(top + 2.8j, title.upper(), colours.GOLD, 3)


def demo(host: Host) -> Demo:
    def begin() -> Session[Dogfight]:
        settings = DogfightSettings(library.shipped(GAME.id)[1].level, fresh_seed(), CURRENT_RULES)
        return new_session(GAME, settings, BOTS[-2:])

    return Demo(host, begin, lambda fight: fight.phase is Phase.ENDED, DogfightScenery())
