"""Old runs play under their own rules, and the manual's examples of new content work."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from flying import BLOCK, EAST, QUIET, SHORT, WEST, fighting, planned, put, run, tally, text
from helpers import STORED, load_replay
from records import contents

from game import BadInput
from game.cli import main
from game.flight.ships import BOLT
from game.formats import files
from game.formats.digest import of_text
from game.modes.raid import flights, levels, trials
from game.modes.raid.content import RULE_SETS, RULES_1, RULES_2
from game.modes.raid.rules.raid import Raid
from game.session.digest import digest
from game.session.replay import Replay
from game.storage import replays

SHORT_REPLAYS = [STORED / "raid-1.replay", *sorted((STORED / "raid").glob("*.replay"))]
MANUAL = (Path(__file__).parents[3] / "docs/modes.md").read_text("utf-8")
SECTION = MANUAL.split("## Adding content to Raid")[1].split("\n## ")[0]


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", SECTION, re.S)


@pytest.fixture
def rules(monkeypatch):
    """The manual's rule set, which has one more of each kind of content and a dearer shot."""
    names = {}
    exec("\n".join(blocks("python")), names)
    monkeypatch.setitem(RULE_SETS, 3, names["RULES_3"])
    return names["RULES_3"]


@pytest.mark.parametrize("path", SHORT_REPLAYS, ids=lambda path: path.stem)
def test_a_stored_replay_leads_to_its_result_beside_newer_rules(rules, path):
    """A failure means that a released rule has changed. `.ci/run` checks the long replays."""
    assert main(["check", str(path)]) == 0


def test_the_records_of_rules_2_never_change():
    """Change them only in a new rule set. A new field with a default needs a new digest here."""
    assert of_text(str(contents(RULES_2))) == "44b888470641c6e6"
    dearer = replace(RULES_2, run=RULES_2.run._replace(first_energy=301))
    assert contents(dearer) != contents(RULES_2)


def test_a_run_under_new_rules_is_another_game_and_its_replay_names_them(rules):
    old, new = (
        flights.simulate(planned(SHORT * 2, rules=one), "expert") for one in (RULES_2, rules)
    )
    assert old.state.score.points != new.state.score.points
    replays.write(Path("a.replay"), Replay.of(new))
    assert load_replay(Path("a.replay")).settings.rules is rules
    assert main(["check", "a.replay"]) == 0


def test_old_rules_refuse_a_level_with_newer_content(rules):
    waves = SHORT.replace("glider", "middleweight")
    level = files.parse(text(waves))
    assert not levels.level_error(level, rules)
    assert levels.level_error(level, RULES_1) == "Raid's rules 1 have no 'middleweight'"
    with pytest.raises(BadInput, match="have no 'middleweight'"):
        Raid.start(planned(waves, rules=RULES_1))


@pytest.mark.parametrize(("rank", "red", "delay"), [(0, 8, 90), (1, 4, 80), (2, 0, 70)])
def test_the_new_upgrade_changes_a_stat_and_runs_its_hook(rules, rank, red, delay):
    raid = fighting(QUIET, *["backblast"] * rank, rules=rules)
    raid = run(put(put(raid, BLOCK, 35, 20), BLOCK, 40, 20), 1, WEST, dash=True)
    assert (tally(raid)[0], raid.ships[0].dashes_at - raid.tick) == (red, delay)


def test_the_new_ship_fires_two_bolts_at_its_own_price_and_plants_its_own_pattern(rules):
    raid = run(fighting(rules=rules, ship="twin"), 1, aim=EAST, fire=True, plant=True)
    assert (len(raid.bolts), raid.ships[0].ammunition, tally(raid)) == (2, 28 * BOLT, (0, 6))


def test_the_new_enemy_arrives_and_can_be_turned_whole(rules):
    wave = '[[raid.waves]]\nquota = 30\nenemies = ["middleweight"]'
    raid = flights.simulate(planned(wave, rules=rules), "expert").state
    assert raid.won and raid.score.wholes


@pytest.mark.parametrize(("blocks_of_blue", "share"), [(1, 500), (2, 1000)])
def test_the_new_goal_is_measured(rules, blocks_of_blue, share):
    raid = fighting(QUIET.replace("9999", "8") + 'goal = "grow"', rules=rules)
    assert run(put(raid, "BB BB .. .. " * blocks_of_blue, 4, 4), 4).progress.share == share


def test_the_new_boss_is_sound_and_can_be_beaten(rules, monkeypatch):
    monkeypatch.setattr(trials, "SECONDS", 4)
    settings = planned(blocks("toml")[0], rules=rules, difficulty="easy")
    (level,) = settings.levels
    assert not (levels.level_error(level, rules) or trials.level_warning(level, rules))
    assert flights.simulate(settings, "expert").state.won


@pytest.mark.parametrize("name", ["second-ranks", "goals-for-two"])
def test_no_hook_changes_an_earlier_state(name):
    """Rolling back depends on it."""
    session, kept = load_replay(STORED / f"raid/{name}.replay").playback().session, []
    while not session.state.over:
        if session.state.tick % 25 == 0:
            kept.append((session.state, digest(session.state)))
        session.advance()
    assert all(digest(state) == then for state, then in kept)
    assert len({then for _, then in kept}) == len(kept)
