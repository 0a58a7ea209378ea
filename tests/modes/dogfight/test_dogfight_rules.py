"""Dogfight's rules, its maps and its bots."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import oracle
import pytest
from fighting import EAST, OPEN, QUIET, SHORT, WEST, fighting, happened, put, run
from helpers import blank, level
from records import contents

from game import BadInput
from game.cli import main
from game.flight.events import Harvest, Plant
from game.flight.geometry import SECOND, SQUARE
from game.flight.moves import Choose
from game.flight.ships import BOLT, FULL_THROTTLE
from game.formats.digest import of_text
from game.modes.dogfight.bots import STYLES
from game.modes.dogfight.content import CURRENT_RULES, RULES_1
from game.modes.dogfight.contract import GAME, level_error
from game.modes.dogfight.rules import maps
from game.modes.dogfight.rules.dangers import ARC, HALO
from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.rules.state import DogfightSettings, Downed, Hit, Phase, Returned
from game.modes.dogfight.view.announcements import for_side
from game.rules.match import Side
from game.session.digest import digest
from game.session.replay import Players, Replay, new_session, play_until
from game.storage import library

each_side = pytest.mark.parametrize("side", Side, ids=str)
FACING, PLACES = (EAST, WEST), ((10, 20), (30, 20))


@each_side
def test_two_quick_hits_down_a_ship_which_comes_back_safe_at_its_start(side):
    fight = run(fighting(), 35, side, aim=FACING[side], fire=True)
    (hit,), (down,) = happened(fight, Hit), happened(fight, Downed)
    assert (hit.seat, down.seat, down.by_cells) == (side.rival, side.rival, False)
    assert (fight.score[side], fight.score[side.rival]) == (10, 0)
    fight = run(fight, 4 * SECOND, side)
    ship = fight.ships[side.rival]
    assert happened(fight, Returned) and ship.at == fight.starts[side.rival]
    assert ship.safe_until > fight.tick + SECOND


def test_a_hull_mends_between_slow_hits():
    fight = fighting()
    for _ in range(2):
        fight = run(run(fight, 1, 0, aim=EAST, fire=True), 3 * SECOND + 20, 0)
        assert happened(fight, Hit) and not happened(fight, Downed)


def test_bolts_pass_through_a_wingman():
    fight = run(fighting((*PLACES, (20, 20), (50, 5))), 35, 0, aim=EAST, fire=True)
    assert [event.seat for event in happened(fight, Hit) + happened(fight, Downed)] == [1, 1]


@pytest.mark.parametrize("glyph", "Bo")
def test_a_bolt_turns_the_rivals_cells_or_grey_ones_and_stops_there(glyph):
    fight = run(run(put(fighting(), glyph, 20, 20), 1, 0, aim=EAST, fire=True), 25, 0)
    assert len(fight.board["red"]) == 4 and not happened(fight, Hit)


@each_side
@pytest.mark.parametrize("delay", range(4))
def test_a_cell_downs_a_ship_only_after_a_third_of_a_second(side, delay):
    fight = put(run(fighting(), delay), side.rival.team.glyph, *PLACES[side])
    fight = run(fight, SECOND // 3)
    assert not happened(fight, Downed)
    (down,) = happened(run(fight, 4), Downed)
    assert (down.seat, down.by_cells) == (side, True)


def test_a_cell_that_is_turned_gets_a_new_fuse_even_beside_old_ones():
    fight = run(put(put(fighting(), "B", 10, 21, ["oo"]), "R", 10, 20, ["oo"]), SECOND)
    fight = run(put(fight, "B", 10, 20), SECOND // 3)
    assert not happened(fight, Downed) and happened(run(fight, 4), Downed)


@pytest.mark.parametrize(("distance", "downed"), [(2, True), (3, False)])
def test_charge_burns_a_ship_within_its_reach(distance, downed):
    fight = run(put(fighting(), "u", 10 + distance, 20), SECOND // 2)
    assert bool(happened(fight, Downed)) is downed


def test_a_dash_passes_through_armed_cells():
    fight = run(put(fighting(), "B", 14, 20), SECOND)
    east = {"heading": EAST, "throttle": FULL_THROTTLE}
    assert happened(run(fight, 20, 0, **east), Downed)
    assert not happened(run(fight, 20, 0, **east, dash=True), Downed)


@pytest.mark.parametrize("edge", ["dead", "wrap"])
def test_the_squares_that_are_shown_as_dangers_agree_with_the_cells(edge):
    fight = fighting(field=level(blank(64, 40), "dogfight", f'edge = "{edge}"'))
    fight = run(put(put(fight, "r", 0, 0), "B", 62, 28), 4)
    cells = oracle.squares_of(fight.board)
    for side, kind, glyphs, reach in ((0, ARC, "r", 2), (0, HALO, "rR", 1), (1, HALO, "B", 1)):
        steps = range(-reach, reach + 1)
        near = {
            (x + a, y + b)
            for (x, y), c in cells.items()
            if c in glyphs
            for a in steps
            for b in steps
        }
        near = {(x % 64, y % 40) for x, y in near if edge == "wrap" or (0 <= x < 64 and y >= 0)}
        assert (
            near
            and {divmod(n, 64)[::-1] for n in np.flatnonzero(fight.dangers.ages[side, kind])}
            == near
        )


@pytest.mark.parametrize(("bolts", "harvests"), [(20, False), (5, True)])
def test_a_ship_spares_its_own_cells_while_its_magazine_is_full(bolts, harvests):
    fight = put(fighting(), "R", 10, 20)
    fight.ships[0].ammunition = bolts * BOLT
    assert bool(happened(run(fight, 2), Harvest)) is harvests


def test_a_hill_scores_for_the_side_with_more_cells_and_the_finale_doubles():
    fight = fighting(((2, 2), (61, 2)), replace(QUIET, round_time=4 * SECOND, finale=SECOND))
    (left, _, right), beehive = fight.hills, [".oo.", "o..o", ".oo."]
    fight = put(put(fight, "R", left.x, left.y), "B", left.x + 5, left.y + 5, beehive)
    fight = put(put(fight, "R", right.x, right.y), "B", right.x + 5, right.y + 5)
    fight = run(fight, 4 * SECOND)
    assert (fight.course[1:], fight.phase) == (((0, 1), (0, 2), (0, 3), (0, 5)), Phase.ENDED)


@each_side
def test_the_loser_of_a_round_takes_the_first_card_and_the_winner_one_of_the_rest(side):
    fight = run(
        fighting(rules=replace(SHORT, bombs=())), 4 * SECOND + 2, side, aim=FACING[side], fire=True
    )
    offer = fight.offer
    assert fight.choosers == (side.rival, side) and CURRENT_RULES.cards[offer[0]].seed
    fight = fight.act(Choose(0))
    with pytest.raises(BadInput, match="not on offer"):
        fight.act(Choose(2))
    fight = fight.act(Choose(1)).step()
    assert (fight.cards[side.rival], fight.cards[side], fight.round) == (
        (offer[0],),
        (offer[2],),
        2,
    )
    assert [len(fight.ships[one].seeds) for one in (side.rival, side)] == [4, 3]


def test_a_level_match_goes_on_until_one_side_leads():
    fight = run(fighting(rules=replace(QUIET, worths=(1,), round_time=SECOND)), 2 * SECOND)
    assert fight.phase is Phase.FIGHT
    assert run(fight, 35, 0, aim=EAST, fire=True).phase is Phase.ENDED


def test_an_uneven_map_changes_sides_with_its_cells_after_each_round():
    rows = blank(64, 40).split()
    rows[3] = rows[4] = "###..RR".ljust(64, ".")
    uneven = level(" ".join(rows), "dogfight")
    for field, swaps in ((uneven, True), (OPEN, False)):
        session, lefts = new_session(GAME, DogfightSettings(field, 1, SHORT), ["turret"] * 2), []
        for number in (1, 2, 3):
            while session.state.round < number:
                session.advance()
            lefts.append(session.state.starts[0][0] < 32 * SQUARE)
            assert len(session.state.board["red" if lefts[-1] else "blue"]) == 4 * swaps
        assert lefts == [True, not swaps, True]


def test_the_eight_maps_are_fair_and_every_wall_level_is_a_map():
    shipped = library.maps("dogfight")
    fields = [Dogfight.start(DogfightSettings(one, 1, CURRENT_RULES, 2)) for one in shipped]
    assert len(shipped) == 8 and all(maps.symmetry_of(one.field) for one in fields)
    assert not any(map(level_error, library.maps(".")))


@pytest.mark.parametrize(
    ("picture", "cause"),
    [(blank(30, 30), "from 64 x 40"), (blank(64, 40).replace(".", "#"), "able to reach")],
)
def test_check_says_what_is_wrong_with_a_map(picture, cause, capsys):
    Path("a.toml").write_text(f'mode = "dogfight"\nboard = """\n{picture}\n"""')
    assert main(["check", "a.toml"]) == 1 and cause in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("card", CURRENT_RULES.cards)
@each_side
def test_every_card_works_for_either_side_and_changes_no_earlier_state(card, side):
    rules = replace(SHORT, first_energy=500)
    fight = replace(
        Dogfight.start(DogfightSettings(OPEN, 1, rules)), points=(), phase=Phase.CHOOSING
    )
    fight.cards = ((), (card,))[:: 1 if side else -1]
    fight = run(put(run(fight, 2), side.rival.team.glyph, 32, 19), 1)
    before = digest(fight)
    end = run(fight, 2 * SECOND, side, aim=FACING[side], fire=True, plant=True, dash=True, slot=3)
    assert digest(fight) == before and happened(end, Plant)[0].seat == side


def test_a_cards_text_names_the_colours_as_its_taker_sees_them():
    text = "Blue turns red, and is scored."
    assert [for_side(text, side) for side in Side] == ["Red turns blue, and is scored.", text]


def test_a_match_can_be_entered_at_any_round_from_its_replay(monkeypatch):
    monkeypatch.setitem(GAME.rule_sets, 1, SHORT)
    session = new_session(GAME, DogfightSettings(OPEN, 3, SHORT, 2), [*STYLES][:4])
    end = session.finish()
    replay = Replay.of(session, Players(("A", "B")))
    again = replay.playback().session
    again.jump(max(replay.checkpoints))
    play_until(again, end.tick)
    assert len(replay.checkpoints) == 3 and digest(again.state) == digest(end)


@pytest.mark.slow
def test_the_command_plays_a_whole_match(capsys):
    command = "match --mode dogfight --red rookie --blue master --games 1 --scores --json"
    assert main(command.split()) == 0
    report = json.loads(capsys.readouterr().out)
    ((red, blue),) = report.pop("scores")
    assert report == {"red": 0, "blue": 1, "draw": 0} and blue > 2 * red > 0


def test_the_records_of_rules_1_never_change():
    """Change them only in a new rule set. They share patterns and upgrades with Raid's."""
    assert of_text(str(contents(RULES_1))) == "5a65f3961e735e16"
