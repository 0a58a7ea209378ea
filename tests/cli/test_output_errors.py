"""Output that cannot be written ends a command with a message."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")


def shell(line):
    Path("a.toml").write_text('board = "ooo"')
    command = ["sh", "-c", f'"$0" -m game {line}', sys.executable]
    env = os.environ | {"PYTHONUNBUFFERED": ""}
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("line", ["run a.toml", "check a.toml", "run --help"])
def test_a_full_disk_is_named(line):
    result = shell(f"{line} >/dev/full")
    assert result.returncode == 1
    assert result.stderr == "cellfront: cannot write the output: No space left on device\n"


def test_standard_error_may_be_full_or_closed():
    assert shell("run missing.toml 2>/dev/full").returncode == 1
    assert shell("run a.toml 2>&-").stdout == "ooo\n"
