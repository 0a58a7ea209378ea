"""Raid, as the rest of the game sees it."""

from functools import partial

from pygame import Rect

from game.formats.level import Level
from game.modes.description import Screens
from game.modes.raid import flights, saves
from game.modes.raid.rules.script import KEY, script_of
from game.modes.raid.rules.settings import RunKind
from game.modes.raid.scores import RaidScores, level_key
from game.modes.raid.screens.editing import RaidEditing
from game.modes.raid.screens.flight import fly, new_flight, new_plan
from game.modes.raid.screens.records import records
from game.modes.raid.screens.scene import Scene, demo
from game.modes.raid.screens.setup import RaidSetupScreen, kinds_of
from game.modes.raid.screens.together import ONLINE
from game.modes.raid.view import medals
from game.screens import controls as keys
from game.screens.controls import MUTE
from game.screens.flight import controls
from game.screens.menu_info import Guide, Menu, MenuEntry, Offer
from game.screens.screen import Host, Screen
from game.ui.canvas import Canvas
from game.ui.keymap import Context

_CHOICES = {RunKind.MISSION: "Fly the mission", RunKind.ENDLESS: "Endless Raid"}


def _news() -> str:
    waits = saves.exist(RunKind.RUN)
    return "Your run waits. Go on where you left it." if waits else ""


def _play(host: Host, level: Level) -> Screen:
    """A run on it that was left is offered first."""
    plan = new_plan(host, flights.kind_of(level), level)
    return RaidSetupScreen(host, level) if saves.like(plan) else new_flight(host, plan)


def _offer(level: Level) -> Offer | None:
    if not (kinds := kinds_of(level)):
        return None
    script, key = script_of(level), level_key(level)

    def draw_badge(canvas: Canvas, rect: Rect) -> None:
        if RunKind.MISSION in kinds:
            medal = RaidScores.current().medal(level, key)
            medals.draw_medal(canvas, rect.move(46, 30).topleft, medal)

    choices = {_CHOICES[kind]: partial(fly, kind=kind, level=level) for kind in kinds}
    setup = {"Options and scores": lambda host: host.push(RaidSetupScreen(host, level))}
    about = f"Mission: {script.mission}" if script.mission and RunKind.MISSION in kinds else ""
    return Offer(about, {**choices, **setup}, draw_badge)


_GUIDE = Guide(
    KEY,
    "Raid",
    (
        "Red cells kill. Your bolts turn them blue, and blue goes on living.",
        "Fly through blue to reload. Only the gold dot in your ship can be hit, and not during a "
        "dash, which charges blue and drains red. Outlines show where red is about to be.",
        "Plant Life patterns. They are charged, and turn the red near them. Only they cross a "
        "grate or hurt charged red. Energy for them comes with time, and from harvests.",
        "A pattern that hits at once is a direct hit: it gives energy back, and raises the "
        "multiplier. The first hit on you in each wave costs the multiplier, and any more a ship.",
        "A bomb falls on a ship that stands still.",
    ),
    "raid/bosses/prism",
    [
        (
            "Keys and mouse",
            (
                *controls.WITH_MOUSE.keys,
                controls.WITH_KEYS.fire,
                controls.FIRE,
                controls.PAUSE,
                MUTE,
                *controls.AS_SECOND.keys,
            ),
        ),
        (
            "Gamepad, mouse alone",
            (
                *controls.WITH_PAD.keys,
                controls.PAD.fire,
                controls.MOUSE,
                *controls.MOUSE_ALONE.keys,
            ),
        ),
    ],
    flights.boss_picture,
)
_IN_FLIGHT = controls.PAUSE, keys.MUTE, keys.TO_EDITOR
SCREENS = Screens(
    menu=[
        MenuEntry(
            KEY, "Raid", "Fly through living Life. Start here.", fly, Menu.TITLE, demo, _news
        ),
        MenuEntry(
            "more raids",
            "More raids",
            "Ships, the daily, two players, high scores.",
            lambda host: host.push(RaidSetupScreen(host)),
            Menu.BESIDE,
        ),
    ],
    contexts=[
        Context("Flying", (*controls.ALONE.free, *controls.PAD.free, controls.MOUSE, *_IN_FLIGHT)),
        Context(
            "Flying for two",
            (*controls.FIRST.free, *controls.SECOND.free, controls.MOUSE, *_IN_FLIGHT),
        ),
    ],
    play=_play,
    menu_order=0,
    guides=[_GUIDE],
    editing=RaidEditing(
        "A field to fly in, from 48 x 32 to 128 x 80. The Raid tab has its waves.", size=(96, 54)
    ),
    replay=lambda screen, playback: Scene(screen.host, playback.session),
    online=ONLINE,
    offer=_offer,
    records=records,
)
