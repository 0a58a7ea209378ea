"""What is earned over many runs, the workshop, and the screens that show them."""

from dataclasses import replace
from datetime import date
from functools import partial

import numpy as np
import pytest
from autopilot import checkpoint_before
from flying import CALM, HOLD, fly_on, lose, plant, replay_path, run, short_run, sowing, text
from helpers import load_replay

from game import BadInput
from game.flight.moves import Choose
from game.formats import files
from game.modes.raid import flights, saves, wording
from game.modes.raid.bots import pilots
from game.modes.raid.career import GUIDE, Career, CareerFile
from game.modes.raid.content import CURRENT_RULES, RULE_SETS, pickups, workshop
from game.modes.raid.content.feats import FEATS, Tally
from game.modes.raid.rules.settings import NORMAL, RunKind
from game.modes.raid.rules.state import Pickup
from game.modes.raid.scores import RaidScores
from game.modes.raid.screens.coach import Coach
from game.modes.raid.screens.flight import fly
from game.screens.flight import controls
from game.ui import clipboard

GLIDER = "bo$2bo$3o!"


@pytest.fixture
def game(start, monkeypatch):
    return short_run(start, monkeypatch)


@pytest.fixture
def routed(start, monkeypatch):
    """The game, with a route of a few stops that win themselves, bosses and lesson too."""
    route, hold = CURRENT_RULES.route, files.parse(text(HOLD))
    brief = dict.fromkeys(route.layouts, lambda wave, *_: wave._replace(goal="hold", quota=1))
    route = route._replace(layouts=brief, lanes=((1, 2),), lesson=hold.sections["raid"].waves[0])
    monkeypatch.setitem(RULE_SETS, 2, rules := replace(CURRENT_RULES, route=route))
    monkeypatch.setattr(flights, "CURRENT_RULES", rules)
    monkeypatch.setattr(flights, "_on_route", lambda *choices: (hold,))
    game = start()
    game.resize((640, 480))
    return game


def test_a_newcomer_has_one_ship_no_threat_and_only_the_patterns_that_are_not_enemies():
    career = Career()
    cards = [one for one in CURRENT_RULES.upgrades.values() if one.id not in career.locked]
    assert [ship.id for ship in career.ships] == ["sower"] and career.threat == 0
    assert {card.id for card in cards if card.seed} == {"flare", "eater", "wall"}
    assert career.needs_lesson and not career.earned


def test_every_feat_unlocks_one_thing_and_all_can_be_done():
    everything = Tally(
        "", True, goals=("garden", *flights.bosses()) * 99, zoo=(*GUIDE,), threat=10,
        **dict.fromkeys(Tally.__struct_fields__[6:], 10**6),
    )  # fmt: skip
    runs = [Tally(ship, True, ship) for ship in CURRENT_RULES.ships]
    career = Career((everything, *runs))
    assert career.share == 1 and not career.locked and len(career.ships) == 6
    assert len({feat.unlocks for feat in FEATS}) == len(FEATS)


def test_an_enemy_that_is_turned_whole_unlocks_its_pattern():
    assert {*Career().locked} - {*Career((Tally("a", zoo=("Pulsar",)),)).locked} == {"ward"}


def test_two_copies_and_a_seed_that_is_flown_twice_lose_nothing():
    first, second = CareerFile(), CareerFile()
    first.save(Tally("a", goals=("turn", "prism"), zoo=("Toad",), planted=50))
    second.save(Tally("b", planted=7), Tally("a", goals=("turn",), zoo=("Acorn",), planted=9))
    assert CareerFile().rows == [
        Tally("a", goals=("turn", "prism"), zoo=("Toad", "Acorn"), planted=50),
        Tally("b", planted=7),
    ]


def test_what_a_run_earns_is_on_disk_between_waves(game):
    game.keys("enter")
    fly_on(game)
    assert [row.goals for row in CareerFile().rows] == [("hold",)]


def test_damaged_progress_is_named_and_its_sound_rows_are_kept(game):
    CareerFile().save(Tally("a", planted=5), Tally("b", planted=6))
    CareerFile.path().write_text(CareerFile.path().read_text().replace("= 5", '= "five"'))
    game.click("raid")
    assert "progress.damaged-1.toml" in game.director.toast.message
    assert CareerFile().rows == [Tally("b", planted=6)]


@pytest.mark.slow
def test_beside_newer_progress_a_run_has_its_score_and_waits_with_what_it_earned(game):
    game.keys("enter")
    CareerFile.path().parent.mkdir(parents=True, exist_ok=True)
    CareerFile.path().write_text("format = 2")
    lose(game)
    assert CareerFile.path().read_text() == "format = 2" and len(RaidScores().rows) == 1
    CareerFile.path().unlink()
    saves.enter_ended_runs("AAA")
    assert [row.goals for row in CareerFile().rows] == [("hold", "hold")]
    assert len(RaidScores().rows) == 1 and not saves.exist(RunKind.RUN)


def test_the_ending_names_what_did_it(game):
    game.keys("enter")
    lose(game)
    assert game.scene._last_words() in {
        f"You were hit by {left}a {name}."
        for left in ("", "what was left of ")
        for name in ("Spaceship", "Pi-heptomino")
    }


@pytest.mark.parametrize("players", [1, 2])
def test_a_route_is_chosen_left_resumed_and_won_which_opens_a_threat(routed, start, players):
    routed.click("More raids")
    routed.click("players", 0.9 if players == 2 else 0.1)
    routed.click("Fly")
    fly_on(routed)
    routed.keys("1")
    routed.wait(0.5)
    assert routed.screen == "Route"
    game = start()
    game.keys("enter")
    game.wait(0.5, frames=3)
    game.click("way 2")
    session = game.session
    lose(game)
    assert session.state.won and session.state.lanes == (0, 1, 0)
    assert "Threat 1" in game.scene._unlocked
    load_replay(replay_path(*RaidScores().rows)).verify()
    game.click("Hangar")
    game.click("threat")
    game.keys("escape")
    game.click("Fly again")
    assert game.session.state.settings.threat == 1


