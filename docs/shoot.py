"""Plays the game to make the pictures in this folder: `python docs/shoot.py`."""

import random
import sys
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "benchmarks"))

from rig import private_home  # isort: skip

import pygame
from autopilot import take_off
from driver import Driver
from PIL import Image

from game.modes.raid import flights
from game.modes.raid.rules.settings import RunKind

LEVELS = HERE.parent / "levels"


def opened(game: Driver, name: str) -> None:
    game.post(pygame.DROPFILE, file=str(LEVELS / f"{name}.toml"))
    game.wait()


def watch(game: Driver, seconds: float) -> None:
    game.wait(seconds, frames=round(60 * seconds))


def point(game: Driver, x: int, y: int) -> None:
    game.post(pygame.MOUSEMOTION, pos=game.at(x, y))
    watch(game, 0.5)


def seen(game: Driver) -> Image.Image:
    screen = game.surface
    return Image.frombytes("RGB", screen.get_size(), pygame.image.tobytes(screen, "RGB"))


def arena(game: Driver) -> None:
    settings, chance = game.director.settings, random.Random(3)
    settings.modes["arena"].lesson, settings.modes["arena"].red = False, "scout"
    opened(game, "arena/02-barricades")
    for _ in range(10):
        watch(game, 3.4)
        game.keys(chance.choice("3344"))
        hill = game.scene.match.hills.at(game.scene.match.second + 4)[-1]
        game.drag(game.at(hill.x + chance.randrange(2, 16), hill.y + chance.randrange(14)))
    watch(game, 4)
    game.keys("3")
    point(game, 78, 52)


def title(game: Driver) -> None:
    watch(game, 9)


def clash(game: Driver) -> None:
    game.director.settings.modes["clash"].teams = 4
    opened(game, "clash/04-crossroads")
    game.keys("space")
    watch(game, 4)


def duel(game: Driver) -> None:
    opened(game, "duel/02-pillars")
    point(game, 8, 7)


def lens(game: Driver) -> None:
    game.click("Sandbox")
    game.keys("g space")
    watch(game, 45)
    game.keys("space l u")
    watch(game, 5)


def library(game: Driver) -> None:
    game.click("Patterns")
    game.keys("down " * 9)
    watch(game, 8)


def puzzle(game: Driver) -> None:
    opened(game, "puzzles/4-walls/2-bank-shot")
    point(game, 5, 8)


def sandbox(game: Driver) -> None:
    opened(game, "02-bounce-course")
    game.keys("space")
    watch(game, 34)


def raid(game: Driver) -> None:
    flood = flights.planned(RunKind.MISSION, flights.bosses()["flood"], 2, "normal")
    take_off(game, flood, 0, "expert")
    watch(game, 17)


def dogfight(game: Driver) -> None:
    options = game.director.settings.modes["dogfight"]
    options.red = options.blue = "master"
    options.second_red = options.second_blue = "veteran"
    options.ships_a_side = 2
    opened(game, "dogfight/03-lattice")
    watch(game, 40)


def film(game: Driver) -> None:
    game.resize((880, 570))
    take_off(game, flights.planned(RunKind.RUN, None, 2, "normal"), 14, "expert", lives=3)
    watch(game, 14)
    frames = []
    for _ in range(70):
        watch(game, 0.05)
        frames.append(seen(game))
    palette = frames[-1].quantize(160, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(HERE / "raid.gif", save_all=True, append_images=rest, duration=50, loop=0)


def played(act: Callable[[Driver], None]) -> Image.Image:
    with private_home(), patch("secrets.randbits", lambda _: 4):
        game = Driver()
        act(game)
        picture = seen(game)
        game.app.close()
    return picture


if __name__ == "__main__":
    for act in (arena, clash, dogfight, duel, lens, library, puzzle, raid, sandbox, title):
        played(act).save(HERE / f"{act.__name__}.png", optimize=True)
    played(film)
