"""What tests in several folders share."""

import os
import random
import subprocess
import sys
from itertools import combinations
from pathlib import Path

from game import mode_registry
from game.engine import Edge
from game.formats import files
from game.modes.puzzle import campaign
from game.rules.match import MatchSettings, Side
from game.session import replay_file
from game.session.replay import Players, Replay
from game.session.tournament import BotGame
from game.storage import library, replays
from game.ui.buttons import Pressable
from game.ui.scroll import Scroll

EDGES = [edge.value for edge in Edge]


def soup(width, height, glyphs, seed):
    rng = random.Random(seed)
    bag = glyphs + "." * len(glyphs)
    return "\n".join("".join(rng.choices(bag, k=width)) for _ in range(height))


def blank(width, height):
    return "\n".join(["." * width] * height)


RED, BLUE = Side


ARENAS, DUELS = library.maps("arena"), library.maps("duel")


def level(picture, mode="arena", more=""):
    rows = "\n".join(picture.split())
    return files.parse(f'mode = "{mode}"\nboard = """\n{rows}\n"""\n{more}')


def points(plane):
    return set(zip(*(along.tolist() for along in plane.squares().points()), strict=True))


def after(match, generations):
    for _ in range(generations):
        match = match.step()
    return match


def check_keys(intents):
    """No key may have two meanings."""
    keys = [key for intent in intents for key in {k.replace("@", "") for k in intent.keys.split()}]
    assert len(set(keys)) == len(keys)


SIZES = [(800, 600), (1280, 800), (1920, 1080), (800, 1200)]


def check_layout(game):
    widgets = game.scene.form.widgets
    panels = {child: w.rect for w in widgets if isinstance(w, Scroll) for child in w.children}
    controls = [w for w in widgets if w.focusable or isinstance(w, Pressable)]
    # What has been scrolled out of a panel is not on the screen.
    rects = [w.rect for w in controls if w not in panels or w.rect.bottom <= panels[w].bottom]
    if not game.screen.endswith("Setup"):  # Their maps scroll.
        assert all(map(game.director.canvas.rect.contains, rects)), game.screen
    assert not any(a.colliderect(b) for a, b in combinations(rects, 2)), game.screen


def python(*arguments, **env):
    unset = {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"}
    env |= {name: value for name, value in os.environ.items() if name not in unset}
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)


STORED = Path(__file__).parent / "stored"


DUEL = (STORED / "duel-1.replay").read_text("utf-8")


CHAPTERS = campaign.chapters()


PUZZLES = [puzzle for chapter in CHAPTERS for puzzle in chapter.puzzles]


TYPED = (STORED / "puzzle-1.toml").read_text("utf-8")


GAMES = mode_registry.games()


def fixture(mode, level, seed, bots, scoring="classic"):
    rules = mode_registry.mode(mode).versus.scorings[scoring]
    return BotGame(GAMES[mode], MatchSettings(level, seed, rules), bots)


def replay_of(session, names=("A", "B")):
    return Replay.of(session, Players(tuple(names)))


def read_replay(text):
    return replay_file.read(text, GAMES)


def load_replay(path):
    return replays.load(path, GAMES)
