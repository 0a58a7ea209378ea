"""The wall levels and the player's own, to play or to edit."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from pygame import Rect

from game import mode_registry
from game.engine import BadInput
from game.formats.files import legible
from game.formats.level import DEFAULT_MODE, Level
from game.screens import controls, gallery
from game.screens.dialogs import MenuScreen, wait
from game.screens.menu_info import Offer
from game.screens.patterns.file_browser import FilesScreen
from game.screens.screen import Host, Screen, page_header
from game.session.replay import Playback
from game.shell import recovery
from game.shell.deleting import DeletableCard, ask_to_delete
from game.shell.modes import in_menu_order
from game.storage import library, paths, replays, unsaved
from game.ui.buttons import Button, Card
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.intents import Bindings
from game.ui.layout import cut_right, cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Widget, heading, note


class BrowserScreen(Screen):
    def __init__(self, host: Host, edit: Callable[[Level], None] | None = None) -> None:
        """Given a way to `edit` them, it offers the levels of every mode."""
        super().__init__(host)
        self._edit = edit
        self._scroll = Scroll()
        self._offers = offers = cache(lambda entry: [] if edit else _offers_for(entry))
        self._poster = cache(lambda entry: _poster(entry, offers(entry)))
        self._list()

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = "Each has a mission with medals to win, and is a sandbox too."
        if self._edit:
            goal = "Choose a level to edit. Whichever it is, you save a copy among your own."
        header = page_header(area, "Levels" if self._edit else "Wall levels", goal, self.host.pop)
        rect = cut_right(header[1].rect, 140).inflate(0, -50)
        files = Button(rect, "open a file", "Open a file", self._browse, icon=Icon.FOLDER)
        rest = area.copy()
        widgets: list[Widget] = []
        for title, entries in sorted(self._sections.items(), key=lambda item: not item[1]):
            widgets.append(heading(cut_top(rest, 22), title))
            for entry, rect in zip(
                entries, gallery.card_rects(rest, len(entries), 280), strict=True
            ):
                widgets.append(self._card(entry, rect))
            if not entries:
                text = f"None yet. Levels that you save go to {paths.own_levels()}"
                widgets.append(note(cut_top(rest, 40), text, 14))
        return [self._scroll.around(area, widgets), files, *header]

    def bindings(self) -> Bindings:
        return {**super().bindings(), controls.IMPORT: self._browse}

    def drop(self, path: Path) -> None:
        def loaded(contents: Level | Playback) -> None:
            if isinstance(contents, Level):
                self._choose(contents)
            else:
                self.host.open(contents)

        if self._edit:
            wait(self.host, "Opening", path.name, partial(library.load, path), self._edit)
        else:
            read = partial(replays.load_level_or_replay, path, mode_registry.games())
            wait(self.host, "Opening", path.name, read, loaded)

    def _list(self) -> None:
        self._sections: dict[str, Sequence[library.Entry]] = {
            "Yours": library.own(),
            "Wall levels": library.shipped(),
        }
        if self._edit:
            modes = in_menu_order()
            for name in modes:
                if maps := library.shipped(name):
                    self._sections[f"{mode_registry.mode(name).title} maps"] = maps
            for screens in modes.values():
                self._sections |= screens.collections()
        if shelf := unsaved.shelf():
            left = {"Left unsaved": shelf}
            self._sections = left | self._sections if self._edit else self._sections | left

    def _card(self, entry: library.Entry, rect: Rect) -> Card:
        card = rect, str(entry.path), partial(self._open, entry), partial(self._draw, entry)
        if entry.path.is_relative_to(paths.shipped("levels")):
            return Card(*card)
        return DeletableCard(*card, partial(ask_to_delete, self.host, entry.path, self._refresh))

    def _refresh(self) -> None:
        self._list()
        self.rebuild()

    def _browse(self) -> None:
        self.host.push(FilesScreen(self.host, self.drop))

    def _draw(self, entry: library.Entry, canvas: Canvas, rect: Rect) -> None:
        """Only cards in view are drawn, so only their files are read."""
        self._poster(entry).draw(canvas, rect)
        for offer in self._offers(entry):
            offer.draw_badge(canvas, rect)

    def _open(self, entry: library.Entry) -> None:
        if isinstance(entry, unsaved.Unsaved) and not self._edit:
            recovery.take(self.host, entry)
        else:
            wait(self.host, "Opening", entry.path.name, entry.read, self._edit or self._choose)

    def _choose(self, level: Level) -> None:
        """How to play it, if there is more than one way."""
        if not (offers := _offers(level)):
            self.host.open(level)
            return
        ways = {name: go for offer in offers for name, go in offer.choices.items()}
        # A mode that has a section in the level has made an offer.
        for mode in dict.fromkeys([level.mode, DEFAULT_MODE]):
            if mode not in level.sections:
                ways[mode_registry.mode(mode).title] = partial(_open_as, mode, level)
        choices = {name: partial(go, self.host) for name, go in ways.items()}
        text = offers[0].about or level.text
        self.host.push(MenuScreen(self.host, level.name, text, choices))


def _open_as(mode: str, level: Level, host: Host) -> None:
    host.open(replace(level, mode=mode))


def _offers(level: Level) -> list[Offer]:
    modes = in_menu_order().values()
    return [offer for screens in modes if (offer := screens.offer(level))]


def _offers_for(entry: library.Entry) -> list[Offer]:
    return [] if entry.large or isinstance(entry.contents, BadInput) else _offers(entry.contents)


def _poster(entry: library.Entry, offers: list[Offer]) -> gallery.Poster:
    if entry.large:
        text = f"Too large for a preview.\n{paths.when(entry.path)}"
        return gallery.Poster(legible(entry.path.stem), text, None)
    level = entry.contents
    if isinstance(level, BadInput):
        return gallery.Poster.of_error(level)
    facts = f"{level.box.width} x {level.box.height}, {level.edge} edge, {level.rule}"
    text = (offers and offers[0].about) or level.text or facts
    if level.mode != DEFAULT_MODE:
        text = f"{mode_registry.mode(level.mode).title}: {text}"
    marks = mode_registry.screens(level.mode).marks(level)
    return gallery.Poster(entry.title(level), text, level.board, marks)
