"""Enemies, their arrivals, the goals of a wave, and the course of a run."""

from dataclasses import replace
from datetime import date

import oracle
import pytest
from flying import BLOCK, EAST, QUIET, SHORT, fighting, planned, put, run, tally, told

from game.engine import LIFE, Rule
from game.flight.events import Generation
from game.flight.geometry import SECOND
from game.flight.moves import Choose
from game.flight.patterns import shape
from game.flight.rules import burst
from game.modes.raid import flights, levels
from game.modes.raid.bots import pilots
from game.modes.raid.content import CURRENT_RULES, RULES_1
from game.modes.raid.content.life_goals import COPPERHEAD
from game.modes.raid.contract import GAME
from game.modes.raid.rules.events import EnemyTurned
from game.modes.raid.rules.script import script_of
from game.modes.raid.rules.settings import RunKind, endless_wave
from game.modes.raid.rules.state import Phase
from game.session.replay import new_session
from game.storage import library

ENEMIES = RULES_1.enemies
PATTERNS = {name: one.pattern for name, one in CURRENT_RULES.enemies.items()} | {
    "convoy": COPPERHEAD
}
GROWING = {"minelayer", "puffer", "rake", "gun", "simkin"}
BOSS = """
[[raid.waves]]
goal = "boss"
pace = 0
gentle = true
parts = [
    { put = "pulsar", at = [4, 4] },
    { put = "pentadecathlon", at = [48, 30], phase = 2 },
    { put = "wall", at = [31, 19], size = [3, 3], phase = 2 },
]
"""


def points(xs, ys):
    return set(zip(xs.tolist(), ys.tolist(), strict=True))


@pytest.mark.parametrize(("number", "name"), list(enumerate(PATTERNS)))
def test_every_enemy_is_the_pattern_that_it_is_said_to_be(number, name):
    enemy = PATTERNS[name]
    one = shape(enemy, number % 8, LIFE)
    first = points(*one.cells)
    world = dict.fromkeys(first, "R")
    for _ in range(enemy.period or 30):
        world = oracle.step(world, (3, 6) if name == "replicator" else (3,))
    if enemy.period:
        dx, dy = one.moves
        again = {(x + dx, y + dy) for x, y in first}
        assert points(*one.body(enemy.period)) <= set(world)
        assert len(world) > len(first) if name in GROWING else set(world) == again
    else:
        assert len(world) > len(first)


@pytest.mark.parametrize("sector", range(5))
def test_left_alone_by_ships_and_arrivals_the_field_obeys_the_rules(sector):
    level = flights.endless_fields()[sector]
    plan = replace(planned(), levels=(level,))
    session = new_session(GAME, plan)
    session.attach({0: pilots.pilot("dodger", 1)})
    births = (3, 6) if level.name == "HighLife" else (3,)
    checked = 0
    while checked < 3:
        before = session.state
        session.advance()
        raid = session.state
        if raid.tick > 400 and raid.board.generation > before.board.generation:
            if len(raid.events) > len(told(raid, Generation)) or raid.board["mutant"]:
                continue
            world = oracle.squares_of(before.board)
            expected = oracle.step(world, births, edge=level.edge.value, size=level.box.size)
            assert oracle.squares_of(raid.board) == expected and "R" in world.values()
            checked += 1


@pytest.mark.parametrize("edge", ["dead", "wrap"])
def test_every_arrival_is_shown_a_second_ahead_just_where_it_lands(edge):
    wave = f"[[raid.waves]]\nquota = 9999\npace = 200\nspeed = 1\nenemies = {[*ENEMIES]}"
    raid, first_seen, landed = fighting(wave, top=f'edge = "{edge}"'), {}, 0
    raid.lives = 99
    for _ in range(8 * SECOND):
        before, raid = raid, raid.step()
        for enemy in raid.arrivals:
            first_seen.setdefault(enemy, raid.tick)
        due = [enemy for enemy in before.arrivals if enemy not in raid.arrivals]
        assert all(raid.tick - first_seen[enemy] >= SECOND for enemy in due)
        if raid.board.generation == before.board.generation:
            shown = {int(n) for enemy in due for n in enemy.cells(raid.field.terrain)}
            assert {*(raid.field.kinds > before.field.kinds).nonzero()[0].tolist()} <= shown
        landed += len(due)
    assert landed > 15


@pytest.mark.parametrize("name", ["glider", "spaceship"])
def test_what_is_aimed_hits_a_ship_that_waits_for_it(name):
    wave = f'[[raid.waves]]\npace = 1\nspeed = 40\ngentle = true\nenemies = ["{name}"]'
    assert run(fighting(wave), 5 * SECOND).lives == 2


@pytest.mark.parametrize(("more", "lives"), [("", 2), ("gentle = true", 3)])
def test_a_bomb_falls_on_a_ship_that_stands_still(more, lives):
    assert run(fighting(QUIET + more), 8 * SECOND).lives == lives


