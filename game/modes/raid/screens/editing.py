"""What Raid adds to the editor: a tab for the waves, and a test flight that saves nothing."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import pygame
from pygame import Rect

from game.engine import Box
from game.flight.patterns import POSES
from game.formats.level import Level
from game.modes.raid import flights, levels
from game.modes.raid.content import CURRENT_RULES, NEW_PART, NEW_WAVE
from game.modes.raid.contract import GAME
from game.modes.raid.levels import LIMITS, MOST_PHASES, MOST_WAVES
from game.modes.raid.rules.script import BLOCKS, KEY, PALETTES, REFLECTOR, Wave, script_of
from game.modes.raid.rules.stage import Stage
from game.modes.raid.screens.flight import FlightScreen, new_plan
from game.rules.sandbox import Sandbox
from game.screens.board_view import BoardView
from game.screens.dialogs import Choices
from game.screens.flight import colours
from game.screens.screen import Host, Screen
from game.screens.workbench.editing import Editing
from game.screens.workbench.panel import Tab
from game.screens.workbench.rows import ROW, SECTION, count_row, text_row
from game.session.replay import new_session
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button, Switch
from game.ui.canvas import Canvas
from game.ui.choosers import Carousel
from game.ui.icons import Icon
from game.ui.layout import cut_right, cut_top
from game.ui.widget import Widget, heading, note
from game.view import hulls, overlays

Path = tuple[str | int, ...]
"""The keys that lead from a script to one of its values."""

_FIELD = 96, 54
_MOST_IN_A_LIST = 20
_QUOTAS = (
    *(1, 2, 3, 5, 8, 12, 20, 30, 45, 60, 90),
    *range(100, 1000, 100),
    *range(1000, 5001, 500),
    9999,
)
_MEDALS = (0, *range(10_000, 200_000, 10_000), *range(200_000, 1_000_001, 100_000), 999_999)
_GOALS, _ENEMIES = CURRENT_RULES.goals, CURRENT_RULES.enemies
_OWN_GOALS = [goal.id for goal in _GOALS.values() if not goal.harmless]
_STRENGTHS = (0, *range(100, 1000, 100), *range(1000, 5001, 500))


class RaidEditing(Editing):
    def tabs(self, session: Session[Sandbox]) -> Sequence[Tab]:
        return [Tab(KEY, "Raid", RaidTab(session).build)]

    def layout(self, level: Level) -> object:
        return [
            (
                wave.goal,
                len(wave.enemies),
                [(one.is_enemy, one.put in BLOCKS) for one in wave.parts],
            )
            for wave in script_of(level).waves
        ]

    def annotate(self, canvas: Canvas, view: BoardView, level: Level) -> None:
        """Show where the ship starts, and every wave's parts and zone."""
        x, y = script_of(level).start or (side // 2 for side in level.box.size)
        ship = hulls.ship(max(4, view.camera.zoom), view.look().hull, hulls.UP)
        canvas.surface.blit(ship, ship.get_rect(center=view.camera.rect(Box(x, y, 1, 1)).center))
        for wave in script_of(level).waves:
            for part in wave.parts:
                squares = Stage(CURRENT_RULES, level, wave).squares_of(part)
                colour = colours.RED if part.is_enemy else theme.DIM
                if part.put != "floor":
                    overlays.draw_outlines(canvas.surface, view.camera, squares, colour)
            if wave.zone:
                pygame.draw.rect(canvas.surface, theme.GOOD, view.camera.rect(Box(*wave.zone)), 1)

    def advice(self, level: Level, draft: Sandbox) -> str:
        if not script_of(level).waves:
            return "A field for endless Raid. Test it, or add waves on the Raid tab."
        return "Draw walls for cover, set the waves on the Raid tab, then Test it."

    def caution(self, level: Level) -> str:
        problem = levels.level_error(level)
        return problem and f"Saved, but {problem}."

    def test_screen(
        self, host: Host, level: Level, session: Session[Sandbox], exits: Choices
    ) -> Screen:
        plan = new_plan(host, flights.kind_of(level), level)
        return FlightScreen(host, new_session(GAME, plan), None)


class RaidTab:
    """The tab of the side panel that edits the mission and each of its waves."""

    def __init__(self, session: Session[Sandbox]) -> None:
        self._session = session

    def build(self, area: Rect) -> Iterator[Widget]:
        script = script_of(self._session.state.level)
        if not script.waves:
            yield note(cut_top(area, 52), "With waves, this level is a Raid mission.")
            yield Button(
                cut_top(area, ROW), "make this a raid", "Make this a Raid level", self._begin
            )
            return
        yield from text_row(area, "mission", "Mission, in one line", *self._value("mission"))
        yield Carousel(cut_top(area, ROW), "palette", PALETTES, *self._value("palette"), str.title)
        size = self._session.state.frame.size
        for n, label in enumerate(("Start column", "Start row")):
            start = self._one_of_two("start", n, (size[0] // 2, size[1] // 2))
            yield from count_row(area, label, label, range(size[n]), *start)
        for n, medal in enumerate(("Silver", "Gold")):
            yield from count_row(
                area, medal, f"{medal} at", _MEDALS, *self._one_of_two("medals", n, (0, 0))
            )
        for number, wave in enumerate(script.waves):
            cut_top(area, 0, SECTION)
            yield from self._wave(area, wave, f"wave {number + 1}", ("waves", number))
        cut_top(area, 0, SECTION)
        if len(script.waves) < MOST_WAVES:
            yield self._adder(area, "a wave", ("waves",), NEW_WAVE)

    def _wave(self, area: Rect, wave: Wave, name: str, path: Path) -> Iterator[Widget]:
        def set_goal(goal: str) -> None:
            self._set(
                path, self._get(path)._replace(goal=goal, quota=_GOALS[goal].usual_quota, zone=())
            )

        yield heading(cut_top(area, 16), name)
        row = cut_top(area, ROW, 4)
        remove, goal = self._remover(row, name, path), partial(self._get, (*path, "goal"))
        yield Carousel(
            row, f"{name} goal", _OWN_GOALS, goal, set_goal, lambda one: _GOALS[one].name
        )
        yield remove
        if counted := _GOALS[wave.goal].quota_name:
            yield from count_row(
                area, f"{name} quota", counted, _QUOTAS, *self._value(*path, "quota")
            )
        for key, label, step in (("speed", "Life's speed", 1), ("pace", "Arrivals/min", 10)):
            stops = range(LIMITS[key][0], LIMITS[key][1] + 1, step)
            yield from count_row(area, f"{name} {key}", label, stops, *self._value(*path, key))
        for n in range(len(wave.enemies)):
            yield from self._choice(
                area, f"{name} enemy {n + 1}", [*_ENEMIES], (*path, "enemies", n)
            )
        if len(wave.enemies) < _MOST_IN_A_LIST:
            yield self._adder(area, "an enemy", (*path, "enemies"), NEW_WAVE.enemies[0])
        for n in range(len(wave.parts)):
            yield from self._part(area, wave, f"{name} part {n + 1}", (*path, "parts", n))
        if len(wave.parts) < _MOST_IN_A_LIST:
            yield self._adder(area, "a fixed part", (*path, "parts"), NEW_PART)

    def _part(self, area: Rect, wave: Wave, name: str, path: Path) -> Iterator[Widget]:
        yield from self._choice(area, name, [*_ENEMIES, REFLECTOR, *BLOCKS], path, "put")
        part, (width, height) = self._get(path), levels.LARGEST
        numbers: dict[str, tuple[Sequence[int], Path]] = {
            "Column": (range(width), ("at", 0)),
            "Row": (range(height), ("at", 1)),
        }
        if part.put in BLOCKS:
            numbers["Width"] = range(1, width + 1), ("size", 0)
            numbers["Height"] = range(1, height + 1), ("size", 1)
        else:
            numbers["Pose"] = range(POSES), ("pose",)
        if part.is_enemy:
            numbers["Strength"] = _STRENGTHS, ("strength",)
        if _GOALS[wave.goal].boss or wave.phases > 1:
            numbers["Phase"] = range(1, MOST_PHASES + 1), ("phase",)
        for label, (stops, key) in numbers.items():
            yield from count_row(area, f"{name} {label}", label, stops, *self._value(*path, *key))
        if part.is_enemy:
            charged = self._value(*path, "charged")
            yield Switch(cut_top(area, ROW, 4), f"{name} charged", "Charged", *charged)

    def _choice(
        self, area: Rect, name: str, values: Sequence[str], path: Path, *key: str
    ) -> Iterator[Widget]:
        row = cut_top(area, ROW, 4)
        remove = self._remover(row, name, path)
        yield from (Carousel(row, name, values, *self._value(*path, *key), _title), remove)

    def _adder(self, area: Rect, what: str, path: Path, new: object) -> Button:
        def add() -> None:
            self._set(path, (*self._get(path), new))

        return Button(cut_top(area, ROW, 4), f"add {path}", f"Add {what}", add, icon=Icon.PLUS)

    def _remover(self, row: Rect, name: str, path: Path) -> Button:
        def remove() -> None:
            kept = (one for n, one in enumerate(self._get(path[:-1])) if n != path[-1])
            self._set(path[:-1], (*kept,))

        return Button(cut_right(row, ROW), f"remove {name}", "Remove", remove, icon=Icon.CROSS)

    def _begin(self) -> None:
        """Give the level its first wave, and enlarge its board if it is too small to fly in."""
        draft = self._session.state.described(mode=KEY)
        if any(side < least for side, least in zip(draft.frame.size, levels.SMALLEST, strict=True)):
            width, height = map(max, draft.frame.size, _FIELD)
            draft = draft.reshaped(width, height, draft.board.edge)
        script = script_of(draft.level)._replace(waves=(NEW_WAVE,))
        self._session.edit(draft.described(sections={**draft.level.sections, KEY: script}))

    def _one_of_two(
        self, key: str, n: int, unset: tuple[int, ...]
    ) -> tuple[Callable[[], int], Callable[[int], None]]:
        def both() -> tuple[int, ...]:
            return self._get((key,)) or unset

        return lambda: both()[n], lambda value: self._set((key,), _changed(both(), (n,), value))

    def _value(self, *path: str | int) -> tuple[Callable[[], Any], Callable[[Any], None]]:
        return partial(self._get, path), partial(self._set, path)

    def _get(self, path: Path) -> Any:
        value: Any = script_of(self._session.state.level)
        for key in path:
            value = value[key] if isinstance(key, int) else getattr(value, key)
        return value

    def _set(self, path: Path, value: object) -> None:
        if value != self._get(path):
            draft = self._session.state
            script = _changed(script_of(draft.level), path, value)
            self._session.edit(draft.described(sections={**draft.level.sections, KEY: script}))


def _changed(whole: Any, path: Path, value: object) -> Any:
    if not path:
        return value
    key, rest = path[0], path[1:]
    if isinstance(key, int):
        return *whole[:key], _changed(whole[key], rest, value), *whole[key + 1 :]
    return whole._replace(**{key: _changed(getattr(whole, key), rest, value)})


def _title(name: str) -> str:
    return _ENEMIES[name].title if name in _ENEMIES else name.title()
