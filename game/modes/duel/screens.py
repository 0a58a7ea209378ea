"""The Duel, as the rest of the game sees it."""

from dataclasses import replace
from functools import partial

from game.modes.description import Screens
from game.modes.duel import GAME
from game.modes.duel.lesson import SMALL_MAP, lesson_match
from game.modes.duel.match_screen import (
    END_TURN,
    MARK,
    PASS_TURN,
    POINT,
    SKIP,
    TAKE_BACK,
    DuelScreen,
)
from game.modes.duel.rules import RULES, Duel
from game.modes.duel.scene import DuelScene
from game.rules.match import AnyMatch
from game.screens import controls as keys
from game.screens.animated_picture import AnimatedPicture
from game.screens.dialogs import Choices
from game.screens.match.labels import MatchLabels
from game.screens.match.result import Chart, ResultScreen
from game.screens.match.setup import (
    MatchStyle,
    OnlineStyle,
    SetupStyle,
    demo_board,
    demo_boards,
    local_match,
    map_name,
    show_setup,
    two_sided_posters,
)
from game.screens.menu_info import Guide, Menu, MenuEntry
from game.screens.screen import Host, Screen
from game.screens.workbench.editing import Editing
from game.session.session import Session
from game.storage.settings import HUMAN
from game.ui.keymap import Context


def _enter(host: Host) -> None:
    """The lesson comes first, until it has been won or skipped."""
    show_setup("duel", host)
    if host.settings.modes["duel"].lesson:
        host.push(_lesson_screen(host))


def _lesson_screen(host: Host) -> Screen:
    options = host.settings.modes["duel"]

    def skip() -> None:
        options.lesson = False
        host.pop()

    def conclude(session: Session[AnyMatch]) -> None:
        options.lesson = False
        choices: Choices = {
            "Play a real match": lambda: host.push(local_match(_STYLE, host, SMALL_MAP)),
            "Choose a map": lambda: None,
        }
        note, chart = "Kill, give birth or pass: that is all.", _STYLE.chart(session.state)
        host.push(ResultScreen(host, session, labels, note, choices, chart))

    labels = MatchLabels.of(("tutor", HUMAN))
    labels = replace(labels, conclude=conclude, menu={"Skip the lesson": skip})
    return DuelScreen(host, lesson_match(), labels, skip_lesson=skip)


_GUIDE = Guide(
    "duel",
    "Duel",
    (
        "Wipe out the other colour. If both last for "
        f"{RULES.rounds} rounds, the one with more cells wins. The same position three times "
        "is a draw.",
        "On your turn, kill any live cell; or give birth on a free square and give up two cells "
        "of your own; or pass. One generation follows every move.",
        "Each square shows what comes next: a bright cell lives on, a faint one will die, and a "
        "small one will be born.",
        "Try a move, and gold corners mark all that it changes. Nothing happens until you confirm.",
        "A newborn takes the colour of most of its parents, so one cell of yours beside a rival's "
        "colony can turn all of it.",
        "A block of four heals after any kill. To break one, give birth beside it.",
    ),
    "duel/02-pillars",
    [
        ("Keys", (POINT, keys.CURSOR, MARK, END_TURN, TAKE_BACK, PASS_TURN, keys.MUTE, SKIP)),
        ("Watching", keys.WATCHING),
    ],
    partial(demo_board, GAME, RULES, 0),
)
_SETUP = SetupStyle(
    "A generation follows every move. Choose who plays, then a map to start.",
    player_notes=(
        "Mouse, keyboard or gamepad.",
        "Kills almost at random. Start here.",
        "Tries a dozen kills, two generations ahead.",
        "Gives birth too, two generations ahead.",
        "Sees more squares, three generations ahead.",
        "Sees every square, and allows for your answer.",
    ),
    card_width=210,
    posters=partial(two_sided_posters, Duel, lambda duel: duel.board),
)
_STYLE = MatchStyle(
    GAME,
    DuelScreen,
    lambda duel: Chart("Live cells", "Turns: {}", duel.course),
    lambda settings: RULES,
)
SCREENS = Screens(
    menu=[
        MenuEntry(
            "duel",
            "Duel",
            "No clock. Turn by turn, you change one cell at a time.",
            _enter,
            Menu.VERSUS,
            lambda host: AnimatedPicture(host, partial(demo_boards, GAME, RULES), 3),
        )
    ],
    contexts=[
        Context(
            "Duel",
            (END_TURN, TAKE_BACK, keys.UNDO, PASS_TURN, SKIP, keys.MUTE, keys.TO_EDITOR),
            keys.IN_ANY_FORM,
        )
    ],
    play=partial(local_match, _STYLE),
    menu_order=30,
    guides=[_GUIDE],
    editing=Editing(
        "Draw red and blue, or only walls, and cells are sown at the start.", sided=True
    ),
    online=OnlineStyle(DuelScreen, lambda duel: duel.board, map_name, _STYLE.result),
    setup=_SETUP,
    replay=lambda screen, one: DuelScene(screen, one.session, MatchLabels.of_replay(one.replay)),
    switches={"lesson": ("Duel lesson", "Duel opens with a guided game on a small board.")},
)
