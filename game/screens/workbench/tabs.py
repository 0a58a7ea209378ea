"""What a workbench's panel holds: the board, the plugins, the look and the rest."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from pygame import Rect

from game.engine import Board, Edge, Parameter, Plugin, Rule
from game.engine.notation import NAMED_RULES
from game.engine.rule_table import TableRule
from game.formats import rule_search
from game.formats.universe import typed_rule
from game.plugins import registry
from game.rules.sandbox import LARGEST_SIDE, SMALLEST_SIDE, Sandbox
from game.screens import controls
from game.screens.screen import Screen
from game.screens.workbench.edits import Edits
from game.screens.workbench.panel import Tab
from game.screens.workbench.rows import ROW, SECTION, number_row
from game.session.session import Session
from game.storage.settings import ENDINGS, HISTORIES, TRACK_LENGTHS, TRACK_MODES
from game.ui import theme
from game.ui.buttons import Switch
from game.ui.choosers import Carousel, Digits, Segments, Slider, Swatches
from game.ui.field import Field
from game.ui.intents import PASTE
from game.ui.layout import columns, cut_grid, cut_top
from game.ui.widget import Drawing, Widget, heading, note
from game.view import look

_SIDES = (10, 16, 24, 32, 48, 64, 72, 96, 128, 192, 256, 384, 512, 768, 1024, 2048, 4096, 8192)
_ROUND_NUMBERS = (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 1000)
_LONGEST_RULE = 140
_EDGES = {
    Edge.DEAD: "Everything outside the board is dead.",
    Edge.LIVE: "Everything outside counts as alive.",
    Edge.WRAP: "What leaves one side enters the other.",
    Edge.INFINITE: "No edge. Size is the area to fill.",
}
_FILE_INTENTS = {
    "Levels": (controls.SAVE, controls.OPEN),
    "Patterns": (controls.LIBRARY, controls.IMPORT, controls.EXPORT, controls.ABOUT),
    "Clipboard": (controls.COPY, PASTE, controls.COPY_CODE),
}


class BoardTabs:
    def __init__(self, screen: Screen, session: Session[Sandbox], *, remembers: bool) -> None:
        """`remembers` makes the next empty board like this one."""
        self._screen, self._session, self._remembers = screen, session, remembers
        self._settings, self._edits = screen.host.settings, Edits(screen.host, session)
        self.board = Tab("board", "Board", self._board_tab)
        self.plugins = Tab("plugins", "Plugins", self._plugins_tab)
        self.look = Tab("look", "Look", self._look_tab)
        self.more = Tab("more", "More", self._more_tab)

    def _setting(self, name: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
        return partial(getattr, self._settings, name), partial(setattr, self._settings, name)

    def _board_tab(self, area: Rect) -> Iterator[Widget]:
        fill, clear = columns(cut_top(area, ROW), 2)
        yield self._screen.button(fill, controls.FILL)
        yield self._screen.button(clear, controls.CLEAR)
        density = self._setting("density")
        yield Slider(
            cut_top(area, 34, SECTION),
            "density",
            range(1, 101),
            *density,
            "{}%".format,
            label="Density",
        )

        yield heading(cut_top(area, 16), "Size and edge")
        for axis, (key, name) in enumerate({"width": "Width", "height": "Height"}.items()):
            get, put = partial(self._side, axis), partial(self._resize, axis)
            side = Parameter(SMALLEST_SIDE, SMALLEST_SIDE, LARGEST_SIDE, name=name)
            yield from number_row(cut_top(area, ROW), key, name, side, _SIDES, get, put)
        yield Segments(
            cut_top(area, ROW, 4), "edge", list(Edge), self._edge, self._set_edge, str.title
        )
        yield Drawing(
            cut_top(area, 17, SECTION),
            lambda canvas, rect: canvas.paragraph(_EDGES[self._edge()], rect, theme.SMALL),
        )

        yield heading(cut_top(area, 16), "Rule")
        names = {Rule.parse(rule): name for name, rule in NAMED_RULES.items()}
        yield Carousel(
            cut_top(area, ROW),
            "named rule",
            list(names),
            self._rule,
            self._set_rule,
            lambda rule: names.get(rule, "Your own"),
        )
        yield Field(
            cut_top(area, ROW),
            "rule",
            lambda: str(self._rule()),
            self._type_rule,
            _LONGEST_RULE,
        )
        if type(self._rule()) is not Rule:  # Other families have no such counts.
            return
        yield Digits(
            cut_top(area, 24, 4),
            "born",
            "Born",
            lambda: self._rule().births,
            lambda births: self._set_rule(self._rule().counting(births, self._rule().survivals)),
        )
        yield Digits(
            cut_top(area, 24, SECTION),
            "survives",
            "Survives",
            lambda: self._rule().survivals,
            lambda survivals: self._set_rule(self._rule().counting(self._rule().births, survivals)),
        )

    def _more_tab(self, area: Rect) -> Iterator[Widget]:
        for title, intents in _FILE_INTENTS.items():
            yield heading(cut_top(area, 16), title)
            yield from map(self._screen.button, cut_grid(area, len(intents), 2, ROW), intents)
            cut_top(area, 0, SECTION)
        yield heading(cut_top(area, 16), "When it settles")
        yield Segments(
            cut_top(area, ROW, SECTION + 6),
            "endings",
            ENDINGS,
            *self._setting("endings"),
            str.title,
        )
        yield heading(cut_top(area, 16), "History, in megabytes")
        history = self._setting("history")
        yield Segments(
            cut_top(area, ROW), "history", HISTORIES, *history, lambda n: str(n or "Off")
        )

    def _plugins_tab(self, area: Rect) -> Iterator[Widget]:
        for name, kind in registry.available().items():
            title = name.replace("_", " ").capitalize()
            is_on, switch = partial(self._is_on, name), partial(self._switch, name)
            yield Switch(cut_top(area, 26, 2), name, title, is_on, switch)
            yield note(cut_top(area, 34), kind.about)
            for key, parameter in kind.parameters.items():
                get, put = partial(self._value, kind, key), partial(self._tune, kind, key)
                label = parameter.label or key.title()
                yield from number_row(
                    cut_top(area, ROW),
                    f"{name} {key}",
                    label,
                    parameter,
                    _stops(parameter),
                    get,
                    put,
                )
            cut_top(area, 0, 2)

    def _look_tab(self, area: Rect) -> Iterator[Widget]:
        yield heading(cut_top(area, 16), "Tracks")
        yield Segments(
            cut_top(area, ROW), "tracks", TRACK_MODES, *self._setting("tracks"), str.title
        )
        length = self._setting("track_length")
        rect = cut_top(area, 34, SECTION)
        yield Slider(
            rect, "length", TRACK_LENGTHS, *length, "{} generations".format, label="Length"
        )
        yield heading(cut_top(area, 16), "Colours")
        for label, colours, name in (
            ("Cells", look.CELL_COLOURS, "cell_colour"),
            ("Tracks", look.TRACK_COLOURS, "track_colour"),
            ("Background", look.BACKGROUNDS, "background"),
        ):
            get, put = self._setting(name)[0], partial(self._set_colour, name)
            yield Swatches(cut_top(area, 54, 8), name, label, colours, get, put)
        cut_top(area, 0, 8)
        yield Switch(cut_top(area, ROW), "grid lines", "Grid lines", *self._setting("grid"))
        yield Switch(cut_top(area, ROW), "glow", "Glow", *self._setting("glow"))
        yield Switch(
            cut_top(area, ROW), "full screen", "Full screen", *self._setting("full_screen")
        )

    def _set_colour(self, name: str, colour: str) -> None:
        self._setting(name)[1](colour)
        self._setting("palette")[1]("")

    def _rule(self) -> Rule:
        return self._session.state.board.rule

    def _type_rule(self, text: str) -> None:
        level = self._session.state.level
        try:
            with rule_search.searching(*[level.origin.path.parent] if level.origin else []):
                typed = typed_rule(text)
        except rule_search.Missing:
            # One that came inside a level or an archive has no file.
            in_use = {str(rule).lower(): rule for rule in (level.rule, self._rule())}
            if text.strip().lower() not in in_use:
                raise
            typed = in_use[text.strip().lower()], ()
        self._set_rule(*typed)

    def _set_rule(self, rule: Rule, plugins: Sequence[Plugin] = ()) -> None:
        """`plugins` are those that its name calls for, as `LifeHistory` does."""

        def change(state: Sandbox) -> Sandbox:
            for plugin in plugins:
                state = state.with_plugin_switched(plugin.name, on=True)
            return state.under(rule)

        if rule != self._rule() or not all(self._is_on(plugin.name) for plugin in plugins):
            self._edit(change)

    def _side(self, axis: int) -> float:
        return self._session.state.frame.size[axis]

    def _resize(self, axis: int, side: float) -> None:
        state = self._session.state
        size = list(state.frame.size)
        size[axis] = int(side)
        self._reshape(size[0], size[1], state.board.edge)

    def _edge(self) -> Edge:
        return self._session.state.board.edge

    def _set_edge(self, edge: Edge) -> None:
        self._reshape(*self._session.state.frame.size, edge)

    def _reshape(self, width: int, height: int, edge: Edge) -> None:
        self._edit(lambda state: state.reshaped(width, height, edge))

    def _edit(self, change: Callable[[Sandbox], Sandbox]) -> None:
        """Change the rule, the size or the edge, and say if that has cost any squares."""
        before = self._session.state

        def changed() -> tuple[Sandbox, int, int]:
            after = change(before)
            _ = after.board.box  # The view will ask for it, and it is slow on a large board.
            pairs = zip(before.boards(), after.boards(), strict=True)
            lost, lost_at_start = (_marked(old) - _marked(new) for old, new in pairs)
            return after, lost, lost_at_start

        def commit(result: tuple[Sandbox, int, int]) -> None:
            after, lost, lost_at_start = result
            self._session.edit(after)
            self._remember()
            if lost or lost_at_start:
                squares = f"{lost:,} squares" if lost else f"{lost_at_start:,} squares of the start"
                self._screen.host.say(f"Cut off: {squares}. {controls.UNDO.cap} brings them back.")

        self._edits.compute(changed, commit)

    def _remember(self) -> None:
        state, settings = self._session.state, self._settings
        if self._remembers and not state.level.name:
            settings.width, settings.height = state.frame.size
            settings.edge = state.board.edge.value
            if not isinstance(state.board.rule, TableRule):  # Its file may be gone by then.
                settings.rule = str(state.board.rule)

    def _is_on(self, name: str) -> bool:
        return self._session.state.board.plugin(name) is not None

    def _switch(self, name: str, on: bool) -> None:
        self._edits.apply(lambda state: state.with_plugin_switched(name, on=on))

    def _value(self, kind: type[Plugin], key: str) -> float:
        state = self._session.state
        plugin = state.switched_off.get(kind.name, state).board.plugin(kind.name)
        return (plugin or kind()).values[key]

    def _tune(self, kind: type[Plugin], key: str, value: float) -> None:
        def with_plugin(state: Sandbox) -> Sandbox:
            state = state.with_plugin_switched(kind.name, on=True)
            plugin = state.board.plugin(kind.name) or kind()
            return state.with_plugin(plugin.changed(**{key: value}))

        self._edits.apply(with_plugin)


def _marked(board: Board) -> int:
    return sum(plane.count for plane in board.glyph_planes().values())


def _stops(parameter: Parameter[Any]) -> list[float]:
    """The values that the minus and plus buttons visit."""
    low, high = parameter.low, parameter.high
    if parameter.whole and high - low <= 32:
        return list(range(low, high + 1))
    between = (n for n in _ROUND_NUMBERS if low < n < high and (n == int(n) or not parameter.whole))
    return [low, *between, high]
