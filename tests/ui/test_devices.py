"""What is held on the keyboard and the mouse."""

import pygame
import pytest

from game.ui.intents import Click, Intent


def test_each_shift_and_ctrl_is_a_key_even_while_the_others_are_held(start, monkeypatch):
    game, presses = start(), []
    monkeypatch.setattr(game.scene, "key", presses.append)
    keys = {name: Intent(name, f"@{name}") for name in ("rctrl", "lshift", "rshift", "lctrl")}
    for name, intent in keys.items():
        assert not game.director.devices.holds(intent)
        game.key_down(name)
        assert [one for one in keys.values() if presses[-1].means(one)] == [intent]
    for name, intent in keys.items():
        assert game.director.devices.holds(intent)
        game.key_up(name)
        assert not game.director.devices.holds(intent)


def test_mouse_buttons_are_held_together_until_the_window_is_left(start):
    game = start()
    devices = game.director.devices
    assert devices.pointer is None
    for button in (1, 2, 3):
        game.post(pygame.MOUSEBUTTONDOWN, pos=(1, 2), button=button)
    game.post(pygame.MOUSEBUTTONUP, pos=(3, 4), button=2)
    game.wait()
    assert list(filter(devices.holds_button, Click)) == [Click.PRIMARY, Click.SECONDARY]
    assert devices.pointer == (3, 4)
    game.post(pygame.WINDOWFOCUSLOST)
    game.wait()
    assert not any(map(devices.holds_button, Click))


@pytest.mark.parametrize("bound", [False, True])
def test_a_keypad_digit_acts_as_the_top_row_unless_it_was_bound(start, settings, bound):
    settings(keys={"step": "@kp_6"} if bound else {})
    game = start('board = "ooo"')
    chosen = []
    for name in ("1", "kp_6", "6"):
        game.key_down(name)
        chosen.append(game.scene.view.hand.tool)
    first, by_keypad, by_top_row = chosen
    assert first != by_top_row
    assert (by_keypad, game.board.generation) == ((first, 1) if bound else (by_top_row, 0))


def test_a_new_screen_has_the_pointer_back(start):
    game = start()
    game.director.devices.capture_pointer(True)
    game.wait()
    assert not pygame.mouse.get_visible()
    game.keys("f1")
    assert pygame.mouse.get_visible()
