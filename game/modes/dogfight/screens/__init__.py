"""Dogfight, as the rest of the game sees it."""

from functools import lru_cache, partial

import pygame

from game.engine import BadInput, Board, Box
from game.flight.geometry import SECOND, SQUARE
from game.formats.level import Level
from game.modes.description import Screens
from game.modes.dogfight import ladder
from game.modes.dogfight.content import CURRENT_RULES
from game.modes.dogfight.contract import GAME
from game.modes.dogfight.rules import maps
from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.rules.state import DogfightSettings, side_of
from game.modes.dogfight.screens.ladder_screen import records
from game.modes.dogfight.screens.match import DogfightScreen
from game.modes.dogfight.screens.result import result_screen
from game.modes.dogfight.screens.scene import Scene, demo
from game.modes.dogfight.screens.setup import SETUP, UNEVEN, enter, is_map, local_match
from game.rules.sandbox import Sandbox
from game.screens import controls as keys
from game.screens.board_view import BoardView
from game.screens.flight import controls
from game.screens.match.labels import MatchLabels
from game.screens.match.setup import OnlineStyle, map_name, show_setup
from game.screens.menu_info import Guide, Menu, MenuEntry, Offer
from game.screens.screen import Host
from game.screens.workbench.editing import Editing
from game.session.bot import BOTS
from game.session.replay import new_session, play_until
from game.ui import theme
from game.ui.canvas import Canvas


@lru_cache(maxsize=1)
def _first_round(board: Board) -> Dogfight | None:
    """It is None if the board is no map."""
    try:
        return Dogfight.start(DogfightSettings(Level.of(board), 1, CURRENT_RULES))
    except BadInput:
        return None


class _Editing(Editing):
    def annotate(self, canvas: Canvas, view: BoardView, level: Level) -> None:
        """The starts, and one of the places where the hills may stand."""
        if not (fight := view.board().bounded and _first_round(view.board())):
            return
        for hill in fight.hills:
            pygame.draw.rect(canvas.surface, theme.FAINT, view.camera.rect(hill), 1)
        for seat, (x, y) in enumerate(fight.starts):
            rect = view.camera.rect(Box(x // SQUARE, y // SQUARE, 1, 1).grown(2))
            pygame.draw.ellipse(canvas.surface, side_of(seat).team.colour, rect, 2)

    def advice(self, level: Level, draft: Sandbox) -> str:
        fair = maps.symmetry_of(Dogfight.start(DogfightSettings(level, 1, CURRENT_RULES)).field)
        return super().advice(level, draft) if fair else f"{UNEVEN} A mirror would make it fair."


def _play_on(level: Level, host: Host) -> None:
    show_setup(GAME.id, host)
    host.push(local_match(host, level))


def _offer(level: Level) -> Offer | None:
    if level.mode == GAME.id or not is_map(level):
        return None
    return Offer("", {GAME.title: partial(_play_on, level)}, lambda canvas, rect: None)


def _picture(level: Level) -> Board:
    session = new_session(GAME, DogfightSettings(level, 2, CURRENT_RULES), BOTS[-2:])
    play_until(session, 9 * SECOND)
    return session.state.board


_GUIDE = Guide(
    GAME.id,
    GAME.title,
    (
        "Each hill scores 1 a second for the side with more live cells in it, and downing a ship "
        f"scores {CURRENT_RULES.down_points}. Later rounds, and the end of each, count double.",
        "Bolts turn cells to your colour, and two quick hits down a ship. Your colour stops their "
        "bolts, and reloads you when you fly through it.",
        "Their colour downs you, except while it is small and pale, or while you dash.",
        "What you plant is charged. It turns their cells, and burns their ship in its glow.",
    ),
    "dogfight/02-corners",
    [
        ("Keys and mouse", (*controls.WITH_MOUSE.keys, controls.FIRE, controls.PAUSE, keys.MUTE)),
        ("Gamepad, arrow keys", (*controls.WITH_PAD.keys, *controls.AS_SECOND.keys)),
    ],
    _picture,
)
SCREENS = Screens(
    menu=[
        MenuEntry(
            GAME.id,
            GAME.title,
            "Ship against ship. Shoot, plant and hold the hills.",
            enter,
            Menu.VERSUS,
            demo,
            lambda: "Your place on the ladder waits." if ladder.exists() else "",
        )
    ],
    play=local_match,
    menu_order=15,
    guides=[_GUIDE],
    editing=_Editing(
        "A field for two sides, from 64 x 40 to 128 x 80. The game places the hills.", size=(96, 54)
    ),
    setup=SETUP,
    online=OnlineStyle(DogfightScreen, lambda fight: fight.board, map_name, result_screen),
    replay=lambda screen, one: Scene(screen.host, one.session, MatchLabels.of_replay(one.replay)),
    offer=_offer,
    records=records,
)
