import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from game.cli import main

# A Duel between weak bots may last for 200 server updates.
HURRIED = (
    "import sys; from game import cli; from game.net import limits, server;"
    "server.UPDATE_SECONDS = 0.005;"
    "limits.message_limiter = lambda: limits.RateLimiter(999, 999); sys.exit(cli.main())"
)
HEADLESS = "import sys; sys.modules['pygame'] = None; from game import cli; sys.exit(cli.main())"


@pytest.mark.slow
def test_two_bots_play_through_a_server_as_separate_processes(tmp_path):
    with ExitStack() as stack:

        def run(code, *arguments):
            command = [sys.executable, "-c", code, *arguments]
            process = stack.enter_context(subprocess.Popen(command, stdout=-1, text=True))
            stack.callback(process.terminate)
            return process

        address = run(HURRIED, "serve", "--port", "0").stdout.readline().split()[-1]
        assert address.startswith("127.0.0.1:")
        red = run(HEADLESS, "join", address, "--mode", "duel", "--bot", "scout", "--json")
        room = json.loads(red.stdout.readline())["room"]
        flags = "--room", room, "--bot", "rookie", "--json", "-o", "blue.replay"
        blue = run(HEADLESS, "join", address, *flags)
        results = [
            json.loads(one.communicate(timeout=30)[0].splitlines()[-1]) for one in (red, blue)
        ]
        assert red.returncode == blue.returncode == 0
    assert results[0] == results[1] and set(results[0]) == {"red", "blue", "digest"}
    assert results[0]["digest"] in (tmp_path / "blue.replay").read_text()
    assert main(["check", "blue.replay"]) == 0


def test_a_port_that_is_taken_or_silent_gets_a_plain_message(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 1
    assert main(["join", f"127.0.0.1:{port}", "--bot", "scout"]) == 1
    first, second = capsys.readouterr().err.splitlines()
    assert f"cannot listen on 127.0.0.1, port {port}" in first
    assert "No game is being hosted there" in second


@pytest.mark.parametrize(
    "line",
    [
        "serve --port 70000",
        "join 1.2.3 --bot scout",
        "join 127.0.0.1:1 --bot nobody",
        "join 127.0.0.1:1 --json",
        "join 127.0.0.1:1 --room ../x --bot scout",
    ],
)
def test_bad_usage_connects_to_nothing(line):
    with pytest.raises(SystemExit) as stopped:
        main(line.split())
    assert stopped.value.code == 2
