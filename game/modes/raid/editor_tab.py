"""The Raid tab of the editor's side panel: the mission, and each of its waves."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from pygame import Rect

from game.modes.raid import levels
from game.modes.raid.levels import LIMITS, MOST_PHASES, MOST_WAVES
from game.modes.raid.rules.enemies import ENEMIES
from game.modes.raid.rules.script import KEY, PALETTES, REFLECTOR, Goal, Part, Wave, script_of
from game.modes.raid.rules.shapes import POSES
from game.parts.bench.rows import ROW, SECTION, count_row, text_row
from game.play.sandbox import Sandbox
from game.session.session import Session
from game.ui.buttons import Button
from game.ui.choosers import Carousel
from game.ui.icons import Icon
from game.ui.layout import cut_right, cut_top
from game.ui.widget import Widget, heading, note

Path = tuple[str | int, ...]
"""The way from a script to one of its values."""

_FIELD = 96, 54
_FIRST_WAVE = Wave(enemies=("glider", "spaceship", "bomb"))
_MOST_IN_A_LIST = 12
_QUOTAS = (
    1,
    2,
    3,
    5,
    8,
    12,
    20,
    30,
    45,
    60,
    90,
    *range(100, 1000, 100),
    *range(1000, 5001, 500),
    9999,
)
_MEDALS = (0, *range(10_000, 200_000, 10_000), *range(200_000, 1_000_001, 100_000), 999_999)
_GOALS = {
    Goal.TURN: ("Turn cells", "Cells", 400),
    Goal.CLEAR: ("Leave no red", "", 400),
    Goal.HOLD: ("Hold out", "Seconds", 60),
    Goal.GATHER: ("Gather pick-ups", "Pick-ups", 5),
    Goal.BOSS: ("Beat a boss", "", 400),
}
"""Each with what its quota counts, and the quota that it starts with."""


class RaidTab:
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
            yield self._adder(area, "a wave", ("waves",), _FIRST_WAVE)

    def _wave(self, area: Rect, wave: Wave, name: str, path: Path) -> Iterator[Widget]:
        def set_goal(goal: Goal) -> None:
            self._set(path, self._get(path)._replace(goal=goal, quota=_GOALS[goal][2], zone=()))

        yield heading(cut_top(area, 16), name)
        row = cut_top(area, ROW, 4)
        remove, goal = self._remover(row, name, path), partial(self._get, (*path, "goal"))
        yield Carousel(row, f"{name} goal", [*Goal], goal, set_goal, lambda one: _GOALS[one][0])
        yield remove
        if counted := _GOALS[wave.goal][1]:
            yield from count_row(
                area, f"{name} quota", counted, _QUOTAS, *self._value(*path, "quota")
            )
        for key, label, step in (("speed", "Life's speed", 1), ("pace", "Arrivals/min", 10)):
            stops = range(LIMITS[key][0], LIMITS[key][1] + 1, step)
            yield from count_row(area, f"{name} {key}", label, stops, *self._value(*path, key))
        for n in range(len(wave.enemies)):
            yield from self._choice(
                area, f"{name} enemy {n + 1}", [*ENEMIES], (*path, "enemies", n)
            )
        if len(wave.enemies) < _MOST_IN_A_LIST:
            yield self._adder(area, "an enemy", (*path, "enemies"), "glider")
        for n in range(len(wave.parts)):
            yield from self._part(area, wave, f"{name} part {n + 1}", (*path, "parts", n))
        if len(wave.parts) < _MOST_IN_A_LIST:
            yield self._adder(area, "a fixed part", (*path, "parts"), Part("gun", (2, 2)))

    def _part(self, area: Rect, wave: Wave, name: str, path: Path) -> Iterator[Widget]:
        yield from self._choice(area, name, [*ENEMIES, REFLECTOR], path, "put")
        numbers = {"Column": ("at", 0), "Row": ("at", 1), "Pose": ("pose",), "Phase": ("phase",)}
        ranges = *map(range, levels.LARGEST), range(POSES), range(1, MOST_PHASES + 1)
        for (label, key), stops in zip(numbers.items(), ranges, strict=True):
            if label != "Phase" or wave.goal is Goal.BOSS or wave.phases > 1:
                yield from count_row(
                    area, f"{name} {label}", label, stops, *self._value(*path, *key)
                )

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
        """A board that is too small to fly in grows."""
        draft = self._session.state.described(mode=KEY)
        if any(side < least for side, least in zip(draft.frame.size, levels.SMALLEST, strict=True)):
            width, height = map(max, draft.frame.size, _FIELD)
            draft = draft.reshaped(width, height, draft.board.edge)
        script = script_of(draft.level)._replace(waves=(_FIRST_WAVE,))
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
    return ENEMIES[name].title if name in ENEMIES else name.title()
