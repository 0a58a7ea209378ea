"""Flying with each kind of control, through the real loop."""

from itertools import product

import pygame
import pytest
from flying import BLOCK, QUIET, planned, put, square, tally

from game.engine import Box
from game.modes.raid.content import CURRENT_RULES
from game.modes.raid.contract import GAME
from game.modes.raid.screens.flight import FlightScreen
from game.screens.flight import colours
from game.session.replay import new_session, play_until


@pytest.fixture
def fly(start):
    def fly(players=1, **more):
        game, plan = start(), planned(QUIET + "gentle = true", players=players, **more)
        play_until(session := new_session(GAME, plan), 200)
        game.director.push(FlightScreen(game.director, session, None))
        game.scene.scene.frozen = 0
        game.resize((640, 480))
        return game

    return fly


def run(game, seconds):
    for _ in range(round(seconds * 60)):
        game.director.update(1 / 60)
    game.wait()


def ship(game, seat=0):
    return game.session.state.ships[seat]


def pixel(game, x, y):
    return game.scene.scene.field.camera.rect(Box(x, y, 1, 1)).center


def point(game, x, y, kind=pygame.MOUSEMOTION, button=1):
    game.post(kind, pos=pixel(game, x, y), button=button)
    game.wait()


def test_keys_and_mouse(fly):
    game = fly()
    put(put(game.session.state, BLOCK, 20, 30), BLOCK, 38, 20)
    point(game, 20, 30, pygame.MOUSEBUTTONDOWN)
    run(game, 0.5)
    point(game, 20, 30, pygame.MOUSEBUTTONUP)
    assert tally(game.session.state) == (4, 4) and game.session.state.field.kinds[30 * 64 + 20] == 2
    game.key_down("w")
    game.key_down("a")
    run(game, 0.5)
    assert square(ship(game)) == (24, 12)
    game.keys("space")
    game.drag(pixel(game, 40, 10), button=3)
    run(game, 0.1)
    assert (game.session.state.score.dashes, game.session.state.score.planted) == (1, 1)


def test_the_ship_is_seen_to_move_in_the_very_next_frame(fly):
    game = fly()
    game.wait(1 / 60)
    before = game.scene.scene.field.poses()[0].place
    game.post(pygame.KEYDOWN, key=pygame.K_d, scancode=pygame.KSCAN_D, mod=0)
    game.wait(1 / 240)
    assert game.scene.scene.field.poses()[0].place.real > before.real


@pytest.mark.parametrize("key", ["right", "f"])
def test_keys_alone_hit_what_is_nearly_in_line(fly, key):
    game = fly()
    put(game.session.state, BLOCK, 46, 24)
    game.key_down(key)
    run(game, 0.5)
    assert tally(game.session.state) == (0, 4)


def test_a_tap_between_two_ticks_is_not_lost(fly):
    game = fly()
    put(game.session.state, BLOCK, 46, 20)
    game.drag(pixel(game, 46, 20))
    run(game, 0.5)
    assert tally(game.session.state) == (0, 4)


def test_the_mouse_alone(fly):
    game = fly()
    *_, (intent, rect) = game.scene.form.widgets[-1]._places
    assert intent.label == "Menu"
    game.drag(game.director.canvas.pixels(rect).center)
    game.click("Fly with the mouse alone")
    put(game.session.state, BLOCK, 10, 30)
    point(game, 12, 12, pygame.MOUSEBUTTONDOWN)
    run(game, 3)
    assert (square(ship(game)), tally(game.session.state)) == ((12, 12), (0, 4))
    game.wheel(pixel(game, 12, 12), 1)
    game.drag(pixel(game, 12, 12), button=3)
    run(game, 0.1)
    assert (game.session.state.score.dashes, game.session.state.score.planted) == (1, 1)


def test_a_pad_that_is_plugged_in_mid_flight_and_pulled_out_again(fly):
    game = fly()
    game.plug()
    put(game.session.state, BLOCK, 33, 6)
    game.stick("right", 0, -1)
    run(game, 0.5)
    assert tally(game.session.state) == (0, 4)
    game.stick("left", -0.55, 0)
    run(game, 0.5)
    assert square(ship(game)) == (27, 20), "half way over is half speed"
    game.pad("a x")
    run(game, 0.1)
    assert (game.session.state.score.dashes, game.session.state.score.planted) == (1, 1)
    game.unplug()
    assert game.screen == "Menu"


