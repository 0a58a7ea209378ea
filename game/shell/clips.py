"""A part of any game as a GIF. It is drawn by the scene that shows the game's replays."""

import io
from copy import copy
from datetime import datetime
from itertools import count
from math import ceil
from typing import TYPE_CHECKING

import pygame

from game import mode_registry
from game.engine import progress
from game.formats import files
from game.screens.dialogs import WaitingScreen
from game.screens.screen import Host, Screen
from game.session.replay import Playback, Replay
from game.storage import atomic, paths
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.work import Task, Work, threaded

if TYPE_CHECKING:
    from PIL.Image import Image

_SIZE = 800, 500
_FRAME_MS, _MOST_FRAMES = 50, 600
_LEAD_IN = 4
"""The seconds that are run unseen before a clip, so that it begins with tracks."""


def save(host: Host, replay: Replay, start: int, end: int) -> None:
    """From one tick to another. More than half a minute is sped up to fit into that."""
    task = Task(_saved(host, replay, max(0, start), min(end, replay.result.tick)))
    host.push(WaitingScreen(host, "Making a GIF", replay.game.title, task, host.say))


def _saved(host: Host, replay: Replay, start: int, end: int) -> Work[str]:
    first, *rest = yield from _frames(host, replay, start, end)
    file, folder = io.BytesIO(), paths.clips()
    yield from threaded(
        lambda: first.save(
            file, "GIF", save_all=True, append_images=rest, duration=_FRAME_MS, loop=0
        )
    )
    names = (folder / f"{datetime.now():%Y-%m-%d-%H%M}-{replay.game.id}-{n}.gif" for n in count(1))
    with files.naming(folder), atomic.locked(folder):
        atomic.write(path := next(name for name in names if not name.exists()), [file.getvalue()])
    return f"Saved as {path}"


def _frames(host: Host, replay: Replay, start: int, end: int) -> Work[list["Image"]]:
    from PIL import Image  # It is slow to import.

    rate, session = replay.game.tick_rate, replay.session()
    yield from threaded(lambda: session.jump(max(0, start - ceil(_LEAD_IN * rate))))
    silent, canvas = copy(host), Canvas(pygame.Surface(_SIZE, depth=32))
    silent.sound = lambda cue, across=0.5: True  # type: ignore[method-assign]
    screen, make_scene = Screen(silent), mode_registry.screens(replay.game.id).replay
    assert make_scene
    scene = make_scene(screen, Playback(replay, session))
    if screen.view:
        screen.view.adapt(canvas.scale, by_keyboard=False)
    widgets = [one for one in scene.build(canvas.rect.copy()) if not isinstance(one, Button)]
    session.running, session.waiting = True, lambda: True  # Its ticks are run from here.
    stride, frames = max(rate * _FRAME_MS / 1000, (end - start) / _MOST_FRAMES), []
    for number in range(1 + int((end - start) / stride)):
        while session.state.tick < int(start + number * stride):
            session.advance()
            if session.state.tick < start:
                scene.update(1 / rate)
            yield
        scene.update(stride / rate)
        canvas.surface.fill(theme.PAGE)
        for widget in widgets:
            widget.draw(canvas)
        image = Image.frombytes("RGB", _SIZE, pygame.image.tobytes(canvas.surface, "RGB"))
        frames.append(image.quantize(method=Image.Quantize.FASTOCTREE))
        progress.report(number * stride, 1 + end - start)
        yield
    return frames
