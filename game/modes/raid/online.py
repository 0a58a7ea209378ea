"""The main run for two, between machines."""

from typing import Annotated

from msgspec import Meta

from game.engine.errors import one_of
from game.flight import moves
from game.modes.raid import flights
from game.modes.raid.content import CURRENT_RULES, workshop
from game.modes.raid.contract import GAME
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.settings import MOST_PLAYERS, NORMAL, RunKind, RunSettings
from game.modes.raid.rules.state import Phase
from game.session.online_game import OnlineGame, Options, Prediction, Proposal


class RunOptions(Options, frozen=True):
    """The room's owner brings these. A design is only its cells, and each machine prices it."""

    difficulty: str = NORMAL
    ship: str = ""
    threat: int = 0
    locked: Annotated[tuple[str, ...], Meta(max_length=len(CURRENT_RULES.upgrades))] = ()
    design: str = ""


def _settings(proposal: Proposal, seed: int) -> RunSettings:
    options: RunOptions = proposal.options
    locked = tuple(one_of(CURRENT_RULES.upgrades, "upgrade", card) for card in options.locked)
    design = options.design and workshop.text_of(workshop.mask_of(options.design))
    loadout = flights.Loadout(options.ship, options.threat, locked, design)
    return flights.planned(RunKind.RUN, None, seed, options.difficulty, MOST_PLAYERS, loadout)


def _turn(raid: Raid) -> int | None:
    """Whoever takes the last card at a stop leaves the route to the other, and then they swap."""
    return (raid.wave + raid.picks) % len(raid.ships) if raid.choices and not raid.over else None


def _stage(raid: Raid) -> object:
    phase = raid.progress.phase
    return raid.wave, raid.over, Phase.FIGHT if phase is Phase.BRIEFING else phase


ONLINE: OnlineGame[Raid] = OnlineGame(
    GAME,
    {"run": f"{GAME.title} together"},
    _settings,
    moves.allowed_online,
    _turn,
    turn_time=40,
    default_move=moves.Choose(0),
    pause_time=300,
    options=RunOptions,
    prediction=Prediction(moves.is_controls, _stage),
)
