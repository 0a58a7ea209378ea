import json
from pathlib import Path

from helpers import STORED

from game.cli import main


def test_check_plays_a_replay_through(capsys):
    whole, negative = STORED / "duel-1.replay", STORED / "negative.replay"
    Path("wrong.REPLAY").write_text(whole.read_text("utf-8").replace("seed = 3", "seed = 5"))
    assert main(["check", str(whole), "--json", "--random"]) == 0
    assert json.loads(capsys.readouterr().out) == {"file": str(whole), "mode": "duel", "ok": True}
    assert main(["check", "wrong.REPLAY", str(negative), "--json"]) == 1
    reports = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert [(one["mode"], one["ok"]) for one in reports] == [("duel", False), (None, False)]
    assert all("damaged" in one["error"] for one in reports)
