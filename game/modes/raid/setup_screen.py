"""What to fly, how hard, and with whom, beside the high scores for just that."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.formats.level import Level
from game.modes.raid import Options, flights, levels, saves, wording
from game.modes.raid.content import CURRENT_RULES
from game.modes.raid.ending_screen import caption
from game.modes.raid.flight_screen import END_THE_RUN, new_flight, new_plan, resume
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import KEY, script_of
from game.modes.raid.rules.settings import MOST_PLAYERS, RunKind, RunSettings
from game.modes.raid.saves import SavedRun
from game.modes.raid.scores import HighScore, RaidScores, Table, level_key
from game.screens import score_table
from game.screens.dialogs import Choices, MenuScreen
from game.screens.gallery import Thumbnail
from game.screens.screen import Host, Screen, page_header
from game.session.replay import Replay
from game.session.session import Session
from game.ui.buttons import Button
from game.ui.choosers import Segments
from game.ui.layout import centred, columns, cut_bottom, cut_left, cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Drawing, Widget, heading, note

_ABOUT = {
    RunKind.RUN: "Five sectors, each with three waves and a boss.",
    RunKind.DAILY: "The same run for everybody, on normal, until midnight UTC.",
    RunKind.ENDLESS: "Every wave is faster than the last, and brings a new enemy.",
}
_DIFFICULTIES = "{} ships, and slower Life.", "{} ships.", "{} ships, and faster Life."
_PLAYERS = (
    "Keys and mouse, keys alone, the mouse alone, or a gamepad.",
    "You share ships and score. Player 2 has a gamepad, or the right of the keyboard.",
)


class RaidSetupScreen(Screen):
    help_page = KEY

    def __init__(self, host: Host, level: Level | None = None) -> None:
        """With no level, it is for the sectors."""
        super().__init__(host)
        self._options: Options = host.settings.modes[KEY]
        self._level, self._kinds = level, kinds_of(level)
        self._kind, self._scroll = self._kinds[0], Scroll()
        saves.enter_ended_runs(host.settings.initials)
        self._picture = Thumbnail(
            level.board if level else lambda: flights.boss_picture(flights.sectors()[-1])
        )

    def build(self, area: Rect) -> Sequence[Widget]:
        title = self._level.name if self._level else "Raid"
        header = page_header(area, title, "Choose a high score to watch its replay.", self.host.pop)
        room = centred(area, min(area.width, 1040), min(area.height - 16, 580))
        left = cut_left(room, room.width // 2 - 20, 40)
        plan = self._plan()
        table, saved = Table.of(plan), saves.like(plan)
        widgets = [*self._buttons(left, saved), *self._choices(left)]
        if others := self._other_runs(saved):
            widgets += self._run_list(left, others)
        elif left.height > 80:
            widgets.append(Drawing(left, self._picture.draw))
        widgets.append(heading(cut_top(room, 18), "High scores"))
        rows = score_table.rows(room, partial(RaidScores.current().table, table), watch=self._watch)
        return [*widgets, *rows, *header]

    def on_uncovered(self) -> None:
        self.rebuild()  # Something may have been played.

    def _buttons(self, area: Rect, saved: SavedRun | None) -> list[Widget]:
        choices = {"Fly": self._fly}
        if saved:
            choices = {f"Go on at wave {saved.wave}": partial(resume, self.host, saved)}
            choices["Start again"] = partial(self._ask_to_resign, saved)
        if not self._level:
            choices["Missions"] = lambda: self.host.push(self.host.level_browser())
        places = columns(cut_bottom(area, 48, 16), len(choices), 10)
        return [
            Button(rect, label.split()[0].lower(), label, act, primary=rect is places[0])
            for rect, (label, act) in zip(places, choices.items(), strict=True)
        ]

    def _other_runs(self, chosen: SavedRun | None) -> list[SavedRun]:
        """Those on this level or, on the sectors' page, all. Their levels may have gone."""
        key = self._level and level_key(self._level)
        runs = (run for run in saves.under_way() if not chosen or run.replay is not chosen.replay)
        return [run for run in runs if not key or Table.of(run.settings).field == key]

    def _run_list(self, area: Rect, runs: Sequence[SavedRun]) -> list[Widget]:
        title = heading(cut_top(area, 18), "Other runs that wait")
        rest = area.copy()
        buttons = [
            Button(
                cut_top(rest, 36, 6),
                run.file.path.stem,
                f"{caption(run.settings)}, wave {run.wave}",
                partial(resume, self.host, run),
            )
            for run in runs
        ]
        return [title, self._scroll.around(area, buttons)]

    def _choices(self, area: Rect) -> list[Widget]:
        options = self._options
        script = script_of(self._level) if self._level else None
        mission = f"{script.mission} {wording.medals(script)}" if script else ""
        rows: list[tuple[str, object, str, Sequence[object], str]] = [
            ("kind", self, "_kind", self._kinds, _ABOUT.get(self._kind, mission)),
            (
                "difficulty",
                options,
                "difficulty",
                [*CURRENT_RULES.difficulties],
                _DIFFICULTIES[[*CURRENT_RULES.difficulties].index(options.difficulty)].format(
                    self._plan().lives
                ),
            ),
            (
                "players",
                options,
                "players",
                range(1, MOST_PLAYERS + 1),
                _PLAYERS[options.players - 1],
            ),
        ]
        widgets: list[Widget] = []
        for name, holder, key, values, about in rows:
            if name != "difficulty" or self._kind is not RunKind.DAILY:
                get, put = partial(getattr, holder, key), partial(self._set, holder, key)
                widgets.append(Segments(cut_top(area, 40), name, values, get, put, _label))
                widgets.append(note(cut_top(area, 40, 4), about, 14))
        return widgets

    def _set(self, holder: object, key: str, value: object) -> None:
        setattr(holder, key, value)
        self.rebuild()

    def _plan(self) -> RunSettings:
        return new_plan(self.host, self._kind, self._level, self._options.players)

    def _fly(self) -> None:
        self.host.push(new_flight(self.host, self._plan()))

    def _ask_to_resign(self, run: SavedRun) -> None:
        def resign(session: Session[Raid]) -> None:
            saves.resign(session)
            saves.store(run.file, Replay.of(session), self.host.settings.initials)
            self._fly()

        end = partial(resume, self.host, run, resign)
        choices: Choices = {"Keep it": lambda: None, "End it, and start again": end}
        self.host.push(MenuScreen(self.host, *END_THE_RUN, choices))

    def _watch(self, row: HighScore) -> None:
        self.host.open(RaidScores.current().replay_path(row))


def kinds_of(level: Level | None) -> list[RunKind]:
    """The ways in which it can be flown."""
    if not level:
        return [RunKind.RUN, RunKind.DAILY, RunKind.ENDLESS]
    mission = [RunKind.MISSION] if script_of(level).waves and not levels.level_error(level) else []
    return mission if levels.endless_error(level) else [*mission, RunKind.ENDLESS]


def _label(value: object) -> str:
    if isinstance(value, int):
        return "One player" if value == 1 else "Two players"
    return str(value).title()
