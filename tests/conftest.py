import gc
import os
import secrets
import sys
from itertools import count

import homes
import hypothesis
import pytest
import tomlkit
from driver import Driver
from wires import Network

from game import notices
from game.formats import files
from game.plugins import registry
from game.shell import director
from game.storage import paths
from game.ui import intents

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "no-such-device"
for driver in (
    "XINPUT_ENABLED",
    "DIRECTINPUT_ENABLED",
    "JOYSTICK_RAWINPUT",
    "JOYSTICK_WGI",
    "JOYSTICK_HIDAPI",
):
    os.environ[f"SDL_{driver}"] = "0"  # No real gamepad may join in.
# Or each process that a test starts would compile the whole game, and make a pool of threads.
os.environ |= {"PYTHONDONTWRITEBYTECODE": "", "OPENBLAS_NUM_THREADS": "1"}
director.TRANSITION_SECONDS = 0  # Or a test would see the last screen's pixels.
gc.set_threshold(50_000)  # Collecting less often saves seconds.

hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A home folder of the test's own, in this process and in any that it starts."""
    home = tmp_path / "home"
    for name, value in homes.variables(home).items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)  # The file browser starts there.
    intents.rebound.clear()
    notices.take()
    return paths.settings_file().parent


@pytest.fixture
def start(monkeypatch):
    """Starts the game, on the title menu or on a level's text, closing any earlier one."""
    seeds = count(0, 2)  # Even, so that red opens a Duel.
    monkeypatch.setattr(secrets, "randbits", lambda bits: next(seeds))
    running = []

    def start(text=None):
        if running:
            running.pop().app.close()
        running.append(Driver(files.parse(text) if text else None))
        return running[0]

    yield start
    for game in running:
        game.app.close()


@pytest.fixture
def settings(home):
    """Stores settings for the next start."""

    def settings(**values):
        home.mkdir(parents=True, exist_ok=True)
        paths.settings_file().write_text(tomlkit.dumps(values))

    return settings


@pytest.fixture
def network(monkeypatch):
    return Network(monkeypatch)


@pytest.fixture
def heard(monkeypatch):
    """The sounds that the game asks for."""
    cues = []
    monkeypatch.setattr(director.Director, "sound", lambda self, cue, across=0.5: cues.append(cue))
    return cues


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a module as a package with a plugin entry point."""

    def install(module, source, entry):
        (tmp_path / f"{module}.py").write_text(source)
        info = tmp_path / f"{module}-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {module}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(entry)
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.delitem(sys.modules, module, raising=False)
        registry.available.cache_clear()

    yield install
    registry.available.cache_clear()
