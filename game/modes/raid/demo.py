"""A computer pilot's flight, for the title."""

from functools import cache

from pygame import Rect

from game.flight.geometry import SECOND
from game.modes.raid import bots, flights
from game.modes.raid.rules.raid import Raid, begin_wave
from game.modes.raid.rules.settings import NORMAL, RunKind
from game.modes.raid.rules.state import Phase
from game.modes.raid.view.field_view import FieldView
from game.parts.flight.ships import Pose
from game.parts.screen import Host
from game.parts.seeds import fresh_seed
from game.session.session import Session
from game.ui.canvas import Canvas

_WAVE = 16


class Demo:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._begin()
        self._field = FieldView(lambda: self._session.state, self._poses, lambda: host.look)
        self._field.announces = False

    def update(self, elapsed: float) -> bool:
        if self._session.state.progress.phase is not Phase.FIGHT:
            self._begin()
            self._field.begin()
        self._session.update(elapsed, self._host.budget)
        self._field.age(elapsed)
        return True

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        """The field is enlarged to fill the rectangle, and scrolls to keep the ship in view."""
        raid = self._session.state
        width, height = raid.board.box.size
        zoom = max(rect.width / width, rect.height / height) + 1 / canvas.scale
        whole = Rect(0, 0, width * zoom + 1, height * zoom + 1)
        place = self._poses()[0].place
        whole.left = rect.left - round((whole.width - rect.width) * place.real / width)
        whole.top = rect.top - round((whole.height - rect.height) * place.imag / height)
        self._field.rect = whole
        with canvas.clipped(rect):
            self._field.draw(canvas)

    def _begin(self) -> None:
        self._session = Session(_under_fire(), speed=SECOND)
        self._session.attach({0: bots.pilot("expert", fresh_seed())})
        self._session.on_step.append(lambda *states: self._field.follow(*states))
        self._session.running = True

    def _poses(self) -> list[Pose]:
        raid = self._session.state
        return [Pose.of(raid, ship) for ship in raid.ships]


@cache
def _under_fire() -> Raid:
    raid = Raid.start(flights.planned(RunKind.RUN, None, 2, NORMAL))
    stage = raid.settings.stage(_WAVE)
    assert stage
    raid.wave, raid.lives = _WAVE, 9
    begin_wave(raid, stage)
    session = Session(raid)
    session.attach({0: bots.pilot("expert", 2)})
    while session.state.tick < 5 * SECOND:
        session.advance()
    return session.state
