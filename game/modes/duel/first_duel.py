"""The way into the Duel from the title: through the lesson, until that is won or skipped."""

from dataclasses import replace

from game.modes.duel.lesson import SMALL_MAP, lesson_match
from game.modes.duel.match_screen import DuelScreen
from game.parts.dialogs import Choices
from game.parts.match.labels import MatchLabels
from game.parts.match.result import ResultScreen
from game.parts.match.setup import show_setup
from game.parts.match.start_match import friendly
from game.parts.screen import Host, Screen
from game.play.match import AnyMatch
from game.session.session import Session
from game.storage.settings import HUMAN


def enter(host: Host) -> None:
    show_setup("duel", host)
    if host.settings.modes["duel"].lesson:
        host.push(lesson_screen(host))


def lesson_screen(host: Host) -> Screen:
    options = host.settings.modes["duel"]

    def skip() -> None:
        options.lesson = False
        host.pop()

    def conclude(session: Session[AnyMatch]) -> None:
        options.lesson = False
        choices: Choices = {
            "Play a real match": lambda: host.push(friendly("duel", host, SMALL_MAP)),
            "Choose a map": lambda: None,
        }
        host.push(
            ResultScreen(host, session, labels, "Kill, give birth or pass: that is all.", choices)
        )

    labels = MatchLabels.of((HUMAN, "tutor"))
    labels = replace(labels, conclude=conclude, menu={"Skip the lesson": skip})
    return DuelScreen(host, lesson_match(), labels, skip_lesson=skip)
