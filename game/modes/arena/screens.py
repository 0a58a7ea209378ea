"""The Arena, as the rest of the game sees it."""

from functools import partial

import pygame
from pygame import Rect

from game.formats.level import Level
from game.modes.arena import GAME, Options, lesson, saves
from game.modes.arena.achievements import AchievementFile
from game.modes.arena.arcade_screen import ArcadeScreen
from game.modes.arena.attract import AttractScreen
from game.modes.arena.controls import LEFT_KEYS, PAD_KEYS, PICK_FOUR, RIGHT_KEYS, SKIP, SOLO_KEYS
from game.modes.arena.match_screen import ArenaScreen, chart
from game.modes.arena.rack import RackScreen
from game.modes.arena.rules.arena import Arena, home_of, with_homes
from game.modes.arena.rules.route import LEGS, LIVES
from game.modes.arena.rules.rule_sets import CLASSIC, HILL_RULES, HILLS, win_against
from game.modes.arena.saves import ArcadeScores, ClassicScores
from game.modes.arena.scene import ArenaScene
from game.modes.description import Screens
from game.rules.match import Side
from game.screens import controls as keys
from game.screens.animated_picture import AnimatedPicture
from game.screens.board_view import BoardView
from game.screens.match.faces import Mood, draw_bots, draw_face
from game.screens.match.labels import MatchLabels
from game.screens.match.setup import (
    MatchStyle,
    OnlineStyle,
    Players,
    SetupStyle,
    demo_board,
    demo_boards,
    local_match,
    map_name,
    show_setup,
    two_sided_posters,
)
from game.screens.menu_info import Guide, Menu, MenuEntry, Record
from game.screens.screen import Host, Screen
from game.screens.workbench.editing import Editing
from game.session.bot import BOTS
from game.storage.settings import HUMAN
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.choosers import Segments
from game.ui.intents import legend
from game.ui.keymap import Context
from game.ui.layout import columns, cut_left, cut_top
from game.ui.widget import Drawing, Widget


def _option_row(screen: Screen, area: Rect) -> list[Widget]:
    host, row = screen.host, cut_top(area, 36)
    options: Options = host.settings.modes[Arena.mode]

    def usable(side: Side) -> bool:
        return _has_hills(host) and (options.red, options.blue).count(HUMAN) > side

    def choose(side: Side) -> None:
        if usable(side):
            host.push(RackScreen(host, second=side is Side.BLUE))

    def draw_note(canvas: Canvas, rect: Rect) -> None:
        hills = _has_hills(host)
        text = "Three hills that move." if hills else "All ground counts. Standard stamps only."
        canvas.text(text, rect.midleft, 14, theme.DIM, width=rect.width)

    cut_left(row, 56, 0)
    get, put = partial(getattr, options, "scoring"), partial(setattr, options, "scoring")
    widgets: list[Widget] = [
        Segments(cut_left(row, 208, 8), "scoring", [*Arena.scorings], get, put, str.title)
    ]
    for side, label in zip(Side, ("Your stamps", "Player 2's stamps"), strict=True):
        act, enabled = partial(choose, side), partial(usable, side)
        widgets.append(Button(cut_left(row, 200, 8), f"{side} stamps", label, act, enabled=enabled))
    return [*widgets, Drawing(row.move(8, 0), draw_note)]


def _handicapped(host: Host, players: Players) -> Players:
    """Make the bot wait for the lesson, which only a match with hills has."""
    return lesson.delayed_for_lesson(host.settings, players) if _has_hills(host) else players


def _has_hills(host: Host) -> bool:
    return bool(Arena.scorings[host.settings.modes[Arena.mode].scoring].hills)


