import os

import pytest
from hypothesis import settings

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
