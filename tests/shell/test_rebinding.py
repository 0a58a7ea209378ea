"""Choosing keys and buttons in Settings."""

import re

import pytest
from routes import visit

from game.modes.arena.controls import PICK_FOUR
from game.modes.clash.match_screen import PICK_FIVE
from game.screens import controls
from game.screens.flight import controls as raid
from game.shell.rebinding import contexts
from game.ui import fonts
from game.ui.canvas import Canvas
from game.ui.key_bar import pad_cap


def change(game, context, name, pad=False):
    game.director.bindings()[controls.SETTINGS]()
    game.wait()
    game.click("Keys and buttons")
    while game.widget("mode").get().title != context:
        game.keys("right")
    while (game.scene.listing.selected.name, game.scene.listing.selected.pad) != (name, pad):
        before = game.scene.listing.selected
        game.keys("down")
        assert game.scene.listing.selected != before
    game.keys("enter")


def test_a_key_is_changed_shown_kept_and_put_back(start):
    game = start('board = "ooo"')
    change(game, "Sandbox", "One generation")
    game.keys("f6 escape escape")
    game.keys("n")
    assert (game.board.generation, controls.STEP.cap) == (0, "F6")
    game = start('board = "ooo"')
    game.keys("f6")
    assert game.board.generation == 1
    change(game, "Sandbox", "One generation")
    game.keys("escape backspace")
    assert (controls.STEP.cap, game.director.settings.keys) == ("N", {})


def texts_drawn(game, monkeypatch):
    drawn, render = [], fonts.render
    with monkeypatch.context() as patch:
        patch.setattr(fonts, "render", lambda text, *how: drawn.append(text) or render(text, *how))
        game.director.resize(Canvas(game.surface))
        game.director.draw()
    return drawn


def test_the_help_names_no_key_that_an_action_has_lost(start, settings, monkeypatch):
    free = {intent.id: intent for context in contexts() for intent in context.rebindable}
    settings(keys=dict.fromkeys(free, "@f9"))
    game = start()
    game.director.bindings()[controls.HELP]()
    words = []
    for _ in game.widget("page").values:
        words += texts_drawn(game, monkeypatch)
        game.keys("right")
    text = " ".join(words)
    assert "Plant at the pointer (also F9)" in text
    assert set(re.findall(r"\(also ([A-Z]\w*)", text)) == {"F9", "Esc"}
    assert not {"Space", "Delete", "Home", "W A S D", *"BCEFGHIJKLMNOPQRTUVXYZ"} & set(words)


def test_a_screen_under_the_settings_shows_a_new_key_at_once(start):
    game = start('board = "ooo"')
    change(game, "Sandbox", "One generation")
    game.keys("f6")
    game.keys("escape escape")
    assert game.widget("step").hint.endswith("F6")


def test_the_key_bar_shows_rebound_buttons(start, settings):
    settings(keys={"next tool": "@e pad:y"})
    start()
    assert pad_cap(PICK_FOUR) == pad_cap(PICK_FIVE) == "LT, Y"


@pytest.mark.parametrize("route", ["Help", "Keys"])
def test_tabs_are_whole_and_full_size_in_the_smallest_window(start, route):
    game = start()
    game.resize((640, 480))
    visit(game, route)
    tabs, canvas = game.scene.form.widgets[0], game.director.canvas
    for value, rect in zip(tabs.values, tabs._segments(), strict=True):
        assert canvas.measure(tabs.show(value), 14) + 6 <= rect.width
        game.drag(canvas.pixels(rect).center)
        assert tabs.get() == value


def test_a_conflict_is_named_and_the_player_decides(start):
    game = start()
    change(game, "Flying", "Dash")
    game.keys("e")
    assert (game.scene._title, game.scene._text) == (
        "E is taken",
        "It is for 'Plant your pattern' in Flying.",
    )
    game.click("Leave it there")
    assert not game.director.settings.keys
    game.keys("enter e")
    game.click("Take it from there")
    assert (raid.DASH.cap, raid.PLANT.cap) == ("E", "None")
    game.click("All as usual")
    game.click("Reset them")
    assert (raid.DASH.cap, raid.PLANT.cap) == ("Space", "E")


def test_a_key_that_works_the_menus_cannot_be_taken(start):
    game = start()
    change(game, "Sandbox", "One generation")
    game.keys("tab")
    assert "Tab is for 'Next control'" in game.director.toast.message
    assert controls.STEP.cap == "N"


def test_chords_lone_modifiers_and_gamepad_buttons(start):
    game = start()
    change(game, "Sandbox", "One generation")
    game.key_down("lctrl")
    game.keys("ctrl+m")
    game.key_up("lctrl")
    assert controls.STEP.cap.endswith("+M")
    game.keys("enter")
    game.key_down("lctrl")
    game.key_up("lctrl")
    assert controls.STEP.cap == "Left Ctrl"
    game.keys("escape escape")
    game.plug()
    change(game, "Flying", "Dash", pad=True)
    game.keys("j")
    game.pad("y")
    game.click("Take it from there")
    assert raid.PAD.dash.keys == "pad:y"


def test_the_ship_flies_on_the_keys_that_were_chosen(start, settings):
    settings(keys={"fly right": "@l no-such-key", "no such action": "@x"})
    game = start()
    visit(game, "Flight")
    x = game.session.state.ships[0].at[0]
    game.hold("d", 0.3)
    assert game.session.state.ships[0].at[0] == x
    game.hold("l", 0.3)
    assert game.session.state.ships[0].at[0] > x and raid.WITH_MOUSE.fly.cap == "W A S L"


@pytest.mark.parametrize(
    ("route", "title"),
    [
        *((name, name) for name in ("Sandbox", "Editor", "Clash", "Duel", "Arena")),
        *(("Puzzle", "Puzzles"), ("Flight", "Flying")),
    ],
)
def test_every_key_of_a_mode_is_in_its_list(start, route, title):
    game = start()
    visit(game, route)
    context = next(one for one in contexts() if one.title == title)
    keyed = {intent for intent in game.scene.bindings() if intent.keys}
    assert {intent.id for intent in keyed - {*context.rebindable, *context.fixed}} <= {"lift"}
