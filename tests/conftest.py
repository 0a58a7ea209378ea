import os

import pytest
from driver import Driver
from hypothesis import settings

from game.formats import files
from game.storage import paths

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "no-such-device"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A home folder of the test's own, in this process and in any that it starts."""
    home = tmp_path / "home"
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(home))
    for name in ("user_config_path", "user_data_path"):
        monkeypatch.setattr(paths.platformdirs, name, lambda app, **_: home / app)
    return home / "cellfront"


@pytest.fixture
def start():
    """Starts the game, on the title menu or on a level's text, closing any earlier one."""
    running = []

    def start(text=None):
        if running:
            running.pop().app.close()
        running.append(Driver(files.parse(text) if text else None))
        return running[0]

    yield start
    for game in running:
        game.app.close()
