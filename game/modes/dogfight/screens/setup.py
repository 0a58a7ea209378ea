"""Who plays and with what, and starting a match between them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.engine import Board
from game.flight.field import Field
from game.formats.level import Level
from game.modes.dogfight import Options
from game.modes.dogfight.content import CURRENT_RULES
from game.modes.dogfight.contract import GAME, level_error
from game.modes.dogfight.rules import maps
from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.rules.state import DogfightSettings, side_of
from game.modes.dogfight.screens.ladder_screen import LadderScreen
from game.modes.dogfight.screens.match import DogfightScreen
from game.modes.dogfight.screens.result import result_screen
from game.rules.match import Pair, Side, with_entry
from game.screens import controls as keys
from game.screens.dialogs import Choices
from game.screens.flight import controls
from game.screens.flight.controls import DEVICES, Device
from game.screens.gallery import Poster
from game.screens.match.labels import MatchLabels
from game.screens.match.setup import SetupStyle, show_setup
from game.screens.screen import Host, Screen, fresh_seed
from game.session.bot import BOTS
from game.session.replay import new_session
from game.session.session import Session
from game.storage import library
from game.storage.settings import HUMAN
from game.ui.buttons import Button
from game.ui.choosers import Carousel, Segments
from game.ui.layout import cut_left, cut_top
from game.ui.widget import Widget

_SEATS = "red", "blue", "second_red", "second_blue"
_SIZES = {1: "One against one", 2: "Two against two"}
UNEVEN = "Uneven, so the sides change halves after each round."


def enter(host: Host) -> None:
    """The first match begins with practice, until that has been done or skipped."""
    show_setup(GAME.id, host)
    if host.settings.modes[GAME.id].lesson:
        host.push(practice(host))


def practice(host: Host) -> Screen:
    return local_match(host, library.shipped(GAME.id)[0].level, lesson=True)


def local_match(host: Host, level: Level, wins: Pair = (0, 0), *, lesson: bool = False) -> Screen:
    """A match between the players last chosen. `wins` is the tally of the earlier rematches."""
    options: Options = host.settings.modes[GAME.id]
    if lesson:
        options.red, options.blue, options.ships_a_side = BOTS[0], HUMAN, 1
    players, devices = _seated(host)

    def rematch(wins: Pair) -> None:
        host.push(local_match(host, level, wins))

    def restart() -> None:
        options.lesson &= not lesson
        host.pop()
        rematch(wins)

    def conclude(session: Session[Dogfight]) -> None:
        winner = session.state.leader
        tally = wins if winner is None else with_entry(wins, winner, wins[winner] + 1)
        choices: Choices = {
            "Rematch": partial(rematch, tally),
            "Title menu": host.bindings()[keys.TITLE],
            "Choose a map": lambda: None,
        }
        host.push(result_screen(host, session, labels, choices))

    menu = {"Skip the practice" if lesson else "Start again": restart, "Choose a map": host.pop}
    caption = "Wins: {} to {}".format(*wins) if any(wins) else ""
    labels = replace(_labels(players), conclude=conclude, caption=caption, menu=menu)
    settings = DogfightSettings(level, fresh_seed(), CURRENT_RULES, options.ships_a_side, lesson)
    bots = [None if player == HUMAN else player for player in players]
    return DogfightScreen(host, new_session(GAME, settings, bots), labels, devices)


def _seated(host: Host) -> tuple[list[str], dict[int, Device]]:
    """Who flies each ship, and each person's device. A person takes their side's first ship."""
    players, devices = _players(host), _devices(host)
    order = [*range(len(players))]
    for side in Side if len(players) > len(Side) else ():
        if players[side] != HUMAN and players[side + 2] == HUMAN:
            order[side], order[side + 2] = side + 2, side
    seats = {seat: devices[row] for seat, row in enumerate(order) if row in devices}
    return [players[row] for row in order], seats


def _players(host: Host) -> list[str]:
    options: Options = host.settings.modes[GAME.id]
    return [getattr(options, name) for name in _SEATS[: 2 * options.ships_a_side]]


def _devices(host: Host) -> dict[int, Device]:
    """By seat. A person who has not chosen, or whose choice is taken, gets one that is free."""
    humans = [seat for seat, player in enumerate(_players(host)) if player == HUMAN]
    if len(humans) == 1:
        return {humans[0]: controls.EVERYTHING}
    chosen = dict(enumerate(host.settings.modes[GAME.id].devices.split()))
    pads = [one for one in DEVICES if one.pads and host.devices.pad_slots.of_player(*one.pads)]
    devices: dict[int, Device] = {}
    for seat in humans:
        liked = [
            *(one for one in DEVICES if one.id == chosen.get(seat)),
            DEVICES[0],
            *pads,
            *DEVICES,
        ]
        devices[seat] = next(one for one in liked if not any(map(one.overlaps, devices.values())))
    return devices


def _labels(players: Sequence[str]) -> MatchLabels:
    """With a name for each side, whether it has one ship or two."""
    names = MatchLabels.of(players).names
    humans = tuple(side for side in Side if HUMAN in players[side::2])
    if len(players) > len(Side):
        short = [name.replace("Player ", "P") for name in names]
        names = tuple(" & ".join(short[side::2]) for side in Side)
    return MatchLabels(names, humans, humans[0] if len(humans) == 1 else None)


def _device_choice(screen: Screen, seat: int, rect: Rect) -> Widget | None:
    host, devices = screen.host, _devices(screen.host)
    if len(devices) < 2 or seat not in devices:
        return None

    def put(device: Device) -> None:
        """Whoever had any part of it must move to another."""
        others = {n: one for n, one in devices.items() if not one.overlaps(device)} | {seat: device}
        ids = (others[n].id if n in others else "-" for n in range(len(_SEATS)))
        host.settings.modes[GAME.id].devices = " ".join(ids)
        screen.rebuild()

    def name(device: Device) -> str:
        missing = device.pads and not host.devices.pad_slots.of_player(*device.pads)
        return device.name + ", unplugged" * bool(missing)

    place = cut_left(rect, min(rect.width, 260)).inflate(0, -8)
    return Carousel(place, f"{_SEATS[seat]} device", DEVICES, lambda: devices[seat], put, name)


def _option_row(screen: Screen, area: Rect) -> list[Widget]:
    host, row = screen.host, cut_top(area, 38)
    options: Options = host.settings.modes[GAME.id]

    def put(size: int) -> None:
        options.ships_a_side = size
        screen.rebuild()

    cut_left(row, 56, 8)
    return [
        Segments(
            cut_left(row, 312, 8),
            "size",
            [*_SIZES],
            lambda: options.ships_a_side,
            put,
            _SIZES.__getitem__,
        ),
        Button(
            cut_left(row, 180, 8),
            "ladder",
            "Climb the ladder",
            lambda: host.push(LadderScreen(host)),
            primary=True,
        ),
        Button(cut_left(row, 116), "practice", "Practice", lambda: host.push(practice(host))),
    ]


def is_map(level: Level) -> bool:
    return not (maps.MAPS.size_error(level) or level_error(level))


def _posters(level: Level) -> dict[int, Poster]:
    if not is_map(level):
        return {}
    board: Board = maps.MAPS.map_of(level).board()
    about = level.about if level.mode == GAME.id else "Fair to both sides."
    poster = Poster(
        level.name, about if maps.symmetry_of(Field.of(board)) else UNEVEN, lambda: board
    )
    return {2 * size: poster for size in _SIZES}


SETUP = SetupStyle(
    "Ship against ship, for three hills. Choose who plays, then a map to start.",
    player_notes=(
        "Mouse, keyboard or gamepad.",
        "Slow, and seldom plants. Start here.",
        "Comes straight for you, and throws grenades.",
        "Keeps its distance, and sends torpedoes.",
        "Leaves you alone, and digs in behind wards.",
        "Leads its shots, and wastes nothing.",
    ),
    card_width=280,
    posters=_posters,
    seats=lambda settings: 2 * settings.modes[GAME.id].ships_a_side,
    sides=tuple((name, side_of(seat).team) for seat, name in enumerate(_SEATS)),
    beside_seat=_device_choice,
    options=_option_row,
    options_first=True,
)
