"""The Level tab of the editor's side panel: the mode, the name and the goal."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect

from game import mode_registry
from game.editor.drafts import editing
from game.rules.sandbox import Sandbox
from game.screens.workbench.rows import ROW, SECTION, text_row
from game.session.session import Session
from game.ui.choosers import Carousel
from game.ui.layout import cut_top
from game.ui.widget import Widget, heading, note


def level_tab(session: Session[Sandbox], area: Rect) -> Iterator[Widget]:
    def get(key: str) -> str:
        return str(getattr(session.state.level, key))

    def put(key: str, text: str) -> None:
        if text != get(key):
            session.edit(session.state.described(**{key: text}))

    def choose(mode: str) -> None:
        session.edit(editing(mode).chosen(session.state.described(mode=mode)))

    def title(mode: str) -> str:
        return mode_registry.mode(mode).title

    modes, now = mode_registry.NAMES, editing(get("mode"))
    yield heading(cut_top(area, 16), "Mode")
    yield Carousel(cut_top(area, ROW), "mode", modes, partial(get, "mode"), choose, title)
    yield note(cut_top(area, 52, SECTION), now.about)
    for key, label in (("name", "Name"), ("about", "What to do, in one line")):
        yield from text_row(area, key, label, partial(get, key), partial(put, key))
    yield from now.fields(session, area)
