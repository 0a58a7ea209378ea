"""Writing the board, or the selected part of it, to a file for other programs."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from game.engine import Board, Box, progress
from game.formats import files
from game.formats.level import Level
from game.screens import controls
from game.screens.board_view import BoardView
from game.screens.dialogs import BUTTON_HEIGHT, Choices, MenuScreen, sheet, wait
from game.screens.patterns.file_browser import FilesScreen
from game.screens.screen import Host, Screen
from game.screens.workbench.rows import count_row
from game.storage import atomic, folders, library
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.choosers import Segments
from game.ui.field import Field
from game.ui.icons import Icon
from game.ui.intents import Intent, Press
from game.ui.layout import columns, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget
from game.view.tracks import Tracks

_KINDS = {
    ".rle": ("RLE", "What Golly, LifeWiki and the forums use."),
    ".mc": ("Macrocell", "Golly's format for vast, regular patterns."),
    ".cells": ("Plaintext", "Rows of dots and letters, for small patterns."),
    ".lif": ("Life 1.06", "A list of the cells' coordinates."),
    ".toml": ("Level", "Holds everything on the board, for other Cellfront players."),
    ".png": ("PNG", "A picture of this generation, with its tracks."),
    ".gif": ("GIF", "An animation of the generations to come, with tracks."),
}
_LENGTHS = (1, 4, 10, 30, 60, 120, 300, 1000, 3000, 10_000)
_FRAME_MS = {"Slow": 250, "Steady": 140, "Brisk": 70, "Fast": 40, "Fastest": 20}
_WHOLE, _VIEW, _FOLLOW = "All of it", "As on screen", "Following it"
_ROW, _GAP = 30, 6


class ExportScreen(Screen):
    is_overlay = True
    help_page = "patterns"

    def __init__(
        self, host: Host, level: Level, pattern: Board, view: BoardView, part: Box | None
    ) -> None:
        """`level` and `pattern` hold the selected `part` of the board, or else all of it."""
        super().__init__(host)
        board = view.board()
        self._level, self._board, self._tracks, self._part = level, board, view.tracks, part
        self._seen = view.camera.visible(board.limits)
        self._pattern = pattern
        self._suffix = ".mc" if board.vast and not part else ".rle"
        self._length, self._pace, self._frame = 120, "Brisk", _WHOLE
        self._name = library.stem_for(level.name or "pattern")
        self._field = Field(Rect(0, 0, 0, 0), "name", lambda: self._name, self._rename)

    @property
    def _path(self) -> Path:
        """No name can lead out of the folder."""
        stem = library.stem_for(self._name.removesuffix(self._suffix))
        return folders.first(self.host.settings.folder) / f"{stem}{self._suffix}"

    def build(self, area: Rect) -> Sequence[Widget]:
        title = "Export the selection" if self._part else "Export the board"
        text = "Choose a format and a name. The arrows move between them."
        rows = 6 if self._suffix == ".gif" else 3
        widgets, room = sheet(area, 580, rows * (_ROW + _GAP) + 44 + BUTTON_HEIGHT, title, text)
        kinds = Segments(
            cut_top(room, _ROW, 6),
            "format",
            list(_KINDS),
            lambda: self._suffix,
            self._choose,
            lambda suffix: _KINDS[suffix][0],
        )
        widgets += [kinds, Drawing(cut_top(room, 38, 2), self._draw_advice)]
        self._field.rect = self._labelled(room, "Name", widgets)
        folder = self._labelled(room, "Goes to", widgets)
        change = Button(
            cut_right(folder, 96), "folder", "Folder", self._change_folder, icon=Icon.FOLDER
        )
        widgets += [self._field, change, Drawing(folder, self._draw_path)]
        if self._suffix == ".gif":
            widgets += self._gif_rows(room)
        room.top, room.height = room.bottom - BUTTON_HEIGHT, BUTTON_HEIGHT
        export, cancel = columns(room, 2)
        return [
            *widgets,
            Button(export, "export", "Export", self._export, primary=True),
            Button(cancel, "cancel", "Cancel", self.host.pop),
        ]

    def key_bar(self) -> Sequence[Intent]:
        return controls.CHOOSE, controls.CONFIRM, controls.BACK

    def key(self, press: Press) -> None:
        if press.activates and not isinstance(self.form.focus, Button):
            self.form.focus_on(self._field)  # So that a number which is being typed counts.
            self._rename(self._field.text)
            self._export()
        else:
            super().key(press)

    @staticmethod
    def _labelled(room: Rect, label: str, widgets: list[Widget]) -> Rect:
        row = cut_top(room, _ROW, _GAP)
        name = cut_left(row, 92)
        widgets.append(Drawing(name, lambda canvas, at: canvas.text(label, at.midleft)))
        return row

    def _gif_rows(self, room: Rect) -> list[Widget]:
        widgets: list[Widget] = []
        frames = [_WHOLE] if self._part else [_WHOLE, _VIEW, *[_FOLLOW] * (not self._board.bounded)]
        for label, name, values in (("Speed", "_pace", [*_FRAME_MS]), ("Frame", "_frame", frames)):
            get, put = partial(getattr, self, name), partial(setattr, self, name)
            widgets.append(
                Segments(self._labelled(room, label, widgets), label.lower(), values, get, put)
            )
        room.width, width = 230, room.width
        put = partial(setattr, self, "_length")
        widgets += count_row(
            room, "generations", "Generations", _LENGTHS, lambda: self._length, put
        )
        room.width = width
        return widgets

    def _choose(self, suffix: str) -> None:
        self._suffix = suffix
        self.rebuild()

    def _rename(self, name: str) -> None:
        self._name = name

    def _change_folder(self) -> None:
        self.host.push(FilesScreen(self.host, None))

    def _draw_advice(self, canvas: Canvas, rect: Rect) -> None:
        rect = rect.copy()
        canvas.paragraph(_KINDS[self._suffix][1], cut_top(rect, 20, 0), 14, centred=True)
        kind = files.FORMATS.get(self._suffix)
        edge = [] if self._board.edge is self._pattern.edge else [f"the {self._board.edge} edge"]
        if losses := kind and kind.losses(self._pattern) + edge:
            text = f"It does not hold {', '.join(losses)}."
            canvas.paragraph(text, rect, 14, theme.FOCUS, centred=True)

    def _draw_path(self, canvas: Canvas, rect: Rect) -> None:
        self._rename(self._field.text)
        text = folders.short(self._path, lambda text: canvas.measure(text, 14) <= rect.width)
        canvas.text(text, rect.midleft, 14, theme.DIM, width=rect.width)

    def _export(self) -> None:
        path = self._path
        start = partial(
            wait, self.host, "Exporting", path.name, partial(self._write, path), self._finish
        )
        if os.path.lexists(path):
            choices: Choices = {"Choose another name": lambda: None, "Replace it": start}
            text = f"That folder already has {path.name}."
            self.host.push(MenuScreen(self.host, "Replace that file?", text, choices))
        else:
            start()

    def _contents(self) -> bytes:
        with files.naming("Not exported"):
            if kind := files.FORMATS.get(self._suffix):
                return kind.write(self._level, self._pattern).encode(errors="replace")
        from game.view import film  # Pillow is slow to import.

        look = self.host.look
        if self._suffix == ".png":
            return film.png(self._board, look, self._tracks, self._part)
        tracks = Tracks(self.host.settings.track_length)
        window = self._seen if self._frame == _VIEW else self._part
        pace, follow = _FRAME_MS[self._pace], self._frame == _FOLLOW
        return film.gif(
            self._board, self._length, look, tracks, window, frame_ms=pace, follow=follow
        )

    def _write(self, path: Path) -> Path:
        contents = self._contents()
        progress.report(1, 1)  # If it has been cancelled, it stops here.
        with files.naming(f"Not exported. {path}"):
            atomic.write(path, [contents])
        return path

    def _finish(self, path: Path) -> None:
        self.host.pop()
        self.host.say(f"Exported as {path}")
