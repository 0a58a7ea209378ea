"""What to fly, how hard, and with whom, beside the high scores for just that."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.engine import Chance
from game.formats.level import Level
from game.modes.raid import Options, flights, levels, saves, wording
from game.modes.raid.content import CURRENT_RULES
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import KEY, script_of
from game.modes.raid.rules.settings import MOST_PLAYERS, RunKind, RunSettings
from game.modes.raid.saves import SavedRun
from game.modes.raid.scores import HighScore, RaidScores, Table, level_key
from game.modes.raid.screens.ending import caption
from game.modes.raid.screens.flight import END_THE_RUN, new_flight, new_plan, resume
from game.modes.raid.screens.guide import GuideScreen
from game.modes.raid.screens.hangar import HangarScreen
from game.modes.raid.screens.workshop import WorkshopScreen
from game.screens import score_table
from game.screens.dialogs import Choices, MenuScreen
from game.screens.gallery import Thumbnail
from game.screens.screen import Host, Screen, page_header
from game.session.session import Session
from game.ui.buttons import Button, Switch
from game.ui.choosers import Segments
from game.ui.field import Field
from game.ui.layout import centred, columns, cut_bottom, cut_left, cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Drawing, Widget, heading, note

_ABOUT = {
    RunKind.RUN: "Three acts, on a route that you choose. Each ends in a boss.",
    RunKind.DAILY: "The same for everybody until midnight UTC. Today: the {}. {}",
    RunKind.ENDLESS: "Every wave is faster than the last, and brings a new enemy.",
}
_LONGEST_SEED = 15
_DIFFICULTIES = "{} ships, and slower Life.", "{} ships.", "{} ships, and faster Life."
_PLAYERS = (
    "Keys and mouse, keys alone, the mouse alone, or a gamepad.",
    "You share ships and score. Player 2 has a gamepad, or the right of the keyboard.",
)


class RaidSetupScreen(Screen):
    help_page = KEY

    def __init__(self, host: Host, level: Level | None = None) -> None:
        """With no level, it is for the main run."""
        super().__init__(host)
        self._options: Options = host.settings.modes[KEY]
        self._level, self._kinds = level, kinds_of(level)
        self._kind, self._scroll = self._kinds[0], Scroll()
        self._seed: int | None = None
        self._earlier = False
        saves.enter_ended_runs(host.settings.initials)
        self._picture = Thumbnail(
            level.board if level else lambda: flights.boss_picture(flights.bosses()["prism"])
        )

    def build(self, area: Rect) -> Sequence[Widget]:
        title = self._level.name if self._level else "Raid"
        header = page_header(area, title, "Choose a high score to watch its replay.", self.host.pop)
        room = centred(area, min(area.width, 1040), min(area.height - 16, 580))
        left = cut_left(room, room.width // 2 - 20, 40)
        plan = self._plan()
        table, saved = Table.of(plan), saves.like(plan)
        widgets = [*self._buttons(left, saved), *self._places(left), *self._choices(left)]
        if self._kind is RunKind.RUN:
            widgets += self._seed_row(left)
        if others := self._other_runs(saved):
            widgets += self._run_list(left, others)
        elif left.height > 80:
            widgets.append(Drawing(left, self._picture.draw))
        return [*widgets, *self._scores(room, table), *header]

    def on_uncovered(self) -> None:
        self.rebuild()  # Something may have been played.

    def _scores(self, area: Rect, table: Table) -> list[Widget]:
        """A table from earlier rules can be shown instead, if there is one."""
        scores, title = RaidScores.current(), "High scores"
        rows = partial(scores.table, table)
        widgets: list[Widget] = []
        if scores.earlier(table):
            get, put = partial(getattr, self, "_earlier"), partial(self._set, self, "_earlier")
            label = "Show the scores of the earlier rules"
            widgets.append(Switch(cut_bottom(area, 32), "earlier", label, get, put))
            rows = partial(scores.earlier, table) if self._earlier else rows
        title += f" at threat {table.threat}" * bool(table.threat)
        widgets.append(heading(cut_top(area, 18), title))
        return [*widgets, *score_table.rows(area, rows, watch=self._watch)]

    def _places(self, area: Rect) -> list[Widget]:
        screens: dict[str, Callable[[Host], Screen]] = {
            "Hangar": HangarScreen,
            "Field guide": GuideScreen,
            "Workshop": WorkshopScreen,
        }
        places = zip(
            screens.items(), columns(cut_bottom(area, 40, 12), len(screens), 10), strict=True
        )
        return [
            Button(rect, label.lower(), label, partial(self._open, screen))
            for (label, screen), rect in places
        ]

    def _open(self, screen: Callable[[Host], Screen]) -> None:
        self.host.push(screen(self.host))

    def _seed_row(self, area: Rect) -> list[Widget]:
        def put(text: str) -> None:
            self._seed = _typed_seed(text)

        row = cut_top(area, 36, 10)
        ship = self._plan().in_force.ship.name
        label = note(cut_left(row, row.width // 2).inflate(0, -16), f"Your ship is the {ship}.", 14)
        field = Field(row, "seed", lambda: "" if self._seed is None else str(self._seed), put, 40)
        field.placeholder = "Type a seed, if you like"
        return [label, field]

    def _buttons(self, area: Rect, saved: SavedRun | None) -> list[Widget]:
        choices = {"Fly": self._fly}
        if saved:
            choices = {f"Go on at {_place(saved)}": partial(resume, self.host, saved)}
            choices["Start again"] = partial(self._ask_to_resign, saved)
        if not self._level:
            choices["Missions"] = lambda: self.host.push(self.host.level_browser())
        places = columns(cut_bottom(area, 48, 16), len(choices), 10)
        return [
            Button(rect, label.split()[0].lower(), label, act, primary=rect is places[0])
            for rect, (label, act) in zip(places, choices.items(), strict=True)
        ]

    def _other_runs(self, chosen: SavedRun | None) -> list[SavedRun]:
        """Those on this level or, on the main page, all. Their levels may have gone."""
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
                f"{caption(run.settings)}, {_place(run)}",
                partial(resume, self.host, run),
            )
            for run in runs
        ]
        return [title, self._scroll.around(area, buttons)]

    def _choices(self, area: Rect) -> list[Widget]:
        options = self._options
        script = script_of(self._level) if self._level else None
        mission = f"{script.mission} {wording.medals(script)}" if script else ""
        about = _ABOUT.get(self._kind, mission)
        if twist := (plan := self._plan()).twist:
            about = about.format(plan.in_force.ship.name, twist.text)
        rows: list[tuple[str, object, str, Sequence[object], str]] = [
            ("kind", self, "_kind", self._kinds, about),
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
        seed = self._seed if self._kind is RunKind.RUN else None
        return new_plan(self.host, self._kind, self._level, self._options.players, seed)

    def _fly(self) -> None:
        self.host.push(new_flight(self.host, self._plan()))

    def _ask_to_resign(self, run: SavedRun) -> None:
        def resign(session: Session[Raid]) -> None:
            saves.resign(session)
            saves.store_session(run.file, session, self.host.settings.initials)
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


def _typed_seed(text: str) -> int | None:
    """Any words will do as a seed too."""
    words = " ".join(text.casefold().split())
    digits = words.replace(",", "").replace(" ", "")
    if digits.isdecimal() and len(digits) <= _LONGEST_SEED:
        return int(digits)
    return Chance(words).below(10**9) if words else None


def _label(value: object) -> str:
    if isinstance(value, int):
        return "One player" if value == 1 else "Two players"
    return str(value).title()


def _place(run: SavedRun) -> str:
    return f"{'stop' if run.settings.routed else 'wave'} {run.wave}"
