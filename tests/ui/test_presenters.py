"""The last step of a frame, with a graphics card and without one."""

from math import inf

import pygame
import pytest

from game.ui import presenters
from game.ui.presenters import CardPresenter, SoftwarePresenter

needs_renderer = pytest.mark.skipif(not hasattr(pygame, "Window"), reason="pygame 2.6.1 has none")


@pytest.fixture
def card(monkeypatch):
    """SDL's software renderer stands in for a card's."""
    monkeypatch.setattr(presenters, "has_graphics_card", lambda: True)
    monkeypatch.setitem(CardPresenter.__init__.__kwdefaults__, "accelerated", False)


def shown(game):
    presenter = game.app.window.presenter
    return presenter._renderer.to_surface() if presenter.waits else presenter._window()


def test_without_a_card_the_window_itself_is_drawn_on(start):
    game = start()
    assert isinstance(game.app.window.presenter, SoftwarePresenter) and shown(game) is game.surface


def test_a_card_that_cannot_be_used_is_passed_over(start, monkeypatch):
    monkeypatch.setattr(presenters, "has_graphics_card", lambda: True)
    assert isinstance(start().app.window.presenter, SoftwarePresenter)


@needs_renderer
@pytest.mark.parametrize("wanted", [True, False])
def test_a_card_is_used_unless_it_is_switched_off(start, settings, card, wanted):
    settings(graphics_card=wanted)
    game = start()
    assert game.app.window.presenter.waits is wanted
    assert pygame.image.tobytes(shown(game), "RGB") == pygame.image.tobytes(game.surface, "RGB")


@pytest.mark.parametrize("with_card", [False, pytest.param(True, marks=needs_renderer)])
def test_flight_has_fewer_pixels_and_its_menu_has_them_all(start, request, monkeypatch, with_card):
    if with_card:
        request.getfixturevalue("card")
    monkeypatch.setattr(presenters, "affordable_pixels", lambda size, rate: 640 * 400)
    game = start()
    game.click("raid")
    assert (game.surface.get_size(), shown(game).get_size()) == ((640, 400), (1280, 800))
    colours = (pygame.transform.average_color(one)[:3] for one in (game.surface, shown(game)))
    assert next(colours) == pytest.approx(next(colours), abs=2)
    game.post(pygame.MOUSEMOTION, pos=(1000, 500))
    game.wait()
    assert game.director.devices.pointer == (500, 250)
    game.keys("escape")
    assert (game.surface.get_size(), game.director.devices.pointer) == ((1280, 800), (1000, 500))


@pytest.mark.parametrize(
    ("size", "copy_ms", "rate", "drawn"),
    [
        ((1920, 1080), inf, 60, (1920, 1080)),
        ((3840, 2160), 2.3, 60, (1920, 1080)),
        ((3840, 2160), 0.5, 60, (3840, 2160)),
        ((3840, 2160), 0.5, 240, (1920, 1080)),
        ((2880, 1800), 1.6, 60, (1440, 900)),
    ],
)
def test_the_pixels_follow_the_machine_and_the_display(monkeypatch, size, copy_ms, rate, drawn):
    monkeypatch.setattr(presenters, "_copy_seconds", lambda size: copy_ms / 1000)
    window = pygame.Surface(size, depth=8)
    most = presenters.affordable_pixels.__wrapped__(size, rate)
    assert SoftwarePresenter(lambda: window, print).surface(most).get_size() == drawn


def test_frames_come_at_the_displays_rate(start, monkeypatch):
    monkeypatch.setattr(
        pygame.display, "get_desktop_refresh_rates", lambda: [60, 144], raising=False
    )
    monkeypatch.setattr("game.work.FrameBudget.overrun", False)
    assert start().app.frame_seconds == 1 / 144
