"""The settings that hold in every mode."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.formats.picture import from_picture
from game.plugins.ground import Ground
from game.screens import controls
from game.screens.dialogs import BUTTON_HEIGHT, sheet
from game.screens.screen import Host, Screen
from game.shell.modes import in_menu_order
from game.shell.rebinding import KeysScreen
from game.storage.settings import VOLUMES
from game.ui.buttons import Button, Switch
from game.ui.canvas import Canvas
from game.ui.choosers import Slider
from game.ui.intents import Intent
from game.ui.layout import columns, cut_top
from game.ui.widget import Drawing, Widget, note
from game.view import painter
from game.view.camera import Camera
from game.view.music import Music
from game.view.synth import Cue

_SWITCHES = {
    "muted": ("Mute", "No sounds and no music. It has a key in every match, too."),
    "reduced_motion": ("Reduced motion", "No flashes or particles, and a still title screen."),
    "full_screen": ("Full screen", "On the monitor that the window is on."),
    "graphics_card": (
        "Use the graphics card",
        "For frames in step with the display, from the next start.",
    ),
}
_SHAPES = "Colour-blind shapes", "Teams and their ground differ by shape too."
_SAMPLE_MUSIC = Music(theme=0, danger=0.7)
_SAMPLE = """
............................
.R..R..................B..B.
.....R................B.....
.R...R................B...B.
..RRRR................BBBB..
............................
"""


class SettingsScreen(Screen):
    is_overlay = True

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._music: Music | None = None

    @property
    def music(self) -> Music | None:
        return self._music

    def build(self, area: Rect) -> Sequence[Widget]:
        self.form.wraps = True
        settings = self.host.settings
        text = "These hold in every mode. The board's colours are on the sandbox's Look tab."
        switches: list[tuple[object, str, tuple[str, str]]] = [
            (settings, *one) for one in _SWITCHES.items()
        ]
        for mode, screens in in_menu_order().items():
            switches += [(settings.modes[mode], *one) for one in screens.switches.items()]
        switches.append((settings, "colour_blind", _SHAPES))  # Last, beside its sample.
        widgets, room = sheet(area, 400, 218 + 46 * len(switches), "Settings", text)
        for name, slider, label, change in (
            ("sound_volume", "volume", "Sounds", self._set_volume),
            ("music_volume", "music", "Music", self._set_music_volume),
        ):
            rect, get = cut_top(room, 36, 10), partial(getattr, settings, name)
            widgets.append(Slider(rect, slider, VOLUMES, get, change, "{}%".format, label=label))
        for holder, name, (label, about) in switches:
            get, put = partial(getattr, holder, name), partial(setattr, holder, name)
            widgets.append(Switch(cut_top(room, 26, 0), name, label, get, put))
            widgets.append(note(cut_top(room, 18, 2).move(4, 0), about))
        widgets.append(Drawing(cut_top(room, 72, 12), self._draw_sample))
        keys, done = columns(cut_top(room, BUTTON_HEIGHT), 2)
        rebind = Button(
            keys, "keys", "Keys and buttons", lambda: self.host.push(KeysScreen(self.host))
        )
        return [*widgets, rebind, Button(done, "done", "Done", self.host.pop)]

    def key_bar(self) -> Sequence[Intent]:
        return *self.focus_keys(), controls.BACK

    def _set_volume(self, volume: float) -> None:
        self.host.settings.sound_volume = int(volume)
        if not self.host.sound(Cue.PLACE):
            self.host.say("No sound device was found, so the game plays in silence.")

    def _set_music_volume(self, volume: float) -> None:
        self.host.settings.music_volume = int(volume)
        self._music = self.host.music or _SAMPLE_MUSIC  # The player needs to hear the volume.

    def _draw_sample(self, canvas: Canvas, rect: Rect) -> None:
        board = from_picture(_SAMPLE, edge="wrap", plugins=[Ground()]).after(12)
        camera = Camera()
        camera.viewport = canvas.pixels(rect)
        camera.fit(board.box)
        painter.paint(canvas.surface, camera, board, self.host.look)
