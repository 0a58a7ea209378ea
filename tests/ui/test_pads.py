"""Gamepads, through posted events."""

import sys
from math import hypot

import pygame
import pytest
from pygame import Rect
from routes import visit

from game.ui import pads
from game.ui.initials import Initials
from game.ui.intents import LEFT, RIGHT, UP, Intent, Press, legend
from game.ui.key_bar import pad_cap

NAMES = "a b x y start back lb rb lt rt up down left right"
FIRE = Intent("fire", "space pad:rt")


@pytest.fixture
def game(start):
    game = start()
    game.plug()
    return game


@pytest.fixture
def presses(game, monkeypatch):
    presses = []
    monkeypatch.setattr(game.scene, "key", presses.append)
    return presses


def bar(game):
    return list(game.scene.form.widgets[-1]._shown())


def test_every_button_has_its_name_and_its_pad(game, presses):
    game.plug(7)
    game.pad(NAMES, id=7)
    for name, press in zip(NAMES.split(), presses, strict=True):
        assert press.means(Intent("", f"pad:{name}"))
        assert press.pad is game.director.devices.pads[1]


def test_pads_come_and_go(game, monkeypatch):
    devices, lost = game.director.devices, []
    monkeypatch.setattr(game.scene, "lose_focus", lambda: lost.append(True))
    assert game.director.toast.message == "Gamepad connected"
    for id in (5, 2, 5):
        game.plug(id)
    gone = devices.pads[1]
    game.stick("right", 1, 0, id=5)
    game.unplug(5)
    game.unplug(9)
    game.pad("a", id=5)
    assert [pad.id for pad in devices.pads] == [0, 2]
    assert (gone.right, lost, game.screen) == ((0, 0), [True], "Title")
    assert game.director.toast.message == "Gamepad disconnected"


def test_a_pad_that_was_there_at_launch_hides_no_message(start):
    game = start()
    game.director.say("The settings could not be read.", bad=True)
    game.plug()
    assert game.director.toast.message == "The settings could not be read."


def test_the_game_goes_on_without_the_subsystem(start, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame._sdl2.controller", None)
    monkeypatch.delattr("pygame._sdl2.controller", raising=False)
    game = start()
    game.post(pygame.CONTROLLERDEVICEADDED, device_index=99)
    game.keys("f1")
    assert (game.screen, game.director.devices.pads) == ("Help", [])


def test_a_stick_has_a_round_dead_zone_and_a_round_rim(game):
    devices = game.director.devices
    pad = devices.pads[0]
    game.wait(1)
    game.stick("right", 0.15, -0.15)
    assert (pad.right, devices.by_pad, devices.idle) == ((0, 0), False, 1)
    game.stick("right", 0.2, -0.2)
    assert 0 < pad.right[0] == -pad.right[1] < 0.1
    game.stick("right", -1, 1)
    assert hypot(*pad.right) == pytest.approx(1)
    assert (pad.left, devices.by_pad, devices.by_keyboard, devices.idle) == ((0, 0), True, True, 0)


def test_a_trembling_trigger_is_one_press(game, presses):
    devices = game.director.devices
    for tilt in (0.4, 0.55, 0.45, 0.55, 0.35):
        game.post_axis(pygame.CONTROLLER_AXIS_TRIGGERRIGHT, tilt)
    game.wait(1)
    assert (len(presses), devices.pads[0].holds(FIRE), devices.holds(FIRE)) == (1, True, False)
    game.pad_up("rt")
    assert not devices.pads[0].holds(FIRE)


def test_a_trembling_or_slanting_stick_is_one_press(game, presses):
    for x, y in ((0.4, 0), (0.55, 0), (0.45, 0), (0.7, 0.7), (0, 0), (0, -1)):
        game.post_axis(pygame.CONTROLLER_AXIS_LEFTY, y)
        game.stick("left", x, y)
    assert [press.direction for press in presses] == [(1, 0), (0, -1)]


def test_directions_repeat_while_held(game, presses):
    game.pad_down("down")
    game.pad_down("x")
    game.wait(0.3, frames=3)
    assert len(presses) == 2
    game.wait(0.3, frames=3)
    game.post_button("down", False)
    game.wait(1, frames=4)
    assert [(press.direction, press.repeat) for press in presses[2:]] == [((0, 1), True)] * 3


def test_a_held_stick_does_not_scroll_a_new_screen(game):
    game.stick("left", 0, 1)
    visit(game, "Settings")
    form = game.scene.form
    first = form.focus
    game.wait(1, frames=10)
    for x, y in ((-0.7, 0.7), (-1, 0), (-0.7, 0.7), (0, 1)):
        game.stick("left", x, y)
    assert form.focus is first
    game.stick("left", 0, 0)
    game.stick("left", 0, 1)
    assert form.focus is not first


@pytest.mark.parametrize("way_out", ["b", "start"])
def test_a_pad_works_the_menus(game, way_out):
    form = game.scene.form
    first = form.focus
    game.pad("rb")
    assert form.focus is not first
    game.pad("lb")
    assert form.focus is first
    game.pad("back")
    assert game.screen == "Help"
    game.pad(way_out)
    for label in ("More", "Settings"):
        form = game.scene.form
        for _ in form.widgets:
            game.pad("" if form.focus.label == label else "rb")
        game.pad("a")
    assert game.screen == "Settings"


def test_the_key_bar_follows_the_last_device(game):
    keys = bar(game)
    game.pad("down")
    assert bar(game) == [("D-pad", "Choose"), ("A", "Confirm"), ("Select", "Help"), ("B", "More")]
    game.keys("up")
    assert bar(game) == keys
    game.pad("back")
    assert ("B", "Back") in bar(game)
    game.pad("b")
    game.unplug()
    assert bar(game) == keys


def test_caps_on_a_pad():
    assert pad_cap(FIRE) == "RT"
    assert pad_cap(legend("W A S D", "Move", pad_cap="Left stick")) == "Left stick"
    assert not pad_cap(Intent("launch", "return", "Enter"))


def test_initials_are_signed_by_pad(game):
    game.director.settings.initials = "AAA"
    visit(game, "Initials")
    game.pad("up right up up right right down a")
    assert (game.director.settings.initials, game.screen) == ("BC-", "Title")


def test_the_wheels_pass_on_a_step_past_either_end():
    wheels = Initials(Rect(0, 0, 90, 30), lambda: "AAA", lambda text: None)
    ways = LEFT, RIGHT, RIGHT, RIGHT, UP
    taken = [wheels.key(Press(frozenset({f"pad:{way.id}"}))) for way in ways]
    assert taken == [False, True, True, False, True]


def test_a_pad_that_cannot_be_opened_is_left_out(game):
    assert pads.connect(99) is None
