"""The Arena, as the rest of the game sees it."""

from functools import partial

import pygame

from game.formats.level import Level
from game.modes.arena import GAME, records, saves, setup
from game.modes.arena.arcade_screen import ArcadeScreen
from game.modes.arena.attract import AttractScreen
from game.modes.arena.controls import LEFT_KEYS, PAD_KEYS, PICK_FOUR, RIGHT_KEYS, SKIP, SOLO_KEYS
from game.modes.arena.match_screen import ArenaScreen
from game.modes.arena.rack_screen import RackScreen
from game.modes.arena.route_view import Parade
from game.modes.arena.rules.arena import Arena, home_of, with_homes
from game.modes.arena.rules.route import LEGS, LIVES
from game.modes.arena.rules.rule_sets import CLASSIC, HILL_RULES, HILLS
from game.modes.arena.scene import ArenaScene
from game.modes.description import Screens
from game.parts import controls as keys
from game.parts.bench.editing import Editing
from game.parts.board.view import BoardView
from game.parts.living_picture import LivingPicture
from game.parts.match.chart import Chart
from game.parts.match.labels import MatchLabels
from game.parts.match.map_cards import two_sided_posters
from game.parts.match.setup import open_match, show_setup
from game.parts.match.start_match import friendly, played_out, under_way
from game.parts.match.style import MatchStyle, SetupStyle
from game.parts.menu_info import Guide, Menu, MenuEntry
from game.play.match import Side
from game.ui.canvas import Canvas
from game.ui.intents import legend
from game.ui.keymap import Context


class _Editing(Editing):
    def annotate(self, canvas: Canvas, view: BoardView, level: Level) -> None:
        for side in Side if view.board().bounded else ():
            home = view.camera.rect(home_of(side, view.board().box))
            pygame.draw.rect(canvas.surface, side.team.colour, home, 1)


_TWO_PLAYERS = (
    *(*LEFT_KEYS[1:5], legend("1-5", "", "Red chooses")),
    *(*RIGHT_KEYS[1:5], legend("6-0", "", "Blue chooses")),
)
_GUIDE = Guide(
    "arena",
    "Arena",
    (
        "A square belongs to the last colour that lived on it, so tracks are ground.",
        f"Each of three hills scores 1 a second for the side with more ground in it. They move "
        f"every {HILL_RULES.stay} seconds, and the last {HILL_RULES.final_phase} seconds "
        "count double.",
        f"Stamps cost energy. It grows by {HILLS.income} a second and stops at "
        f"{HILLS.most_energy}, so keep spending it.",
        f"Build in your third of the board, or within {HILLS.reach} squares of your own cells, "
        "but never in your rival's third. The dashed line shows where.",
        "The dots foretell a stamp's path, and the number is the ground that it wins you.",
        "A surge takes all in its circle, anywhere. It charges faster for the side behind.",
    ),
    "arena/02-barricades",
    [
        (
            "Keys",
            (keys.PLACE, *SOLO_KEYS[1:5], PICK_FOUR, SOLO_KEYS.surge, keys.PAUSE, keys.MUTE, SKIP),
        ),
        ("Two players", _TWO_PLAYERS),
    ],
    partial(under_way, GAME, CLASSIC, 300),
)
_RUN_GUIDE = Guide(
    "arcade run",
    "Arcade run",
    (
        f"{LEGS} Arena matches along a route of your choice, with {LIVES} lives.",
        "Stronger opponents multiply every point, and give a life or a head start in the final.",
        "A defeat costs a life. Only the final must be won.",
    ),
    "arena/07-orchard",
    picture=partial(under_way, GAME, CLASSIC, 300),
)
_SETUP = SetupStyle(
    "A fight for ground in real time. Choose who plays, then a map to start.",
    habits=(
        "Mouse, keyboard or gamepad.",
        "Slow, and hardly aims. Start here.",
        "Never looks ahead, but aims well.",
        "Sends ships, and looks three seconds ahead.",
        "Sows acorns where it may, and looks further ahead.",
        "Weighs 24 launches, six seconds ahead.",
    ),
    card_width=240,
    posters=partial(two_sided_posters, Arena, with_homes),
    two_humans=(
        "The left of the keyboard, or a gamepad.",
        "The mouse, the right of the keyboard, or a second gamepad.",
    ),
    options=setup.option_row,
)
_STYLE = MatchStyle(
    ArenaScreen,
    lambda arena: Chart(
        "Points" if arena.hills else "Ground held", "Seconds: {}", [(0, 0), *arena.course]
    ),
    with_homes,
    handicapped=setup.handicapped,
    rules=lambda settings: Arena.scorings[settings.modes["arena"].scoring],
    stamps=RackScreen,
)
_IN_A_MATCH = keys.PLAY, keys.MUTE, SKIP, keys.TO_EDITOR
SCREENS = Screens(
    menu=[
        MenuEntry(
            "arena",
            "Arena",
            "Fight for moving hills in real time. One match, one or two players.",
            partial(show_setup, "arena"),
            Menu.VERSUS,
            lambda host: LivingPicture(host, partial(played_out, GAME, HILLS, 120), 20),
        ),
        MenuEntry(
            "arcade run",
            "Arcade run",
            "Five Arena matches on a road of your choice, for one high score.",
            lambda host: host.push(ArcadeScreen(host)),
            Menu.VERSUS,
            lambda host: Parade(),
            lambda: "Your run waits. Go on where you left it." if saves.exist() else "",
        ),
    ],
    contexts=[
        Context("Arena", (*SOLO_KEYS.free, *PAD_KEYS.free, *_IN_A_MATCH), keys.DIGITS),
        Context("Arena for two", (*LEFT_KEYS.free, *RIGHT_KEYS.free, *_IN_A_MATCH), keys.DIGITS),
    ],
    play=partial(friendly, "arena"),
    open=open_match,
    menu_order=20,
    guides=[_GUIDE, _RUN_GUIDE],
    editing=_Editing(
        "Each side's home is a third of the board. Draw with a mirror to keep it fair.", sided=True
    ),
    match=_STYLE,
    setup=_SETUP,
    replay=lambda screen, one: ArenaScene(screen, one.session, MatchLabels.of_replay(one.replay)),
    switches={"lesson": ("Arena lesson", "Your next Arena match explains itself as you play.")},
    records=records.records,
    demo=AttractScreen,
)