def test_the_daily_ends_with_a_line_to_copy(routed, monkeypatch):
    monkeypatch.setattr(flights, "today", lambda: date(2031, 2, 3))
    monkeypatch.setattr(clipboard, "put", (copied := []).append)
    fly(routed.director, RunKind.DAILY)
    raid = routed.session
    lose(routed)
    routed.click("Copy to share")
    assert copied == [wording.daily_line(raid.state)]
    assert "2031-02-03" in copied[0] and f"{raid.state.score.points:,} points, ooo" in copied[0]


@pytest.mark.parametrize(("typed", "same"), [("1234", " 1,234 "), ("Big Moth", "big  moth")])
def test_a_seed_can_be_typed(game, typed, same):
    seeds = []
    for words in (typed, same):
        game.director.show_title()
        game.click("More raids")
        game.enter("seed", words)
        game.click("Fly")
        seeds.append(game.session.state.settings.seed)
    assert seeds[0] == seeds[1] and (seeds[0] == 1234) is typed.isdigit()


def test_only_a_ship_that_is_earned_is_flown(game):
    CareerFile().save(Tally("a", goals=("prism",)))
    game.click("More raids")
    game.click("Hangar")
    game.click("harpoon")
    game.click("hermit")
    game.director.show_title()
    game.click("raid")
    assert game.session.state.ships[0].type.id == "harpoon"


def test_the_lesson_can_be_finished_by_following_it_and_comes_only_once(start):
    game = start()
    game.keys("enter")
    session, hint, seen = game.session, game.scene.scene.hints, {}
    session.attach({0: pilots.pilot("average", 1)})
    while not session.state.between_waves:
        seen[hint(0).split()[0] if hint(0) else ""] = None
        session.advance()
    assert [word for word in seen if word] == ["W", "Aim", "Blue", "Bolts"]
    assert session.state.score.planted and not CareerFile().career.needs_lesson


def test_a_first_run_goes_on_to_teach_the_dash_and_the_pickups():
    plan = flights.planned(RunKind.RUN, None, 1, NORMAL, loadout=flights.Loadout(lesson=True))
    raid = checkpoint_before(plan, 3, 4).resumed(plan)
    while raid.between_waves:
        raid = (raid.act(Choose(0)) if raid.choices else raid).step()
    raid.progress.share, raid.pickups = 200, (Pickup(pickups.NOVA, (0, 0), 10**6),)
    hint = partial(Coach(raid).hint, raid, 0, controls.WITH_MOUSE)
    assert hint() == "Space: dash through danger"
    raid.score.dashes, raid.score.picked_up = 1, 1
    assert "pick-up" in hint()
    raid.score.picked_up = 2
    assert not hint()


def test_a_quick_drag_in_the_workshop_draws_a_whole_line(game):
    game.click("More raids")
    game.click("Workshop")
    box = game.director.canvas.pixels(game.widget("design").rect).inflate(-8, -8)
    game.drag(box.topleft, box.topright)
    assert game.scene._mask.sum(axis=1).tolist() == [workshop.SIDE] + [0] * (workshop.SIDE - 1)


@pytest.mark.slow
def test_a_design_is_drawn_priced_flown_and_carried_by_its_replay(game):
    game.click("More raids")
    game.click("Workshop")
    game.keys("up enter down right enter down enter left enter left enter")
    game.wait(0.5)
    assert game.scene._verdict == f"It costs {workshop.seed_of(GLIDER).cost} energy"
    game.click("take")
    game.director.show_title()
    game.click("raid")
    lose(game)
    replay = load_replay(replay_path(*RaidScores().rows))
    assert replay.verify().state.ships[0].type.seeds[-1].patterns[0].cells == GLIDER


@pytest.mark.parametrize(("pasted", "cells"), [(f"x = 3, y = 3\n{GLIDER}", 5), ("12o!", 0)])
def test_a_pattern_is_pasted_if_it_fits(game, monkeypatch, pasted, cells):
    monkeypatch.setattr(clipboard, "getter", lambda: lambda: pasted)
    game.click("More raids")
    game.click("Workshop")
    screen = game.scene
    game.click("Paste")
    game.until(lambda: game.scene is screen)
    assert screen._mask.sum() == cells and (cells or "12 x 1" in game.director.toast.message)


def test_a_design_that_travels_flies_where_it_is_aimed():
    raid = run(plant(sowing(CALM, design=GLIDER), "design", aim=160), 40)
    assert max(raid.board["blue"].bounds().x - 24, raid.board["blue"].bounds().y - 12) < 0


def test_a_price_follows_what_a_design_does_and_not_its_size():
    block, r_pentomino = (workshop.seed_of(one).cost for one in ("2o$2o!", "b2o$2o$bo!"))
    assert block == 60 and r_pentomino > 5 * workshop.seed_of(GLIDER).cost


@pytest.mark.parametrize(
    ("design", "cause"),
    [("10o!", "must fit"), ("!", "at least one cell"), ("9o$" * 8 + "9o!", "would cost")],
)
def test_a_design_that_no_workshop_would_pass_is_refused(design, cause):
    with pytest.raises(BadInput, match=cause):
        workshop.seed_of(design)


def test_a_drawing_reads_back_the_same():
    for mask in np.random.default_rng(1).random((20, 9, 9)) < 0.5:
        mask[0, 0] = mask[8, 8] = True
        assert (workshop.mask_of(workshop.text_of(mask)) == mask).all()