def test_an_enemy_that_is_turned_whole_earns_more_than_its_cells():
    raid = run(fighting(QUIET + 'parts = [{put = "glider", at = [42, 19]}]'), SECOND)
    raid = run(run(raid, 1, aim=EAST, fire=True), 10)
    assert [event.enemy.id for event in told(raid, EnemyTurned)] == ["glider"]
    assert raid.score.points == 50 + 100 and raid.score.charge


def test_a_wave_ends_by_what_is_turned_and_then_offers_three_upgrades():
    raid = fighting(QUIET.replace("9999", "4") + "gentle = true\n" + QUIET)
    raid = run(put(put(raid, BLOCK, 40, 20), BLOCK, 4, 4), 5 * SECOND)
    assert raid.progress.phase is Phase.FIGHT
    raid = run(raid, 3 * SECOND, aim=EAST, fire=True)
    assert len(set(raid.offer)) == 3 and run(raid, 10).between_waves and tally(raid) == (0, 8)
    chosen = raid.act(Choose(2)).step()
    assert (chosen.wave, chosen.ranks) == (1, {raid.offer[2]: 1})


@pytest.mark.parametrize(("x", "won"), [(2, False), (20, True)])
def test_a_zone_must_be_kept_free_of_red(x, won):
    wave = '[[raid.waves]]\ngoal = "hold"\nquota = 6\npace = 0\nspeed = 30\ngentle = true\n'
    raid = fighting(wave + "zone = [0, 0, 12, 40]")
    for y in range(0, 40, 4):
        put(raid, BLOCK, x, y)
    raid = run(raid, 9 * SECOND)
    assert (raid.over, raid.won) == (True, won)


def test_mutants_leave_pick_ups_to_gather():
    wave = '[[raid.waves]]\ngoal = "gather"\nquota = 2\npace = 0\n'
    raid = flights.simulate(planned(wave, top="plugins.mutants.rate = 0.5"), "average").state
    assert (raid.won, raid.progress.gathered) == (True, 2)


def test_a_boss_falls_phase_by_phase_and_what_is_turned_lives_on_in_blue():
    raid = run(fighting(BOSS), 2 * SECOND)
    burst(raid, raid.ships[0], raid.enemies[0].centre(0), 4)
    raid = run(raid, SECOND)
    assert raid.progress.boss_phase == 1 and all(tally(raid))
    burst(raid, raid.ships[0], raid.enemies[0].centre(0), 12)
    raid = run(raid, 3 * SECOND)
    assert raid.progress.boss_phase == 2 and tally(raid)[1] in (48, 56, 72)
    assert not raid.field.terrain.blocks(*raid.ships[0].at)
    burst(raid, raid.ships[0], raid.enemies[0].centre(0), 12)
    assert run(raid, 3 * SECOND).won


def test_crashing_into_a_boss_does_not_hurt_it():
    raid = run(fighting(BOSS.replace("[4, 4]", "[29, 15]")), 2 * SECOND)
    assert raid.lives == 2 and tally(raid)[0] in (48, 56, 72)


def test_keeping_a_boss_alive_soon_earns_nothing():
    raid, earned = run(fighting(BOSS), 2 * SECOND), []
    for _ in range(4):
        put(raid, ("R" * 10 + " ") * 10, 45, 5)
        burst(raid, raid.ships[0], (50 * 256, 10 * 256), 9)
        earned.append(raid.score.points)
    assert earned == [1000, 2000, 3000, 3000]


def test_every_wall_level_has_a_mission_with_medals_and_still_opens_in_the_sandbox():
    shipped = [entry.read() for entry in library.shipped()]
    assert len(shipped) == 10
    for level in shipped:
        script = script_of(level)
        assert level.mode == "sandbox" and script.mission and not levels.level_error(level)
        assert 0 < script.medals[0] < script.medals[1]


def test_endless_waves_grow_and_bring_only_what_lives_under_the_rule():
    first, later = endless_wave(RULES_1, 0, LIFE), endless_wave(RULES_1, 9, LIFE)
    assert first.speed < later.speed and set(first.enemies) < set(later.enemies)
    assert "pulsar" not in endless_wave(RULES_1, 30, Rule.parse("B36/S23")).enemies
    assert "pulsar" in endless_wave(RULES_1, 30, LIFE).enemies


def test_the_daily_run_is_the_same_for_everybody(monkeypatch):
    monkeypatch.setattr(flights, "today", lambda: date(2031, 2, 3))
    plan = flights.planned(RunKind.DAILY, None, 77, "easy")
    assert (plan.seed, plan.difficulty, plan.title) == (
        20310203,
        "normal",
        "Daily run of 2031-02-03",
    )


@pytest.mark.parametrize(
    ("difficulty", "lives", "generations"), [("easy", 5, 45), ("normal", 3, 60), ("hard", 3, 75)]
)
def test_difficulties(difficulty, lives, generations):
    raid = run(fighting(difficulty=difficulty), 4 * SECOND)
    assert (raid.lives, raid.board.generation) == (lives, generations)


@pytest.mark.parametrize(("pilot", "won"), [("novice", True), ("idle", False)])
def test_a_pilot_wins_only_by_fighting(pilot, won):
    assert flights.simulate(planned(SHORT * 2), pilot).state.won is won
