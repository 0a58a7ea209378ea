"""Other keyboards, screens and systems, as far as events and sizes can stand in for them."""

import pygame
import pytest

from game.screens import controls
from game.screens.flight import controls as raid
from game.ui import clipboard, devices, keyboard, window

PLACES = "qwertyuiopasdfghjklzxcvbnm"
RUSSIAN, GREEK = "йцукенгшщзфывапролдячсмить", ";ςερτυθιοπασδφγηξκλζχψωβνμ"
FRENCH = "azertyuiopqsdfghjklwxcvbn,"


@pytest.fixture
def typist(monkeypatch):
    """Lays the keyboard out, and gives a way to press the key in an American letter's place."""

    def typist(game, signs):
        places = {letter: getattr(pygame, f"KSCAN_{letter.upper()}") for letter in PLACES}
        layout = {ord(sign): places[letter] for letter, sign in zip(PLACES, signs, strict=True)}
        layout |= {ord("m"): pygame.KSCAN_SEMICOLON} if signs is FRENCH else {}
        keyboard.forget_layout()
        monkeypatch.setattr(keyboard, "_layout", lambda: layout)

        def press(letter, mod=0):
            key = {"key": ord(signs[PLACES.index(letter)]), "scancode": places[letter], "mod": mod}
            game.post(pygame.KEYDOWN, **key)
            game.post(pygame.KEYUP, **key)
            game.wait()

        return press

    yield typist
    keyboard.cap_of.cache_clear()


@pytest.mark.parametrize("signs", [RUSSIAN, GREEK])
def test_letter_shortcuts_work_without_latin_letters(start, typist, monkeypatch, signs):
    game = start('board = ".....\\n.ooo.\\n....."')
    press = typist(game, signs)
    press("n")
    press("c")
    assert not game.board.population
    press("z", pygame.KMOD_LCTRL)
    assert (game.board.generation, game.board.population) == (1, 3)
    monkeypatch.setattr(clipboard, "get", lambda: "2o!")
    press("v", pygame.KMOD_LCTRL)
    assert game.scene.view.hand.tool.id == "held"
    assert controls.STEP.cap == signs[PLACES.index("n")].upper()
    press("q", pygame.KMOD_LCTRL)
    assert game.director.finished


def test_a_french_keyboard_has_its_own_caps_and_undoes_on_its_own_z(start, typist):
    game = start('board = "o"')
    press = typist(game, FRENCH)
    assert (raid.WITH_MOUSE.fly.cap, controls.UNDO.cap[-1]) == ("Z Q S D", "Z")
    press("c")
    press("z", pygame.KMOD_LCTRL)
    assert not game.board.population
    press("w", pygame.KMOD_LCTRL)
    assert game.board.population


@pytest.mark.parametrize("command", [pygame.KMOD_LCTRL, pygame.KMOD_LGUI])
def test_shift_with_undo_redoes(start, typist, command):
    game = start('board = "o"')
    press = typist(game, PLACES)
    press("c")
    press("z", command)
    press("z", command | pygame.KMOD_LSHIFT)
    assert not game.board.population and not game.director.toast.message


def test_nothing_needs_an_f_key(start):
    game = start('board = "o"')
    for chord, screen in (("ctrl+g", "Help"), ("ctrl+d", "About")):
        game.keys(chord)
        assert game.screen == screen
        game.keys("escape")
    game.keys("ctrl+f")
    assert game.director.settings.full_screen


def test_on_a_mac_a_swipe_moves_the_board_and_with_cmd_zooms_a_step(start, monkeypatch):
    monkeypatch.setattr(devices, "_SCROLLING_PANS", True)
    game = start("ooo")
    camera = game.scene.view.camera
    x, zoom = camera.x, camera.zoom

    def swipe(across, down):
        game.post(pygame.MOUSEMOTION, pos=game.at(1, 0))
        for _ in range(12):
            game.post(pygame.MOUSEWHEEL, y=down, precise_x=across, precise_y=down)
            game.wait(1 / 60)

    swipe(1, 0)
    assert (camera.x, camera.zoom) == (pytest.approx(x + 120 / zoom), zoom)
    monkeypatch.setattr(pygame.key, "get_mods", lambda: pygame.KMOD_LGUI)
    swipe(0, 2)
    assert (zoom, camera.zoom) == (12, 16)


def test_an_input_method_is_told_where_the_field_is_and_keeps_its_keys(start, monkeypatch):
    places = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", places.append)
    game = start('board = "o"')
    game.keys("ctrl+l")
    game.wait()
    field = game.field("search")
    game.post(pygame.TEXTEDITING, text="ぐら")
    game.keys("enter")
    assert (game.screen, field.composing, field.text) == ("Catalogue", "ぐら", "")
    game.type("グラ")
    assert (field.composing, field.text, places) == ("", "グラ", [field.rect])


def test_a_click_on_a_retina_screen_lands_on_its_pixel(start, monkeypatch):
    game = start('board = "..\\n.."')
    monkeypatch.setattr(window.GameWindow, "density", 2)
    game.drag([value // 2 for value in game.at(1, 1)])
    assert game.board.picture() == "..\n.o"


@pytest.mark.parametrize(
    ("desktop", "size"),
    [
        ((1920, 1080), (1280, 800)),
        ((1536, 864), (1280, 724)),
        ((1280, 832), (1248, 692)),
        ((640, 480), (640, 480)),
    ],
)
def test_the_window_leaves_room_for_the_desktops_bars(desktop, size):
    assert window.fitting(desktop) == size
