"""Seeded random input for the real loop."""

import gzip
import random
from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

import pygame
from helpers import STORED

from game import BadInput
from game.storage import assets, folders, library
from game.ui import clipboard, pads

KEYS = [
    *"ngchrftvioxpqewasdkmlbuj1234567890-[],.",
    *("space", "escape", "f1", "f2", "f5", "f11", "delete", "backspace", "plus", "home", "end"),
    *("enter", "tab", "up", "down", "left", "right") * 4,
    *(f"ctrl+{key}" for key in (*"zyzsoacxvvlie", "down", "left")),
    *(f"shift+{key}" for key in ("left", "down", "tab")),
]
PAD_BUTTONS = [
    *("b", "x", "y", "start", "back", "lb", "rb", "lt", "rt"),
    *("a", "up", "down", "left", "right") * 3,
]
TYPED = ["7", "12", "B3/S", "B2/S", "-1", "\0", "ラ😀", "\u200b", "..", "ő"]
SIZES = [(800, 600), (800, 600), (1000, 640), (200, 90), (640, 900)]
TEXTS = [
    "",
    "bo$2bo$3o!",
    "#N Far\nx = 0, y = 0\n3o999999999$999999999b3o!",
    "x = 2, y = 3, rule = B2/S\n2o2$o!",
    "x = 3, y = 1, rule = B0/S:T7,5\n3o",
    "x = 300, y = 1\n300o!",
    "x = 3, y = 1, rule = B3/S23:K9,9\n3o!",
    "RB#@\noGY.",
    "<html>Not found</html>",
    'mode = "puzzle"\nboard = "o#"',
    'mode = "arena"\nedge = "infinite"\nboard = "RB"',
    'mode = "clash"\nboard = "RR..B\\nRR.BB"',
    "board = [",
]
LARGE = [one for one in assets.classics() if max(one.level.box.size) > 20]
"""Real content: guns, puffers and wide oscillators."""
TEXTS += [one.cells for one in LARGE]


class Monkey:
    def __init__(self, game, seed, folder):
        self._game, self._random, self._folder = game, random.Random(seed), folder
        self.screens = Counter()
        """How many events each screen has had."""
        made = {f"{number}.txt": text.encode() for number, text in enumerate(TEXTS)}
        made |= {"junk": self._random.randbytes(500), "cut.gz": gzip.compress(b"3o$" * 99)[:-9]}
        for name, data in made.items():
            (folder / name).write_bytes(data)
        kinds = (".", "arena", "duel", "clash")
        self._files = [
            *(folder / name for name in (*made, "missing", ".")),
            *sorted(STORED.iterdir()),
        ]
        self._files += [library.shipped(kind)[-1].path for kind in kinds]

    def play(self, events):
        """A few to a frame, so that some arrive while a screen is changing."""
        acts = {self._key: 40, self._click: 18, self._drag: 8, self._mouse: 18, self._wheel: 6}
        acts |= {self._type: 6, self._paste: 2, self._drop: 1, self._resize: 0.5, self._blur: 0.5}
        acts |= {self._pad_button: 12, self._stick: 6, self._plug: 1}
        game, rng = self._game, self._random
        with self._confined():
            game.plug()
            for act in rng.choices(list(acts), acts.values(), k=events):
                self.screens[game.screen] += 1
                act()
                if rng.random() < 0.2:
                    game.app.frame(rng.choice([0, 0.016, 0.05, 0.25]))
            game.app.frame(0)

    @contextmanager
    def _confined(self):
        """The file browser, and so every export, stays in the monkey's own folder."""
        listed = folders.items

        def items(folder):
            if not folder.is_relative_to(self._folder):
                raise BadInput("out of bounds")
            return listed(folder)

        self._game.director.settings.folder = str(self._folder)
        places = patch.object(folders, "places", lambda: {"Here": self._folder})
        with places, patch.object(folders, "items", items):
            yield

    def _pixel(self):
        """As often as not on a widget, however small."""
        canvas, widgets = self._game.director.canvas, self._game.scene.form.widgets
        area = canvas.pixels(self._random.choice([canvas.rect, self._random.choice(widgets).rect]))
        x, y = (self._random.uniform(-3, side + 3) for side in area.size)
        return round(area.x + x), round(area.y + y)

    def _button(self):
        return self._random.choice([1, 1, 1, 1, 2, 3])

    def _key(self):
        self._game.press(self._random.choice(KEYS))

    def _click(self):
        self._game.stroke(self._pixel(), button=self._button())

    def _drag(self):
        self._game.stroke(self._pixel(), self._pixel(), self._pixel(), button=self._button())

    def _mouse(self):
        """Half a click, so that other things happen while a button is down."""
        kind = self._random.choice(
            [pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION]
        )
        self._game.post(kind, pos=self._pixel(), button=self._button())

    def _wheel(self):
        self._game.post(pygame.MOUSEWHEEL, y=self._random.randint(-4, 4))

    def _pad_id(self):
        """Now and then one that is not plugged in."""
        return self._random.choice([0, 0, 1])

    def _pad_button(self):
        name, id = self._random.choice(PAD_BUTTONS), self._pad_id()
        for down in self._random.choice([(True, False), (True, False), (True,), (False,)]):
            self._game.post_button(name, down, id)

    def _stick(self):
        id = self._pad_id()
        for axis in self._random.choice([pads.LEFT_STICK, pads.RIGHT_STICK]):
            self._game.post_axis(axis, self._random.choice([0, self._random.uniform(-1, 1)]), id)

    def _plug(self):
        self._random.choice([self._game.plug, self._game.plug, self._game.unplug])(self._pad_id())

    def _type(self):
        self._game.post(pygame.TEXTINPUT, text=self._random.choice(TYPED))

    def _paste(self):
        text = self._random.choice(TEXTS)
        with patch.object(clipboard, "get", lambda: text):
            self._game.press("ctrl+v")
            self._game.app.frame(0)

    def _drop(self):
        self._game.post(pygame.DROPFILE, file=str(self._random.choice(self._files)))

    def _resize(self):
        self._game.set_size(self._random.choice(SIZES))

    def _blur(self):
        self._game.post(pygame.WINDOWFOCUSLOST)
