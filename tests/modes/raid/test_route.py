"""The route of a run: its map, its choices, its ships and its levels of threat."""

import json
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from fairness import reachable, unfairness
from flying import run, text

from game import BadInput
from game.cli import main
from game.flight.moves import Choose
from game.formats import files
from game.modes.raid import flights
from game.modes.raid.content import CURRENT_RULES
from game.modes.raid.contract import GAME
from game.modes.raid.flights import Loadout
from game.modes.raid.rules import raid as rules
from game.modes.raid.rules.raid import Checkpoint, Raid
from game.modes.raid.rules.settings import RunKind
from game.modes.raid.rules.state import DONE, Garden
from game.session.digest import digest


def planned(seed, **loadout):
    return flights.planned(RunKind.RUN, None, seed, "normal", loadout=Loadout(**loadout))


def won(plan, wanted):
    """The run just after the first stop that is `wanted`."""
    number, lane = next(
        (number, lane)
        for number, column in enumerate(plan.columns)
        for lane, stage in enumerate(column)
        if wanted(stage)
    )
    raid = Raid.start(plan)
    raid.wave, raid.lanes = number, (0,) * number + (lane,)
    raid.garden = Garden("2o$2o")
    rules.begin_wave(raid, plan.stage(number, lane))
    raid.progress.share = DONE
    rules._win_wave(raid)
    return run(raid, CURRENT_RULES.run.celebration)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_a_route_is_three_acts_of_fair_stops_that_all_lead_on(seed):
    columns = planned(seed).columns
    assert [n for n, column in enumerate(columns) if column[0].goal.boss] == [5, 11, 17]
    assert len({column[0].region for column in columns}) == 3
    for column, ahead in zip(columns, columns[1:], strict=False):  # noqa: RUF007
        assert {lane for stage in column for lane in stage.exits} == {*range(len(ahead))}
        assert all(stage.exits and not unfairness(stage) for stage in column)


def test_the_measure_of_fairness_sees_a_closed_room():
    free = np.ones((9, 9), bool)
    free[:, 4] = False
    assert not reachable(free, (0, 0), wraps=False) and reachable(free, (0, 0), wraps=True)


def test_seeds_differ_and_between_them_show_every_region_goal_and_reward():
    maps = [[stage for column in planned(seed).columns for stage in column] for seed in range(12)]
    assert len({tuple(stage.wave for stage in stages) for stages in maps}) == len(maps)
    stages, route = [stage for stages in maps for stage in stages], CURRENT_RULES.route
    assert {stage.region for stage in stages} == {*route.regions}
    assert {stage.wave.goal for stage in stages} == {*route.layouts, *flights.bosses()}
    assert {stage.reward for stage in stages} >= {*route.rewards}
    assert len({region.palette for region in route.regions.values()}) == 6


@pytest.mark.parametrize(
    ("reward", "cards", "patterns", "lives"),
    [
        ("Upgrade", 1, 0, 4),
        ("Pattern", 1, 3, 4),
        ("Repair", 0, 0, 5),
        ("Elite", 2, 1, 4),
        ("Boss", 1, 1, 5),
    ],
)
def test_a_stop_gives_its_reward_and_then_its_ways_on(reward, cards, patterns, lives):
    raid = won(planned(3), lambda stage: stage.reward.name == reward)
    assert sum(bool(raid.rules.upgrades[name].seed) for name in raid.offer) == patterns
    while raid.offer:
        raid = raid.act(Choose(0)).step()
    assert (raid.ranks.total(), raid.lives) == (cards, lives)


def test_the_way_that_is_chosen_is_flown_and_a_checkpoint_goes_on_the_same():
    plan = planned(3)
    raid = won(plan, lambda stage: stage.number == 1 and len(stage.exits) > 1)
    resumed = GAME.checkpoints.load(plan, json.loads(json.dumps(GAME.checkpoints.save(raid))))
    ends = []
    for one in (raid, resumed):
        while one.offer:
            one = one.act(Choose(1))
        with pytest.raises(BadInput, match="not on offer"):
            one.act(Choose(3))
        ends.append(run(run(one, 9).act(Choose(1)), 300))
    assert ends[0].stage is raid.ways[1] and digest(ends[0]) == digest(ends[1])


def test_a_checkpoint_off_the_map_is_refused():
    plan = planned(3)
    with pytest.raises(BadInput, match="no such checkpoint"):
        Checkpoint.of(won(plan, lambda stage: stage.number == 1))._replace(lanes=(0, 7)).resumed(
            plan
        )


def test_the_garden_waits_through_a_detour_and_ends_with_the_act():
    assert won(planned(3), lambda stage: stage.detour).garden.cells == "2o$2o"
    assert won(planned(3), lambda stage: stage.goal.boss).garden == Garden()


def test_an_own_level_can_come_up():
    own = files.parse(text(""))
    stages = (
        stage
        for seed in range(12)
        for column in planned(seed, own_levels=(own,)).columns
        for stage in column
    )
    assert any(stage.level is own for stage in stages)


def test_a_locked_pattern_is_offered_once_the_run_has_turned_it_whole():
    locked = tuple(name for name, card in CURRENT_RULES.upgrades.items() if card.seed)
    plan = planned(3, locked=locked)
    raid = won(plan, lambda stage: stage.reward.name == "Pattern")
    assert not {*raid.offer} & {*locked} and len(raid.offer) == 3
    checkpoint = Checkpoint.of(raid)
    checkpoint.score.zoo = ("Pulsar",)
    assert {*checkpoint.resumed(plan).offer} & {*locked} == {"ward"}


def test_each_level_of_threat_adds_a_hardship_and_changes_the_run():
    def rules_at(threat):
        one = planned(1, threat=threat).in_force
        return one.run, one.spawning, one.difficulties, one.ship.stats, one.route.extra_enemies

    assert all(rules_at(threat) != rules_at(threat + 1) for threat in range(10))
    assert len({one.name for one in CURRENT_RULES.hardships}) == 10
    with pytest.raises(BadInput, match="from 0 to 10"):
        GAME.start(replace(planned(1), threat=11))


def test_the_daily_has_its_own_ship_patterns_and_twist_whatever_is_unlocked(monkeypatch):
    def daily(day, **loadout):
        monkeypatch.setattr(flights, "today", lambda: date(2031, 2, day))
        plan = flights.planned(RunKind.DAILY, None, day, "easy", loadout=Loadout(**loadout))
        return (
            plan.ship,
            plan.in_force.ship.seeds,
            plan.twist.name,
            digest(run(GAME.start(plan), 200)),
        )

    assert daily(3) == daily(3, ship="mason", threat=4, locked=("fan",), design="3o!", lesson=True)
    assert all(len(set(each)) > 2 for each in zip(*map(daily, range(1, 9)), strict=True))


def test_the_lesson_waits_for_an_idle_player_and_cannot_be_lost():
    raid = run(Raid.start(planned(1, lesson=True)), 1500)
    assert not raid.field.kinds.any() and raid.progress.steps == 0
    raid.ships[0].at = raid.pickups[0].at
    raid = run(raid, 1500)
    assert (raid.lives, raid.progress.steps) == (4, 1) and raid.events


@pytest.mark.slow
def test_the_command_takes_a_ship_and_a_threat_and_reports_the_route(capsys):
    arguments = "raid --pilot idle --ship Hermit --threat 10 --seed 4 --json -o a.replay"
    assert main(arguments.split()) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["build"] == ["torpedo", "grenade", "dart"] and not report["won"]
    assert report["route"] == [f"{planned(4).columns[0][0].region}/turn"]
    assert main(["check", "a.replay"]) == 0
