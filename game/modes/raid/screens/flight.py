"""The screen on which one or two people fly."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.flight.moves import Choose
from game.formats.level import Level
from game.modes.raid import Options, flights, saves
from game.modes.raid.career import CareerFile, tally_of
from game.modes.raid.contract import GAME
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import KEY
from game.modes.raid.rules.settings import RunKind, RunSettings
from game.modes.raid.rules.state import Phase
from game.modes.raid.saves import SavedRun
from game.modes.raid.scores import RaidScores, Table
from game.modes.raid.screens.ending import EndingScreen
from game.modes.raid.screens.hangar import loadout
from game.modes.raid.screens.route import RouteScreen
from game.modes.raid.screens.scene import Scene
from game.modes.raid.screens.upgrade import UpgradeScreen
from game.modes.raid.view.last_moments import LastMoments
from game.screens import controls as keys
from game.screens.dialogs import Choices, MenuScreen, pause_menu, wait
from game.screens.flight import controls
from game.screens.flight.local_players import LocalPlayers, key_bar
from game.screens.replay import clip_choice
from game.screens.screen import Host, Screen, fresh_seed, reporting, toggle_mute
from game.session.replay import new_session
from game.session.session import Session
from game.storage.saved_games import SaveFile
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent, Press, legend
from game.ui.widget import Widget
from game.view.music import Music

_HANDS_BACK, _GET_READY = 0.6, 2.5
"""Seconds before time goes on: after a menu, and in a wave that was left."""
_UNDER_WAY = Phase.BRIEFING, Phase.FIGHT
END_THE_RUN = "End the run?", "Its score counts, but you cannot go on with it."


class FlightScreen(Screen):
    messages_at_top = in_flight = True
    help_page = KEY
    session: Session[Raid]

    def __init__(self, host: Host, session: Session[Raid], file: SaveFile | None) -> None:
        """With no `file` it is a test from the editor, and nothing of it is stored."""
        super().__init__(host)
        self.session, self._file, self._stored = session, file, False
        self._plan = plan = session.state.settings
        devices = controls.FOR_TWO if plan.players > 1 else [controls.EVERYTHING]
        self._local = LocalPlayers(
            host, session, dict(enumerate(devices)), host.settings.modes[KEY]
        )
        self.players = [*self._local.by_seat.values()]
        table = RaidScores.current().table(Table.of(plan)) if file else []
        self.scene = scene = Scene(host, session, table[0].points if table else 0)
        scene.hints = self._hint
        self._local.watch(scene.field, lambda: session.state.progress.phase in _UNDER_WAY)
        session.waiting = lambda: scene.frozen > 0 or bool(session.state.choices)
        self._career = CareerFile.current().career.without(tally_of(session.state))
        self._moments = LastMoments(session.state, lambda: host.look)
        session.on_step.append(self._moments.record)
        session.on_step.append(self._save_at_turning_points)
        session.on_end.append(self._store)
        session.on_result.append(self._show_ending)
        session.running = True
        scene.frozen = _GET_READY * (session.state.progress.phase is Phase.FIGHT)

    @property
    def music(self) -> Music | None:
        return self.scene.music

    def build(self, area: Rect) -> Sequence[Widget]:
        return self.scene.build(area)

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            keys.MUTE: partial(toggle_mute, self.host),
            controls.PAUSE: self.back,
            controls.MOUSE: self._local.toggle_mouse,
        }

    def key_bar(self) -> Sequence[Intent]:
        """What a new enemy is, or else the controls."""
        raid, enemy = self.session.state, self.scene.coach.advised
        shown = [*self._local.legend()]
        if enemy and raid.score.turned:
            shown = [legend(enemy.title, enemy.advice)]
        elif (
            not raid.wave
            and len(self.players) == 1
            and self.players[0].legend is controls.WITH_MOUSE
        ):
            shown.append(controls.MOUSE)  # Later, a shot at the edge might press it.
        return key_bar(shown)

    def key(self, press: Press) -> None:
        if not self._local.key(press):
            self.shortcut(press)

    def back(self) -> None:
        if self.session.state.over:
            self.session.result_delay.wait()
        else:
            self._pause()

    def lose_focus(self) -> None:
        super().lose_focus()
        if not self.session.state.over:
            self._pause()

    def update(self, elapsed: float) -> bool:
        self._local.update()
        self.scene.update(elapsed)
        if (raid := self.session.state).choices and not raid.over:
            screen = UpgradeScreen if raid.offer else RouteScreen
            self.host.push(screen(self.host, raid, self._choose, self._pause))
        return True

    def draw_backdrop(self, canvas: Canvas) -> None:
        self.scene.field.draw_around(canvas)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self._local.draw_pointer(canvas)

    def close(self) -> None:
        self._store()

    @property
    def _kept(self) -> bool:
        return self._file is not None and self.session.state.score.points > 0

    def _hint(self, seat: int) -> str:
        if self.scene.frozen > _HANDS_BACK:
            return "Get ready"
        return self.scene.coach.hint(self.session.state, seat, self.players[seat].legend)

    def _pause(self) -> None:
        self.scene.frozen = _HANDS_BACK
        text = "If you leave, the run waits for you." if self._kept else "Paused."
        # A mission that is not won earns nothing, so there is no score to ask about.
        counts = self._kept and self._plan.kind is not RunKind.MISSION
        end = {"End the run": self._ask_to_resign} if counts else {"Start again": self._restart}
        extras = {**end, **self._local.mouse_choice, **clip_choice(self.host, self.session)}
        self._store()
        self.host.push(pause_menu(self.host, text, extras, "Fly on", controls.PAUSE))

    def _ask_to_resign(self) -> None:
        choices: Choices = {"Fly on": lambda: None, "End it": partial(saves.resign, self.session)}
        self.host.push(MenuScreen(self.host, *END_THE_RUN, choices))

    def _choose(self, place: int) -> None:
        self.session.act(Choose(place))
        self._store()

    def _save_at_turning_points(self, before: Raid, raid: Raid) -> None:
        if not raid.over and (raid.between_waves or raid.lives < before.lives):
            self._store()

    def _store(self) -> None:
        """The run or, at its end, its score. If that fails, closing the screen tries again."""
        if self._file and self._kept and not self._stored:
            with reporting(self.host):
                saves.store_session(self._file, self.session, self.host.settings.initials)
                self._stored = self.session.state.over

    def _show_ending(self) -> None:
        career = self._career if self._file else None
        self.host.push(EndingScreen(self.host, self.session, self._moments, career, self._again))

    def _restart(self) -> None:
        saves.resign(self.session)
        self._again()

    def _again(self) -> None:
        plan = self._plan
        level = plan.levels[0] if len(plan.levels) == 1 else None
        fresh = flights.planned(
            plan.kind, level, fresh_seed(), plan.difficulty, plan.players, loadout(self.host)
        )
        self.host.pop()
        file = self._file and saves.new_file(fresh)
        self.host.push(FlightScreen(self.host, new_session(GAME, fresh), file))


def new_flight(host: Host, plan: RunSettings) -> FlightScreen:
    return FlightScreen(host, new_session(GAME, plan), saves.new_file(plan))


def resume(
    host: Host, run: SavedRun, then: Callable[[Session[Raid]], object] | None = None
) -> None:
    """Bring a saved run back to where it was left, and fly on unless `then` takes it."""

    def fly_on(session: Session[Raid]) -> None:
        host.push(FlightScreen(host, session, run.file))

    wait(host, "Going on", run.settings.title, run.resumed, then or fly_on)


def fly(host: Host, kind: RunKind = RunKind.RUN, level: Level | None = None) -> None:
    """Go on with the run that was left, or else start one.

    The title's one way in takes any main run. Anything else takes only a run that is like the
    one that it would start.
    """
    saves.enter_ended_runs(host.settings.initials)
    plan = new_plan(host, kind, level)
    main_runs = (run for run in saves.under_way() if run.settings.kind is kind)
    if run := next(main_runs, None) if kind is RunKind.RUN else saves.like(plan):
        resume(host, run)
    else:
        with reporting(host):
            host.push(new_flight(host, plan))


def new_plan(
    host: Host, kind: RunKind, level: Level | None, players: int = 1, seed: int | None = None
) -> RunSettings:
    """With the difficulty, the ship and the threat that were last chosen."""
    options: Options = host.settings.modes[KEY]
    return flights.planned(
        kind,
        level,
        fresh_seed() if seed is None else seed,
        options.difficulty,
        players,
        loadout(host),
    )
