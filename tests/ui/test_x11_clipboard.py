"""Long texts cross a real X server's clipboard in both directions, with xclip at the other end."""

import os
import shutil
import subprocess
import time

import pytest

x11_clipboard = pytest.importorskip("game.ui.x11_clipboard")
pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xclip")), reason="needs Xvfb and xclip"
)
XCLIP = ["xclip", "-selection", "clipboard"]


@pytest.fixture
def x_server(monkeypatch):
    readable, writable = os.pipe()
    command = ["Xvfb", "-displayfd", str(writable), "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, pass_fds=[writable], stderr=subprocess.DEVNULL) as server:
        os.close(writable)
        with os.fdopen(readable) as pipe:
            monkeypatch.setenv("DISPLAY", f":{pipe.readline().strip()}")
        yield
        server.terminate()


def test_texts_of_any_length_are_copied_and_pasted(x_server):
    assert x11_clipboard.get() == ""
    for text in ("Erdő", "2bo$" * 4_300_000):
        x11_clipboard.put(text)
        pasted = subprocess.run([*XCLIP, "-o"], capture_output=True, timeout=30).stdout
        assert [pasted.decode(), x11_clipboard.get()].count(text) == 2

    theirs = "3o$é" * 500_000
    with subprocess.Popen([*XCLIP, "-quiet"], stdin=subprocess.PIPE) as xclip:
        try:
            xclip.stdin.write(theirs.encode())
            xclip.stdin.close()
            time.sleep(0.2)
            assert any(x11_clipboard.get() == theirs for _ in range(20))
        finally:
            xclip.terminate()
