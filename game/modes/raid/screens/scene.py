"""A run on screen, whoever is flying it: the field, the dashboard, the sounds and the music."""

from collections.abc import Callable

from pygame import Rect

from game.flight.field import RED
from game.flight.patterns import shape
from game.modes.raid import flights
from game.modes.raid.bots import pilots
from game.modes.raid.contract import GAME
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import PALETTES
from game.modes.raid.rules.settings import NORMAL, RunKind
from game.modes.raid.rules.state import Phase
from game.modes.raid.screens.coach import Coach
from game.modes.raid.view import reactions
from game.modes.raid.view.dashboard import Dashboard
from game.modes.raid.view.scenery import RaidScenery
from game.screens.flight import colours, ghost
from game.screens.flight.demo import Demo
from game.screens.flight.field_view import FieldView
from game.screens.flight.sheet import Sheet, place_of
from game.screens.flight.strip import STRIP_HEIGHT, Strip
from game.screens.screen import Host, fresh_seed
from game.session.replay import new_session
from game.session.session import Session
from game.storage import library, paths
from game.ui.layout import cut_top
from game.ui.widget import Drawing, Widget
from game.view.music import BOSS_THEME, SILENCE, Music

_THICK = 150
"""The music is at its fullest with this many red cells."""
_DEMO_BOSS = "raid/bosses/flood.toml"


class Scene:
    def __init__(self, host: Host, session: Session[Raid], best: int = 0) -> None:
        self._host, self._session = host, session
        self.hints: Callable[[int], str] = lambda seat: ""
        self.field = FieldView(lambda: session.state, lambda: host.look, RaidScenery())
        self.field.ahead, self.field.annotate = lambda: session.ahead, self._annotate
        self.frozen = 0.0
        """The seconds for which time still stands still."""
        self._dashboard = Dashboard(session.state, best, host.look.hull)
        self._strip = Strip(lambda canvas, rect: self._dashboard.draw(session.state, canvas, rect))
        self._danger = 0.0
        self._begin()
        session.waiting = lambda: self.frozen > 0
        session.on_step.append(self._follow)
        session.on_seek.append(lambda before: self._begin())

    @property
    def music(self) -> Music:
        raid = self._session.state
        boss = raid.stage.goal.boss and not raid.between_waves
        theme = BOSS_THEME if boss else PALETTES.index(raid.stage.script.palette)
        return SILENCE if raid.over else Music(theme, 0 if raid.between_waves else self._danger)

    def build(self, area: Rect) -> list[Widget]:
        strip = cut_top(area, STRIP_HEIGHT, 0).inflate(-32, 0)
        self.field.rect = area
        return [self.field, Drawing(strip, self._strip.draw)]

    def update(self, elapsed: float) -> bool:
        self.frozen -= elapsed
        self._session.update(elapsed, self._host.budget)
        raid = self._session.state
        self.field.age(elapsed)
        self._dashboard.follow(raid, elapsed)
        self._strip.update(elapsed)
        self._danger += (_danger(raid) - self._danger) * min(1, elapsed)
        return True

    def _begin(self) -> None:
        self.field.begin()
        self.coach = Coach(self._session.state)
        _prepare(self._session.state)

    def _follow(self, before: Raid, raid: Raid) -> None:
        self.field.follow(before, raid)
        self.coach.follow(raid)
        reactions.sound(before, raid, self._host.sound)
        self.frozen = max(map(reactions.freeze, raid.events), default=0)
        if raid.wave != before.wave:
            _prepare(raid)

    def _annotate(self, sheet: Sheet) -> None:
        raid = self._session.state
        for enemy in self.coach.newcomers(raid):
            age = raid.board.generation if enemy in raid.enemies else 0
            place = place_of(raid.field.terrain.wrapped(*enemy.centre(age)))
            above = (enemy.shape.size[1] / 2 + 2) * 1j
            sheet.write(place - above, enemy.type.title.upper(), colours.FLAME, 1.3, gives_way=True)
        for seat, ship in enumerate(raid.ships):
            if hint := self.hints(seat):
                place = place_of(ship.at)
                overhead = seat or place.imag > raid.field.terrain.height - 7
                sheet.write(
                    place + (-5j if overhead else 5j),
                    hint,
                    colours.SHIPS[seat],
                    1.5,
                    gives_way=True,
                )


def _danger(raid: Raid) -> float:
    if raid.progress.phase is not Phase.FIGHT:
        return 0
    last_ship = 0.25 * (raid.lives == 1)
    return min(1, len(raid.field.find(RED)) / _THICK + raid.progress.share / 2500 + last_ship)


def _prepare(raid: Raid) -> None:
    """Run the wave's patterns now, since doing it when the first one comes would cost a frame."""
    rule = raid.board.rule
    ghost.prepare(raid)
    for enemy in raid.stage.enemies:
        shape(enemy.pattern, 0, rule).body(0)


def demo(host: Host) -> Demo:
    def begin() -> Session[Raid]:
        level = library.load(paths.shipped("levels") / _DEMO_BOSS)
        session = new_session(GAME, flights.planned(RunKind.MISSION, level, 2, NORMAL))
        session.attach({0: pilots.pilot("expert", fresh_seed())})
        return session

    fighting = Phase.BRIEFING, Phase.FIGHT
    return Demo(host, begin, lambda raid: raid.progress.phase not in fighting, RaidScenery())