@pytest.mark.parametrize("by_pad", [False, True])
def test_two_players(fly, by_pad):
    game = fly(players=2)
    game.key_down("w")
    if by_pad:
        game.plug()
        game.stick("left", 0, 1)
    else:
        game.key_down("down")
    run(game, 0.5)
    assert [square(ship(game, seat)) for seat in (0, 1)] == [(29, 9), (35, 31)]


@pytest.mark.parametrize("unplugged", [[0], [1], [0, 1]])
def test_each_player_keeps_their_pad_when_it_is_plugged_in_again(fly, unplugged):
    game, ids = fly(players=2), [0, 1]
    players = game.scene.players[::-1]  # The first pad is the second player's.
    for id in ids:
        game.plug(id, f"model {id}")
    for id in unplugged:
        game.unplug(id)
    assert [id for id in ids if not players[id].pads] == unplugged
    for id in reversed(unplugged):
        ids[id] += 10
        game.plug(ids[id], f"model {id}")
    assert [[pad.id for pad in player.pads] for player in players] == [[id] for id in ids]


def test_losing_focus_pauses_and_lets_go_of_the_keys(fly):
    game = fly()
    session = game.session
    game.key_down("d")
    game.post(pygame.WINDOWFOCUSLOST)
    game.wait(1, frames=4)
    assert (game.screen, session.state.tick) == ("Menu", 200)
    game.keys("enter")
    run(game, 1)
    assert session.state.tick > 200 and square(ship(game)) == (32, 20)


@pytest.mark.parametrize("shapes", [False, True])
def test_nothing_covers_a_red_cell(fly, shapes):
    game = fly()
    game.director.settings.colour_blind = shapes
    put(game.session.state, "R.R ... R.R", 31, 19)
    put(game.session.state, "R", 50, 30)
    for n in range(-3, 4):
        game.scene.scene.field._effects.words(complex(32, 22 + n), "#####", colours.WHITE, 4)
    game.wait()
    seen = game.surface.get_at
    for place in product((31, 33), (19, 21)):
        assert seen(pixel(game, *place)) == pytest.approx(seen(pixel(game, 50, 30)), abs=3)


@pytest.mark.parametrize("calm", [False, True])
def test_a_crash_shakes_the_field_unless_motion_is_reduced(fly, calm):
    game = fly()
    game.director.settings.reduced_motion = calm
    put(game.session.state, BLOCK, 32, 20)
    run(game, 0.1)
    assert (game.session.state.lives, game.session.state.tick) == (2, 201), "and time stands still"
    assert any(game.scene.scene.field._effects.shift) is not calm


def test_the_first_wave_teaches_one_thing_at_a_time(fly):
    game = fly()
    hint = game.scene.scene.hints
    assert hint(0) == "W A S D: fly"
    game.key_down("a")
    run(game, 0.6)
    game.key_up("a")
    assert hint(0) == "Aim at red, and hold the mouse button"
    put(game.session.state, BLOCK, 28, 20)
    game.drag(pixel(game, 28, 20))
    run(game, 0.3)
    assert "reload" in hint(0)
    game.key_down("d")
    run(game, 0.6)
    assert not hint(0)


@pytest.mark.parametrize("device", ["mouse", "keys", "pad"])
def test_every_device_changes_the_pattern_and_plants_it_the_way_that_it_aims(fly, device):
    game = fly(rules=CURRENT_RULES)
    if device == "mouse":
        game.wheel(pixel(game, 22, 20), -1)
        game.drag(pixel(game, 22, 20), button=3)
    elif device == "keys":
        game.key_down("left")
        game.keys("q e")
    else:
        game.plug()
        game.stick("right", -1, 0)
        game.pad("y x")
    run(game, 0.1)
    (planting,) = game.session.state.plantings
    assert (planting.name, planting.placed.shape.facing) == ("Pi-heptomino", (-1, 0))
    assert planting.placed.x in (range(19, 23) if device == "mouse" else range(12, 16))


def test_a_ship_with_no_gun_plants_with_the_button_that_fires(fly):
    game = fly(rules=CURRENT_RULES, ship="hermit")
    point(game, 50, 20, pygame.MOUSEBUTTONDOWN)
    run(game, 0.1)
    assert game.session.state.score.planted == 1
