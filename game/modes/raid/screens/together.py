"""Raid's part of a room, for two players at two machines."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.engine import Board
from game.modes.raid import Options, flights
from game.modes.raid.content import CURRENT_RULES
from game.modes.raid.online import RunOptions
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import KEY
from game.modes.raid.screens.flight import online_flight
from game.modes.raid.screens.hangar import HangarScreen, loadout
from game.modes.raid.screens.workshop import WorkshopScreen
from game.screens.dialogs import Choices, buttons
from game.screens.match.setup import OnlineStyle
from game.screens.screen import Screen
from game.ui.buttons import Button
from game.ui.choosers import Segments
from game.ui.layout import centred, columns, cut_top
from game.ui.widget import Widget, note

_ABOUT = (
    "The main run, with ships and score shared. You both fly the ship, the threat and the design "
    "that you choose here, and you take turns to choose the cards and the route."
)


def _picture(raid: Raid) -> Board:
    return flights.boss_picture(flights.bosses()["prism"])


def _about(raid: Raid) -> str:
    plan = raid.settings
    parts = raid.rules.ship.name, plan.difficulty, f"threat {plan.threat}" * bool(plan.threat)
    return ", ".join(filter(None, (*parts, "a design" * bool(plan.design))))


def _options(
    screen: Screen, area: Rect, propose: Callable[[RunOptions], object]
) -> Sequence[Widget]:
    host, room = screen.host, centred(area, 560, min(area.height, 260))
    options: Options = host.settings.modes[KEY]

    def choose() -> None:
        own = loadout(host)
        propose(RunOptions(options.difficulty, own.ship, own.threat, own.locked, own.design))

    get, put = partial(getattr, options, "difficulty"), partial(setattr, options, "difficulty")
    places: Choices = {
        "Hangar": lambda: host.push(HangarScreen(host)),
        "Workshop": lambda: host.push(WorkshopScreen(host)),
    }
    return [
        note(cut_top(room, 64), _ABOUT, 15, centred=True),
        Segments(
            cut_top(room, 44), "difficulty", [*CURRENT_RULES.difficulties], get, put, str.title
        ),
        *buttons(columns(cut_top(room, 44, 20), len(places)), places),
        Button(cut_top(room, 52), "propose", "Choose this raid", choose, primary=True),
    ]


ONLINE = OnlineStyle(online_flight, _picture, _about, options=_options)
