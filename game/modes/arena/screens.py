"""The Arena, as the rest of the game sees it."""

from functools import partial

import pygame

from game.formats.level import Level
from game.modes.arena import lesson
from game.modes.arena.arcade import LIVES, OPPONENTS
from game.modes.arena.arcade_screen import ArcadeScreen
from game.modes.arena.attract import AttractScreen
from game.modes.arena.controls import LEFT_KEYS, PICK_FOUR, RIGHT_KEYS, SKIP, SOLO_KEYS
from game.modes.arena.match_screen import ArenaScreen
from game.modes.arena.rules.arena import (
    INCOME,
    MOST_ENERGY,
    REACH,
    TARGET,
    TIME_LIMIT,
    home_of,
    with_homes,
)
from game.modes.description import MenuEntry, Screens
from game.parts import controls as keys
from game.parts.bench.editing import Editing
from game.parts.board.view import BoardView
from game.parts.guide import Guide
from game.parts.match.setup import open_match, show_setup
from game.parts.match.start_match import friendly, under_way
from game.parts.match.style import MatchStyle, Players
from game.parts.screen import Host
from game.play.match import Side
from game.storage.settings import HUMAN
from game.ui.canvas import Canvas
from game.ui.intents import legend


class _Editing(Editing):
    def annotate(self, canvas: Canvas, view: BoardView, level: Level) -> None:
        for side in Side if view.board().bounded else ():
            home = view.camera.rect(home_of(side, view.board().box))
            pygame.draw.rect(canvas.surface, side.team.colour, home, 1)


def _held_back_for_the_lesson(host: Host, players: Players) -> Players:
    if not (host.settings.modes["arena"].lesson and HUMAN in players):
        return players
    red, blue = (name if name == HUMAN else f"{name}:{lesson.SECONDS}s" for name in players)
    return red, blue


_TWO_PLAYERS = (
    *(*LEFT_KEYS[1:5], legend("1-4", "", "Red chooses")),
    *(*RIGHT_KEYS[1:5], legend("7-0", "", "Blue chooses")),
)
_GUIDE = Guide(
    "arena",
    "Arena",
    (
        "A square belongs to the last colour that lived on it, so tracks are territory.",
        f"Every second, whoever holds more ground scores 1. First to {TARGET} wins, or "
        f"whoever leads after {TIME_LIMIT // 60} minutes.",
        f"Stamps cost energy. It grows by {INCOME} a second and stops at "
        f"{MOST_ENERGY}, so keep spending it.",
        f"Build in your third of the board, or within {REACH} squares of your own cells, "
        "but never in your rival's third. The dashed line shows where.",
        "The dots foretell a stamp's path, and the number is what it adds to your lead over the "
        "next six seconds.",
        "Gliders fly on the slant and spaceships straight. Bombs spread. A block stops a ship, or "
        "stirs up what it touches.",
    ),
    "arena/02-barricades",
    [
        ("Keys", (keys.PLACE, *SOLO_KEYS[1:5], PICK_FOUR, keys.PAUSE, keys.MUTE, SKIP)),
        ("Two players", _TWO_PLAYERS),
    ],
    partial(under_way, ticks=300),
)
_RUN_GUIDE = Guide(
    "arcade run",
    "Arcade run",
    (
        f"{len(OPPONENTS)} Arena matches against ever stronger bots, with {LIVES} lives.",
        "A defeat costs a life, and you try that round again.",
        "Wide wins in late rounds score the most. The ten best runs make the table.",
    ),
    "arena/07-orchard",
    picture=partial(under_way, ticks=300),
)
_STYLE = MatchStyle(
    ArenaScreen,
    "A race for ground in real time. Choose who plays, then a map to start.",
    habits=(
        "Mouse or keyboard.",
        "Slow, and places at random. Start here.",
        "Drops bombs near ground that it lacks.",
        "Tries 6 launches, about three seconds ahead.",
        "Tries 12 launches, about five seconds ahead.",
        "Tries 24 launches, about six seconds ahead.",
    ),
    card_width=240,
    graph_title="Ground held",
    graph_length="Seconds: {}",
    graph_start=[(0, 0)],
    two_humans=("W A S D to aim, E to place.", "The mouse, or the arrows and Enter."),
    picture=with_homes,
    handicapped=_held_back_for_the_lesson,
)
SCREENS = Screens(
    menu=[
        MenuEntry("arena", "Arena", "Race for ground in real time.", partial(show_setup, "arena")),
        MenuEntry(
            "arcade run",
            "Arcade run",
            "Eight rounds, three lives, one high score.",
            lambda host: host.push(ArcadeScreen(host)),
        ),
    ],
    play=partial(friendly, "arena"),
    open=open_match,
    place=20,
    guides=[_GUIDE, _RUN_GUIDE],
    editing=_Editing(
        "Each side's home is a third of the board. Draw with a mirror to keep it fair.", sided=True
    ),
    match=_STYLE,
    switches={"lesson": ("Arena lesson", "Your next Arena match explains itself as you play.")},
    demo=AttractScreen,
)
