"""The computer's folders and files."""

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from pygame import Rect

from game.engine import BadInput, Board
from game.formats.files import legible
from game.formats.level import Level
from game.screens import controls
from game.screens.patterns.picker import KEYS, Picker
from game.screens.screen import Host, Screen, page_header
from game.storage import folders, library
from game.storage.folders import FolderEntry
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.intents import DELETE_BEFORE, Bindings, Intent, Press
from game.ui.layout import cut_left, cut_right, cut_top
from game.ui.scroll import Listing
from game.ui.widget import Drawing, Widget
from game.work import Task, threaded

_GO_UP = Intent("folder up", "", "Up", fixed_cap="Backspace")
_LARGEST_PREVIEW = 4 << 20


class FilesScreen(Screen):
    help_page = "patterns"

    def __init__(self, host: Host, chosen: Callable[[Path], None] | None) -> None:
        """Without a use for a `chosen` file, it chooses the folder that exports go to."""
        super().__init__(host)
        self._chosen = chosen
        self.folder = folders.first(host.settings.folder)
        self._items: list[FolderEntry] = []
        self._reading: Task[tuple[Level, Board]] | None = None
        self.listing = Listing(30, self._draw_row, lambda row: self._follow(row.path))
        prompt = "Search this folder, or type a path"
        self._picker = Picker(self, prompt, self.listing, self._matching, self._look_at)
        self._preview, self.view = self._picker.preview, self._picker.preview.view
        self._visit(self.folder)

    def home(self) -> Widget:
        return self._picker.search

    def build(self, area: Rect) -> Sequence[Widget]:
        if self._chosen:
            title, choices = "Open a file", {"Open": self._submit}
            goal = "Choose a pattern, a level or a replay, or drop one on the window."
        else:
            name = legible(self.folder.name or str(self.folder))
            title, choices = "Choose a folder", {f"Use {name}": self.host.pop}
            goal = "Go into the folder that the file should be written to, and use it."
        header = page_header(area, title, goal, self.host.pop)
        area.height -= 6
        places = self._places(area)
        return [*self._picker.build(area, choices, self._can_choose), *places, *header]

    def _matching(self, query: str) -> Sequence[FolderEntry]:
        terms = query.casefold().split()
        return [
            item
            for item in self._items
            if all(_found(word, item.name.casefold()) for word in terms)
            and (query.startswith(".") or not item.hidden)
        ]

    def _draw_row(self, row: FolderEntry, canvas: Canvas, rect: Rect) -> None:
        icon = cut_left(rect, 20, 8)
        if row.size is None:
            canvas.icon(Icon.FOLDER, icon.center, theme.FOCUS)
        else:
            size = cut_right(rect, 64)
            canvas.text(_size(row.size), size.midright, theme.SMALL, theme.DIM, "midright")
            canvas.icon(Icon.FILE, icon.center, theme.DIM)
        canvas.text(row.name, rect.midleft, width=rect.width)

    def _look_at(self, row: FolderEntry | None) -> None:
        self.close()
        if row is None and folders.is_path(self._picker.query):
            self._preview.tell("A path", "Press Enter to go there.")
        elif row is None:
            self._preview.tell("Nothing here", "Try Up, another folder, or another search.")
        elif row.size is None:
            self._preview.tell(row.name, "A folder. Press Enter, or click it again, to go in.")
        elif row.size > _LARGEST_PREVIEW or row.path.suffix.lower() == ".replay":
            self._preview.tell(row.name, "There is no preview of this file.")
        else:
            self._preview.tell(row.name, "Reading…")
            self._reading = Task(threaded(partial(_read, row)))

    def update(self, elapsed: float) -> bool:
        moved = self._picker.update(elapsed)
        try:
            if not (self._reading and self._reading.run(self.host.budget.seconds())):
                return moved
            self._preview.show(*self._reading.result)
        except BadInput as error:
            self._preview.tell("No preview", str(error), bad=True)
        self._reading = None
        return True

    def close(self) -> None:
        if self._reading:
            self._reading.cancel()
        self._reading = None

    def key(self, press: Press) -> None:
        if press.means(DELETE_BEFORE) and not (self._picker.search.text or press.repeat):
            self._go_up()
        elif not self._picker.key(press, self._submit):
            super().key(press)

    def key_bar(self) -> Sequence[Intent]:
        return *KEYS, _GO_UP, controls.BACK

    def bindings(self) -> Bindings:
        return {**super().bindings(), _GO_UP: self._go_up}

    def _can_choose(self) -> bool:
        return bool(
            not self._chosen or self.listing.selected or folders.is_path(self._picker.query)
        )

    def _submit(self) -> None:
        if folders.is_path(self._picker.query):
            self._follow(folders.typed(self._picker.query, self.folder))
        else:
            self.listing.activate()

    def _places(self, area: Rect) -> Sequence[Widget]:
        row = cut_top(area, 34, 10)
        up = Button(cut_left(row, 76), "up", "Up", self._go_up, icon=Icon.UP)
        places = [
            Button(cut_left(row, 104), f"place {number}", name, partial(self._visit, path))
            for number, (name, path) in enumerate(folders.places().items())
        ]
        return [up, *places, Drawing(row.inflate(-12, 0), self._draw_folder)]

    def _go_up(self) -> None:
        self._visit(self.folder.parent)

    def _follow(self, path: Path) -> None:
        if folders.is_folder(path):
            self._visit(path)
        elif self._chosen:
            self._chosen(path)

    def _visit(self, folder: Path) -> None:
        try:
            self._items = folders.items(folder)
        except BadInput as error:
            self.host.say(str(error), bad=True)
            return
        self.folder = folder
        self.host.settings.folder = str(folder)
        self._picker.start_afresh()
        if self.form.widgets:
            self.rebuild()
        self.form.focus_on(self.form.home)

    def _draw_folder(self, canvas: Canvas, rect: Rect) -> None:
        text = folders.short(self.folder, lambda text: canvas.measure(text) <= rect.width)
        canvas.text(text, rect.midleft, colour=theme.DIM, width=rect.width)


def _read(item: FolderEntry) -> tuple[Level, Board]:
    level = library.load(item.path, called=item.name)
    return level, level.board()


def _found(word: str, name: str) -> bool:
    return word in name or fnmatchcase(name, word)


def _size(size: int) -> str:
    for unit, factor in (("GB", 10**9), ("MB", 10**6), ("kB", 10**3)):
        if size >= factor:
            return f"{size / factor:.0f} {unit}"
    return f"{size} B"
