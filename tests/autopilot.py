"""Raid at any wave, without flying those before it, and with a computer at the controls."""

from itertools import cycle, islice

from game.modes.raid.bots import pilots
from game.modes.raid.contract import GAME
from game.modes.raid.rules.raid import Checkpoint
from game.modes.raid.rules.state import Score
from game.modes.raid.screens.flight import FlightScreen
from game.session.replay import Recorder


def checkpoint_before(plan, wave, lives=3):
    """With an upgrade for each wave gone by. Waves count from 0."""
    upgrades = tuple(sorted(islice(cycle(_without_seeds(plan.rules.upgrades)), wave - 1)))
    return Checkpoint(2000 * wave, wave - 1, lives, 0, (1,) * plan.players, upgrades, Score())


def _without_seeds(upgrades):
    return [name for name, upgrade in upgrades.items() if not upgrade.seed]


def take_off(game, plan, wave, pilot, lives=6):
    """Returns the session, at the start of the wave."""
    first = checkpoint_before(plan, wave, lives).resumed(plan) if wave else GAME.start(plan)
    screen = FlightScreen(game.director, Recorder(GAME, first).session(), None)
    for seat, player in enumerate(screen.players):
        computer = pilots.pilot(pilot, plan.seed, seat)
        player.look, player.move = computer.look, computer.move
        player.current = lambda raid, seat=seat, **_: raid.ships[seat].input
        computer.look(screen.session.state)
    while screen.session.state.between_waves:
        screen.session.advance()
    game.director.show_title()
    game.director.push(screen)
    return screen.session
