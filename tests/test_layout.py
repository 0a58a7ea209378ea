"""What import-linter cannot see: names of modes, and key codes, where they do not belong."""

import re
from pathlib import Path

import pytest

import game

ROOT = Path(game.__file__).parent


def having(pattern):
    paths = (path for path in ROOT.rglob("*.py") if re.search(pattern, path.read_text("utf-8")))
    return {path.relative_to(ROOT).as_posix() for path in paths}


@pytest.mark.parametrize("mode", ["arena", "duel", "clash"])
def test_outside_its_folder_only_the_registry_has_a_modes_id(mode):
    outside = {name for name in having(f'"{mode}"') if not name.startswith(f"modes/{mode}/")}
    assert outside == {"mode_registry.py"}


def test_only_the_device_layer_reads_the_devices():
    assert having(r"\b(K_|KSCAN_|KMOD_|BUTTON_(LEFT|RIGHT)|pygame\.(key|mouse|event))") == {
        "ui/devices.py",
        "ui/keyboard.py",
    }


def test_only_the_device_layer_knows_sdls_gamepads():
    assert having(r"\b(CONTROLLER|JOY[A-Z]|pygame\.(joystick|_sdl2\b(?! import video)))") == {
        "ui/devices.py",
        "ui/pads.py",
    }
