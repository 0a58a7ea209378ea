"""Stored runs play as they did when they were flown."""

import pytest
from helpers import STORED

from game.cli import main

SHORT_REPLAYS = [STORED / "raid-1.replay", *sorted((STORED / "raid").glob("*.replay"))]


@pytest.mark.parametrize("path", SHORT_REPLAYS, ids=lambda path: path.stem)
def test_a_stored_replay_leads_to_its_stored_result(path):
    """A failure means that a released rule has changed. `.ci/run` checks the long replays."""
    assert main(["check", str(path)]) == 0
