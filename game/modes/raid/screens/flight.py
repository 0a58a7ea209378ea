"""The screen on which one or two people fly."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.flight.moves import Choose
from game.formats.level import Level
from game.modes.raid import Options, flights, saves
from game.modes.raid.career import CareerFile, tally_of
from game.modes.raid.contract import GAME
from game.modes.raid.rules import events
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
from game.screens.flight.cards import Choice
from game.screens.flight.local_players import LocalPlayers, key_bar
from game.screens.flight.online_flight import OnlineFlight
from game.screens.match.labels import MatchLabels
from game.screens.replay import clip_choice
from game.screens.screen import Host, Screen, fresh_seed, reporting, toggle_mute
from game.session.replay import Replay, new_session
from game.session.session import Session
from game.storage.saved_games import SaveFile
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent, Press, legend
from game.ui.widget import Widget
from game.view.music import Music

_HANDS_BACK, _GET_READY = 0.6, 2.5
"""Seconds before time goes on: after a menu, and in a wave that was left."""
_UNDER_WAY = Phase.BRIEFING, Phase.FIGHT
_NEVER_PREDICTED = events.ShipHit, events.ZoneLost, events.PartBeaten, events.BossPhaseBegun
END_THE_RUN = "End the run?", "Its score counts, but you cannot go on with it."


class FlightScreen(Screen):
    messages_at_top = in_flight = True
    help_page = KEY
    session: Session[Raid]

    def __init__(
        self,
        host: Host,
        session: Session[Raid],
        file: SaveFile | None,
        labels: MatchLabels | None = None,
    ) -> None:
        """With no `file`, nothing of the run is stored. `labels` are for one on a server."""
        super().__init__(host)
        self._recorded, self._file, self._stored, self._labels = session, file, False, labels
        self._plan = plan = session.state.settings
        self._online = labels and OnlineFlight(self, labels, _NEVER_PREDICTED)
        together = len(session.state.ships) > 1
        devices = dict(enumerate(controls.FOR_TWO if together else [controls.EVERYTHING]))
        if self._online:
            session, devices = self._online.session, self._online.devices
        self.session = session
        self._local = LocalPlayers(host, session, devices, host.settings.modes[KEY])
        self.players = [*self._local.by_seat.values()]
        table = RaidScores.current().table(Table.of(plan)) if file else []
        self.scene = scene = Scene(host, session, table[0].points if table else 0)
        scene.hints = self._hint
        self._local.watch(scene.field, lambda: session.state.progress.phase in _UNDER_WAY)
        self._career = CareerFile.current().career.without(tally_of(session.state))
        self._moments = LastMoments(session.state, lambda: host.look)
        self._recorded.on_step += [self._moments.record, self._save_at_turning_points]
        session.on_end.append(self._store)
        session.on_result.append(self._show_ending)
        if self._online:
            self._online.watch(scene.field)
            self._online.match.on_broken_off.append(self._offer_to_go_on_alone)
            return
        session.waiting = lambda: scene.frozen > 0 or bool(session.state.choices)
        session.running = True
        scene.frozen = _GET_READY * (session.state.progress.phase is Phase.FIGHT)

    @property
    def music(self) -> Music | None:
        return self.scene.music

    def build(self, area: Rect) -> Sequence[Widget]:
        notice = [self._online.build(area)] if self._online else []
        return [*self.scene.build(area), *notice]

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
        return key_bar([*(self._online.legend() if self._online else ()), *shown])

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
        if not (self.session.state.over or self._online):
            self._pause()

    def update(self, elapsed: float) -> bool:
        self._local.update()
        self.scene.update(elapsed)
        if (raid := self.session.state).choices and not raid.over:
            screen = partial(UpgradeScreen if raid.offer else RouteScreen, self.host, raid)
            if not self._online:
                self.host.push(screen(Choice(self._choose, self._pause)))
            elif self._online.offers:
                self._online.offer(screen, self._pause)
        return True

    def background_update(self, elapsed: float) -> bool:
        if self._online:
            self._online.background_update(elapsed)
        return False

    def draw_backdrop(self, canvas: Canvas) -> None:
        self.scene.field.draw_around(canvas)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self._local.draw_pointer(canvas)

    def close(self) -> None:
        self._store()

    @property
    def _kept(self) -> bool:
        return self._file is not None and self._recorded.state.score.points > 0

    def _hint(self, seat: int) -> str:
        raid, player = self.session.state, self._local.by_seat.get(seat)
        if self._online and raid.progress.phase is Phase.BRIEFING:
            return "YOU" if player else self._online.match.players[seat].name
        if self.scene.frozen > _HANDS_BACK:
            return "Get ready"
        return self.scene.coach.hint(raid, seat, player.legend) if player else ""

    def _pause(self) -> None:
        self.scene.frozen = _HANDS_BACK
        text = "If you leave, the run waits for you." if self._kept else "Paused."
        # A mission that is not won earns nothing, so there is no score to ask about.
        counts = self._kept and self._plan.kind is not RunKind.MISSION
        end = {"End the run": self._ask_to_resign} if counts else {"Start again": self._restart}
        if self._online:
            text, end = self._online.pause_text, {}
        extras = {**end, **self._local.mouse_choice, **clip_choice(self.host, self._recorded)}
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
                initials = self.host.settings.initials
                saves.store_session(self._file, self._recorded, initials, self._partner)
                self._stored = self._recorded.state.over

    @property
    def _partner(self) -> int | None:
        """The seat of a partner at another machine."""
        seat = self._online.match.seat if self._online else None
        return None if seat is None else 1 - seat

    def _offer_to_go_on_alone(self, reason: str) -> None:
        host, session, file, partner = self.host, self._recorded, self._file, self._partner
        host.show(*host.stack[: host.stack.index(self)])
        if partner is None:
            host.push(MenuScreen(host, "The raid has stopped", reason, {"OK": lambda: None}))
            return

        def fly_on() -> None:
            alone = saves.without_partner(Replay.of(session), partner)

            wait(
                host,
                "Going on",
                self._plan.title,
                alone.resumed,
                lambda resumed: host.push(FlightScreen(host, resumed, file)),
            )

        later = "Save it for later" if self._kept else "Leave it"
        choices: Choices = {"Fly on alone": fly_on, later: lambda: None}
        host.push(MenuScreen(host, "You are on your own", reason, choices))

    def _show_ending(self) -> None:
        career = self._career if self._file else None
        again = self._labels.rematch if self._labels else self._again
        self.host.push(EndingScreen(self.host, self._recorded, self._moments, career, again))

    def _restart(self) -> None:
        saves.resign(self.session)
        self._again()

    def _again(self) -> None:
        plan = self._plan
        level = plan.levels[0] if len(plan.levels) == 1 else None
        fresh = flights.planned(
            plan.kind, level, fresh_seed(), plan.difficulty, len(self.players), loadout(self.host)
        )
        self.host.pop()
        file = self._file and saves.new_file(fresh)
        self.host.push(FlightScreen(self.host, new_session(GAME, fresh), file))


def new_flight(host: Host, plan: RunSettings) -> FlightScreen:
    return FlightScreen(host, new_session(GAME, plan), saves.new_file(plan))


def online_flight(host: Host, session: Session[Raid], labels: MatchLabels) -> FlightScreen:
    """A player who has come back goes on storing the run in the file that they had."""
    plan = session.state.settings
    own = (run.file for run in saves.under_way() if run.settings.seed == plan.seed)
    file = next(own, saves.new_file(plan)) if labels.humans else None
    return FlightScreen(host, session, file, labels)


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
