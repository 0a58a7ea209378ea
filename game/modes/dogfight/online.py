"""Dogfight between machines."""

from game.flight import moves
from game.modes.dogfight.content import CURRENT_RULES
from game.modes.dogfight.contract import GAME
from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.rules.maps import MAPS
from game.modes.dogfight.rules.state import DogfightSettings, Phase
from game.session.online_game import OnlineGame, Prediction, Proposal

_VARIANTS = {"1v1": GAME.title, "2v2": f"{GAME.title}, 2 v 2"}


def _settings(proposal: Proposal, seed: int) -> DogfightSettings:
    assert proposal.level
    ships_a_side = 1 + [*_VARIANTS].index(proposal.variant)
    return DogfightSettings(proposal.level, seed, CURRENT_RULES, ships_a_side)


def _stage(fight: Dogfight) -> object:
    """Nothing that a player does can put off the end of a briefing."""
    return fight.round, Phase.FIGHT if fight.phase is Phase.BRIEFING else fight.phase


ONLINE: OnlineGame[Dogfight] = OnlineGame(
    GAME,
    _VARIANTS,
    _settings,
    moves.allowed_online,
    turn=lambda fight: next(iter(fight.choosers), None),
    turn_time=20,
    default_move=moves.Choose(0),
    pause_time=60,
    maps=MAPS,
    stand_in="tactician",
    prediction=Prediction(moves.is_controls, _stage),
)
