"""The end of a match."""

from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.view import announcements
from game.screens.dialogs import Choices
from game.screens.match.labels import MatchLabels
from game.screens.match.result import Chart, ResultScreen
from game.screens.screen import Host, Screen
from game.session.session import Session


def chart(fight: Dogfight) -> Chart:
    return Chart("Points", "Seconds: {}", fight.course)


def result_screen(
    host: Host, session: Session[Dogfight], labels: MatchLabels, choices: Choices, note: str = ""
) -> Screen:
    fight = session.state
    return ResultScreen(
        host, session, labels, note or announcements.summary(fight), choices, chart(fight)
    )