def _records() -> list[Record]:
    achievements = AchievementFile()
    unbeaten = [bot for bot in BOTS if win_against(bot).id not in achievements.rows]
    best, classic = (
        max((row.points for row in file.rows), default=0)
        for file in (ArcadeScores(), ClassicScores())
    )
    figures = {
        "Best arcade run": f"{best:,}",
        "Stamps": f"{len(achievements.stamps)} of {len(HILLS.prices)}",
    }
    if classic:
        figures["Best classic run"] = f"{classic:,}"

    def challenge(host: Host) -> None:
        if unbeaten:
            options = host.settings.modes[Arena.mode]
            options.red, options.blue = unbeaten[0], HUMAN
            show_setup(Arena.mode, host)
        else:
            host.push(ArcadeScreen(host))

    suggestion = (
        f"Beat {unbeaten[0].title()} in the Arena" if unbeaten else "Take on the arcade run"
    )
    share = 1 - len(unbeaten) / len(BOTS)
    return [
        Record(
            Arena.title,
            figures,
            partial(draw_bots, {*BOTS} - {*unbeaten}),
            share,
            suggestion,
            challenge,
        )
    ]


class _Opponents:
    """The five bots, who smile in turn, as a picture for a menu card."""

    def __init__(self) -> None:
        self._seconds = 0.0

    def update(self, elapsed: float) -> bool:
        before, self._seconds = self._seconds, self._seconds + elapsed
        return int(before) != int(self._seconds)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        places = columns(rect.inflate(-16, 0), len(BOTS), 4)
        for number, (bot, place) in enumerate(zip(BOTS, places, strict=True)):
            mood = Mood(number == int(self._seconds) % len(BOTS))
            rise = (2 - number) * rect.height // 9
            draw_face(canvas, place.move(0, rise), bot, Side.RED.team.colour, mood)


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
    partial(demo_board, GAME, CLASSIC, 300),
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
    picture=partial(demo_board, GAME, CLASSIC, 300),
)
_SETUP = SetupStyle(
    "A fight for ground in real time. Choose who plays, then a map to start.",
    player_notes=(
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
    options=_option_row,
)
_STYLE = MatchStyle(
    GAME,
    ArenaScreen,
    chart,
    handicapped=_handicapped,
    rules=lambda settings: Arena.scorings[settings.modes["arena"].scoring],
)
_IN_A_MATCH = keys.PLAY, keys.MUTE, SKIP, keys.TO_EDITOR
SCREENS = Screens(
    menu=[
        MenuEntry(
            "arena",
            "Arena",
            "No ship. In real time, you stamp patterns at hills from afar.",
            partial(show_setup, "arena"),
            Menu.VERSUS,
            lambda host: AnimatedPicture(host, partial(demo_boards, GAME, HILLS), 20, skipped=120),
        ),
        MenuEntry(
            "arcade run",
            "Arcade run",
            "Five Arena matches in a row, for one high score.",
            lambda host: host.push(ArcadeScreen(host)),
            Menu.VERSUS,
            lambda host: _Opponents(),
            lambda: "Your run waits. Go on where you left it." if saves.exist() else "",
        ),
    ],
    contexts=[
        Context("Arena", (*SOLO_KEYS.free, *PAD_KEYS.free, *_IN_A_MATCH), keys.DIGITS),
        Context("Arena for two", (*LEFT_KEYS.free, *RIGHT_KEYS.free, *_IN_A_MATCH), keys.DIGITS),
    ],
    play=partial(local_match, _STYLE),
    menu_order=20,
    guides=[_GUIDE, _RUN_GUIDE],
    editing=_Editing(
        "Each side's home is a third of the board. Draw with a mirror to keep it fair.", sided=True
    ),
    online=OnlineStyle(ArenaScreen, with_homes, map_name, _STYLE.result, RackScreen),
    setup=_SETUP,
    replay=lambda screen, one: ArenaScene(screen, one.session, MatchLabels.of_replay(one.replay)),
    switches={"lesson": ("Arena lesson", "Your next Arena match explains itself as you play.")},
    records=_records,
    demo=AttractScreen,
)
